//! What the delay holds back and for how long, and the outlets' settings.

use flagfall_model::{GameId, SectionId};
use flagfall_proto::v1::GameResult::{BlackWins, Draw, WhiteWins};
use flagfall_proto::v1::RefusalCode::{Invalid, NotNow, TooLarge};
use flagfall_proto::v1::broadcast_action::Action as Broadcast;
use flagfall_proto::v1::{Delay, LichessLink, LichessServer, PublishStartList, Release, Ruling};

use crate::recording::timeline;
use crate::testing::actions::{back_to, moves, own_ruling, result, swap_games, swiss, undo};
use crate::testing::{Event, MINUTE_MS, OPEN};

impl Event {
    /// How many plies the public has of a game, and whether it has a result.
    fn public(&self, game: u32) -> (u32, bool) {
        let (state, records) = (self.state(), &self.state().records);
        let is_finished = records.games.get(GameId(game)).unwrap().is_finished();
        let cutoff_ms = self.steady_ms - state.delay_ms(SectionId(1));
        match state.timelines.get(GameId(game)) {
            Some(held) => (
                timeline::shown(held, cutoff_ms).plies,
                is_finished && !timeline::hides_result(held, cutoff_ms),
            ),
            None => {
                (records.readings.get(GameId(game)).map_or(0, |reading| reading.plies), is_finished)
            }
        }
    }

    fn set_control(&mut self, control: &str) -> u32 {
        self.done(self.change_section(|it| it.time_control = control.into()));
        self.state().broadcast().delay_of(OPEN)
    }
}

fn delay(minutes: u32) -> Broadcast {
    Broadcast::Delay(Delay { section: 0, seconds: 60 * minutes })
}

#[test]
fn a_standard_rate_has_15_minutes_unless_the_chief_chooses_and_play_never_shortens_it() {
    for (control, seconds) in [("90+30", 900), ("30+30", 900), ("25+10", 0), ("3+2", 0)] {
        assert_eq!(
            Event::new(swiss(control), 2).state().broadcast().delay_of(OPEN),
            seconds,
            "{control}"
        );
    }
    let mut event = Event::new(swiss("90+30"), 4);
    assert_eq!(event.set_control("3+2"), 0);
    event.done(undo());
    assert_eq!(event.state().broadcast().delay_of(OPEN), 900);
    event.next_round();
    assert_eq!(event.set_control("3+2"), 900);
    event.done(delay(0));
    assert_eq!(event.set_control("120+30"), 0);
}

#[test]
fn the_usual_delay_holds_back_only_the_games_that_have_moves() {
    let mut event = Event::in_play(6);
    event.done(moves(1, "e4 e5"));
    event.done(result(1, Draw));
    event.done(result(2, Draw));
    event.done(moves(2, "d4"));
    event.pass(14);
    assert_eq!([1, 2].map(|game| event.public(game)), [(0, false), (0, true)]);
    event.pass(1);
    assert_eq!([1, 2].map(|game| event.public(game)), [(2, true), (1, true)]);

    event.done(delay(15));
    event.done(result(3, Draw));
    assert_eq!(event.public(3), (0, false));
}

#[test]
fn a_step_of_the_wall_clock_lets_nothing_out_early_and_keeps_nothing_longer() {
    for step_minutes in [-60, 60] {
        let mut event = Event::in_play(4);
        event.done(moves(1, "e4"));
        event.wall_ms += step_minutes * MINUTE_MS;
        event.pass(5);
        event.done(moves(1, "e5"));
        let seen = [0, 10, 5].map(|minutes| {
            event.pass(minutes);
            event.public(1).0
        });
        assert_eq!(seen, [0, 1, 2], "{step_minutes}");
    }
}

#[test]
fn moves_keep_their_times_when_two_games_exchange_them() {
    let mut event = Event::in_play(4);
    event.done(moves(1, "e4 e5"));
    event.pass(10);
    event.done(moves(1, "Nf3"));
    event.pass(5);
    event.done(swap_games(1, 2));
    assert_eq!([1, 2].map(|game| event.public(game).0), [0, 2]);
    event.pass(10);
    assert_eq!(event.public(2).0, 3);
}

#[test]
fn a_release_lets_out_what_is_held_and_the_delay_goes_on() {
    let mut event = Event::in_play(2);
    let release = || Broadcast::Release(Release::default());
    event.done(moves(1, "e4 e5"));
    assert!(event.asks_a_reason(release()).unwrap().contains("still in play"));
    event.done(moves(1, "Nf3"));
    event.done(result(1, Draw));
    assert_eq!(event.public(1), (2, false));
    assert_eq!((event.asks_a_reason(release()), event.public(1)), (None, (3, true)));
}

#[test]
fn a_result_stays_held_when_its_moves_are_taken_back_or_go_to_another_game() {
    let mut event = Event::in_play(6);
    event.done(moves(1, "e4 e5"));
    event.done(result(1, WhiteWins));
    event.done(swap_games(1, 2));
    event.done_with_reason(result(1, BlackWins));

    event.done(moves(3, "e4 e5"));
    event.done_with_reason(own_ruling(3, 0, Ruling { result: WhiteWins.into(), ..back_to(0) }));
    assert_eq!([1, 3].map(|game| event.public(game).1), [false, false]);
    event.pass(15);
    assert_eq!([1, 3].map(|game| event.public(game).1), [true, true]);
}

#[test]
fn an_outlet_that_is_set_wrongly_is_refused() {
    let server = |address: &str| {
        Broadcast::LichessServer(LichessServer { address: address.into(), pushes_a_minute: 0 })
    };
    let cases = [
        (delay(241), TooLarge, "the most allowed is 240"),
        (Broadcast::Folder("public".into()), Invalid, "is no full path"),
        (Broadcast::Site("chess.example".into()), Invalid, "is no web address"),
        (server("http://chess.example"), Invalid, "the token would travel in the clear"),
        (
            Broadcast::LichessLink(LichessLink {
                section: 1,
                id: "short".into(),
                ..Default::default()
            }),
            Invalid,
            "that is no Lichess id",
        ),
        (
            Broadcast::StartList(PublishStartList { section: 1, published: false }),
            NotNow,
            "Open has a published round",
        ),
    ];
    let mut event = Event::in_play(2);
    for (action, code, cause) in cases {
        event.refuses(action, code, cause);
    }
}
