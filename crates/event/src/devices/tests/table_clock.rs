//! A table that has a tablet for its clock, and no board.

use flagfall_proto::v1::GameResult::{BlackWins, Draw, WhiteWins};
use flagfall_proto::v1::Side::{self, Black, White};
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{
    Clocks, Presses, RefusalCode, Ruling, SectionSettings, Situation, SituationKind, TableClock,
    TimeChange, Times,
};

use crate::testing::Event;
use crate::testing::actions::{call, own_ruling, retract, swiss};

/// After so many plies, with both times in seconds.
fn shows(plies: u32, white: u32, black: u32) -> Seen {
    let running: Side = if plies.is_multiple_of(2) { White } else { Black };
    Seen::TableClock(TableClock {
        clocks: Some(Clocks {
            white_ms: Some(white * 1000),
            black_ms: Some(black * 1000),
            running: running.into(),
        }),
        presses: Some(Presses { white: plies.div_ceil(2), black: plies / 2 }),
    })
}

fn blitz() -> Event {
    Event::started(SectionSettings { auto_confirm: true, ..swiss("3+2") }, 4)
}

#[test]
fn presses_that_gain_time_and_show_no_move_raise_no_alert_and_count_as_play() {
    let mut event = blitz();
    let clock = event.board(1);
    event.report(clock, (0..200).map(|plies| shows(plies, 182 + plies, 182 + plies)));
    event.pass(90);
    event.core.time_passed(event.wall_ms);
    assert_eq!(
        (event.summaries(), event.reading(1).clocks.unwrap().white_ms),
        (vec![], Some(381_000))
    );
    event.refuses(retract(1), RefusalCode::NotNow, "already has moves");
}

#[test]
fn the_player_who_has_not_pressed_is_the_one_who_is_missing() {
    let mut event = blitz();
    let clock = event.board(1);
    event.report(clock, [shows(1, 180, 182)]);
    event.pass(90);
    event.core.time_passed(event.wall_ms);
    assert_eq!(event.alert(1).situation.as_ref().unwrap().side(), Black);
    event.report(clock, [shows(2, 180, 100)]);
    assert!(event.alerts().is_empty());
}

#[test]
fn article_6_9_is_not_judged_from_a_position_that_nobody_has_seen() {
    let mut event = blitz();
    let clock = event.board(1);
    event.report(clock, [shows(80, 0, 9), Seen::Flag(White.into())]);
    let alert = event.alert(1);
    let offered: Vec<_> = alert.alternatives.iter().take(2).map(Ruling::result).collect();
    assert_eq!(
        (&*alert.summary, &alert.proposed, offered),
        ("White's flag fell after 40 moves", &None, vec![BlackWins, Draw])
    );
    assert_eq!(
        (event.results(1), event.reading(1).proposal.as_ref().unwrap().result),
        (vec!["*", "*"], 0)
    );

    event.report(clock, [Seen::Result(WhiteWins.into())]);
    assert_eq!((event.alerts().len(), event.results(1)), (1, vec!["*", "*"]));
    event.report(clock, [Seen::Result(Draw.into())]);
    assert_eq!((event.alerts().len(), event.results(1)), (0, vec!["1/2-1/2", "*"]));
}

#[test]
fn time_that_a_ruling_adds_reaches_the_clock_as_a_difference_and_a_time_that_is_set_as_such() {
    let mut event = Event::in_play(4);
    let clock = event.board(1);
    event.report(clock, [shows(21, 100, 50)]);
    event.done(call(1, SituationKind::IllegalMove, White));
    event.done(event.accept(1));
    let clocks = Some(Times { white_ms: Some(100_000), black_ms: None });
    event.done_with_reason(own_ruling(1, 0, Ruling { clocks, ..Default::default() }));
    event.replay();

    let assignment = event.state().assignment(clock.link.device);
    let added = TimeChange { black_added_ms: 120_000, ..Default::default() };
    assert_eq!(
        assignment.time_changes,
        [added, TimeChange { white_ms: Some(100_000), ..Default::default() }]
    );
    let last = assignment.last_reading.unwrap();
    assert_eq!((last.clocks.unwrap().black_ms, last.presses.unwrap().white), (Some(170_000), 11));
}

#[test]
fn a_call_with_no_reason_is_one_alert_however_often_it_is_made() {
    let mut event = blitz();
    let clock = event.board(1);
    for _ in 0..2 {
        event.report(clock, [Seen::Call(Situation::default())]);
    }
    assert_eq!(event.summaries(), ["the players call the arbiter"]);
}
