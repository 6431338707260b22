//! `judge` and `can-mate`, and the clocks of real games.

use std::fs;

use flagfall_formats::pgn;
use flagfall_rules::{Finding, Game, Input, Situation, Terms};
use shakmaty::CastlingMode;

use crate::data;
use crate::support::{flagfall, flagfall_with_input};

fn rows(csv: &str) -> Vec<Vec<String>> {
    csv.lines().skip(1).map(|line| line.split(',').map(str::to_owned).collect()).collect()
}

/// Asserts that no answer is wrong. Returns the positions left undecided and their total.
fn undecided(file: &str) -> (usize, usize) {
    let expected = rows(&fs::read_to_string(data(file)).unwrap());
    let fens: String = expected.iter().flat_map(|row| [&row[0], "\n"]).collect();
    let answers = flagfall_with_input(["can-mate"], fens.as_bytes()).success();
    assert_eq!(answers.lines().count(), expected.len());
    for (row, line) in expected.iter().zip(answers.lines()) {
        for (answer, right) in line.split(',').zip(&row[1..]) {
            assert!(answer == right || answer == "unknown", "{row:?}: {line}");
        }
    }
    (answers.lines().filter(|line| line.contains("unknown")).count(), expected.len())
}

#[test]
fn can_mate_decides_every_timeout() {
    assert_eq!(undecided("dead-positions/timeouts.csv").0, 0);
}

#[test]
fn can_mate_decides_99_in_100_hard_positions() {
    let (undecided, all) = undecided("dead-positions/positions.csv");
    assert!(undecided * 100 <= all, "{undecided} of {all} undecided");
}

/// The rows that `judge` prints, and its messages.
fn judged(file: &str) -> (Vec<Vec<String>>, String) {
    let run =
        flagfall(["judge", "--format", "csv", data(&format!("games/{file}")).to_str().unwrap()]);
    let messages = run.stderr.clone();
    (rows(&run.success()), messages)
}

#[test]
fn judge_reads_every_game() {
    for row in rows(&fs::read_to_string(data("games/expected.csv")).unwrap()) {
        let (games, messages) = judged(&row[0]);
        assert_eq!(games.len().to_string(), row[5], "{}", row[0]);
        assert_eq!(messages.matches("is illegal").count().to_string(), row[4], "{}", row[0]);
    }
}

#[test]
fn judge_finds_the_endings_of_real_rounds() {
    let (olympiad, _) = judged("olympiad-2016-round3.pgn");
    let count = |ending: &str| olympiad.iter().filter(|row| row[3] == ending).count();
    assert_eq!((count("checkmate"), count("stalemate")), (34, 4));
    assert!(count("dead-position") >= 6);

    let (junior, _) = judged("livechess-folder/played/round-1/games.pgn");
    assert_eq!([&junior[8][2], &junior[8][3], &junior[8][6]], ["1/2-1/2", "checkmate", "false"]);

    let (_, messages) = judged("worldcup-2025-round5.pgn");
    assert!(messages.contains("game 25,") && messages.contains("89. Kd4"), "{messages}");
}

/// What the clocks of a file's games raise, by game number.
fn noticed(file: &str, control: impl Fn(&pgn::Game) -> &str) -> Vec<(usize, Situation)> {
    let games = pgn::read(&fs::read(data(&format!("games/{file}"))).unwrap()).unwrap();
    let mut noticed = Vec::new();
    for (number, recorded) in (1..).zip(&games) {
        let mut game = Game::new(Terms::new(control(recorded).parse().unwrap()));
        for ply in &recorded.moves {
            let uci = &ply.played.to_uci(CastlingMode::Standard).to_string();
            for finding in game.apply(Input::Move { uci, clock: ply.clock }) {
                if let Finding::Noticed(situation) = finding {
                    noticed.push((number, situation));
                }
            }
        }
    }
    noticed
}

const CLASSICAL: &str = "40/90+30, 30+30";

#[test]
fn the_olympiad_clocks_raise_only_the_half_hours_that_came_before_move_40() {
    let noticed = noticed("olympiad-2016-round3.pgn", |_| CLASSICAL);
    assert!(
        noticed.iter().all(|(_, it)| matches!(it, Situation::PeriodTimeEarly { .. })),
        "{noticed:?}"
    );
    let mut games: Vec<_> = noticed.iter().map(|&(number, _)| number).collect();
    games.dedup();
    assert_eq!(games, [144, 206, 243, 276, 299, 304, 445, 480, 536, 537]);
}

#[test]
fn other_real_clocks_raise_nothing() {
    // The World Cup files mix classical games and play-offs under one tag.
    fn by_first_reading(game: &pgn::Game) -> &str {
        match game.moves.iter().find_map(|ply| ply.clock).map_or(0, |left| left.as_secs()) {
            1000.. => CLASSICAL,
            700.. => "15+10",
            400.. => "10+10",
            270.. => "5+3",
            210.. => "4+2",
            _ => "3+2",
        }
    }
    for file in ["worldcup-2025-round4.pgn", "worldcup-2025-round5.pgn"] {
        assert_eq!(noticed(file, by_first_reading), [], "{file}");
    }
    assert_eq!(noticed("livechess-folder/played/round-1/games.pgn", |_| "15+10"), []);
}
