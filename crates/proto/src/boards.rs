//! Whether a device is heard from, and how its times are written.

use std::time::Duration;

use crate::v1::Device;

impl Device {
    /// Since when nothing has been heard of it, or of the board behind it. `None`: it is live.
    pub fn silent_since(&self) -> Option<i64> {
        let board = self.sight.as_ref().map(|sight| sight.silent_since_at_ms).filter(|&at| at != 0);
        board.or((!self.connected).then_some(self.since_at_ms))
    }
}

/// A duration for one of the schemas' 32-bit `_ms` fields, which stop at 49 days.
pub fn ms(duration: Duration) -> u32 {
    duration.as_millis().try_into().unwrap_or(u32::MAX)
}
