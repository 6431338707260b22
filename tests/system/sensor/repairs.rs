//! The situations that need the arbiter.

use super::*;

const ITALIAN: &str = "r1bq1rk1/ppp2ppp/2np1n2/2b1p3/2B1P3/2PP1N2/PP3PPP/RNBQ1RK1";
const AFTER_FOUR: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R";

#[tokio::test]
async fn situation_17_a_long_takeback_waits_for_the_arbiter() {
    let hall = Served::in_play(4);
    let mut board = hall.sensing(1, "-e2 Pe4 | -e7 pe5 | -d2 Pd3 | -d7 pd6 |").await;
    hall.verb("accept-line 1").fails(1, "no line that the board agrees with is waiting");
    hall.verb("accept-line 2").fails(1, "no board has shown its squares");
    board.sense("-d6 pd7 -d3 Pd2 -f2 Pf4 |").await;
    assert_eq!(hall.alert_on("takeback").await.summary, "the board has gone back 2 plies");
    assert_eq!(hall.moves(1), "e2e4 e7e5 d2d3 d7d6");
    assert!(hall.done("accept-line 1").contains("2.f4 accepted"));
    board.sense("-e5 -f4 pf4 |").await;
    assert_eq!(hall.moves(1), "e2e4 e7e5 f2f4 e5f4");
    assert!(hall.has_no_alert());
}

#[tokio::test]
async fn situation_22_an_illegal_move_that_stands_leaves_the_legal_moves_and_the_true_result() {
    let hall = Served::with_section(4, "--rounds 5 --first-colour white --time-control 3+2");
    hall.done("set-laws --regime blitz");
    hall.done("pair");
    hall.done("publish --start");
    let mut board = hall.sensing(1, "-e2 Pe4 | -e7 pe5 | -g1 Ng3 | -d7 pd6 | -d2 Pd3 |").await;
    hall.done(&format!("accept {}", hall.alert_on("illegal-move").await.id));
    board.sense("-c8 be6 | @1000 -e1 -e8 -e5 Kd4 ke5 @9000 -a2").await;
    assert_eq!(hall.moves(1), "e2e4 e7e5 g1g3 d7d6 d2d3 c8e6");
    hall.done("confirm");
    assert!(hall.export("pgn").contains("1. e4 e5 0-1"));
}

#[tokio::test]
async fn situation_23_a_board_is_flipped_in_mid_game_with_nothing_lost() {
    let mut hall = Served::in_play(4);
    let mut board = hall.sensing(1, "-e2 Pe4 | -e7 pe5 |").await;
    hall.done("flip 1");
    board.sense("-g1 Nf3 | -b8 nc6 | -f1 Bb5 | -a7 pa6 |").await;
    hall.alert_on("board-differs").await;
    assert!(hall.sensor(1).await.flipped);
    hall.done("flip 1");
    hall.restart();
    assert_eq!(hall.moves(1), "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6");
    assert!(hall.has_no_alert());
}

#[tokio::test]
async fn situation_25_swapping_the_clock_repairs_the_earlier_times() {
    let hall = Served::in_play(4);
    let mut board = hall.sensing(1, "-e2 Pe4").await;
    board.press(ClockSide::Right, 5399).await;
    assert!(hall.export("pgn").contains("1. e4 *"));
    hall.done("swap-clock 1");
    board.sense("-e7 pe5").await;
    board.press(ClockSide::Left, 5380).await;
    assert!(hall.export("pgn").contains("1. e4 {[%clk 1:29:59]} e5 {[%clk 1:29:40]} *"));
}

#[tokio::test]
async fn situation_34_a_long_gap_is_typed_or_passed_over() {
    let hall = Served::in_play(4);
    let mut boards = [hall.sensing(1, "-e2 Pe4 |").await, hall.sensing(2, "-e2 Pe4 |").await];
    for board in &mut boards {
        board.show(ITALIAN).await;
        board.sense("-h2 Ph3 | -h7 ph6 |").await;
    }
    assert_eq!(hall.column("alerts", "subject"), ["board-differs"; 2]);
    hall.done("moves 1 'e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O'");
    hall.verb("continue-from-board 2").fails(1, "say who is to move");
    hall.verb("continue-from-board 2 --turn white").fails(3, "PGN will stop short");
    hall.done("continue-from-board 2 --turn white --reason 'no scoresheets'");
    for board in &mut boards {
        board.sense("-f1 Re1 |").await;
    }
    assert!(hall.moves(1).ends_with("e1g1 e8g8 h2h3 h7h6 f1e1"));
    assert_eq!(hall.moves(2), "e2e4 f1e1");
    assert!(hall.has_no_alert());
}

#[tokio::test]
async fn situation_35_a_game_goes_on_at_another_table() {
    let hall = Served::in_play(4);
    hall.done("event --tables 3");
    let (mut old, mut new) = (hall.sensing(1, FOUR_PLIES).await, hall.sensing(3, "").await);
    old.sense("-a1 -b1 -c1 -d1 -e1 | |").await;
    hall.alert_on("board-differs").await;
    hall.verb("move-game 1 2").fails(1, "table 2 has Open round 1 board 2");
    hall.verb("move-game 1 4").fails(3, "the hall has no table 4");
    hall.done("move-game 1 3");
    assert!(hall.has_no_alert(), "the old board's squares no longer matter");
    assert!(hall.done("reading 1").contains("No board shows this game now."));
    while new.assignment.game != 1 {
        new.hear().await.unwrap();
    }
    new.show(START).await;
    new.sense("-g1 Nf3 -b8 nc6 -e7 pe5 -e2 Pe4").await;
    assert_eq!(hall.sensor(1).await.placement, AFTER_FOUR);
    new.sense("-f1 Bb5 |").await;
    assert_eq!(hall.moves(1), "e2e4 e7e5 g1f3 b8c6 f1b5");
    assert!(hall.has_no_alert());

    // Reading the events again does not take the new board's set-up for the end of the game.
    hall.done("moves 1 '3. Bc4' --reason 'the scoresheets'");
    new.sense("-b5 Bc4 -f8 bc5 |").await;
    assert_eq!(hall.moves(1), "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5");
    assert!(hall.has_no_alert());
}

#[tokio::test]
async fn situation_35_players_at_each_others_tables_get_their_own_moves() {
    let mut hall = Served::in_play(4);
    let (mut first, _second) =
        (hall.sensing(1, FOUR_PLIES).await, hall.sensing(2, "-d2 Pd4 |").await);
    hall.done("swap-games 1 2");
    assert_eq!(first.assignment.game, 1, "the board has not heard yet");
    first.sense("-f1 Bb5 |").await;
    hall.restart();
    let mut second = hall.board(2).await;
    assert_eq!(second.assignment.game, 1);
    second.sense("-d7 pd5 |").await;
    assert_eq!([hall.moves(1), hall.moves(2)], ["d2d4 d7d5", "e2e4 e7e5 g1f3 b8c6 f1b5"]);
    assert!(hall.has_no_alert());
}
