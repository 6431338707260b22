use flagfall_rules::Language;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Position};

use super::*;

fn games(text: &str) -> Vec<Game> {
    read(text.as_bytes()).unwrap()
}

fn squares(game: &Game) -> String {
    let moves = game.moves.iter().map(|ply| ply.played.to_uci(CastlingMode::Standard).to_string());
    moves.collect::<Vec<_>>().join(" ")
}

const ANNOTATED: &str = "[Event \"The \"Big\" Open\"]\n[White \"O\\\"Neil \"]\n[Result \"1-0\"]\n\n\
    {Start} 1.e4! {[%clk\r\n01:30:56]} {[%emt 00:00:02]} 1...e5 $1 (1...c5 {[%clk 0:00:01] )} \
    (1...e6 0-1)) 2. Nf3 +- {[%clk 0:00:09.5]} ; not Qh5\n2... Nc6 1-0\n\n";

#[test]
fn the_main_line_comes_with_its_clocks() {
    let [game] = &games(ANNOTATED)[..] else { panic!() };
    assert_eq!(squares(game), "e2e4 e7e5 g1f3 b8c6");
    let clocks: Vec<_> = game.moves.iter().map(|ply| ply.clock.map(|c| c.as_millis())).collect();
    assert_eq!(clocks, [Some(5_456_000), None, Some(9_500), None]);
    assert_eq!((game.tag("event"), game.tag("White")), (Some("The \"Big\" Open"), Some("O\"Neil")));
    assert_eq!((game.result, &game.fault), (GameResult::WhiteWins, &None));
}

#[test]
fn moves_are_read_as_scoresheets_spell_them() {
    let game =
        &games("1 e2-e4 d7d5 2 ed5 ♘f6 3. Bf1-b5+ c6 4. d:c6 Nxbd7 5. g1f3 e6 6. 0-0 ½–½")[0];
    assert_eq!(squares(game), "e2e4 d7d5 e4d5 g8f6 f1b5 c7c6 d5c6 b8d7 g1f3 e7e6 e1g1");
    assert_eq!((game.result, &game.fault), (GameResult::Draw, &None));
}

#[test]
fn every_spelling_of_a_scoresheet_is_a_move() {
    let fen = "r3k3/1P6/8/2ppP3/3P4/8/4N3/R1B1K2R w KQ d6 0 20";
    let spellings = "bxa8Q|bxa8(Q)|bxa8(Q)+|ba8=(N)|b8/R|b8q|b7-b8♕|b8(♕)|exd6ep|exd6e.p.+|ed6 e.p.|\
        e5:d6|Nf4(=)|Nf4 (=)|Rxa8†|Ra8:|Ne2−f4|О-О|o-o|0-0(=)|Ke1-g1|Nf4,|Pe6";
    for text in spellings.split('|') {
        let sheet = Language::English.read_scoresheet(text, &fen.parse().unwrap());
        let game = &games(&format!("[FEN \"{fen}\"]\n20. {text} *"))[0];
        assert_eq!((squares(game), &game.fault), (sheet.moves[0].to_string(), &None), "{text}");
    }
    let game = &games("1) e4,e5, 2) Nf3(Nc3)Nc6 0,5-0,5")[0];
    assert_eq!((&*squares(game), game.result), ("e2e4 e7e5 g1f3 b8c6", GameResult::Draw));
    let game = &read_in(b"1. e4 e5 2. Re2 Cc6", Language::French).unwrap()[0];
    assert_eq!(squares(game), "e2e4 e7e5 e1e2 b8c6");
}

#[test]
fn a_result_tag_is_compared_with_the_end_of_the_moves() {
    let cases = [
        ("1-0", "0-1", Some(true)),
        ("1-0", "*", Some(false)),
        ("*", "1-0", Some(false)),
        ("1/2-1/2", "½–½", None),
        ("1/2-0", "*", None),
        ("1-0", "", None),
    ];
    for (tag, end, contradicts) in cases {
        let game = &games(&format!("[Result \"{tag}\"]\n\n1. e4 {end}"))[0];
        assert_eq!(
            game.result_conflict.map(ResultConflict::is_contradiction),
            contradicts,
            "{tag}"
        );
    }
}

#[test]
fn a_bad_move_ends_its_own_game_only() {
    let cases = [
        ("1. e4 e5 2. Ke3 Nc6", 2, "line 3: 2. Ke3 is illegal"),
        ("1. e4 Z0 2. d4", 1, "line 3: 1... Z0 is a null move"),
        ("1. e4 e5\n2. Sf3 Nc6", 2, "line 4: 2. \"Sf3\" is not a move"),
        ("1. Nf3 a6 2. d4 a5 3. Nd2", 4, "line 3: 3. Nd2 could be either of two moves"),
        ("1. e4 {oops e5", 1, "line 3: the \"{\" before move 1... is never closed"),
        ("1. e4 (1. d4 e5", 1, "line 3: the \"(\" before move 1... is never closed"),
    ];
    for (moves, plies, message) in cases {
        let found = games(&format!("[Result \"0-1\"]\n\n{moves} 0-1\n\n{ANNOTATED}"));
        assert_eq!(found[0].fault.as_ref().unwrap().to_string(), message);
        assert_eq!((found[0].moves.len(), found[0].result), (plies, GameResult::BlackWins));
        assert_eq!((found.len(), found[1].moves.len()), (2, 4), "{moves}");
    }
}

