//! Real games, played by simulated hands and read back from the squares.

mod hall;
mod reader;
mod reconstruct;

use std::fs;
use std::ops::Range;

use flagfall_formats::pgn::{self, GameResult};
use flagfall_sim::hands::{self, Performance};
use shakmaty::Position as _;

use crate::data;

const REAL_GAMES: [&str; 4] = [
    "olympiad-2016-round3.pgn",
    "worldcup-2025-round4.pgn",
    "worldcup-2025-round5.pgn",
    "livechess-folder/played/round-1/games.pgn",
];
/// An alert points to a mistake if it names a move within this many of it.
const NEAR: usize = 2;

fn games(files: &[&str]) -> Vec<pgn::Game> {
    let read = |file: &&str| pgn::read(&fs::read(data("games").join(file)).unwrap()).unwrap();
    files.iter().flat_map(read).collect()
}

/// `FLAGFALL_SEEDS=2001..2011` asks for other hands than those that the reader was tuned on.
fn seeds() -> Range<u64> {
    let seeds = std::env::var("FLAGFALL_SEEDS").unwrap_or("1..11".into());
    let (first, end) = seeds.split_once("..").expect("a range of seeds");
    first.parse().unwrap()..end.parse().unwrap()
}

fn perform(game: &pgn::Game, index: usize, seed: u64) -> Performance {
    hands::play(game, &"90+30".parse().unwrap(), seed << 32 | index as u64)
}

/// As `reconstruct` prints it. Players agree an unfinished game drawn, and a mate outranks
/// the recorded result, which in one of the games is a draw.
fn expected(game: &pgn::Game) -> String {
    let mut end = game.start.clone();
    game.moves.iter().for_each(|ply| end.play_unchecked(ply.played));
    let result = match game.result {
        _ if end.is_checkmate() => end.turn().fold_wb(GameResult::BlackWins, GameResult::WhiteWins),
        GameResult::Unknown => GameResult::Draw,
        recorded => recorded,
    };
    row(game, &result.to_string())
}

fn row(game: &pgn::Game, result: &str) -> String {
    let mode = game.start.castles().mode();
    let moves = game.moves.iter().map(|ply| format!("{} ", ply.played.to_uci(mode)));
    moves.chain([result.to_owned()]).collect()
}

/// How many plies two rows share.
fn agreed(read: &str, played: &str) -> usize {
    read.split(' ').zip(played.split(' ')).take_while(|(a, b)| a == b).count()
}

/// Where they part.
fn parting(read: &str, played: &str) -> String {
    let same = agreed(read, played);
    let from = |row: &str| row.split(' ').skip(same).take(4).collect::<Vec<_>>().join(" ");
    format!("after {same} plies: read {}, played {}", from(read), from(played))
}

/// What became of a game that nobody helped.
struct Outcome {
    /// As [`expected`] has it.
    row: String,
    /// The headlines of the alerts that are left.
    alerts: Vec<String>,
    /// One of them holds moves back.
    is_held: bool,
}

#[derive(Default)]
struct Tally {
    games: usize,
    /// Games that are right, and have an alert about a guessed move.
    guessed_rightly: usize,
    /// Each game that is wrong or held, with whether an alert points to the trouble.
    wrong: Vec<(String, bool)>,
}

impl Tally {
    fn add(&mut self, name: &str, game: &pgn::Game, Outcome { row, alerts, is_held }: Outcome) {
        self.games += 1;
        let played = expected(game);
        if row == played && !is_held {
            self.guessed_rightly += usize::from(alerts.iter().any(|it| it.ends_with("guessed")));
            return;
        }
        // A question about one move excuses no mistake elsewhere.
        let number = agreed(&row, &played) / 2 + 1;
        let mut named = alerts.iter().flat_map(|alert| alert.split(' ')).filter_map(|word| {
            word.split_once('.').and_then(|(number, _)| number.parse::<usize>().ok())
        });
        let is_asked = is_held || named.any(|named| named.abs_diff(number) <= NEAR);
        self.wrong.push((format!("{name} {} {alerts:?}", parting(&row, &played)), is_asked));
    }

    /// Prints the figures, and checks that no game is wrong in silence.
    fn report(&self) {
        let Self { games, guessed_rightly, wrong } = self;
        println!("{} of {games} games right with no help: all but these", games - wrong.len());
        wrong.iter().for_each(|(how, _)| println!("{how}"));
        println!("{guessed_rightly} right games have an alert about a guess");
        let silent: Vec<_> = wrong.iter().filter(|(_, is_asked)| !is_asked).collect();
        assert!(silent.is_empty(), "wrong in silence: {silent:#?}");
    }

    fn meets_the_aim(&self) -> bool {
        self.wrong.len() * 1000 <= self.games && self.guessed_rightly * 50 <= self.games
    }
}
