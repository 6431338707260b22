//! Who is paired, and that what an arbiter has decided about it survives the next step.

use flagfall_model::SectionId;
use flagfall_proto::v1::GameResult::WhiteWins;
use flagfall_proto::v1::RefusalCode::{Conflict, Invalid, NeedsReason, NotNow, TooLarge};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::day_action::Action as Day;
use flagfall_proto::v1::results_action::Action as Results;
use flagfall_proto::v1::{
    ByeKind, CheckIn, Constraints, Pay, PlayerDetails, Post, ResultRules, Role, RoundRef,
    SectionSettings, SetResultRules, SetWithdrawn,
};

use crate::testing::actions::{
    bring_back, bye, draw_lots, enter, enter_all, pair, pair_late, pair_with, publish,
    publish_and_start, rated, remove, result, retract, round_robin, split, swiss, swiss_of, two,
    undo, withdraw, withdraw_and_forfeit,
};
use crate::testing::{CHIEF, DEPUTY, Event, assert_refused};

fn check_in(players: impl IntoIterator<Item = u32>, present: bool) -> Day {
    Day::CheckIn(CheckIn { players: players.into_iter().collect(), present, pay: false })
}

/// Enters players who are named after their ratings.
fn entry(ratings: impl IntoIterator<Item = u32>) -> Action {
    enter_all(1, ratings.into_iter().map(|rating| rated(&format!("Player {rating}"), rating)))
}

/// Pairs and starts the next round, and says why that needed a reason, if it did.
fn reason_for_next_round(event: &mut Event) -> Option<String> {
    let round = event.next_draft();
    event.asks_a_reason(publish_and_start(round))
}

/// Eight players, of whom 1 and 5 would meet but for the draft's ban.
fn with_a_ban() -> Event {
    let mut event = Event::new(swiss("90+30"), 8);
    event
        .done_with_reason(pair_with(1, Constraints { forbidden: two(1, 5), ..Default::default() }));
    event
}

#[test]
fn a_ban_outlasts_a_removal_an_undone_entry_and_a_retraction() {
    let steps = [
        vec![entry([1000]), remove(9)],
        vec![entry([1000]), remove(8)],
        vec![entry([1000, 1001]), undo()],
        vec![remove(8), undo()],
        vec![publish(1), retract(1)],
    ];
    for actions in steps {
        let mut event = with_a_ban();
        for action in &actions {
            event.done_with_reason(action.clone());
        }
        event.done(pair(1));
        assert_eq!(event.boards()[0], (1, 6), "{actions:?}");
    }
    assert!(
        with_a_ban()
            .asks_a_reason(Action::DiscardDraft(RoundRef { section: 1, round: 1 }))
            .is_some()
    );
}

#[test]
fn a_ban_holds_when_the_published_round_is_paired_again() {
    let mut event = with_a_ban();
    event.done(publish(1));
    event.done_with_reason(split(1, &[1, 2]));
    assert!(!event.meet(1, 5));
}

#[test]
fn byes_for_the_rounds_to_come_return_with_the_player() {
    let mut event = Event::new(swiss("90+30"), 6);
    for round in [1, 3] {
        event.done(bye(1, round, ByeKind::Half));
    }
    let withdrawn = |withdrawn| Action::SetWithdrawn(SetWithdrawn { player: 1, withdrawn });
    let byes =
        |event: &Event| Vec::from_iter(event.state().player(1).unwrap().byes.keys().copied());
    event.done(withdrawn(true));
    event.next_round();
    assert_eq!(byes(&event), [0; 0]);
    event.done(withdrawn(false));
    event.done(undo());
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
    reason_for_next_round(&mut event);
    assert_eq!(event.boards().len(), 1);
}

#[test]
fn leaving_out_half_the_entrants_takes_a_reason() {
    for (present, is_asked) in [(2, true), (10, true), (11, false)] {
        let mut event = Event::new(swiss("15+10"), 20);
        event.done(check_in(1..=present, true));
        assert_eq!(reason_for_next_round(&mut event).is_some(), is_asked, "{present}");
    }
}

