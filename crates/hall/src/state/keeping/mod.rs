//! Applying what concerns backups and the standby, and putting it into words for the history.

use flagfall_proto::v1::KeepingChange;

use super::State;
use super::apply::Stamp;

impl State {
    pub(super) fn apply_keeping(&mut self, _: &KeepingChange, _: &Stamp) -> Option<()> {
        Some(())
    }
}

pub(super) fn line(_: &State, _: &KeepingChange) -> Option<String> {
    None
}
