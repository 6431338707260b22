//! A knockout's games for the rating reports. Standard, rapid and blitz games are rated apart, and a game
//! with unequal times is not rated.

use std::collections::BTreeMap;

use flagfall_model::{Game, GameId, Section};
use flagfall_pairing::{Bye, Entry, Tournament};
use flagfall_rules::Rate;

use super::Crosstable;
use crate::state::State;

/// The games of one rate of play, laid out as rounds.
pub struct RatedGames {
    /// As the rating report has it.
    pub tournament: Tournament,
    /// The games of each of its rounds.
    pub columns: Vec<Vec<GameId>>,
}

/// The rate of play that a game is rated under, if any.
pub fn rate_of(section: &Section, game: &Game) -> Option<Rate> {
    let control = section.settings.time_control_of(game).filter(|it| it.is_equal())?;
    Some(section.settings.terms.edition.rate(control))
}

/// A section's games by their rate of play, the slowest first. A round takes as many columns as its longest
/// match has such games.
pub fn tournaments(state: &State, section: &Section) -> Vec<(Rate, RatedGames)> {
    let mut columns = BTreeMap::<Rate, BTreeMap<(u32, usize), Vec<&Game>>>::new();
    for round in state.records.published_rounds(section.id) {
        for of in round.matches() {
            let mut counts = BTreeMap::<Rate, usize>::new();
            for game in state.records.games_in(of) {
                let Some(rate) = rate_of(section, game) else { continue };
                let count = counts.entry(rate).or_default();
                columns
                    .entry(rate)
                    .or_default()
                    .entry((round.number, *count))
                    .or_default()
                    .push(game);
                *count += 1;
            }
        }
    }
    let laid_out = |(rate, columns): (_, BTreeMap<_, _>)| {
        (rate, lay_out(state, section, &columns.into_values().collect::<Vec<_>>()))
    };
    columns.into_iter().rev().map(laid_out).collect()
}

fn lay_out(state: &State, section: &Section, columns: &[Vec<&Game>]) -> RatedGames {
    let mut crosstable = Crosstable::new(state, section, 0);
    if let Some(rated) = crosstable.as_rated(state) {
        crosstable.tournament = rated;
    }
    crosstable.tournament.planned_rounds = Some(columns.len());
    for player in &mut crosstable.tournament.players {
        player.rounds = vec![Entry::Bye(Bye::Zero); columns.len()];
    }
    for (games, column) in columns.iter().zip(1..) {
        for game in games {
            crosstable.enter_game_in(column, game, game.as_rated());
        }
    }
    let ids = |games: &Vec<&Game>| games.iter().map(|it| it.id).collect();
    RatedGames { tournament: crosstable.tournament, columns: columns.iter().map(ids).collect() }
}
