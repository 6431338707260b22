//! A file's games, as the hall takes them.

use flagfall_pairing::{Entry, Outcome, Pair, Tournament};
use flagfall_proto::v1::{GameResult, ImportedGame};
use flagfall_reports::SectionData;

use super::{day, place};

/// A board's game, and in a double round the return game, which the file may not have yet.
pub(super) fn of_board(data: &SectionData, round: usize, pair: Pair) -> Vec<ImportedGame> {
    let (tournament, first) = (&data.trf.tournament, game(data, round, pair));
    if !tournament.double_rounds {
        return vec![first];
    }
    let second = match tournament[pair.black].entry(round + 1).opponent() {
        Some(_) => game(data, round + 1, Pair { white: pair.black, black: pair.white }),
        None => ImportedGame { white: first.black, black: first.white, ..Default::default() },
    };
    vec![ImportedGame { leg: 1, ..first }, ImportedGame { leg: 2, ..second }]
}

pub(super) fn game(data: &SectionData, round: usize, pair: Pair) -> ImportedGame {
    let kept = result(&data.trf.tournament, round, pair);
    let as_rated = data.as_rated.as_ref().map(|tournament| result(tournament, round, pair));
    let (rating_result, rating_unrated) = as_rated.filter(|&it| it != kept).unwrap_or_default();
    let mut moved = data.trf.decisions.moved_games.iter();
    let moved = moved.find(|game| game.round == round && game.players.contains(&pair.white));
    ImportedGame {
        white: place(pair.white),
        black: place(pair.black),
        result: kept.0.into(),
        unrated: kept.1,
        leg: 0,
        rating_result: rating_result.into(),
        rating_unrated,
        postponed: moved.is_some_and(|game| game.postponed),
        date: day(moved.and_then(|game| game.day)),
    }
}

/// A game's result, and whether it is unrated.
fn result(
    tournament: &Tournament,
    round: usize,
    Pair { white, black }: Pair,
) -> (GameResult, bool) {
    let entries = [white, black].map(|side| tournament[side].entry(round));
    let scored = |entry| match entry {
        Entry::Played { outcome, .. } => outcome,
        Entry::Forfeit { won: true, .. } => Outcome::Win,
        _ => Outcome::Loss,
    };
    let is_forfeit = entries.iter().all(|entry| matches!(entry, Entry::Forfeit { .. }));
    let result = match entries[0] {
        Entry::Pending { .. } => GameResult::Unspecified,
        _ => of_outcomes(entries.map(scored), is_forfeit),
    };
    let unrated = entries.iter().any(|entry| !matches!(entry, Entry::Played { rated: true, .. }));
    (result, unrated)
}

/// The result that gives White and Black these outcomes.
pub(super) fn of_outcomes(outcomes: [Outcome; 2], is_forfeit: bool) -> GameResult {
    match outcomes {
        [Outcome::Win, _] if is_forfeit => GameResult::WhiteWinsByForfeit,
        [_, Outcome::Win] if is_forfeit => GameResult::BlackWinsByForfeit,
        _ if is_forfeit => GameResult::DoubleForfeit,
        [Outcome::Win, _] => GameResult::WhiteWins,
        [_, Outcome::Win] => GameResult::BlackWins,
        [Outcome::Draw, Outcome::Draw] => GameResult::Draw,
        [Outcome::Draw, Outcome::Loss] => GameResult::HalfZero,
        [Outcome::Loss, Outcome::Draw] => GameResult::ZeroHalf,
        [Outcome::Loss, Outcome::Loss] => GameResult::ZeroZero,
    }
}
