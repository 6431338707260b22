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

pub(crate) use flagfall_proto::v1::Timeline;

impl State {
    pub(super) fn keep_time(&mut self, _: &flagfall_proto::v1::change::Change, _: &Stamp) {}

    pub(super) fn time_play(&mut self, _: u32, _: &Stamp) {}
}
