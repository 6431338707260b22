//! The Laws, article by article, through the public interface.

mod adjournment;
mod claims;
mod clocks;
mod conduct;
mod endings;
mod illegal;
mod irregularities;
mod notation;
mod replay;
mod touch;

use std::time::Duration;

use shakmaty::Color::{Black, White};

use crate::Edition::{Laws2005, Laws2009, Laws2023};
use crate::*;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// How many cases a property test tries: `usual`, unless `FLAGFALL_CASES` says more.
pub(crate) fn cases(usual: u64) -> u64 {
    std::env::var("FLAGFALL_CASES").map_or(usual, |count| usual.max(count.parse().unwrap()))
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn terms(edition: Edition, regime: Regime, control: &str, fen: &str) -> Terms {
    let mut terms = Terms::new(control.parse().unwrap());
    (terms.edition, terms.regime, terms.start) = (edition, regime, fen.parse().unwrap());
    terms
}

/// A standard game at 90+30.
fn game(edition: Edition, fen: &str, moves: &str) -> Game {
    played(terms(edition, Regime::Standard, "90+30", fen), moves)
}

fn played(terms: Terms, moves: &str) -> Game {
    let mut game = Game::new(terms);
    play(&mut game, moves);
    game
}

/// Plays legal moves in algebraic notation.
fn play(game: &mut Game, moves: &str) -> Vec<Finding> {
    let sheet = Language::English.read_scoresheet(moves, game.position());
    assert_eq!(sheet.stopped, None);
    sheet.moves.iter().flat_map(|uci| report(game, &uci.to_string())).collect()
}

/// Reports moves in UCI, legal or not.
fn report(game: &mut Game, moves: &str) -> Vec<Finding> {
    moves.split(' ').flat_map(|uci| game.apply(Input::Move { uci, clock: None })).collect()
}

fn show(game: &mut Game, white: u64, black: u64, running: Option<Color>) -> Vec<Finding> {
    game.apply(Input::ClockReading { left: ByColor { white, black }.map(seconds), running })
}

/// Assesses a situation as a hall does, running the search it asks for.
fn assess(game: &mut Game, situation: &Situation) -> Incident {
    if let Some(question) = game.assess(situation).question {
        game.apply(Input::MateAnswer(&question.search()));
    }
    game.assess(situation)
}

/// Accepts the proposed ruling.
#[track_caller]
fn accept(game: &mut Game, situation: &Situation) -> (Incident, Ruling) {
    let incident = assess(game, situation);
    let ruling = incident.proposed.clone().unwrap_or_else(|| panic!("{incident:#?}"));
    game.apply(Input::Ruling(&ruling));
    (incident, ruling)
}

/// The situation that the last of `findings` raises.
#[track_caller]
fn raised(game: &Game, findings: &[Finding]) -> Situation {
    game.situation(findings.last().unwrap()).unwrap()
}

fn award(game: &Game) -> &'static str {
    game.ending().and_then(|ending| ending.award()).map_or("*", Award::name)
}

#[track_caller]
fn assert_says(incident: &Incident, words: &str) {
    assert!(
        incident.evidence.iter().any(|line| line.contains(words)),
        "{words:?} in {incident:#?}"
    );
}