#[test]
fn a_player_outside_the_limits_is_named_on_entry_and_seated_with_a_reason_once() {
    let open_to = |words: &str| SectionSettings { open_to: words.into(), ..swiss("15+10") };
    let mut event = Event::new(open_to("U2500 U18 women"), 4);
    assert_eq!(event.done(entry([0])).notes, [""; 0], "nothing is known against an unrated player");
    let breach = "Open is for U2500 U18 women, and not for Player 2500";
    assert_eq!(event.done(entry([2500])).notes, [format!("Warning: {breach}.")]);
    assert_eq!(reason_for_next_round(&mut event).as_deref(), Some(breach));
    assert_eq!(reason_for_next_round(&mut event), None);

    event.done(entry([2600, 1500]));
    assert!(event.asks_a_reason(pair_late(2, &[7, 8])).unwrap().ends_with("not for Player 2600"));
    event.done(event.change_section(|it| it.open_to = "U2490".into()));
    assert!(reason_for_next_round(&mut event).unwrap().contains("Player 01"));
}

#[test]
fn a_round_robin_has_at_most_99_rounds() {
    let cause = "has 101 rounds, and the most allowed is 99";
    Event::new(round_robin(), 100).refuses(entry([1000]), TooLarge, cause);
    let mut event = Event::new(swiss("3+2"), 101);
    event.refuses(event.change_section(|it| it.system = round_robin().system), TooLarge, cause);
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
    let mut event = Event::new(SectionSettings { open_to: "U2500".into(), ..swiss("90+30") }, 4);
    event.next_round();
    event.done(entry([2500]));
    assert!(event.asks_a_reason(pair_late(1, &[5])).unwrap().contains("not for Player 2500"));
}

#[test]
fn a_forced_pair_lapses_with_a_withdrawal_and_a_ban_does_not() {
    let mut event = Event::new(swiss("90+30"), 8);
    event.done_with_reason(pair_with(
        1,
        Constraints { forced: two(2, 3), forbidden: two(1, 5), bye: 0 },
    ));
    event.done(Action::SetWithdrawn(SetWithdrawn { player: 2, withdrawn: true }));
    event.done(pair(1)).says("no longer forced");
    let draft = event.state().records.round(SectionId(1), 1).unwrap().draft().unwrap();
    assert_eq!(
        draft.constraints,
        (&Constraints { forbidden: two(1, 5), ..Default::default() }).into()
    );
}

#[test]
fn only_those_who_are_checked_in_are_paired_and_they_pay_once() {
    let mut event = Event::new(swiss_of(3), 6);
    let rules = Some(ResultRules { fee: 2500, ..Default::default() });
    event.done(Results::SetRules(SetResultRules { section: 1, rules }));
    let paying = || Day::CheckIn(CheckIn { players: vec![2], present: true, pay: true });
    event.send(DEPUTY, paying(), "").unwrap().says("Player 02: paid 25.00");
    assert_eq!(event.done(paying()).text(), "");
    event.done(check_in([1, 3, 5], true));
    event.done(pair(1)).says("Not checked in, and so left out: Player 04; Player 06.");
    assert_eq!(event.boards(), [(1, 3), (5, 2)]);
}

#[test]
fn a_first_check_in_after_round_1_does_not_drop_everybody_else() {
    Event::in_play(4).refuses(check_in([1], true), NotNow, "began without check-in");
}

#[test]
fn a_bye_beyond_the_regulations_needs_a_reason() {
    let mut event =
        Event::new(SectionSettings { half_byes: Some(1), last_bye_round: 5, ..swiss_of(7) }, 4);
    event.done(bye(1, 2, ByeKind::Half));
    event.refuses(bye(1, 3, ByeKind::Half), NeedsReason, "more half-point byes than the 1");
    event.refuses(bye(2, 6, ByeKind::Half), NeedsReason, "no points for a bye after round 5");
    event.done(bye(2, 6, ByeKind::Zero));
    event.done_with_reason(bye(1, 3, ByeKind::Half));
}

