//! From squares to the game, with no arbiter's help.

use flagfall_proto::v1::{GameResult, SquareSeen, SquaresSeen};

use super::*;
use crate::support::hall::moved;

#[tokio::test]
async fn a_move_is_provisional_until_pressed_and_only_then_public() {
    let mut hall = Served::in_play(4);
    let mut board = hall.sensing(1, "-e2 Pe3").await;
    assert_eq!((&*hall.sensor(1).await.provisional, &*hall.moves(1)), ("1.e3", ""));
    assert!(!hall.export("pgn").contains("1. e3"));
    board.sense("-e3 Pe4").await;
    board.press(ClockSide::Left, 5424).await;
    board.sense("-e7 pe5 | -g1 Nf3 | -b8 nc6 | -f3 -c6").await;

    hall.restart();
    hall.board(1).await.sense("ne5 | | -d2").await;
    assert!(hall.export("pgn").contains("1. e4 {[%clk 1:30:24]} e5 2. Nf3 Nc6 3. Nxe5 Nxe5 *"));
    assert!(hall.done("reading 1").contains("Inferred: 3.Nxe5"));
    assert_eq!(hall.column("game 1", "note")[3..], ["null", "inferred", "null"]);
    assert!(hall.has_no_alert());
}

#[tokio::test]
async fn the_kings_propose_a_result_once_they_have_stood_and_are_never_a_move() {
    let hall = Served::in_play(4);
    let _board = hall.sensing(1, &format!("{FOUR_PLIES} -f1 Bc4 -e1 -e8 -e4 Ke4 kd5")).await;
    let signalled = |records: &Records| records.readings.get(GameId(1)).unwrap().signalled();
    hall.records_when(|records| signalled(records) == GameResult::WhiteWins).await;
    assert_eq!(hall.moves(1), "e2e4 e7e5 g1f3 b8c6 f1c4");
    assert_eq!(hall.column("pairings", "result"), ["null", "null"]);
    hall.done("confirm");
    assert_eq!(hall.column("pairings", "result"), ["1-0", "null"]);
}

#[tokio::test]
async fn a_result_confirms_the_last_move_and_what_follows_is_analysis() {
    let hall = Served::in_play(4);
    let mut board = hall.sensing(1, "-e2 Pe4 | -e7 pe5").await;
    hall.done("result 1 1/2-1/2");
    board.sense("-g1 Nf3 -b8 nc6 -f1 Bb5").await;
    board.show(START).await;
    assert_eq!(hall.moves(1), "e2e4 e7e5");
    assert!(hall.has_no_alert());
}

#[tokio::test]
async fn moves_that_arrive_after_the_result_are_read_or_reported() {
    let hall = Served::in_play(4);
    let (mut first, mut second) = (hall.sensing(1, "").await, hall.sensing(2, "").await);
    for verb in ["result 1 1-0", "result 2 1-0", "pair", "publish --start"] {
        hall.done(verb);
    }
    first.sense(FOUR_PLIES).await;
    assert_eq!(hall.column("game 1 --round 1", "uci").len(), 4);
    second.sense(&format!("-d1 Kd1 Qe1 {FOUR_PLIES}")).await;
    let alert = hall.alert_on("board-differs").await;
    assert_eq!(alert.game, 2);
    assert!(alert.evidence.last().unwrap().contains("wrong-set-up"), "{alert:?}");
}

#[tokio::test]
async fn a_silent_board_with_no_clock_still_delivers_its_game_after_the_result() {
    let hall = Served::in_play(4);
    drop(hall.sensing(1, "-e2 Pe4").await);
    hall.records_when(|records| records.devices.iter().all(|device| !device.connected)).await;
    hall.done("result 1 1-0");
    hall.board(1)
        .await
        .sense("-e7 pe5 -g1 Nf3 -b8 nc6 -f1 Bb5 @1000 -e1 -e8 -e4 Ke4 kd5 @9000 -a2")
        .await;
    assert_eq!(hall.moves(1), "e2e4 e7e5 g1f3 b8c6 f1b5");
    assert!(hall.has_no_alert());
}

