//! Chess tournament pairings, standings and ratings.
//!
//! Everything here is a pure function of a [`Tournament`]: no files, no time of day.

mod colours;
mod deadlock;
mod dutch;
mod matching;
mod model;
mod pair;
mod swiss;

pub mod baku;
pub mod check;
pub mod generate;
pub mod round_robin;
pub mod start_list;

pub mod rating;
pub mod standings;
pub mod working;

pub use deadlock::Deadlock;
pub use model::*;
pub use pair::{BoardOrder, PairingError, pair};
