//! The ways of making one move, and of making two in a hurry.

use super::*;

const CASTLES: &str = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1";
const TENSION: &str = "rnbqkbnr/ppp2ppp/4p3/3p4/4P3/2N5/PPPP1PPP/R1BQKBNR w KQkq - 0 3";
const PROMOTES: &str = "8/4P3/8/8/k7/8/8/6K1 w - - 0 60";
const KNIGHTS: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3";

#[test]
fn situation_01_a_slide_is_one_move() {
    check_both(
        "",
        &[
            ("-e2 Pe3 -e3 Pe4 |", "e2e4"),
            ("-g1 Ng3 -g3 Nf3 | -e7 pe6 -e6 pe5 |", "g1f3 e7e5"),
            ("-e2 Pe3 | -e3 Pe4 -e7 pe5 |", "e2e4 e7e5"),
        ],
    );
}

#[test]
fn situation_02_a_pause_does_not_end_a_slide() {
    let (fen, log) = ("6k1/4p3/8/8/8/8/8/4R1K1 w - - 0 30", "@0 -e1 @200 Re3");
    let mut reader = reading(fen, log);
    rest(&mut reader, 5);
    assert_eq!((&*confirmed(&reader), &*reader.provisional()), ("", "30.Re3"));
    check_both(fen, &[(&format!("{log} @5200 -e3 -e7 Re7 |"), "e1e7")]);
}

#[test]
fn situation_03_surplus_pieces_pass() {
    check_both(
        "",
        &[
            ("Pe4 -e2 |", "e2e4"),
            (&format!("{E4_E5} Qh5 Qf3 -d1 -f3 |"), "e2e4 e7e5 d1h5"),
            (&format!("{E4_E5} Qh5 Qf3 -h5 -d1 | nc6 -b8 |"), "e2e4 e7e5 d1f3 b8c6"),
        ],
    );
}

#[test]
fn situation_04_a_capture_in_any_order() {
    for log in ["-d5 -e4 Pd5 |", "-e4 -d5 Pd5 |", "Pd5 -e4 |", "-e4 Pd5 |", "-c3 -d5 -e4 Pd5 Nc3 |"]
    {
        check_both(TENSION, &[(log, "e4d5")]);
    }
}

#[test]
fn situation_05_a_victim_put_back_is_nothing() {
    check_both(TENSION, &[("-d5 pd5", ""), ("-e4 -d5 pd5 Pe5 |", "e4e5"), ("-e4 -e6 Pe4 pe6", "")]);
}

#[test]
fn situation_06_castling_with_the_king_first() {
    check_both(
        CASTLES,
        &[
            ("-e1 Kf1 -f1 Kg1 -h1 Rf1 |", "e1g1"),
            ("-e1 -h1 Rf1 Kg1 | -a8 -e8 kc8 rd8 |", "e1g1 e8c8"),
            ("-e1 Kg1 | -h1 Rf1 -a7 pa6 |", "e1g1 a7a6"),
            ("-e1 Kg1 | -a7 pa6 -h1 Rf1 | -a2 Pa3 |", "e1g1 a7a6 a2a3"),
        ],
    );
}

#[test]
fn situation_07_castling_with_the_rook_first() {
    check_both(
        CASTLES,
        &[
            ("-h1 Rf1 -e1 Kg1 |", "e1g1"),
            ("-h1 Rf1 |", "h1f1"),
            ("-a1 Rb1 -b1 Rc1 -c1 Rd1 | -e1 Kc1 -h8 rf8 |", "e1c1 h8f8"),
        ],
    );
}

#[test]
fn situation_08_chess960_castling_is_its_final_position() {
    for (rank, log, uci) in [
        ("R5KR", "-h1 Rf1 |", "g1h1"),
        ("3RK1R1", "-e1 Kc1 |", "e1d1"),
        ("R3KR2", "-e1 Kg1 |", "e1f1"),
        ("R4KR1", "-f1 -g1 Kg1 Rf1 |", "f1g1"),
        ("R4KR1", "Rf1 Kg1 |", "f1g1"),
        ("RK5R", "-b1 Kc1 | -a1 Rd1", "b1a1"),
    ] {
        check_both(&format!("4k3/8/8/8/8/8/8/{rank} w KQ - 0 20"), &[(log, uci)]);
    }
}

