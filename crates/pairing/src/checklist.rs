//! What an arbiter needs to know of each player to follow a Swiss pairing by hand.

use std::cmp::{Ordering, Reverse};

use crate::colours::ColourHistory;
pub use crate::systems::burstein::index::Index;
pub use crate::systems::dubov::record::Record;
use crate::systems::{burstein, dubov, swiss};
use crate::{Colour, PairingError, PlayerIndex, Preference, Score, System, Tournament};

/// One player's state when a round is paired.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    /// The player.
    pub player: PlayerIndex,
    /// The score, with virtual points.
    pub score: Score,
    /// The colours of the played games, oldest first.
    pub colours: Vec<Colour>,
    /// The colour that is due. Only Dubov has one before the first game.
    pub preference: Option<Preference>,
    /// Whether the pairing-allocated bye is open to this player.
    pub may_take_bye: bool,
    /// For the last round and the one before: `Greater` if the player floated down, `Less` if up.
    pub floats: [Ordering; 2],
    /// What the Dubov system goes by, in a round that it pairs.
    pub dubov: Option<Record>,
    /// What the Burstein system goes by, after its seeding rounds.
    pub burstein: Option<Index>,
}

/// The cards of everyone to be paired in `round`, in rank order.
pub fn cards(tournament: &Tournament, round: usize) -> Result<Vec<Card>, PairingError> {
    swiss::check(tournament, round)?;
    let scores = swiss::pairing_scores(tournament, round);
    let floats = [1, 2].map(|ago| swiss::floats(tournament, round.saturating_sub(ago)));
    let system = tournament.system_in(round);
    let records = (system == System::Dubov).then(|| dubov::record::of_everyone(tournament, round));
    let indices =
        (system == System::Burstein).then(|| burstein::index::of_everyone(tournament, round));
    let card = |player: PlayerIndex| {
        let history = ColourHistory::before(&tournament[player], round);
        Card {
            player,
            score: scores[player.0],
            colours: history.colours().to_vec(),
            preference: history.preference().or(records.as_ref().and(Some(dubov::BEFORE_A_GAME))),
            may_take_bye: swiss::bye_barred_by(tournament, player, round).is_none(),
            floats: [floats[0][player.0], floats[1][player.0]],
            dubov: records.as_ref().map(|all| all[player.0]),
            burstein: indices.as_ref().map(|all| all[player.0]),
        }
    };
    let present = tournament.indices().filter(|&player| !tournament[player].sits_out(round));
    let mut cards: Vec<_> = present.map(card).collect();
    cards.sort_by_key(|card| (Reverse(card.score), card.burstein.map(Index::key)));
    Ok(cards)
}
