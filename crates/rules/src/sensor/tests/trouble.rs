//! Faulty squares, fallen pieces, takebacks, illegal moves and gaps.

use super::*;

const AFTER_EIGHT: &str = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2P2N2/PP1P1PPP/RNBQK2R w KQkq - 1 5";

#[test]
fn situation_14_the_game_goes_on_around_a_faulty_square() {
    check_both(
        "",
        &[
            ("-g1 -e2 Pe4 | -e7 pe5 | -d2 Pd3 | -d7 pd6 | Nf3 |", "e2e4 e7e5 d2d3 d7d6 g1f3"),
            ("-e2 Pe4 -e4 | -e7 pe5 | -g1 Nf3 |", "e2e4 e7e5 g1f3"),
            ("-g1 | -e7 pe5 | -e5 Ne5 | -d7 pd6 |", "g1f3? e7e5 f3e5 d7d6"),
            ("-e2 | -e7 pe5 | Pe4 -g1 Nf3 |", "e2e4 e7e5 g1f3"),
            (&format!("pa5 {FOUR_PLIES}"), "e2e4 e7e5 g1f3 b8c6"),
        ],
    );
    let mut reader = reading("", &format!("-a2 {E4_E5}"));
    assert_eq!(
        (&*confirmed(&reader), &*doubt(&reader)),
        ("e2e4 e7e5", "the board does not read a2 rightly")
    );
    feed(&mut reader, "Pa2");
    assert_eq!(doubt(&reader), "");
    feed(&mut reader, &"-h7 ph7 ".repeat(15));
    assert_eq!(doubt(&reader), "h7 flickers");
}

#[test]
fn situation_15_fallen_pieces_are_nothing_unless_put_back_wrongly() {
    let fall = format!("{E4_E5} -a1 -b1 -c1 -d1 -a2 -b2 -e4 -e5 Pe4 Qd1 Pb2 pe5 Pa2 Ra1");
    check_both("", &[(&format!("{fall} Nb1 Bc1 -g1 Nf3 |"), "e2e4 e7e5 g1f3")]);
    let mut reader = reading("", &format!("{fall} Bb1 Nc1"));
    assert_eq!(reader.patience(), Some(Duration::from_secs(10)));
    rest(&mut reader, 10);
    assert_eq!(doubt(&reader), "the board differs from the game on b1, c1");
    let doubted = reader.doubt().unwrap();
    assert_eq!(doubted.differences()[0].to_string(), "b1 has White's bishop for White's knight");
    feed(&mut reader, "-g1 Nf3 | -b8 nc6 | Nb1 Bc1");
    assert_eq!((&*confirmed(&reader), &*doubt(&reader)), ("e2e4 e7e5 g1f3 b8c6", ""));
}

#[test]
fn situation_15_a_pawn_put_back_one_square_on_is_not_a_move() {
    let reader = reading("", &format!("{E4_E5} -a2 Pa3 -g1 Nf3 | -b8 nc6 | -f1 Bc4 | -f8 bc5 |"));
    assert!(reader.doubt().is_some_and(|doubt| doubt.holds_the_game()));
    assert_eq!(confirmed(&reader), "e2e4 e7e5");
}

#[test]
fn situation_17_one_ply_is_taken_back_unasked_and_more_with_the_arbiter() {
    check_both(
        "",
        &[
            (&format!("{FOUR_PLIES} -c6 nb8"), "e2e4 e7e5 g1f3"),
            (&format!("{FOUR_PLIES} -c6 nb8 -d7 pd6 |"), "e2e4 e7e5 g1f3 d7d6"),
            (
                &format!("{E4_E5} -g1 Nf3 | -g8 nf6 | -f3 Ng1 | -f6 ng8 |"),
                "e2e4 e7e5 g1f3 g8f6 f3g1 f6g8",
            ),
        ],
    );
    check("", &[("-g1 Nf3 | -g8 nf6 | -f3 Ng1 | -f6 ng8 |", "g1f3 g8f6 f3g1 f6g8")]);
    let mut reader = reading("", &format!("{E4_E5} -d2 Pd3 | -d7 pd6 | -d6 pd7 -d3 Pd2 -f2 Pf4 |"));
    assert_eq!(doubt(&reader), "the board has gone back 2 plies");
    assert_eq!((&*confirmed(&reader), &*reader.provisional()), ("e2e4 e7e5 d2d3 d7d6", "2.f4"));
    assert_eq!(outcome(reader.clone()), "e2e4 e7e5 f2f4");
    reader.take_revision();
    reader.accept();
    assert_eq!((reader.take_revision(), &*confirmed(&reader)), (Some(2), "e2e4 e7e5 f2f4"));
}