#[test]
fn situation_09_en_passant_counts_once() {
    check_both(
        "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3",
        &[
            ("-e5 Pd6 | -d5", "e5d6"),
            ("-d5 -e5 Pd6 |", "e5d6"),
            ("-e5 Pd6 | -c7 -d6 pd6 -d5 | -d2 Pd4 |", "e5d6 c7d6 d2d4"),
            ("-e5 Pd6 | -g8 nf6 | -d5 -d2 Pd4 |", "e5d6 g8f6 d2d4"),
        ],
    );
}

#[test]
fn situation_09_a_pawn_that_is_never_removed_is_named() {
    let fen = "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3";
    let named = "the pawn on d5 was taken en passant, but not removed";
    let mut reader = reading(fen, "-e5 Pd6 | -g8 nf6");
    assert_eq!(doubt(&reader), "", "it may go during the reply");
    feed(&mut reader, "|");
    assert_eq!((&*confirmed(&reader), &*doubt(&reader)), ("e5d6 g8f6", named));
    feed(&mut reader, "-d5");
    assert_eq!(doubt(&reader), "");

    let mut unanswered = reading(fen, "-e5 Pd6 |");
    assert_eq!(unanswered.patience(), Some(Duration::from_secs(60)));
    rest(&mut unanswered, 60);
    assert_eq!(doubt(&unanswered), named);
}

#[test]
fn situation_10_a_promotion_is_the_piece_that_appears() {
    check_both(
        PROMOTES,
        &[
            ("-e7 Pe8 | -e8 Qe8", "e7e8q"),
            ("-e7 Pe8 | -e8 Ne8 -a4 kb4 |", "e7e8n a4b4"),
            ("Qe8 -e7 |", "e7e8q"),
            ("-e7 Qe7 -e7 Qe8 |", "e7e8q"),
            ("-e7 Pe8 | -a4 kb4 -e8 Be8 |", "e7e8b a4b4"),
        ],
    );
    assert_eq!(confirmed(&reading(PROMOTES, "-e7 Pe8 |")), "", "the piece is awaited");
    let taken =
        reading("r7/4P3/8/8/k7/8/8/6K1 w - - 0 60", "-e7 Pe8 | -e8 Re8 -a8 re8 | -g1 Kg2 |");
    assert_eq!(confirmed(&taken), "e7e8r a8e8 g1g2");
}

#[test]
fn situation_11_a_pawn_left_on_the_last_rank_is_followed() {
    check_both(
        PROMOTES,
        &[
            ("-e7 Pe8 | -a4 kb4 | -e8 Pe2 | -b4 kb3 | -e2 Pd1 |", "e7e8q a4b4 e8e2 b4b3 e2d1"),
            ("-e7 Pe8 | -a4 kb4 | -g1 Kg2 | -b4 kb3 | -e8 Pd6 |", "e7e8n a4b4 g1g2 b4b3 e8d6"),
        ],
    );
    let mut reader = reading(PROMOTES, "-e7 Pe8 | -a4 kb4 |");
    assert_eq!(doubt(&reader), "the pawn on e8 was promoted, but not exchanged");
    feed(&mut reader, "-e8 Qe8");
    assert_eq!((&*confirmed(&reader), &*doubt(&reader)), ("e7e8q a4b4", ""));
}

#[test]
fn situation_12_a_rook_is_a_rook_and_an_unseen_piece_is_settled_later() {
    check(
        PROMOTES,
        &[
            ("-e7 Re8 | -a4 kb4 |", "e7e8r a4b4"),
            ("-e7 Re8 | -a4 kb4 | -e8 Rh5 |", "e7e8r a4b4 e8h5!"),
            ("-e7 | -a4 kb4 |", "e7e8q? a4b4"),
            ("-e7 | -a4 kb4 | Nd6 |", "e7e8n? a4b4 e8d6"),
        ],
    );
}

