//! The Keizer system: a ladder for club evenings, on which neighbours meet.
//!
//! Each place has a value. A win earns the opponent's value, and after each evening the earlier
//! rounds are scored again. There is no standard, so the numbers are in [`Rules`].
//!
//! ```
//! use flagfall_pairing::keizer::Ladder;
//! use flagfall_pairing::{Player, System, Tournament};
//!
//! let players = vec![Player::default(); 4];
//! let tournament = Tournament { players, system: System::Keizer, ..Tournament::default() };
//! let values: Vec<_> = Ladder::after(&tournament, 0).rungs().iter().map(|it| it.value).collect();
//! assert_eq!(values, [6, 5, 4, 3]);
//! ```

mod colours;
mod explain;
mod fractions;
mod ladder;
mod opponents;
mod rules;
mod terms;
#[cfg(test)]
mod tests;
mod working;

pub use explain::{Explanation, explain};
pub use fractions::{ParseShareError, Points, Share};
pub use ladder::{Ladder, Rung};
pub use opponents::barred_by;
pub use rules::{Absence, ColourRule, Member, Newcomers, Revaluing, Rules};

use self::opponents::Evening;
use crate::{Constraints, PairingError, PlayerIndex, RoundPairing, Tournament};

pub(crate) fn pair(tournament: &Tournament, round: usize) -> Result<RoundPairing, PairingError> {
    Ok(Evening::of(tournament, round)?.pairing(tournament, round))
}

/// Adds the forced pairs and the chosen bye to the pairing of everybody else. They must be players
/// of the tournament.
pub fn with_the_settled(
    tournament: &Tournament,
    round: usize,
    rest: RoundPairing,
    constraints: &Constraints,
) -> RoundPairing {
    let order = Ladder::order_for(tournament, round);
    let mut places = vec![usize::MAX; tournament.players.len()];
    order.iter().enumerate().for_each(|(place, player)| places[player.0] = place);
    let place = |player: PlayerIndex| places[player.0];
    let forced = constraints.forced.iter().map(|&(a, b)| {
        let ranked = if place(a) < place(b) { [a, b] } else { [b, a] };
        colours::allocate(tournament, round, ranked).0
    });
    let mut pairs: Vec<_> = rest.pairs.into_iter().chain(forced).collect();
    pairs.sort_by_key(|pair| place(pair.white).min(place(pair.black)));
    RoundPairing { pairs, bye: rest.bye.or(constraints.bye) }
}