#[test]
fn situation_17_legal_retreats_are_moves_and_raise_a_doubt_if_unpressed() {
    let moves = "e2e4 e7e5 g1f3 b8c6 f3g1 c6b8 d2d4";
    let pressed = reading("", &format!("{FOUR_PLIES} -f3 Ng1 | -c6 nb8 | -d2 Pd4 |"));
    assert_eq!((&*confirmed(&pressed), &*doubt(&pressed)), (moves, ""));
    let log = format!("{FOUR_PLIES} -f3 Ng1 -c6 nb8 -d2 Pd4 |");
    assert_eq!(doubt(&reading("", &log.replace('|', ""))), "", "there is no clock to go by");

    let mut reader = reading("", &log);
    assert_eq!(confirmed(&reader), moves);
    feed(&mut reader, "-d7 pd6 | -c2 Pc3 | -c7 pc6 | -h2 Ph3 | -h7 ph6 |");
    assert_eq!(doubt(&reader), "3.Ng1 Nb8 is kept, but may be a takeback");
    reader.accept();
    feed(&mut reader, "-a2 Pa3 |");
    assert_eq!((reader.plies_from(0).len(), &*doubt(&reader)), (13, ""));
}

#[test]
fn situation_17_a_faulty_square_does_not_hide_retreats() {
    let mut reader = reading("", &format!("-a2 @20000 {FOUR_PLIES}"));
    assert_eq!(doubt(&reader), "the board does not read a2 rightly");
    feed(&mut reader, "@25000 -f3 Ng1 -c6 nb8 @30000 -f1 Bc4 | -f8 bc5 | -d2 Pd3 |");
    assert_eq!(doubt(&reader), "3.Ng1 Nb8 is kept, but may be a takeback");
    reader.accept();
    assert_eq!(doubt(&reader), "the board does not read a2 rightly");
}

#[test]
fn situation_17_retreats_in_reverse_order_are_a_takeback() {
    for retreats in ["-c6 nb8 -f3 Ng1", "@9000 -c6 nb8 @12000 -f3 Ng1 @20000"] {
        let reader = reading("", &format!("{FOUR_PLIES} {retreats} -d2 Pd4 |"));
        assert_eq!(doubt(&reader), "the board has gone back 2 plies", "{retreats}");
        assert_eq!(outcome(reader), "e2e4 e7e5 d2d4");
    }
}

#[test]
fn situation_17_three_plies_are_taken_back_in_any_order_with_or_without_a_clock() {
    let played =
        "@1000 -e2 Pe4 | @9000 -e7 pe5 | @20000 -g1 Nf3 | @30000 -b8 nc6 | @40000 -d2 Pd4 |";
    let pieces = ["-d4 Pd2", "-c6 nb8", "-f3 Ng1"];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let [a, b, c] = order.map(|index| pieces[index]);
        let log =
            format!("{played} @50000 {a} @51000 {b} @52000 {c} @70000 -f1 Bc4 | @80000 -f8 bc5 |");
        for log in [log.replace('|', ""), log] {
            let mut reader = reading("", &log);
            assert!(doubt(&reader).starts_with("the board has gone back"), "{log}");
            reader.accept();
            assert_eq!(outcome(reader), "e2e4 e7e5 f1c4 f8c5", "{log}");
        }
    }
}

#[test]
fn situation_17_with_no_clock_two_retreats_in_one_sweep_are_asked_about() {
    let played = "@1000 -e2 Pe4 @9000 -e7 pe5 @20000 -g1 Nf3 @30000 -b8 nc6";
    for retreats in ["@50000 -c6 nb8 @51000 -f3 Ng1", "@50000 -f3 Ng1 @51000 -c6 nb8"] {
        let reader = reading("", &format!("{played} {retreats} @70000 -f1 Bc4 @80000 -f8 bc5"));
        assert_eq!(doubt(&reader), "3.Ng1 had to be guessed", "{retreats}");
    }
}

