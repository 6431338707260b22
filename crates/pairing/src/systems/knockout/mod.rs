//! Knockouts: the bracket, and a match of stages.
//!
//! No chapter of the Handbook covers them. The bracket and its colours are those of FIDE's World Cup.
//! A [`Tournament`](crate::Tournament) cannot hold a match's games, so its entries are the matches' outcomes,
//! and rounds are paired from a [`Tree`].

mod qualifiers;
mod stages;
#[cfg(test)]
mod tests;
mod tree;

pub use qualifiers::keep_groups_apart;
pub use stages::{Format, MatchGame, Progress, progress};
pub use tree::{Meeting, Seat, Tree, round_count, round_name};

use crate::{Entry, Player, Score, Scoring};

/// A point for each round that a player goes through, and a half for the match for third place, so that
/// points are in the order of places.
pub(crate) fn earned(player: &Player, round: usize) -> Score {
    let has_won = |entry: Entry| Scoring::default().points(entry) > Score::ZERO;
    match (has_won(player.entry(round)), player.before(round).iter().all(|&it| has_won(it))) {
        (false, _) => Score::ZERO,
        (true, true) => Score::ONE,
        (true, false) => Score::HALF,
    }
}