#[tokio::test]
async fn what_is_played_before_the_round_is_discarded() {
    let hall = Served::with_section(4, "--rounds 5");
    hall.done("pair");
    hall.done("publish");
    let mut board = hall.sensing(1, FOUR_PLIES).await;
    board.report(Seen::Face(face(17, ClockSide::Unspecified))).await;
    assert_eq!(hall.moves(1), "");
    board.sense("-f3 Ng1 -c6 nb8 -e4 Pe2 -e5 pe7 -d2 Pd4").await;
    board.report(Seen::Face(face(5400, ClockSide::Unspecified))).await;
    board.sense("|").await;
    hall.done("start");
    assert_eq!(hall.moves(1), "d2d4");
    assert!(hall.has_no_alert());
}

#[tokio::test]
async fn a_board_that_differs_names_its_squares_until_it_is_put_right() {
    let hall = Served::in_play(4);
    let fall = "@1000 -b1 -c1 Bb1 Nc1 @20000 -d2 Pd3 |";
    let mut board = hall.sensing(2, &format!("{FOUR_PLIES} {fall}")).await;
    let alert = hall.alert_on("board-differs").await;
    assert_eq!(
        (alert.table, &*alert.summary),
        (2, "the board differs from the game on b1, c1, d2, d3")
    );
    assert_eq!(alert.evidence[0], "b1 has White's bishop for White's knight.");
    assert_eq!(hall.moves(2), "e2e4 e7e5 g1f3 b8c6");
    board.sense("-b1 -c1 Nb1 Bc1 -d7 pd6 |").await;
    assert_eq!(hall.moves(2), "e2e4 e7e5 g1f3 b8c6 d2d3 d7d6");
    assert!(hall.has_no_alert());
}

#[tokio::test]
async fn a_flag_is_an_incident_and_a_clock_of_zeros_is_none() {
    let hall = Served::in_play(4);
    let mut board = hall.sensing(1, "-e2 Pe4").await;
    board.press(ClockSide::Left, 5400).await;
    board.report(Seen::Face(face(0, ClockSide::Unspecified))).await;
    let clocks = hall.records_when(|_| true).await.readings.get(GameId(1)).unwrap().clocks.unwrap();
    assert_eq!(clocks.white_ms, Some(5_400_000));
    assert!(hall.has_no_alert());
    let fallen = ClockFace { right_ms: Some(0), right_flag: true, ..face(5400, ClockSide::Right) };
    board.report(Seen::Face(fallen)).await;
    assert!(hall.alert_on("flag").await.summary.contains("Black"));
    assert_eq!(hall.column("pairings", "result"), ["null", "null"]);
}

#[tokio::test]
async fn squares_that_make_no_sense_are_acknowledged_and_change_nothing() {
    let hall = Served::in_play(4);
    let mut board = hall.sensing(1, "-e2 Pe4 |").await;
    let squares = |square, piece: &str, times| {
        Seen::Squares(SquaresSeen {
            changes: vec![SquareSeen { square, piece: piece.into() }; times],
        })
    };
    for seen in [squares(64, "", 1), squares(3, "♞", 1), squares(3, "", 65), squares(3, "", 2000)]
    {
        board.report(seen).await;
    }
    board.show("9/8").await;
    board.sense("-e7 pe5 |").await;
    assert_eq!(hall.moves(1), "e2e4 e7e5");
    assert_eq!(
        hall.column("alerts", "evidence"),
        ["Why: it names square 64, and they run from 0 to 63."]
    );
}

#[tokio::test]
async fn a_game_takes_only_so_many_reports_and_the_arbiter_is_told_once() {
    let hall = Served::in_play(4);
    // A device that goes on for this long would be slowed down, so three share the table.
    for (name, reports) in [(1, 7_000), (0, 7_000), (2, 6_001)] {
        let mut board = hall.board(name).await;
        hall.done(&format!("place board-{name} 1"));
        let offer = Seen::DrawOffered(flagfall_proto::v1::Side::White.into());
        let report =
            |number| Report { number, game: 1, device_time_ms: 0, seen: Some(offer.clone()) };
        for batch in (1..=reports).map(report).collect::<Vec<_>>().chunks(256) {
            board.send(batch.to_vec()).await.unwrap();
        }
    }
    assert_eq!(hall.column("alerts", "what"), ["the board has sent more than 20000 reports"]);
    hall.done("dismiss 1");
    let size = hall.journal().len();
    hall.board(1).await.report(moved("e2e4", None)).await;
    assert!(hall.journal().len() > size && hall.has_no_alert());
    assert_eq!(hall.moves(1), "");
}