#[test]
fn situation_17_a_position_that_the_arbiter_restores_is_waited_for() {
    let mut reader = reading("", FOUR_PLIES);
    reader.restore(&position("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"), 2, 2);
    feed(&mut reader, "-c6 nb8 | -f3 Nf3");
    assert_eq!((&*confirmed(&reader), &*reader.provisional()), ("e2e4 e7e5", ""));
    feed(&mut reader, "-f3 Ng1 -g1 Nf3 |");
    assert_eq!(confirmed(&reader), "e2e4 e7e5 g1f3");
}

#[test]
fn situation_21_an_illegal_move_that_is_corrected_leaves_no_move() {
    let log = format!("{E4_E5} -g1 Ng3 |");
    assert_eq!(confirmed(&reading("", &log)), "e2e4 e7e5 g1g3!");
    assert_eq!(
        reading("", &format!("{log} -d7 pd6")).guesses.shown.line.written_from(2),
        "2.g1g3 d6"
    );
    check_both(
        "",
        &[
            (&format!("{log} -g3 Ng1 -g1 Nf3 |"), "e2e4 e7e5 g1f3"),
            (&format!("{log} -g3 Nh3 | -d7 pd5 |"), "e2e4 e7e5 g1h3 d7d5"),
            (&format!("{log} -g3 Ng1"), "e2e4 e7e5"),
        ],
    );
}

#[test]
fn situation_22_play_is_followed_past_an_illegal_move_to_its_result() {
    let log = format!("{E4_E5} -g1 Ng3 | -d7 pd6 | -d2 Pd3 | -c8 be6 | -e1 -e8 -e5 Kd4 ke5");
    check_both("", &[(&log, "e2e4 e7e5 g1g3! d7d6 d2d3 c8e6 0-1")]);
}

#[test]
fn situation_23_a_turned_board_is_noticed() {
    for start in [Position::default(), Position::chess960(266).unwrap()] {
        let (mut reader, mut board) = (Reader::new(&start), start.board().clone());
        board.rotate_180();
        reader.apply(&Event::Placement(board), None);
        feed(&mut reader, "-d7 Pd5 | -f2 pf4 |");
        assert_eq!(confirmed(&reader), "e2e4 c7c5");
        assert_eq!(
            (reader.is_flipped(), reader.color_of(crate::sensor::Half::Right)),
            (true, crate::Color::White)
        );
    }
}

