//! The settings for backups and the standby, and takeovers.

pub(crate) mod changes;
pub mod copies;
#[cfg(test)]
mod tests;
