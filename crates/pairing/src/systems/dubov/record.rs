//! What the Dubov system reads from a player's earlier rounds (1.7 and 1.8).

use std::cmp::Ordering;

use crate::systems::swiss;
use crate::{Player, Rating, Tournament};

/// FIDE's lowest rating, which everybody counts as in an event without ratings.
const RATING_FLOOR: u16 = 1400;

/// A player's opposition and upfloats so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// The average rating of the opponents met over the board, or 0 before the first.
    pub aro: usize,
    /// The games played against a higher score.
    pub upfloats: usize,
}

/// Every player's record when `round` is paired.
pub(crate) fn of_everyone(tournament: &Tournament, round: usize) -> Vec<Record> {
    let provisional = provisional_rating(tournament, round);
    let record = |player: &Player| {
        let opponents = player.before(round).iter().filter_map(|entry| entry.opponent_met());
        let ratings = opponents.map(|it| tournament[it].rating.map_or(provisional, Rating::get));
        let (sum, games) =
            ratings.fold((0, 0), |(sum, games), it| (sum + usize::from(it), games + 1));
        Record { aro: (2 * sum + games).checked_div(2 * games).unwrap_or(0), upfloats: 0 }
    };
    let mut records: Vec<_> = tournament.players.iter().map(record).collect();
    for earlier in 1..round {
        for (record, float) in records.iter_mut().zip(swiss::floats(tournament, earlier)) {
            record.upfloats += usize::from(float == Ordering::Less);
        }
    }
    records
}

/// What a player counts as whom the arbiter has given no provisional rating (1.1): the lowest rating
/// in the field, as the start list has it. Later entries do not change it for a past round.
pub(crate) fn provisional_rating(tournament: &Tournament, round: usize) -> u16 {
    let field = tournament.players.iter().filter(|player| swiss::has_entered(player, round));
    field.filter_map(|player| player.rating).min().map_or(RATING_FLOOR, Rating::get)
}
