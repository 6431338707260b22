//! The situations that need the arbiter.

use flagfall_proto::v1::Side;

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
async fn situation_17_unpressed_retreats_are_vouched_for_or_typed_over() {
    let hall = Served::in_play(4);
    let log = format!("{FOUR_PLIES} -f3 Ng1 -c6 nb8 -d2 Pd4 | -d7 pd6 |");
    let _boards = [hall.sensing(1, &log).await, hall.sensing(2, &log).await];
    assert_eq!(hall.column("alerts", "subject"), ["retreats"; 2]);
    assert!(hall.done("accept-line 1").contains("the unpressed moves stand"));
    assert!(hall.done("moves 2 '2. d4' --reason 'taken back'").contains("2.d4 typed in"));
    assert_eq!(hall.moves(1), "e2e4 e7e5 g1f3 b8c6 f3g1 c6b8 d2d4 d7d6");
    assert_eq!(hall.moves(2), "e2e4 e7e5 d2d4 d7d6");
    assert!(hall.has_no_alert());
}

#[tokio::test]
async fn a_guessed_move_is_accepted_dismissed_or_typed_over() {
    let hall = Served::in_play(6);
    // The queen shows on g4 for a moment only, and may have been sliding back from h5.
    let log = "-e2 Pe4 | -e7 pe5 | -d1 | -b8 nc6 | Qg4 -g4 Qf3 | -a2 -a7 pa6 | -h2 Ph3 | -h7 ph6 |";
    let mut boards = Vec::new();
    for table in 1..=3 {
        boards.push(hall.sensing(table, log).await);
    }
    assert_eq!(hall.column("alerts", "what"), ["2.Qg4 had to be guessed"; 3]);
    assert!(hall.done("accept-line 1").contains("the guessed moves stand"));
    hall.verb("dismiss 9").fails(3, "see `alerts`");
    hall.done("dismiss 2");
    hall.done("moves 3 '2. Qh5 Nc6 3. Qf3' --reason scoresheets");
    assert_eq!(hall.column("alerts", "subject"), ["faulty-square"; 3]);
    let mut closers = hall.column("alerts --all", "closed_by");
    closers.retain(|name| !name.is_empty());
    assert_eq!(closers, ["chief"; 3]);
    assert_eq!(hall.moves(1), "e2e4 e7e5 d1g4 b8c6 g4f3 a7a6 h2h3 h7h6");
    assert_eq!(hall.moves(2), hall.moves(1));
    assert_eq!(hall.moves(3), "e2e4 e7e5 d1h5 b8c6 h5f3 a7a6 h2h3 h7h6");
}

#[tokio::test]
async fn a_move_that_only_a_wrong_correction_made_illegal_is_no_offence() {
    let hall = Served::in_play(4);
    let _board = hall.sensing(1, "-e2 Pe4 | -e7 pe5 | -g1 | -b8 nc6 | -e5 Ne5 | -d7 pd6 |").await;
    hall.done("moves 1 '2. Ne2' --reason slip");
    assert_eq!(hall.column("alerts", "subject"), ["illegal-move"]);
    hall.done("moves 1 '2. Nf3' --reason scoresheets");
    assert_eq!(hall.moves(1), "e2e4 e7e5 g1f3 b8c6 f3e5 d7d6");
    assert!(hall.has_no_alert());
}

#[tokio::test]
async fn going_on_from_the_board_leaves_the_earlier_moves_and_their_alert_as_they_were() {
    let hall = Served::in_play(4);
    let log = format!("{FOUR_PLIES} -a2 Pa5 | -h7 ph6 | -h2 Ph3 | -a7 pa6 | -b2 Pb3 |");
    let _board = hall.sensing(1, &log).await;
    let before = hall.column("alerts", "what");
    hall.done("continue-from-board 1 --turn black --reason 'the move stands'");
    assert_eq!(hall.column("game 1", "move"), ["1.e4", "1...e5", "2.Nf3", "2...Nc6"]);
    assert!(before[0].starts_with("3.a2a5 is illegal"), "{before:?}");
    assert_eq!(hall.column("alerts", "what"), before);
}

#[tokio::test]
async fn times_that_are_read_while_moves_are_held_raise_no_alert_of_their_own() {
    let hall = Served::in_play(4);
    let mut board = hall.sensing(1, "-e2 Pe4").await;
    board.press(ClockSide::Left, 5400).await;
    board.sense("-e7 pe5").await;
    board.press(ClockSide::Right, 5400).await;
    board.sense("-d2 Pd3 | -d7 pd6 | -d6 pd7 -d3 Pd2 -f2 Pf4 |").await;
    board.report(Seen::Face(face(7000, ClockSide::Right))).await;
    assert_eq!(hall.column("alerts", "subject"), ["takeback"]);
}

