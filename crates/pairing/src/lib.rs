//! Chess tournament pairings, standings and ratings.
//!
//! Everything here is a pure function of a [`Tournament`]: no files, no time of day.

mod model;

pub mod rating;
pub mod standings;
pub mod working;

pub use model::*;
