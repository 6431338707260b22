//! The device side of a hall: a link that delivers every report exactly once, and a bridge to real
//! boards.
//!
//! A device records what it sees in its [`Reporter`], at any time, connected or not. The [`Link`]
//! numbers and keeps each report, and reconnects and resends for as long as it runs.
//!
//! ```no_run
//! use flagfall_board::{Device, Link};
//! use flagfall_proto::v1::MoveSeen;
//! use flagfall_proto::v1::report::Seen;
//!
//! # async fn run(code: flagfall_proto::JoinCode) -> Result<(), Box<dyn std::error::Error>> {
//! let (link, reporter) = Link::open(code, Device::new("workbench", 1), "outbox".as_ref())?;
//! tokio::spawn(async move { link.run().await });
//!
//! let game = reporter.assignment().wait_for(|it| it.game != 0).await?.game;
//! reporter.report(game, Seen::Move(MoveSeen { uci: "e2e4".into(), ..Default::default() })).await;
//! # Ok(())
//! # }
//! ```
//!
//! A [`bridge`] is one such device for each board that it reaches. Its drivers know no port or
//! socket: they turn what was heard into `BoardEvent`s.

pub mod bridge;
mod dgt;
mod event;
mod link;
mod livechess;

pub use link::{Contact, Device, Link, LinkError, Reporter};

/// What the emulator's tests drive in memory.
pub mod internals {
    pub use crate::bridge::report_builder::{ReportBuilder, steps_of};
    pub use crate::dgt::{Output, SerialDriver};
    pub use crate::event::{BoardEvent, Placement, Step};
}

/// The seeds of a property test. `FLAGFALL_CASES` asks for a longer run.
#[cfg(test)]
fn cases() -> std::ops::Range<u64> {
    0..std::env::var("FLAGFALL_CASES").map_or(2_000, |cases| cases.parse().unwrap())
}
