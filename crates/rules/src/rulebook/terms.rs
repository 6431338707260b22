//! The terms a game is played under.

use super::{Edition, Regime};
use crate::{Position, TimeControl};

/// What is fixed before a game starts. Make one with [`Terms::new`], then set what differs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// The time control.
    pub time_control: TimeControl,
    /// The edition of the Laws.
    pub edition: Edition,
    /// Standard, rapid or blitz rules. Never inferred from the time control.
    pub regime: Regime,
    /// The position the game starts from.
    pub start: Position,
}

impl Terms {
    /// A standard game from the normal position under the Laws of 2023.
    pub fn new(time_control: TimeControl) -> Self {
        let (edition, regime, start) = Default::default();
        Self { time_control, edition, regime, start }
    }
}
