//! Wrapping the day's actions and changes.

use crate::v1::{DayAction, DayChange, change, command, day_action, day_change};

impl From<day_action::Action> for command::Action {
    fn from(action: day_action::Action) -> Self {
        Self::Day(DayAction { action: Some(action) })
    }
}

impl From<day_change::Change> for change::Change {
    fn from(change: day_change::Change) -> Self {
        Self::Day(DayChange { change: Some(change) })
    }
}
