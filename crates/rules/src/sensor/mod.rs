//! Moves from a board that sees only squares.
//!
//! ```
//! use flagfall_rules::Position;
//! use flagfall_rules::sensor::{Reader, read_log};
//!
//! // A pawn slides through e3, and Black's reply is not yet pressed.
//! let mut reader = Reader::new(&Position::default());
//! for (event, at) in read_log("-e2 Pe3 -e3 Pe4 | -e7 pe5")? {
//!     reader.apply(&event, at);
//! }
//! assert_eq!(reader.plies_from(0)[0].uci.to_string(), "e2e4");
//! assert_eq!(reader.provisional(), "1...e5");
//! # Ok::<(), flagfall_rules::sensor::LogError>(())
//! ```
//!
//! A [`Reader`] does not pair lifts with drops. It keeps a few guesses at the game, extends each
//! by the moves whose squares the board shows, and ranks them by how much of what was seen they
//! leave unexplained (`costs.rs` has the table). The best guess that the board agrees with is
//! provisional. A press or a reply confirms it, and where only a person can choose, the reader has
//! a [`Doubt`].

mod confirm;
mod costs;
mod doubt;
mod ending;
mod event;
mod guess;
mod guesses;
mod halves;
mod log;
mod observations;
mod order;
mod reader;
mod repair;
mod search;
mod signal;
mod steps;
#[cfg(test)]
mod tests;
mod twins;
mod variation;

pub use self::doubt::Doubt;
pub use self::ending::Reconstruction;
pub use self::event::{Event, Face, Half, Press, Timed};
pub use self::log::{LogError, read_log};
pub use self::observations::{Difference, differences};
pub use self::reader::Reader;
pub use self::variation::ReadPly;
