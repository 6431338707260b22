//! Moves that the board left to guesswork, and near things that it did settle.

use super::*;

#[test]
fn a_piece_that_moves_on_or_is_taken_before_it_has_rested_was_guessed() {
    for (log, question) in [
        ("-d1 | -b8 nc6 | Qg4 -g4 Qf3 | -a7 pa6 |", "2.Qg4 had to be guessed"),
        ("-g1 | -d8 qf6 | -a2 Pa3 | -f6 qf3 | -a3 Pa4 |", "2.Nf3 had to be guessed"),
        ("-d1 | -b8 nc6 | @1000 Qg4 @9000 -g4 Qf3 | -a7 pa6 |", ""),
        ("-d1 | Qg4 -b8 nc6 | -g4 Qf3 | -a7 pa6 |", ""),
        ("-g1 Nf3 | -b8 nc6 | -f3 -c6 -e5 ne5 | | -a2 Pa3 |", ""),
    ] {
        assert_eq!(doubt(&reading("", &format!("{E4_E5} {log}"))), question, "{log}");
    }
}

#[test]
fn a_guess_is_asked_about_until_it_is_accepted_and_before_the_last_move() {
    let log = "-d1 | -b8 nc6 | Qg4 -g4 Qf3 | -a7 pa6 | -f3 Qd1 | -a6 pa5 |";
    let signal = "@9000 -e1 -e8 -e4 Ke4 kd5";
    let mut reader = reading("", &format!("{E4_E5} {log} -a2 Pa3 -h7 ph6 {signal}"));
    rest(&mut reader, 3);
    assert_eq!(doubt(&reader), "2.Qg4 had to be guessed");
    reader.accept();
    assert_eq!(doubt(&reader), "5.a3 h6 is kept, but may be part of the result signal");
}

#[test]
fn a_piece_that_never_shows_again_was_guessed() {
    let log = "-g1 Nh3 -h3 | -b8 nc6 | @9000 -e1 -e8 -e4 Ke4 kd5";
    let read = reading("", &format!("{E4_E5} {log}")).finish();
    assert_eq!(read.doubt.unwrap().to_string(), "2.Nh3 had to be guessed");
}

#[test]
fn three_moves_in_one_scan_are_not_one_move_and_two_lost_pieces() {
    check(
        "2R5/5p1k/p3r1p1/6q1/PP1Qp1P1/4P2P/5PK1/8 b - - 0 1",
        &[("@1000 -e6 rf6 -g5 -d4 | | | @9000 -c8 Re8 |", "g5f6? d4f6? e6f6 c8e8")],
    );
}

#[test]
fn a_last_move_that_is_pushed_back_for_the_signal_stands() {
    check(
        "8/6pk/p1B2q1p/1p6/5p2/3P1Q2/PP3P1r/4RK2 w - - 0 1",
        &[(
            "@1000 -f3 @1150 Qe4 @4100 -e4 @4200 Qe3 @4400 -f1 @4700 Ke4 @4900 -h7 @5100 kd5",
            "f3e4 1-0",
        )],
    );
}

#[test]
fn kings_that_go_back_from_an_early_signal_have_not_moved() {
    let reader = reading(
        "8/2r5/8/3kppRp/7P/6P1/4KP2/8 b - - 0 1",
        "@1000 -d5 ke4 | @40000 -e2 @40300 -e4 @40500 kd4 @40900 Kd5 @41600 -d5 @42300 Ke2 \
         @42600 -d4 @43000 ke4 @43800 -f2 Pf3 | @46000 -e4 kd4 |",
    );
    assert_eq!((&*confirmed(&reader), &*doubt(&reader)), ("d5e4 f2f3 e4d4", ""));
}

