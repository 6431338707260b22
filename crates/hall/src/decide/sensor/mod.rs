//! What an arbiter does about boards that see squares.

use flagfall_proto::v1::BoardsAction;

use super::{Context, Decision};

pub(super) fn decide(_: &Context, _: &BoardsAction) -> Decision {
    Ok(Vec::new())
}

pub(crate) fn boards_at_rest(
    _: &crate::state::State,
    _: i64,
) -> Vec<flagfall_proto::v1::change::Change> {
    Vec::new()
}