#[tokio::test]
async fn the_tables_clock_is_shown_while_moves_are_held_and_after_they_are_corrected() {
    let hall = Served::in_play(4);
    let mut board = hall.sensing(1, "-e2 Pe4").await;
    board.press(ClockSide::Left, 5399).await;
    board.show(ITALIAN).await;
    for (side, seconds) in
        [(ClockSide::Right, 5000), (ClockSide::Left, 4000), (ClockSide::Right, 3000)]
    {
        board.press(side, seconds).await;
    }
    let clocks = async || {
        let clocks =
            hall.records_when(|_| true).await.readings.get(GameId(1)).unwrap().clocks.unwrap();
        (clocks.white_ms() / 1000, clocks.black_ms() / 1000, clocks.running())
    };
    assert_eq!(clocks().await, (4000, 3000, Side::White));
    let typed = hall.done("moves 1 'e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O'");
    assert!(typed.contains("1...e5 to 6...O-O typed in"), "{typed}");
    assert_eq!(clocks().await, (4000, 3000, Side::White));
}

#[tokio::test]
async fn situation_18_the_arbiter_chooses_between_lines_and_later_moves_are_kept() {
    let hall = Served::in_play(4);
    let mut board = hall.sensing(1, "").await;
    board.show("rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R").await;
    board.sense("| -b8 nc6 | -f1 Bc4 |").await;
    hall.alert_on("line-unclear").await;
    assert_eq!(hall.moves(1), "");
    hall.done("moves 1 '1. Nf3 e5 2. e4'");
    assert_eq!(hall.moves(1), "g1f3 e7e5 e2e4 b8c6 f1c4");
    hall.done("moves 1 '1. e4 e5 2. Nf3' --reason 'the other scoresheet'");
    board.sense("-f8 bc5 |").await;
    assert_eq!(hall.moves(1), "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5");
    assert!(hall.has_no_alert());
}

#[tokio::test]
async fn situation_18_typing_one_move_of_a_gap_keeps_the_rest_of_a_finished_game() {
    let hall = Served::in_play(4);
    let mut board = hall.sensing(1, "").await;
    board.show("rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R").await;
    board.sense("| -b8 nc6 | -f1 Bc4 | @1000 -e1 -e8 -e4 Ke4 kd5 @9000 -a2").await;
    hall.alert_on("line-unclear").await;
    hall.done("moves 1 Nf3");
    hall.done("confirm");
    assert_eq!(hall.moves(1), "g1f3 e7e5 e2e4 b8c6 f1c4");
    assert_eq!(hall.column("pairings", "result")[0], "1-0");
}

#[tokio::test]
async fn situation_21_a_ruling_restores_the_position_and_the_board_is_read_on() {
    let hall = Served::in_play(4);
    let mut board = hall.sensing(1, "-e2 Pe4 | -e7 pe5 | -g1 Ng3 |").await;
    hall.done(&format!("accept {}", hall.alert_on("illegal-move").await.id));
    board.sense("-g3 Ng1 -g1 Nf3 | -b8 nc6 |").await;
    assert_eq!(hall.moves(1), "e2e4 e7e5 g1f3 b8c6");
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
async fn situation_29_a_last_king_move_is_flagged_and_can_be_taken_out_or_put_in() {
    let hall = Served::in_play(4);
    let opening = "-e2 Pe3 | -a7 pa6 | -e1 Ke2 | -a6 pa5 | -e2 Kd3 | -a5 pa4 |";
    let signal = "@1000 -e8 kd5 @9000 -h2";
    let _pressed = hall.sensing(1, &format!("{opening} -d3 Ke4 | {signal}")).await;
    let _unpressed = hall.sensing(2, &format!("{opening} -d3 Ke4 {signal}")).await;
    let alerts = hall.column("alerts", "what");
    assert!(alerts[0].starts_with("4.Ke4 is kept") && alerts[1].starts_with("4.Ke4 is left out"));
    hall.done("decide 1 --back-to 4 --reason 'not on the scoresheets'");
    hall.done("moves 2 Ke4");
    hall.done("confirm");
    assert_eq!(hall.column("boards", "plies"), ["6", "7"]);
    assert_eq!(hall.column("pairings", "result"), ["1-0", "1-0"]);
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

#[tokio::test]
async fn an_adjourned_game_waits_for_its_pieces() {
    let hall = Served::in_play(4);
    let mut board = hall.sensing(1, FOUR_PLIES).await;
    hall.done("adjourn 1 Sunday --sealed Bb5");
    board.show(START).await;
    board.sense("-d2 Pd4 | -d7 pd5 | -c2 Pc4 |").await;
    board.show(AFTER_FOUR).await;
    hall.done("open-envelope 1");
    hall.done(&format!("accept {}", hall.column("alerts", "alert")[0]));
    board.sense("-f1 Bb5 | -a7 pa6 |").await;
    assert_eq!(hall.moves(1), "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6");
}