#[test]
fn games_without_moves_are_told_apart() {
    let found = games("Round 1\n[White \"A\"]\n\n[Black \"B\"]\n\n[Board \"2\"]\n[White \"C\"]\n");
    let tags: Vec<_> = found.iter().map(|game| (game.line, game.tags.len())).collect();
    assert_eq!(tags, [(2, 2), (6, 2)]);
    let both_lost = &games("[Result \"0-0\"]\n\n1. e4 0-0")[0];
    assert_eq!((both_lost.result, &both_lost.fault), (GameResult::BothLose, &None));
}

#[test]
fn a_start_position_is_checked() {
    let shuffled =
        "[Variant \"Fischerandom\"]\n[FEN \"1k6/8/8/8/8/8/8/RK6 w A - 0 9\"]\n9. O-O-O *";
    let game = &games(shuffled)[0];
    assert_eq!((game.start.castles().mode(), game.moves.len()), (CastlingMode::Chess960, 1));
    let kind = |text| games(text)[0].fault.as_ref().unwrap().kind;
    assert_eq!(kind("[FEN \"8/8/8/8/8/8/8/8 w - - 0 1\"]\n1. e4 *"), FaultKind::StartPosition);
    assert_eq!(kind("[Variant \"Atomic\"]\n1. e4 *"), FaultKind::Variant);
}

#[test]
fn other_files_are_refused() {
    for text in ["", "name,rating\nAda,2000\n", "012 Open\n001    1", "{\"a\": [1]}", "\0\0\0"] {
        assert!(read(text.as_bytes()).unwrap_err().to_string().contains("no PGN"), "{text}");
    }
}

#[test]
fn a_game_is_written_in_the_safe_shape() {
    let fen = "4k3/8/8/8/8/8/8/4K2R b K - 0 30";
    let tags = [("FEN", fen), ("White", "A \"B\"\n\n[C\\"), ("WhiteElo", ""), ("Result", "1-0")];
    let moves = [("Kd7", Some(Duration::from_millis(330_500))), ("O-O", None)];
    let mut text = String::new();
    write_game(&mut text, tags, moves, GameResult::HalfToWhite);
    let expected = format!(
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
         [White \"A \\\"B\\\" [C\\\\\"]\n[Black \"?\"]\n[Result \"1/2-0\"]\n[FEN \"{fen}\"]\n\n\
         30... Kd7 {{[%clk 0:05:30.5]}} 31. O-O *\n\n"
    );
    assert_eq!(text, expected);
    let game = &games(&text)[0];
    assert_eq!((game.tag("White"), game.result), (Some("A \"B\" [C\\"), GameResult::HalfToWhite));
    assert_eq!(game.moves[0].clock, moves[0].1);
}

#[test]
fn mangled_files_give_only_legal_moves() {
    for bytes in crate::mangle::variations(ANNOTATED.repeat(2).as_bytes(), 4000) {
        for game in read(&bytes).unwrap_or_default() {
            let end = game.moves.iter().try_fold(game.start, |at, ply| at.play(ply.played).ok());
            assert!(end.is_some());
        }
    }
}

#[test]
fn any_game_that_is_written_reads_back() {
    let letters = ['a', 'Z', ' ', '"', '\\', '[', ']', '{', ';', '%', 'é', '王', 'پ'];
    let results = ["*", "1-0", "0-1", "1/2-1/2", "0-0", "1/2-0", "0-1/2"];
    for seed in 0..crate::mangle::cases(200) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut position, mut plies, mut written) = (Chess::default(), Vec::new(), Vec::new());
        for _ in 0..rng.usize(..150) {
            let Some(played) = rng.choice(position.legal_moves()) else { break };
            let clock = rng.bool().then(|| Duration::from_millis(rng.u64(..9_000_000)));
            let san = SanPlus::from_move_and_play_unchecked(&mut position, played);
            plies.push(Ply { played, clock });
            written.push((san.to_string(), clock));
        }
        let name: String = (0..rng.usize(..8)).filter_map(|_| rng.choice(letters)).collect();
        let name = format!("N{name}n").split_whitespace().collect::<Vec<_>>().join(" ");
        let result = GameResult::read(rng.choice(results).unwrap()).unwrap();
        let mut text = String::new();
        write_game(&mut text, [("White", &name)], written, result);
        let read = games(&text.repeat(2));
        assert_eq!(read.len(), 2, "{text}");
        for game in read {
            assert_eq!((game.tag("White"), game.result), (Some(&*name), result), "{text}");
            assert_eq!((&game.moves, game.fault), (&plies, None), "{text}");
        }
    }
}
