//! From squares to the game, with no arbiter's help.

use flagfall_proto::v1::GameResult::{self, Draw, WhiteWins};
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{ClockFace, ClockSide, SquareSeen, SquaresSeen};

use crate::testing::actions::{pair, publish, result, start, swiss_of};
use crate::testing::{Event, FOUR_PLIES, START, assert_has, face};

#[test]
fn the_kings_propose_a_result_once_they_have_stood_and_are_never_a_move() {
    let mut event = Event::in_play(4);
    event.sensing(1, &format!("{FOUR_PLIES} -f1 Bc4 -e1 -e8 -e4 Ke4 kd5"));
    event.core.time_passed(event.wall_ms);
    assert_eq!(event.reading(1).signalled(), GameResult::Unspecified);
    event.pass(1);
    event.core.time_passed(event.wall_ms);
    assert_eq!(event.reading(1).signalled(), WhiteWins);
    assert_eq!(event.moves(1), "e2e4 e7e5 g1f3 b8c6 f1c4");
}

#[test]
fn a_result_confirms_the_last_move_and_what_follows_is_analysis() {
    let mut event = Event::in_play(4);
    let board = event.sensing(1, "-e2 Pe4 | -e7 pe5");
    event.done(result(1, Draw));
    event.sense(board, "-g1 Nf3 -b8 nc6 -f1 Bb5");
    event.show(board, START);
    assert_eq!(event.moves(1), "e2e4 e7e5");
    event.assert_no_alert();
}

#[test]
fn moves_that_arrive_after_the_result_are_read_or_reported() {
    let mut event = Event::in_play(4);
    let [first, second] = [1, 2].map(|table| event.sensing(table, ""));
    event.next_round();
    event.sense(first, FOUR_PLIES);
    assert_eq!(event.moves(1), "e2e4 e7e5 g1f3 b8c6");
    event.sense(second, &format!("-d1 Kd1 Qe1 {FOUR_PLIES}"));
    let alert = event.alert_on("board-differs");
    assert_eq!(alert.game, 2);
    assert_has(alert.evidence.last().unwrap(), "wrong-set-up");
}

#[test]
fn a_silent_board_with_no_clock_still_delivers_its_game_after_the_result() {
    let mut event = Event::in_play(4);
    let board = event.sensing(1, "-e2 Pe4");
    event.core.goodbye(&board.link, event.wall_ms);
    event.done(result(1, WhiteWins));
    let board = event.board(1);
    event.sense(board, "-e7 pe5 -g1 Nf3 -b8 nc6 -f1 Bb5 @1000 -e1 -e8 -e4 Ke4 kd5 @9000 -a2");
    assert_eq!(event.moves(1), "e2e4 e7e5 g1f3 b8c6 f1b5");
    event.assert_no_alert();
}

#[test]
fn what_is_played_before_the_round_is_discarded() {
    let mut event = Event::new(swiss_of(5), 4);
    event.all([pair(1), publish(1)]);
    let board = event.sensing(1, FOUR_PLIES);
    event.report(board, [Seen::Face(face(17, ClockSide::Unspecified))]);
    assert_eq!(event.moves(1), "");
    event.sense(board, "-f3 Ng1 -c6 nb8 -e4 Pe2 -e5 pe7 -d2 Pd4");
    event.report(board, [Seen::Face(face(5400, ClockSide::Unspecified))]);
    event.sense(board, "|");
    event.done(start(1));
    assert_eq!(event.moves(1), "d2d4");
    event.assert_no_alert();
}

#[test]
fn a_board_that_differs_names_its_squares_until_it_is_put_right() {
    let mut event = Event::in_play(4);
    let board = event.sensing(2, &format!("{FOUR_PLIES} @1000 -b1 -c1 Bb1 Nc1 @20000 -d2 Pd3 |"));
    let alert = event.alert_on("board-differs");
    assert_eq!(
        (alert.table, &*alert.summary),
        (2, "the board differs from the game on b1, c1, d2, d3")
    );
    assert_eq!(alert.evidence[0], "b1 has White's bishop for White's knight.");
    assert_eq!(event.moves(2), "e2e4 e7e5 g1f3 b8c6");

    event.sense(board, "-b1 -c1 Nb1 Bc1 -d7 pd6 |");
    assert_eq!(event.moves(2), "e2e4 e7e5 g1f3 b8c6 d2d3 d7d6");
    event.assert_no_alert();
}

#[test]
fn a_flag_is_an_incident_and_a_clock_of_zeros_is_none() {
    let mut event = Event::in_play(4);
    let board = event.sensing(1, "-e2 Pe4");
    event.press(board, ClockSide::Left, 5400);
    event.report(board, [Seen::Face(face(0, ClockSide::Unspecified))]);
    assert_eq!(event.reading(1).clocks.unwrap().white_ms, Some(5_400_000));
    event.assert_no_alert();

    let fallen = ClockFace { right_ms: Some(0), right_flag: true, ..face(5400, ClockSide::Right) };
    event.report(board, [Seen::Face(fallen)]);
    assert_has(&event.alert_on("flag").summary, "Black");
    assert_eq!(event.results(1), ["*"; 2]);
}

#[test]
fn times_that_are_read_while_moves_are_held_raise_no_alert_of_their_own() {
    let mut event = Event::in_play(4);
    let board = event.sensing(1, "-e2 Pe4");
    event.press(board, ClockSide::Left, 5400);
    event.sense(board, "-e7 pe5");
    event.press(board, ClockSide::Right, 5400);
    event.sense(board, "-d2 Pd3 | -d7 pd6 | -d6 pd7 -d3 Pd2 -f2 Pf4 |");
    event.report(board, [Seen::Face(face(7000, ClockSide::Right))]);
    assert_eq!(event.subjects(), ["takeback"]);
}

#[test]
fn squares_that_make_no_sense_are_acknowledged_and_change_nothing() {
    let mut event = Event::in_play(4);
    let board = event.sensing(1, "-e2 Pe4 |");
    for (square, piece, times) in [(64, "", 1), (3, "♞", 1), (3, "", 65), (3, "", 2000)] {
        let changes = vec![SquareSeen { square, piece: piece.into() }; times];
        event.report(board, [Seen::Squares(SquaresSeen { changes })]);
    }
    event.show(board, "9/8");
    event.sense(board, "-e7 pe5 |");
    assert_eq!(event.moves(1), "e2e4 e7e5");
    assert_eq!(event.alerts().len(), 1);
    assert_eq!(event.alerts()[0].evidence, ["Why: it names square 64, and they run from 0 to 63."]);
}
