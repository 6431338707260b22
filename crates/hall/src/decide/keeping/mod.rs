//! What an arbiter does about backups and the standby.

use flagfall_proto::v1::KeepingAction;

use super::{Context, Decision};

pub(super) fn decide(_: &Context, _: &KeepingAction) -> Decision {
    Ok(Vec::new())
}