#[test]
fn situation_24_a_wrong_set_up_is_named_and_never_taken_for_chess960() {
    let mut reader = reading("", "");
    place(&mut reader, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR");
    feed(&mut reader, E4_E5);
    assert_eq!(confirmed(&reader), "");
    assert_eq!(doubt(&reader), "the board differs from the game on d1, e1, e2, e4, e5, e7");
}

#[test]
fn situation_34_a_short_gap_is_searched_and_a_long_one_is_typed() {
    let mut reader = reading("", E4_E5);
    place(&mut reader, "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R");
    feed(&mut reader, "-f1 Bc4 |");
    assert_eq!(confirmed(&reader), "e2e4 e7e5 g1f3? b8c6? f1c4");

    let far = position("r1bq1rk1/ppp2ppp/2np1n2/2b1p3/2B1P3/2PP1N2/PP3PPP/RNBQ1RK1 w - - 0 7");
    let mut events = vec![(Event::Placement(far.board().clone()), None)];
    events.extend(read_log("-h2 Ph3 | -h7 ph6 |").unwrap());
    let mut reader = reading("", "");
    events.iter().for_each(|(event, at)| reader.apply(event, *at));
    assert!(doubt(&reader).starts_with("the board differs"));
    let mut game = crate::Game::new(crate::Terms::new("3+2".parse().unwrap()));
    for uci in "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6 d2d3 d7d6 e1g1 e8g8".split(' ') {
        game.apply(crate::Input::Move { uci, clock: None });
    }
    reader.retrace(&game, 0, &events);
    assert_eq!((&*confirmed(&reader), &*doubt(&reader)), ("h2h3 h7h6", ""));
}

#[test]
fn situation_35_a_board_exchanged_in_mid_game_reads_on() {
    let mut reader = reading(AFTER_EIGHT, "-d2 Pd3 |");
    let mut board = reader.board().clone();
    place(&mut reader, "8/8/8/8/8/8/8/8");
    board.rotate_180();
    reader.apply(&Event::Placement(board), None);
    feed(&mut reader, "-e2 pe3 |");
    assert_eq!((&*confirmed(&reader), &*doubt(&reader)), ("d2d3 d7d6", ""));
}

#[test]
fn situation_15_a_pressed_move_is_not_rewritten_to_explain_a_misplaced_piece() {
    let misplaced = "-f1 Bc4 | -f8 bc5 | @60000 -a7 @63000 pa6 @90000 -d2 Pd3 | @120000 -d7 pd6 |";
    let reader = reading("", &format!("{FOUR_PLIES} {misplaced}"));
    assert_eq!(confirmed(&reader), "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5");
    assert!(reader.doubt().is_some_and(|doubt| doubt.holds_the_game()));
}

#[test]
fn situation_14_a_pressed_move_may_have_slid_on_unseen() {
    let reader = reading("", "-e2 Pe3 -e3 | -e7 pe5 | Pe4 @9000 -g1 Nf3 | -b8 nc6 |");
    assert_eq!((&*confirmed(&reader), &*doubt(&reader)), ("e2e4 e7e5 g1f3 b8c6", ""));
}

#[test]
fn situation_17_the_move_that_replaces_one_taken_back_may_overlap_the_reply() {
    let taken_back = "-e2 Pe4 | -e7 pe6 | -b1 Nc3 | -f8 ba3 | -a3 bf8";
    let reader = reading("", &format!("{taken_back} -f8 -g1 Nf3 bb4 | | -b7 pb6 | -d2 Pd3 |"));
    let moves = confirmed(&reader).replace('?', "");
    assert_eq!((&*moves, &*doubt(&reader)), ("e2e4 e7e6 b1c3 f8b4 g1f3 b7b6 d2d3", ""));
}

#[test]
fn situation_14_a_changed_move_may_land_unseen() {
    let reader = reading("", "-g1 Nh3 -h3 | -e7 pe6 | -d2 Pd3 | Nf3 @9000 -a7 pa6 | -a2 Pa3 |");
    assert_eq!((&*confirmed(&reader), &*doubt(&reader)), ("g1f3? e7e6 d2d3 a7a6 a2a3", ""));
}

#[test]
fn an_exchange_in_one_scan_is_not_moved_to_where_the_next_piece_lands() {
    check(
        "r2q1rk1/ppp1bppp/1nn1b3/4p3/8/P1NP1NP1/1P2PPBP/R1BQ1RK1 w - - 0 10",
        &[(
            "@1000 -c1 Be3 | @9000 -c3 bd5 -e6 -b6 | | | @16000 -d1 Qa4 | @30000 -a7 pa6 |",
            "c1e3 b6d5? c3d5? e6d5 d1a4 a7a6",
        )],
    );
}

#[test]
fn an_unseen_piece_that_shows_at_last_was_not_taken() {
    check(
        "4r1k1/7p/8/2N5/8/8/b6P/5K2 b - - 0 1",
        &[(
            "-e8 rb8 | -c5 | -a2 bb3 | -f1 Kf2 | -b3 bc2 | -f2 Ke3 | Nd3 -c2 bd3 | -e3 -d3 Kd3 |",
            "e8b8 c5d3? a2b3 f1f2 b3c2 f2e3 c2d3 e3d3",
        )],
    );
}

#[test]
fn pieces_pushed_aside_for_an_early_signal_and_put_back_have_not_moved() {
    let reader = reading(
        "6k1/3q3p/8/8/8/3B4/6KP/8 b - - 0 1",
        "@1000 -d7 qd5 | @5000 -d3 Be4 | @9000 -g2 -g8 -d5 qc4 Kd5 -e4 Bd3 @9500 ke4 \
         @9900 -c4 -d5 qd5 -e4 kg8 Kg2 -d3 Be4 -d5 qd2 | @20000 -g2 Kg3 |",
    );
    assert_eq!((&*confirmed(&reader), &*doubt(&reader)), ("d7d5 d3e4 d5d2 g2g3", ""));
}

#[test]
fn situation_17_presses_tell_a_takeback_and_two_quick_moves_from_three_plies_taken_back() {
    let played =
        "@1000 -e2 Pe4 | @9000 -e7 pe5 | @20000 -g1 Nf3 | @30000 -b8 nc6 | @40000 -d2 Pd4 |";
    let reader =
        reading("", &format!("{played} @45000 -d4 Pd2 -f3 Ng1 -c6 nb8 | | @60000 -a2 Pa3 |"));
    assert_eq!(
        (&*confirmed(&reader), &*doubt(&reader)),
        ("e2e4 e7e5 g1f3 b8c6 f3g1 c6b8 a2a3", "")
    );
}
