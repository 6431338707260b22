//! The device side of a hall: a link that delivers every report exactly once, and a bridge to real
//! boards.
//!
//! A device records what it sees in its [`Reporter`], at any time, connected or not. The [`Link`]
//! numbers and keeps each report, and reconnects and resends for as long as it runs.
//!
//! A [`bridge`] is one such device for each board that it reaches. Its drivers, [`dgt`] and
//! [`livechess`], know no port or socket: they turn what was heard into [`sight`]s.

pub mod bridge;
pub mod dgt;
mod link;
pub mod livechess;
pub mod sight;

pub use link::{Contact, Device, Link, LinkError, Reporter};

/// The seeds of a property test. `FLAGFALL_CASES` asks for a longer run.
#[cfg(test)]
fn cases() -> std::ops::Range<u64> {
    0..std::env::var("FLAGFALL_CASES").map_or(2_000, |cases| cases.parse().unwrap())
}
