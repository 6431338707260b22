//! Simulated boards, clocks and players.
//!
//! Every table is a device of its own, with its own TLS connection, exactly as in a real hall.
//! What it plays depends only on the seed and its assignment, so a simulator that is started
//! again carries on where the hall says each game had got to.

pub mod emulator;
mod entrants;
mod faults;
pub mod hands;
mod invented;
mod marathon;
mod player;
mod recorded;
mod repertoire;
mod script;
mod simulation;
mod staged;
mod table;
mod tally;

pub use entrants::{invent_entrants, invent_teams};
pub use simulation::{MOST_PLIES, Settings, SimError, Simulation};
pub use staged::stageable;
pub use tally::Summary;
