//! Who is paired, and that what an arbiter has decided about it survives the next step.

use flagfall_model::SectionId;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::day_action::Action as Day;
use flagfall_proto::v1::{
    ByeKind, ChangeSection, CheckIn, Constraints, PairRound, PairingSystem, PlayerPair,
    PublishRound, RePair, RemovePlayer, RoundRef, SectionSettings, SetBye, SetWithdrawn, Undo,
};

use crate::Refusal;
use crate::testing::{CHIEF, Event, entry, swiss};

const ROUND_1: RoundRef = RoundRef { section: 1, round: 1 };

fn check_in(players: impl IntoIterator<Item = u32>, present: bool) -> Day {
    Day::CheckIn(CheckIn { players: players.into_iter().collect(), present, pay: false })
}

fn change_to(settings: SectionSettings) -> Action {
    Action::ChangeSection(ChangeSection { section: 1, settings: Some(settings) })
}

/// Eight players, of whom 1 and 5 would meet but for the draft's ban.
fn with_a_ban() -> Event {
    let mut event = Event::new(swiss("90+30"), 8);
    let forbidden = vec![PlayerPair { first: 1, second: 5 }];
    let constraints = Some(Constraints { forbidden, ..Default::default() });
    event.done(Action::PairRound(PairRound {
        section: 1,
        round: 1,
        constraints,
        unfinished_as_draws: false,
    }));
    event
}

fn publish() -> Action {
    Action::PublishRound(PublishRound { section: 1, round: 1, ..Default::default() })
}

#[test]
fn a_ban_outlasts_a_removal_an_undone_entry_and_a_retraction() {
    let remove = |player| Action::RemovePlayer(RemovePlayer { player });
    let steps = [
        vec![entry([1000]), remove(9)],
        vec![entry([1000]), remove(8)],
        vec![entry([1000, 1001]), Day::Undo(Undo::default()).into()],
        vec![remove(8), Day::Undo(Undo::default()).into()],
        vec![publish(), Action::RetractRound(ROUND_1)],
    ];
    for actions in steps {
        let mut event = with_a_ban();
        for action in &actions {
            event.done(action.clone());
        }
        event.pair();
        assert_eq!(event.boards()[0], (1, 6), "{actions:?}");
    }
    assert!(with_a_ban().asks_a_reason(Action::DiscardDraft(ROUND_1)).is_some());
}

#[test]
fn a_ban_holds_when_the_published_round_is_paired_again() {
    let mut event = with_a_ban();
    event.done(publish());
    event.done(Day::RePair(RePair {
        section: 1,
        round: 1,
        split: vec![1, 2],
        ..Default::default()
    }));
    assert!(!event.boards().iter().any(|&board| board == (1, 5) || board == (5, 1)));
}

#[test]
fn byes_for_the_rounds_to_come_return_with_the_player() {
    let mut event = Event::new(swiss("90+30"), 6);
    for round in [1, 3] {
        event.done(Action::SetBye(SetBye { player: 1, round, kind: ByeKind::Half.into() }));
    }
    let withdrawn = |withdrawn| Action::SetWithdrawn(SetWithdrawn { player: 1, withdrawn });
    let byes =
        |event: &Event| Vec::from_iter(event.state().player(1).unwrap().byes.keys().copied());
    event.done(withdrawn(true));
    event.next_round();
    assert_eq!(byes(&event), [0; 0]);
    event.done(withdrawn(false));
    event.done(Day::Undo(Undo::default()));
    event.done(withdrawn(false));
    assert_eq!(byes(&event), [3]);
}

#[test]
fn check_in_goes_on_after_it_is_cleared_for_a_new_round() {
    let mut event = Event::new(swiss("15+10"), 8);
    event.done(check_in(1..=8, true));
    event.next_round();
    event.done(check_in(1..=8, false));
    event.done(check_in([1, 2], true));
    event.next_round();
    assert_eq!(event.boards().len(), 1);
}

