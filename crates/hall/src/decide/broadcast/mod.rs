//! What an arbiter does about the broadcast.

use flagfall_proto::v1::BroadcastAction;

use super::{Context, Decision};

pub(super) fn decide(_: &Context, _: &BroadcastAction) -> Decision {
    Ok(Vec::new())
}
