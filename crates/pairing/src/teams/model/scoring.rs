//! Match points and game points.

use std::iter::Sum;
use std::ops::{Add, Sub};

use crate::Score;

/// One of a team's two scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Measure {
    /// What its matches earn.
    #[default]
    MatchPoints,
    /// The sum of its boards.
    GamePoints,
}

impl Measure {
    /// `match points` or `game points`.
    pub fn name(self) -> &'static str {
        match self {
            Self::MatchPoints => "match points",
            Self::GamePoints => "game points",
        }
    }

    /// The score that this is not.
    pub fn other(self) -> Self {
        match self {
            Self::MatchPoints => Self::GamePoints,
            Self::GamePoints => Self::MatchPoints,
        }
    }
}

/// Both of a team's scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Points {
    /// Match points.
    pub matches: Score,
    /// Game points.
    pub games: Score,
}

impl Points {
    /// One of the two.
    pub fn of(self, measure: Measure) -> Score {
        match measure {
            Measure::MatchPoints => self.matches,
            Measure::GamePoints => self.games,
        }
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { matches: self.matches + other.matches, games: self.games + other.games }
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { matches: self.matches - other.matches, games: self.games - other.games }
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::default(), Add::add)
    }
}

/// What a match is worth. Its boards are scored by the games' own [`Scoring`](crate::Scoring).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchScoring {
    /// Match points for a win, also by forfeit, and for a full-point bye.
    pub win: Score,
    /// For a draw, and for a half-point bye.
    pub draw: Score,
    /// For a match played and lost.
    pub loss: Score,
    /// For a match lost by forfeit.
    pub forfeit_loss: Score,
    /// The pairing-allocated bye. Absent: a draw, and a draw's points on every board.
    pub pairing_bye: Option<Points>,
    /// A win takes more than half the boards' points, and a draw half, so that 3½-3 on eight boards
    /// is lost by both. Otherwise the higher score wins.
    pub needs_half_the_boards: bool,
}

impl Default for MatchScoring {
    fn default() -> Self {
        Self {
            win: Score::ONE + Score::ONE,
            draw: Score::ONE,
            loss: Score::ZERO,
            forfeit_loss: Score::ZERO,
            pairing_bye: None,
            needs_half_the_boards: false,
        }
    }
}