#[test]
fn with_no_clock_only_long_play_withdraws_a_signal_that_stood() {
    let signal = "@1000 -e1 -e8 Kd4 kd5 @9000 -d4 Ke1 -d5 ke8";
    let mut reader = reading("", &format!("-e2 Pe3 -e7 pe6 -a2 Pa3 -a7 pa6 {signal}"));
    let pawns = |files: &str, from: u8| -> String {
        let (white, black) = (from + 1, 8 - from);
        let pair =
            |file| format!("-{file}{from} P{file}{white} -{file}{} p{file}{black} ", black + 1);
        files.chars().map(pair).collect()
    };
    feed(&mut reader, &pawns("bcdfgh", 2));
    assert_eq!(outcome(reader.clone()), "e2e3 e7e6 a2a3 a7a6 1/2-1/2");
    feed(&mut reader, &pawns("abceg", 3));
    assert_eq!((reader.signal(), &*doubt(&reader)), (None, "3.b3 had to be guessed"));
}

#[test]
fn a_piece_that_recaptures_on_the_last_rank_is_not_what_the_pawn_became() {
    check(
        "6k1/8/8/8/b7/8/2p4P/3RR1K1 b - - 0 1",
        &[("-d1 -c2 pd1 | -e1 bd1 -a4 | | -h2 Ph3 |", "c2d1q e1d1? a4d1 h2h3")],
    );
}

#[test]
fn a_piece_that_slid_on_unseen_has_not_moved_again_when_it_shows() {
    let log = "-c2 Pc4 | -e7 pe6 -e6 | -g2 Pg3 | pe5 @40000 -d7 -f1 pd6 Bg2 | | -f7 pf5 |";
    let reader = reading("", log);
    assert_eq!((&*confirmed(&reader), &*doubt(&reader)), ("c2c4 e7e5 g2g3 d7d6 f1g2 f7f5", ""));
}

#[test]
fn a_line_that_skips_what_the_board_showed_after_a_gap_is_a_guess() {
    let mut reader = reading(
        "8/2r3kp/5p2/5Pp1/6P1/1b2P2P/2prB3/2R1R1K1 w - - 0 1",
        "@1000 -g1 Kf2 | @9000 -c7 rc3 |",
    );
    let after_the_gap = "8/6kp/5p2/3b1Pp1/6P1/2r1PK1P/2prB3/2R1R3".parse().unwrap();
    reader.apply(&Event::Placement(after_the_gap), Some(Duration::from_secs(40)));
    feed(&mut reader, "@40400 -f3 @40800 Kg3 @43500 -g3 @44000 Kf2 | @80000 -d5 be4 |");
    assert_eq!(doubt(&reader), "2.Kg3 had to be guessed");
}

#[test]
fn a_signal_made_of_legal_moves_and_undone_by_more_is_no_repetition() {
    let reader = reading(
        "8/5r2/1p6/3R3p/2P1k2P/1PK3P1/8/8 b - - 0 1",
        "@1000 -e4 kf3 | @7000 -c3 -f3 ke4 -d5 Rd6 Kd5 @7700 -d5 Kc3 -d6 Rd5 -e4 kf3 \
         -d5 -h5 Rh5 | @12000 -f3 kg3 |",
    );
    assert_eq!(confirmed(&reader), "e4f3 d5h5 f3g3");
}

#[test]
fn a_move_that_was_answered_and_is_then_read_otherwise_is_a_guess() {
    let reader = reading(
        "r5k1/5pp1/7p/PrpPq3/8/4R2P/R4PP1/6K1 w - - 0 1",
        "@1000 -a8 @22000 -e3 -e5 Re5 | @46000 -a5 -b5 ra5 | @72000 -a5 -a2 Ra5 | \
         @92000 -a5 ra5 | @120000 -d5 Pd6 |",
    );
    assert_eq!(confirmed(&reader), "e3e5 a8a5 a2a5 b5a5 d5d6");
    assert_eq!(doubt(&reader), "1...Raxa5 had to be guessed");
}

#[test]
fn two_pieces_that_go_for_good_with_a_move_put_it_in_question() {
    let log = "@1000 -b8 -d7 bd6 -d2 @5000 -c1 Rc6 @9000 -f3 -g7 ke4 Kd5";
    let read = reading("1b6/3r2kp/p2P2p1/1p3pP1/1P3P2/P4K1P/3R4/2R5 b - - 0 1", log).finish();
    assert_eq!(read.doubt.unwrap().to_string(), "1...Bxd6 had to be guessed");
}