#[test]
fn leaving_out_half_the_entrants_takes_a_reason() {
    for (present, is_asked) in [(2, true), (10, true), (11, false)] {
        let mut event = Event::new(swiss("15+10"), 20);
        event.done(check_in(1..=present, true));
        assert_eq!(event.next_round().is_some(), is_asked, "{present}");
    }
}

#[test]
fn a_player_outside_the_limits_is_named_on_entry_and_seated_with_a_reason_once() {
    let open_to = |words: &str| SectionSettings { open_to: words.into(), ..swiss("15+10") };
    let mut event = Event::new(open_to("U2400 U18 women"), 4);
    assert_eq!(event.done(entry([0])), [""; 0], "nothing is known against an unrated player");
    let breach = "Open is for U2400 U18 women, and not for Player 2500";
    assert_eq!(event.done(entry([2500])), [format!("Warning: {breach}.")]);
    assert_eq!((event.next_round().as_deref(), event.next_round()), (Some(breach), None));

    event.done(entry([2600, 1500]));
    let late = RePair { section: 1, round: 2, latecomers: vec![7, 8], ..Default::default() };
    assert!(event.asks_a_reason(Day::RePair(late)).unwrap().ends_with("not for Player 2600"));
    event.done(change_to(open_to("U2399")));
    assert!(event.next_round().unwrap().contains("Player 2399"));
}

#[test]
fn a_round_robin_has_at_most_99_rounds() {
    let round_robin = SectionSettings { system: PairingSystem::RoundRobin.into(), ..swiss("3+2") };
    let too_large = |outcome: Result<_, Refusal>| {
        outcome.is_err_and(|it| it.code == flagfall_proto::v1::RefusalCode::TooLarge)
    };
    assert!(too_large(Event::new(round_robin.clone(), 100).send(CHIEF, entry([1000]), "")));
    assert!(too_large(Event::new(swiss("3+2"), 101).send(CHIEF, change_to(round_robin), "")));
}

#[test]
fn an_increment_after_the_last_period_is_for_the_whole_game() {
    for (typed, stored) in
        [("90'/40 + 30' + 30\"", "40/90+30, 30+30"), ("25 min + 10 s", "25 min + 10 s")]
    {
        let event = Event::new(swiss(typed), 2);
        assert_eq!(event.state().section(1).unwrap().settings.written().time_control, stored);
    }
}

#[test]
fn a_latecomer_outside_the_limits_gets_no_bye_without_a_reason() {
    let mut event = Event::new(SectionSettings { open_to: "U2400".into(), ..swiss("90+30") }, 4);
    event.next_round();
    event.done(entry([2500]));
    let late = RePair { section: 1, round: 1, latecomers: vec![5], ..Default::default() };
    assert!(event.asks_a_reason(Day::RePair(late)).unwrap().contains("not for Player 2500"));
}

#[test]
fn a_forced_pair_lapses_with_a_withdrawal_and_a_ban_does_not() {
    let mut event = Event::new(swiss("90+30"), 8);
    let [forced, forbidden] =
        [(2, 3), (1, 5)].map(|(first, second)| vec![PlayerPair { first, second }]);
    let constraints = Some(Constraints { forced, forbidden: forbidden.clone(), bye: 0 });
    event.done(Action::PairRound(PairRound {
        section: 1,
        round: 1,
        constraints,
        ..Default::default()
    }));
    event.done(Action::SetWithdrawn(SetWithdrawn { player: 2, withdrawn: true }));
    let again = PairRound { section: 1, round: 1, ..Default::default() };
    assert_eq!(event.asks_a_reason(Action::PairRound(again)), None);
    assert!(event.state().history.last().unwrap().summary().contains("no longer forced"));
    let draft = event.state().records.round(SectionId(1), 1).unwrap().draft().unwrap();
    assert_eq!(draft.constraints, (&Constraints { forbidden, ..Default::default() }).into());
}
