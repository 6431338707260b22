//! Applying what concerns the broadcast, and putting it into words for the history.

use flagfall_proto::v1::BroadcastChange;

use super::State;
use super::apply::Stamp;

impl State {
    pub(super) fn apply_broadcast(&mut self, _: &BroadcastChange, _: &Stamp) -> Option<()> {
        Some(())
    }
}

pub(super) fn line(_: &State, _: &BroadcastChange) -> Option<String> {
    None
}
