//! `flagfall reconstruct`.

use crate::support::flagfall_with_input;

#[test]
fn each_line_gives_its_moves_and_result_and_a_bad_one_spares_the_rest() {
    let logs = "-e2 Pe3 -e3 Pe4 | -e7 pe5 |\r\n\n-e2 Pe9\n\
        @0 -d2 Pd4 | @4000 -e1 -e8 -d4 Kd4 ke5\n\
        -e2 Pe4 | -d7 pd5 | -e4 -d8 qd5 | |\n\
        -f2 Pf3 -e7 pe5 -g2 Pg4 -d8 qh4";
    let run = flagfall_with_input(["reconstruct"], logs.as_bytes());
    assert_eq!(
        run.stdout,
        "e2e4 e7e5 *\n*\n*\nd2d4 0-1\ne2e4 d7d5 e4d5 d8d5 *\nf2f3 e7e5 g2g4 d8h4 0-1\n"
    );
    run.fails(3, "line 3: word 2, “Pe9”, is no event");
    run.fails(3, "line 5: inferred: e4d5 (ply 3)");
}

#[test]
fn a_game_can_start_from_any_position() {
    let start = ["reconstruct", "--start", "4k3/8/8/8/8/8/8/R4KR1 w KQ - 0 20"];
    assert_eq!(flagfall_with_input(start, b"-f1 -g1 Kg1 Rf1 |").success(), "f1g1 *\n");
    flagfall_with_input(["reconstruct", "--start", "960"], b"").fails(3, "from 0 to 959");
}
