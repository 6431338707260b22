//! Backups: writing them as rounds go by, checking them, and restoring from them.

mod automatic;
mod restore;
mod surroundings;
mod verify;

pub(crate) use automatic::{AutomaticBackups, BackupStatus};
pub use restore::restore;
pub use verify::{Findings, verify};
