//! Chess tournament pairings, standings and ratings.
//!
//! Everything here is a pure function of a [`Tournament`]: no files, no time of day.

mod model;

pub use model::*;
