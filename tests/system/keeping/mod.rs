//! Backups, damage and the standby.
