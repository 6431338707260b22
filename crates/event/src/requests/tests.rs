//! A request changes nothing until an arbiter grants it.

use flagfall_model::{GameId, PlayerId};
use flagfall_proto::v1::GameResult::{self, BlackWins, Draw, WhiteWins};
use flagfall_proto::v1::RefusalCode::{Conflict, Forbidden, Invalid, NotNow, TooLarge};
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::requests_action::Action;
use flagfall_proto::v1::{
    AnswerRequests, Ask, Clocks, EntryForm, Post, RequestKind, Role, SectionSettings, Side,
    TableClock, TakeBackRequest, TakeRequests,
};

use crate::Refusal;
use crate::testing::actions::{confirm, pair, played, publish, result, swiss, undo};
use crate::testing::{CHIEF, DEPUTY, Event, FOOLS_MATE, Told, assert_refused};

fn take_all() -> Action {
    Action::Take(TakeRequests { kinds: (1..=5).collect(), taken: true })
}

fn asking(kind: RequestKind, player: u32) -> Ask {
    Ask { kind: kind.into(), player, ..Default::default() }
}

fn bye(player: u32, round: u32) -> Ask {
    Ask { round, half_point: true, ..asking(RequestKind::Bye, player) }
}

fn report(player: u32, game: u32, result: GameResult) -> Ask {
    Ask { game, result: result.into(), ..asking(RequestKind::Result, player) }
}

fn entry(name: &str) -> Ask {
    let form = EntryForm {
        section: 1,
        name: name.into(),
        contact: "ada@chess.example".into(),
        ..Default::default()
    };
    Ask { entry: Some(form), ..asking(RequestKind::Entry, 0) }
}

fn answer(requests: &[u32], grant: bool) -> Action {
    Action::Answer(AnswerRequests { requests: requests.into(), grant })
}

impl Event {
    fn taking_requests(mut self) -> Self {
        self.done(take_all());
        self
    }

    fn ask(&mut self, ask: Ask) -> Result<Told, Refusal> {
        let site = super::of_the_site(self.state()).unwrap().id;
        self.send(site, Action::Ask(ask), "")
    }

    fn waiting(&self) -> Vec<u32> {
        self.state().records.waiting_requests().map(|(request, _)| request.id).collect()
    }

    fn clear_result(&self, game: u32) -> Option<String> {
        self.state()
            .records
            .clear_proposal(self.state().game(game).unwrap())
            .map(|it| it.to_string())
    }
}

#[test]
fn each_kind_is_refused_until_the_chief_turns_it_on() {
    let mut event = Event::new(swiss("5+0"), 4);
    assert!(super::of_the_site(event.state()).is_none());
    event.done(Action::Take(TakeRequests { kinds: vec![RequestKind::Bye.into()], taken: true }));
    event.ask(bye(1, 2)).unwrap();
    for ask in [
        asking(RequestKind::CheckIn, 1),
        asking(RequestKind::Withdrawal, 1),
        entry("Ada"),
        Ask::default(),
    ] {
        assert_refused(event.ask(ask), Forbidden, "does not take");
    }
    assert_refused(event.send(DEPUTY, take_all(), ""), Forbidden, "only the chief");
}

#[test]
fn a_request_changes_nothing_until_it_is_granted_and_a_grant_can_be_undone() {
    let mut event = Event::new(swiss("5+0"), 4).taking_requests();
    let before = event.everything();
    for ask in [
        asking(RequestKind::CheckIn, 1),
        bye(2, 3),
        asking(RequestKind::Withdrawal, 3),
        entry("Newcomer, Ada"),
    ] {
        event.ask(ask).unwrap();
    }
    assert_eq!((event.everything(), event.waiting()), (before.clone(), vec![1, 2, 3, 4]));

    event.done(answer(&[1, 2, 3, 4], true)).says("Gave Player 02 a half-point bye in round 3");
    let player = |id| event.state().records.players.get(PlayerId(id)).unwrap();
    assert!(player(1).checked_in && player(3).withdrawn && player(5).name() == "Newcomer, Ada");
    assert!(event.waiting().is_empty());
    assert_refused(event.send(CHIEF, answer(&[2], false), ""), Conflict, "no longer waits");

    event.done(undo());
    event.replay();
    assert_eq!((event.everything(), event.waiting()), (before, vec![1, 2, 3, 4]));
}

#[test]
fn the_same_request_waits_once_and_another_about_the_same_thing_takes_its_place() {
    let mut event = Event::new(swiss("5+0"), 4).taking_requests();
    for ask in
        [bye(1, 2), bye(1, 2), entry("Ada"), entry("Ada"), Ask { half_point: false, ..bye(1, 2) }]
    {
        event.ask(ask).unwrap();
    }
    assert_eq!(event.waiting(), [2, 3]);
    let take_back = |player| Action::TakeBack(TakeBackRequest { request: 3, player });
    event.refuses(take_back(2), NotNow, "no request of yours");
    event.refuses(
        Action::TakeBack(TakeBackRequest { request: 2, player: 0 }),
        NotNow,
        "no request of yours",
    );
    event.done(take_back(1));
    assert_eq!(event.waiting(), [2]);
}

#[test]
fn a_grant_needs_the_reason_and_the_role_that_the_arbiters_own_command_does() {
    let mut event =
        Event::new(SectionSettings { half_byes: Some(0), ..swiss("5+0") }, 4).taking_requests();
    event.ask(bye(1, 2)).unwrap();
    event.ask(asking(RequestKind::CheckIn, 2)).unwrap();
    for grant in [true, false] {
        assert_refused(
            event.send(DEPUTY, answer(&[1], grant), "a test"),
            Forbidden,
            "only the chief",
        );
    }
    event.start_juniors();
    let juniors =
        event.invite("Juniors' desk", Role::Deputy, Post { section: 2, ..Default::default() });
    assert_refused(event.send(juniors, answer(&[2], false), ""), Forbidden, "is for Juniors");
    event.send(DEPUTY, answer(&[2], true), "").unwrap();
    assert!(event.asks_a_reason(answer(&[1], true)).unwrap().contains("more half-point byes"));
}

