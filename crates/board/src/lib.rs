//! The device side of a hall: a link that delivers every report exactly once.
//!
//! A device records what it sees in its [`Reporter`], at any time, connected or not. The [`Link`]
//! numbers and keeps each report, and reconnects and resends for as long as it runs.

mod link;

pub use link::{Contact, Device, Link, LinkError, Reporter};
