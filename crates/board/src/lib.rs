//! The device side of a hall: a link that delivers every report exactly once.
//!
//! A device records what it sees in its [`Reporter`], at any time, connected or not. The [`Link`]
//! numbers and keeps each report until the hall has acknowledged it, and reconnects and resends
//! for as long as it runs.

mod link;
mod outbox;

pub use link::{Device, Link, LinkError, Reporter};
