//! Commands that a hall has acknowledged, and that its standby may lack.

use tonic::metadata::MetadataMap;

use crate::EPOCH;
use crate::v1::{Command, Receipt};

/// The metadata key of such a command's answer. `keeping.proto` gives its values.
pub const UNCOPIED: &str = "flagfall-uncopied";
/// The metadata key with which it is sent again.
pub const RESENT: &str = "flagfall-resent";
/// What an arbiter is told of each change while no standby is in step.
pub const NO_SECOND_COPY: &str = "There is no second copy of this: the standby is not in step.";

/// An acknowledged command that a takeover may lose.
#[derive(Clone, Debug)]
pub struct Uncopied {
    /// As it was sent.
    pub command: Command,
    /// What the hall answered.
    pub receipt: Receipt,
    /// That hall's epoch.
    pub epoch: u32,
    /// No standby was in step. Otherwise the hall only did not wait for it.
    pub standby_is_away: bool,
    /// Stands for what the command did, so that another hall does the same or nothing.
    pub token: String,
}

impl Uncopied {
    pub(crate) fn of(command: Command, receipt: &Receipt, answer: &MetadataMap) -> Option<Self> {
        let text = |key| answer.get(key).and_then(|value| value.to_str().ok());
        let (why, token) = text(UNCOPIED)?.split_once(' ')?;
        Some(Self {
            command,
            receipt: receipt.clone(),
            epoch: text(EPOCH)?.parse().ok()?,
            standby_is_away: why == "away",
            token: token.to_owned(),
        })
    }
}
