//! `judge` and `can-mate`.

use crate::support::flagfall_with_input;

const GAMES: &str = r#"[Result "1/2-1/2"]

1. f3 e5 2. g4 Qh4# 1/2-1/2

[Result "1-0"]

1. e4 e5 2. Ke3 1-0

[Result "1-0"]

1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. Nf3 Nf6 6. Ng1 Ng8 7. Nf3 Nf6 8. Ng1 Ng8 9. e4 1-0

[Result "1-0"]
[FEN "8/8/3qk3/8/8/2KN4/8/8 b - - 0 1"]

1... Qd5 1-0

[Result "1-0"]
[Termination "Time forfeit"]
[FEN "8/8/3qk3/8/8/2KN4/8/8 b - - 0 1"]

1-0
"#;

#[test]
fn judge_gives_each_games_ending_and_goes_on_past_a_bad_one() {
    let run = flagfall_with_input(["judge", "-", "--format", "csv"], GAMES.as_bytes());
    assert!(run.stderr.contains("game 2, line 7: 2. Ke3 is illegal"), "{}", run.stderr);
    let expected = "game,plies,result,ending,ending_ply,article,agrees\n\
                    1,4,1/2-1/2,checkmate,4,5.1.1,false\n\
                    2,2,1-0,,,,\n\
                    3,17,1-0,five-fold,16,9.6.1,false\n\
                    4,1,1-0,resignation,1,5.1.2,false\n\
                    5,0,1-0,flag,0,6.9,false\n";
    assert_eq!(run.success(), expected);
}

#[test]
fn judge_follows_the_edition() {
    let run =
        flagfall_with_input(["judge", "-", "--format", "csv", "--laws", "2005"], GAMES.as_bytes());
    assert!(
        run.success().ends_with("3,17,1-0,,,,true\n4,1,1-0,,,,true\n5,0,1-0,flag,0,6.10,false\n")
    );
    flagfall_with_input(["judge", "-", "--laws", "1999"], b"").fails(3, "2023, 2009, 2005");
}

#[test]
fn judge_fails_on_a_disagreement_only_when_strict() {
    flagfall_with_input(["judge", "-", "--strict"], GAMES.as_bytes()).fails(1, "disagreeing: 4");
    flagfall_with_input(["judge", "-", "--strict"], b"1. e4 e5 1-0").success();
}

#[test]
fn can_mate_answers_in_order_however_the_file_was_saved() {
    let text = "\u{feff}8/8/3qk3/8/8/2KN4/8/8 b - - 0 1\r\n\r\n6Rk/8/7K/8/8/8/8/8 b\r\n".repeat(50);
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16, text.replace('\n', "").as_bytes()] {
        assert_eq!(
            flagfall_with_input(["can-mate"], bytes).success(),
            "false,true\nfalse,false\n".repeat(50)
        );
    }
}

#[test]
fn can_mate_names_a_bad_line_and_answers_the_rest() {
    let lines = b"hello\n8/8/8/8/8/8/8/K7 w - - 0 1\nR6k/8/6K1/8/8/8/8/8 b - - 0 1";
    let run = flagfall_with_input(["can-mate"], lines);
    run.fails(3, "line 1: “hello” is not a FEN");
    run.fails(3, "line 2: 8/8/8/8/8/8/8/K7 w - - 0 1 is not a legal position");
    assert_eq!(run.stdout, "unknown,unknown\nunknown,unknown\ntrue,false\n");
}

#[test]
fn can_mate_shows_its_lines() {
    let run = flagfall_with_input(["can-mate", "--lines"], b"7k/8/6K1/8/8/8/8/R7 w - - 0 1");
    let row = run.success();
    assert!(row.starts_with("true,false,") && row.ends_with("8,\n"), "{row}");
}
