//! Whether a device is heard from.

use crate::v1::Device;

impl Device {
    /// Since when nothing has been heard of it, or of the board behind it. `None`: it is live.
    pub fn silent_since(&self) -> Option<i64> {
        let board = self.sight.as_ref().map(|sight| sight.silent_since_at_ms).filter(|&at| at != 0);
        board.or((!self.connected).then_some(self.since_at_ms))
    }
}
