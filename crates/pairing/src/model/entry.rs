//! One cell of the crosstable: what a player did in a round.

use std::ops::Not;

use super::PlayerIndex;

/// The colour of a player's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[derive(strum::Display)]
pub enum Colour {
    /// Moves first.
    White,
    /// Moves second.
    Black,
}

impl Not for Colour {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

/// One player's side of a played game. The two sides need not mirror each other: an arbiter may
/// score a game ½-0 or 0-0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// Scored as a loss.
    Loss,
    /// Scored as a draw.
    Draw,
    /// Scored as a win.
    Win,
}

/// A round without an opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bye {
    /// Left over by the pairing of an odd field.
    Pairing,
    /// Granted a win's points.
    Full,
    /// Granted a draw's points.
    Half,
    /// Absent, withdrawn, not yet entered, or free in a round robin.
    Zero,
}

/// What one player did in one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    /// A game played over the board.
    Played {
        /// Who it was against.
        opponent: PlayerIndex,
        /// This player's colour.
        colour: Colour,
        /// This player's side of the result.
        outcome: Outcome,
        /// False for a game that ended before both had moved.
        rated: bool,
    },
    /// A game that was paired and not played. Both sides lose a double forfeit.
    Forfeit {
        /// Who it was to be against.
        opponent: PlayerIndex,
        /// The colour this player was paired with, which old files omit.
        colour: Option<Colour>,
        /// Whether this player took the point.
        won: bool,
    },
    /// A game with no result yet. For pairing it counts as a draw (C.04.2, 3.1).
    Pending {
        /// Who it is against.
        opponent: PlayerIndex,
        /// This player's colour.
        colour: Colour,
    },
    /// No opponent.
    Bye(Bye),
}

impl Entry {
    /// The opponent as paired, whether or not the game was played.
    pub fn opponent(self) -> Option<PlayerIndex> {
        match self {
            Self::Played { opponent, .. }
            | Self::Forfeit { opponent, .. }
            | Self::Pending { opponent, .. } => Some(opponent),
            Self::Bye(_) => None,
        }
    }

    /// The opponent of a game played or under way. A forfeit is no meeting.
    pub(crate) fn opponent_met(self) -> Option<PlayerIndex> {
        self.opponent().filter(|_| !matches!(self, Self::Forfeit { .. }))
    }

    /// The colour as paired, whether or not the game was played.
    pub fn colour(self) -> Option<Colour> {
        match self {
            Self::Played { colour, .. } | Self::Pending { colour, .. } => Some(colour),
            Self::Forfeit { colour, .. } => colour,
            Self::Bye(_) => None,
        }
    }

    /// Whether the player took part in the round's pairing: given an opponent, or left over.
    pub fn was_paired(self) -> bool {
        !matches!(self, Self::Bye(Bye::Full | Bye::Half | Bye::Zero))
    }
}
