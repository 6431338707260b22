//! The settings for backups and the standby, and takeovers.

pub mod changes;
pub mod copies;
