//! The kings' signal, and what comes before and after a game.

use super::*;

const ENDING: &str = "8/p7/4k3/8/3N4/6K1/P7/8 b - - 0 50";
const KINGS: &str = "8/p7/4k3/8/8/6K1/P7/8 w - - 0 50";
const FOOLS_MATE: &str = "-f2 Pf3 | -e7 pe5 | -g2 Pg4 | -d8 qh4";
const TIDY_UP: &str = "-f3 Ng1 -c6 nb8 -e4 Pe2 -e5 pe7";

#[test]
fn situation_29_a_step_of_the_signal_is_no_move() {
    check_both(
        KINGS,
        &[
            ("-a2 Pa3 | -e6 kd5 -g3 Ke4", "a2a3 1-0"),
            ("-a2 Pa3 | -g3 -e6 Kd4 ke5", "a2a3 0-1"),
            ("-g3 Kg2 | -e6 kd5 -g2 Kd4", "g3g2 1/2-1/2"),
            ("-g3 Kg2 | -g2 Ke4 -e6 kd5", "g3g2 1-0"),
        ],
    );
    check(
        KINGS,
        &[
            ("-a2 Pa3 | -e6 kd5 | -g3 Ke4", "a2a3 e6d5 1-0"),
            ("-a2 Pa3 | -e6 kd5 -g3 Kf4 -f4 Ke4", "a2a3 1-0"),
            ("-a2 Pa3 | -e6 kd5 | -g3 Kd4 |", "a2a3 e6d5 1/2-1/2"),
            ("-a2 Pa3 | -e6 kd5", "a2a3 e6d5"),
        ],
    );
    check(ENDING, &[("-e6 kf6 | -d4 Nb5 -g3 Kd4 -f6 ke5", "e6f6 0-1")]);
    let mut reader = reading(KINGS, "-a2 Pa3 | -e6 kd5 -g3 Ke4");
    assert_eq!((&*confirmed(&reader), reader.signal()), ("a2a3", None));
    rest(&mut reader, 3);
    assert_eq!(doubt(&reader), "50...Kd5 is left out, as part of the result signal");
    let mut reader = reading(KINGS, "-a2 Pa3 | -e6 kd5 | -g3 Ke4");
    rest(&mut reader, 3);
    assert_eq!(doubt(&reader), "50...Kd5 is kept, but may be part of the result signal");
}

#[test]
fn situation_30_the_signal_that_stays_counts_and_mate_outranks_it() {
    check_both(
        KINGS,
        &[
            ("-a2 Pa3 | -g3 -e6 Ke4 ke5 -e5 kd5", "a2a3 1-0"),
            ("@0 -a2 Pa3 | @5000 -g3 -e6 Ke4 kd5 @20000 -e4 -d5 Kd4 ke5", "a2a3 0-1"),
            ("@0 -a2 Pa3 | @5000 -g3 -e6 Ke4 kd5 @20000 -e4 Kd4 @20200 -d4", "a2a3 1-0"),
            (
                "@0 -a2 Pa3 | @5000 -g3 -e6 Ke4 kd5 @5500 -e4 -d5 Kg3 ke6 -a7 pa6 | -a3 Pa4 |",
                "a2a3 a7a6 a3a4",
            ),
            (
                "-a2 Pa3 | -g3 -e6 Ke4 kd5 -e4 -d5 Kg3 ke6 -a7 pa6 | -a3 Pa4 | -g3 -e6 Kd4 ke5",
                "a2a3 a7a6 a3a4 0-1",
            ),
            ("-a2 Pa3 |", "a2a3"),
        ],
    );
    check(
        "",
        &[
            (FOOLS_MATE, "f2f3 e7e5 g2g4 d8h4 0-1"),
            (&format!("{FOOLS_MATE} -e8 -e1 Ke4 kd5"), "f2f3 e7e5 g2g4 d8h4 0-1"),
            (&format!("{FOOLS_MATE} | -h4 qd8"), "f2f3 e7e5 g2g4 d8h4 0-1"),
            (&format!("{FOOLS_MATE} -h4 qg5 |"), "f2f3 e7e5 g2g4 d8g5"),
            ("-e1 -e8 Ke4 kd5", "1-0"),
        ],
    );
    check("7k/8/5K2/8/8/8/8/6Q1 w - - 0 58", &[("-g1 Qg6 | -f6 -h8 Ke4 kd5", "g1g6 1/2-1/2")]);
}

#[test]
fn situation_31_analysis_after_a_result_is_ignored() {
    let analysis = "-e4 -d5 Kg3 ke6 -a7 pa5 -a3 Pa4 -a4 Pa3 -a5 pa7 -a3 Pa2 -a2 Pa4";
    check_both(KINGS, &[(&format!("-a2 Pa3 | -g3 -e6 Ke4 kd5 {analysis}"), "a2a3 1-0")]);
}

