//! From squares to the game, with no arbiter's help.

use flagfall_proto::v1::GameResult;

use super::*;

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
