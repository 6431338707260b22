//! The clock on a table.

use std::time::Duration;

use shakmaty::{ByColor, Color};

use super::control::{Bonus, TimeControl};
use crate::words::side;

/// A player's time ran out before the press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}'s flag fell", side(*.0))]
pub struct FlagFell(pub Color);

/// A chess clock that is told how long each move took, and never reads the time itself.
///
/// It counts presses, and adds a period's time when the moves of the one before are complete.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    left: ByColor<Duration>,
    moves: ByColor<u32>,
}

impl Clock {
    /// A clock set for the start of a game.
    pub fn new(control: &TimeControl) -> Self {
        let left = ByColor::new_with(|color| control.starting_time(color));
        Self { control: control.clone(), left, moves: ByColor::default() }
    }

    /// What a side showed when it was last pressed or set.
    pub fn left(&self, color: Color) -> Duration {
        self.left[color]
    }

    /// What a side shows after running for `thought`. Zero means that the flag is down.
    fn left_after(&self, color: Color, thought: Duration) -> Duration {
        let delay = match self.control.period_after(color, self.moves[color]).bonus {
            Bonus::Delay(delay) => delay,
            _ => Duration::ZERO,
        };
        self.left[color].saturating_sub(thought.saturating_sub(delay))
    }

    /// Sets a side, as an arbiter does after a ruling.
    pub fn set(&mut self, color: Color, left: Duration) {
        self.left[color] = left;
    }

    /// Completes a move that took `thought`, and returns the time then shown.
    pub fn press(&mut self, color: Color, thought: Duration) -> Result<Duration, FlagFell> {
        let before = self.control.period_index(color, self.moves[color]);
        let within_delay =
            matches!(self.control.period(color, before).bonus, Bonus::Delay(d) if thought < d);
        self.left[color] = self.left_after(color, thought);
        if self.left[color].is_zero() && !within_delay {
            return Err(FlagFell(color));
        }
        self.moves[color] = self.moves[color].saturating_add(1);
        let index = self.control.period_index(color, self.moves[color]);
        let period = self.control.period(color, index);
        let fresh = if index == before { Duration::ZERO } else { period.time };
        self.left[color] = self.left[color].saturating_add(fresh + period.bonus.increment());
        Ok(self.left[color])
    }
}