#[test]
fn situation_32_setting_up_the_pieces_leaves_the_game_alone() {
    let game = "e2e4 e7e5 g1f3 b8c6";
    check_both(
        "",
        &[
            (&format!("{FOUR_PLIES} {TIDY_UP}"), game),
            (&format!("{FOUR_PLIES} -c6 nb8 -f3 Ng1 -e5 pe7 -e4 Pe2"), game),
            (
                &format!("{FOUR_PLIES} -e1 -e8 -e5 Kd4 ke5 -d4 Ke1 ke8 {TIDY_UP} {E4_E5}"),
                &format!("{game} 0-1"),
            ),
        ],
    );
    let long = "-a2 Pa3 | -a7 pa6 | -b2 Pb3 | -b7 pb6 | -c2 Pc3 | -h7 ph6 | -d2 Pd3 | -d7 pd6 |";
    let mut reader = reading("", &format!("{FOUR_PLIES} {long}"));
    place(&mut reader, "");
    feed(&mut reader, "-d2 Pd4 | -d7 pd5 |");
    assert_eq!(doubt(&reader), "the pieces were set up again, and the game has no result");
    assert_eq!(confirmed(&reader), format!("{game} a2a3 a7a6 b2b3 b7b6 c2c3 h7h6 d2d3 d7d6"));
}

#[test]
fn situation_33_the_game_starts_from_the_last_set_up() {
    check_both(
        "",
        &[
            ("-e2 Pe4 | -e4 Pe2 -d2 Pd4 |", "d2d4"),
            (&format!("{E4_E5} -e4 Pe2 -e5 pe7 -d2 Pd4 |"), "d2d4"),
        ],
    );
    check(
        "",
        &[
            ("-g1 Nf3 -g8 nf6 -f3 Ng1 -f6 ng8 -d2 Pd4 |", "d2d4"),
            ("-e2 Pe4 -e7 pe5 -e4 Pe2 -e5 pe7", ""),
            ("-e1 -e8 Ke4 kd5 -e4 -d5 Ke1 ke8 -d2 Pd4 |", "d2d4"),
        ],
    );
    let mut reader = Reader::before_the_round(&Position::default());
    feed(&mut reader, &format!("{FOUR_PLIES} {TIDY_UP}"));
    reader.begin();
    feed(&mut reader, "-d2 Pd4 |");
    assert_eq!((&*confirmed(&reader), &*doubt(&reader)), ("d2d4", ""));
}

#[test]
fn the_kings_that_the_last_game_left_in_the_centre_signal_nothing() {
    let mut reader = reading("", "");
    place(&mut reader, "8/p7/8/3k4/4K3/8/P7/8");
    feed(&mut reader, "-a2");
    assert_eq!(outcome(reader), "");
}

#[test]
fn situation_29_a_king_that_slides_to_the_centre_makes_no_move_on_the_way() {
    let slide = "-a2 Pa3 | -a7 pa6 | @1000 -f3 Kf4 @1200 -f4 @1400 Ke4 @2000 -e6 @2500 kd5";
    check("8/p7/4k3/8/8/5K2/P7/8 w - - 0 1", &[(slide, "a2a3 a7a6 1-0")]);
}

#[test]
fn situation_31_unpressed_moves_before_the_signal_are_flagged() {
    let mut reader = reading("", &format!("{FOUR_PLIES} -d2 Pd3 -d7 pd6 -e1 -e8 -e4 Ke4 kd5"));
    rest(&mut reader, 3);
    assert_eq!(doubt(&reader), "3.d3 d6 is kept, but may be part of the result signal");
}

#[test]
fn situation_30_a_passing_signal_in_a_boards_memory_gives_way_to_play() {
    let passing = format!("{E4_E5} @9000 -e1 -e8 -e4 Pd3 Ke4 kd5 -e4 Ke1 -d3 Pe4 -d5 ke8");
    let reader = reading("", &format!("{passing} -b1 -g8 nf6 Nc3 | |"));
    assert_eq!((&*confirmed(&reader), reader.signal()), ("e2e4 e7e5 b1c3 g8f6", None));
}

#[test]
fn situation_30_play_that_cannot_be_read_after_a_signal_raises_a_doubt() {
    let signal = format!("{E4_E5} @1000 -e1 -e8 -e4 Ke4 kd5 @9000 -e4 -d5 Ke1 ke8 Pa5 Pb5");
    let reader = reading("", &format!("{signal} -g1 Nf3 | -b8 nc6 | -f1 Bc4 | -f8 bc5 |"));
    assert!(doubt(&reader).starts_with("the board differs"));
}

#[test]
fn situation_29_an_unpressed_last_move_that_had_settled_is_no_part_of_the_signal() {
    let opening = "-a2 Pa3 | -a7 pa6 |";
    check(
        "6k1/p7/8/4R3/8/8/P7/7K w - - 0 1",
        &[
            (
                &format!("{opening} @1000 Re2 Re1 @1200 -e5 -e2 @5000 -h1 Ke5 -g8 kd5"),
                "a2a3 a7a6 e5e1 1/2-1/2",
            ),
            (
                &format!("{opening} @1000 -a6 -e5 Rb5 @1200 pa6 @6000 -h1 Ke5 -g8 kd5"),
                "a2a3 a7a6 e5b5 1/2-1/2",
            ),
        ],
    );
}
