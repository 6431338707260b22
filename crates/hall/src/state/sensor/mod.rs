//! Applying what concerns boards that see squares, and putting it into words for the history.

use flagfall_proto::v1::BoardsChange;

use super::apply::Stamp;
use super::{Noticed, State};

impl State {
    pub(super) fn apply_sensor(
        &mut self,
        _: &BoardsChange,
        _: &Stamp,
        _: &mut Vec<(u32, Noticed)>,
    ) -> Option<()> {
        Some(())
    }
}

pub(super) fn line(_: &State, _: &BoardsChange) -> Option<String> {
    None
}