#[test]
fn two_reports_that_agree_are_clear_and_one_is_not() {
    let mut event = Event::in_play(4).taking_requests();
    event.ask(report(1, 1, Draw)).unwrap();
    assert_eq!(event.clear_result(1), None);
    event.ask(report(3, 1, Draw)).unwrap();
    assert_eq!((event.results(1), event.clear_result(1)), (vec!["*", "*"], Some("1/2-1/2".into())));
    event.done(confirm());
    assert_eq!((event.results(1), event.waiting()), (vec!["1/2-1/2", "*"], vec![]));
}

#[test]
fn two_reports_that_differ_are_an_alert_until_one_is_mended() {
    let mut event =
        Event::started(SectionSettings { auto_confirm: true, ..swiss("5+0") }, 4).taking_requests();
    event.ask(report(1, 1, WhiteWins)).unwrap();
    event.ask(report(3, 1, BlackWins)).unwrap();
    assert_eq!(
        event.alerts()[0].evidence,
        ["The report of Player 01 gives 1-0.", "The report of Player 03 gives 0-1."]
    );
    event.refuses(answer(&[1], true), NotNow, "the opponent reports another result");
    assert_eq!(event.results(1), ["*", "*"]);

    event.ask(report(3, 1, WhiteWins)).unwrap();
    assert_eq!((event.alerts().len(), event.results(1)), (0, vec!["1-0", "*"]));
}

#[test]
fn reports_from_the_door_or_under_a_running_clock_wait_for_an_arbiter() {
    let mut event =
        Event::started(SectionSettings { auto_confirm: true, ..swiss("5+0") }, 4).taking_requests();
    let door = event.invite("Door", Role::Door, Post::default());
    for player in [1, 3] {
        event.send(door, Action::Ask(report(player, 1, Draw)), "").unwrap();
    }
    let clock = event.board(2);
    let clocks =
        Some(Clocks { white_ms: Some(9_000), black_ms: Some(9_000), running: Side::White.into() });
    event.report(
        clock,
        [Seen::TableClock(TableClock { clocks, presses: Some(Default::default()) })],
    );
    for player in [2, 4] {
        event.ask(report(player, 2, Draw)).unwrap();
    }
    assert_eq!(event.results(1), ["*", "*"]);
    event.done(confirm());
    assert_eq!(event.results(1), ["1/2-1/2", "1/2-1/2"]);
}

#[test]
fn a_round_is_not_published_over_a_request_to_sit_it_out_without_a_reason() {
    let mut event = Event::new(swiss("5+0"), 6).taking_requests();
    event.ask(bye(1, 1)).unwrap();
    event.ask(bye(2, 2)).unwrap();
    event.done(pair(1));
    let why = event.asks_a_reason(publish(1)).unwrap();
    assert!(why.contains("Player 01 asks for") && !why.contains("Player 02"), "{why}");
}

#[test]
fn a_report_against_the_board_is_an_alert() {
    let mut event = Event::in_play(4).taking_requests();
    event.playing(1, FOOLS_MATE);
    event.ask(report(1, 1, Draw)).unwrap();
    assert_eq!((event.summaries(), event.clear_result(1)), (vec!["the results disagree"], None));
}

#[test]
fn reports_lapse_when_the_colours_are_corrected() {
    let mut event = Event::in_play(4).taking_requests();
    event.ask(report(1, 1, WhiteWins)).unwrap();
    event.ask(report(3, 1, WhiteWins)).unwrap();
    event.done_with_reason(played(1, 3, 1));
    assert_eq!(event.state().records.games.get(GameId(1)).unwrap().white, PlayerId(3));
    assert_eq!((event.waiting(), event.clear_result(1)), (vec![], None));
}

#[test]
fn a_player_reports_only_a_played_result_of_their_own_open_game() {
    let mut event = Event::in_play(4).taking_requests();
    assert_refused(event.ask(report(2, 1, Draw)), NotNow, "no game of yours");
    assert_refused(
        event.ask(report(1, 1, GameResult::WhiteWinsByForfeit)),
        Invalid,
        "a win, a draw or a loss",
    );
    assert_refused(event.ask(bye(1, 1)), NotNow, "round 1 cannot be asked for");
    event.done(result(1, Draw));
    assert_refused(event.ask(report(1, 1, WhiteWins)), NotNow, "no game that waits");
}

#[test]
fn an_entry_form_gives_nothing_away_and_its_contact_is_in_no_history() {
    let mut event = Event::new(swiss("5+0"), 4).taking_requests();
    event.ask(entry("Player 01")).unwrap();
    event.done(answer(&[1], true));
    assert!(!format!("{:?}", event.state().history).contains("chess.example"));
    assert_refused(event.ask(entry(&"x".repeat(101))), TooLarge, "longer than 100");
}

#[test]
fn a_player_has_only_so_many_requests() {
    let mut event = Event::in_play(2).taking_requests();
    for result in [Draw, WhiteWins].into_iter().cycle().take(crate::limits::REQUESTS_OF_A_PLAYER) {
        event.ask(report(1, 1, result)).unwrap();
    }
    assert_refused(event.ask(bye(1, 2)), TooLarge, "the most allowed is 300");
}