#[test]
fn situation_13_adjusting_is_nothing() {
    check_both("", &[("-g1 Ng1 -b8 nb8 -e2 -d7 pd7 Pe4 -e4 Pe4 | -e4 Pe4 -c7 pc5 |", "e2e4 c7c5")]);
}

#[test]
fn situation_16_a_move_can_be_changed_before_the_press() {
    check_both("", &[("-g1 Nf3 -f3 Nh3 |", "g1h3"), ("-g1 Nf3 -f3 Ng1 -d2 Pd4 |", "d2d4")]);
    check_both(TENSION, &[("-d5 -c3 Nd5 -d5 Nc3 pd5 -e4 Pe5 |", "e4e5")]);
}

#[test]
fn situation_18_several_moves_in_one_scan_take_a_unique_path() {
    check_both(
        "",
        &[
            ("-e7 pe5 Pe4 -e2 | |", "e2e4 e7e5"),
            ("-e7 pe5 Pe4 -e2 Nf3 -g1 |", "e2e4 e7e5 g1f3"),
            ("-g1 Nf3 -e2 Pe4 -e7 pe5 |", "g1f3 e7e5 e2e4"),
            ("-d7 Pd5 -e2 | -g8 nf6 |", "e2e4? d7d5? e4d5 g8f6"),
        ],
    );
    let mut reader = reading("", "");
    place(&mut reader, "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R");
    feed(&mut reader, "| -b8 nc6 |");
    assert_eq!(confirmed(&reader), "");
    assert_eq!(doubt(&reader), "more than one line leads to the position on the board");
    reader.accept();
    assert_eq!((reader.plies_from(0).len(), &*doubt(&reader)), (4, ""));
}

#[test]
fn situation_19_an_instant_recapture_is_two_moves() {
    check_both(
        KNIGHTS,
        &[("-f3 -c6 ne5 |", "f3e5? c6e5"), ("-e5 -f3 | -c6 ne5 | -d2 Pd4 |", "f3e5? c6e5 d2d4")],
    );
    check_both(
        TENSION,
        &[("-e4 -e6 | -d2 Pd4 |", "e4d5? e6d5? d2d4"), ("-e4 -e6 -c3 Nd5 |", "e4d5? e6d5? c3d5")],
    );
}

#[test]
fn situation_20_overlapping_moves_come_in_legal_order() {
    check_both(
        "",
        &[
            ("-e2 -e7 Pe4 pe5 | |", "e2e4 e7e5"),
            ("-e2 -e7 pe5 Pe4 | | -g1 Nf3 |", "e2e4 e7e5 g1f3"),
            ("-e2 Pe3 -e7 pe5 -e3 Pe4 | | -g1 Nf3 | -b8 nc6 |", "e2e4 e7e5 g1f3 b8c6"),
        ],
    );
}

#[test]
fn situation_18_a_repetition_in_one_scan_is_no_takeback() {
    let log = format!("{FOUR_PLIES} -f1 Be2 | -e2 Bf1 -f8 be7 -e7 bf8 | -d2 Pd4 |");
    check("", &[(&log, "e2e4 e7e5 g1f3 b8c6 f1e2 f8e7 e2f1 e7f8 d2d4")]);
}

#[test]
fn situation_19_a_knight_that_retakes_is_not_what_the_pawn_became() {
    let fen = "5r2/2P1Nk2/8/8/8/8/P7/6K1 w - - 0 40";
    check(fen, &[("Qc8 -c7 | Nc8 -f8 -e7 | | -f7 kg6 |", "c7c8q f8c8? e7c8 f7g6")]);
}

#[test]
fn situation_18_a_move_that_has_long_stood_is_no_first_half_of_a_slide() {
    let log = "@1000 -e6 ke7 @400000 -e7 kf6 -c5 Kd5 @520000 Kc4 -d5 @900000 -f6 ke6";
    check("8/p7/4k3/2K5/8/8/P7/8 b - - 0 40", &[(log, "e6e7 c5d5 e7f6 d5c4 f6e6")]);
}
