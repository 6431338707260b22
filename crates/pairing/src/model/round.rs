//! What a pairing system produces.

use super::PlayerIndex;

/// Two players at one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    /// Who has White.
    pub white: PlayerIndex,
    /// Who has Black.
    pub black: PlayerIndex,
}

/// The pairing of one round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoundPairing {
    /// The pairs, in board order.
    pub pairs: Vec<Pair>,
    /// Who is left over in an odd field: the pairing-allocated bye, or a round robin's free round.
    pub bye: Option<PlayerIndex>,
}
