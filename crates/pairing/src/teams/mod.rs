//! Events between teams: their pairing systems, standings and prizes.
//!
//! A [`TeamTournament`] keeps three things apart: each game as it was played, which is what is rated;
//! each [`Board`] as it is scored; and each team's [`TeamAdjustment`]s.

mod model;

pub mod standings;

pub use model::*;