#[test]
fn a_bare_namesake_is_entered_with_a_warning() {
    let mut event = Event::new(swiss_of(3), 2);
    event.done(enter("player 01", 0)).says("Someone of the same name is already entered");
    let ada = |fide_id| enter_all(1, [PlayerDetails { fide_id, ..rated("Rookery, Ada", 0) }]);
    event.done(ada(99_000_001));
    assert_eq!(event.done(ada(99_000_002)).notes, [""; 0]);
    event.refuses(ada(99_000_002), Invalid, "under which Rookery, Ada is already entered");
}

#[test]
fn two_desks_that_change_one_entry_are_shown_both_changes() {
    let mut event = Event::new(swiss_of(3), 2);
    let (desk, seen) = (event.invite("Desk 2", Role::Chief, Post::default()), event.revision());
    let rating = |rating| event.change_player(1, |it| it.rating = rating);
    let pay = || Action::from(Day::Pay(Pay { player: 2, amount: Some(1000) }));
    let cases: [(_, _, &[&str]); 3] = [
        (
            rating(2495),
            rating(2499),
            &["Desk 2 changed this first", "rating 2495", "Yours would be", "rating 2499"],
        ),
        (bye(2, 1, ByeKind::Zero), bye(2, 1, ByeKind::Half), &["zero-point bye", "half-point bye"]),
        (pay(), pay(), &["paid 10.00"]),
    ];
    for (theirs, own, parts) in cases {
        event.send(desk, theirs, "").unwrap();
        for part in parts {
            assert_refused(event.send_as_of(seen, CHIEF, own.clone(), ""), Conflict, part);
        }
    }
}

#[test]
fn a_withdrawal_after_publication_is_a_forfeit_and_the_two_may_meet_later() {
    let (mut event, [ada, ben]) = (Event::new(swiss_of(3), 2), [3, 4]);
    event.all([enter("Ada", 0), enter("Ben", 0), pair(1), publish(1), withdraw(ada)]);
    assert_eq!((event.boards(), event.results(1)), (vec![(1, ada), (ben, 2)], vec!["+/-", "*"]));
    event.all([result(2, WhiteWins), withdraw(ben), pair(2), publish(2)]);
    event.finish_round();
    event.all([bring_back(ada), withdraw(2)]);
    assert_eq!(event.results(1), ["+/-", "1-0"]);
    assert!(!event.done(pair(3)).text().contains("Warning"));
    // Round 1 gave Player 01 no colour, so they are due the other than in round 2.
    let had_white = event.boards_of(2) == [(1, 2)];
    assert_eq!(event.boards(), [if had_white { (ada, 1) } else { (1, ada) }]);
}

#[test]
fn a_game_that_has_begun_is_forfeited_only_when_the_arbiter_says_so() {
    let mut event = Event::in_play(4);
    event.done(withdraw(3)).says("still needs its result");
    event.done(withdraw_and_forfeit(3));
    assert_eq!(event.results(1), ["+/-", "*"]);
}

#[test]
fn someone_withdrawn_by_mistake_comes_back_with_their_games() {
    let mut event = Event::in_play(6);
    event.next_draft();
    event.done(publish(2));
    let before = event.everything();
    event.done(withdraw(1));
    assert_ne!(event.everything().0, before.0);
    event.done(bring_back(1));
    assert_eq!(event.everything(), before);
}

#[test]
fn a_round_robins_forfeit_goes_when_the_leaver_comes_back() {
    let mut event = Event::new(round_robin(), 4);
    event.all([draw_lots(&[1, 2, 3, 4]), withdraw(4), pair(1), publish(1)]);
    assert_eq!(event.results(1), ["+/-", "*"]);
    event.done_with_reason(retract(1));
    event.all([pair(1), publish(1), bring_back(4)]);
    assert_eq!(event.results(1), ["*"; 2]);
}

#[test]
fn a_withdrawal_says_what_becomes_of_the_bye() {
    let mut event = Event::in_play(5);
    event.done(withdraw(5)).says("Player 05 keeps the bye of round 1");
    event.done(enter("Ada", 0));
    event.done(pair_late(1, &[6])).says("Player 05 has withdrawn, and loses the bye.");
}
