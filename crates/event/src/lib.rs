//! An event without disk, network or clock.

#![allow(missing_docs)]

pub mod access;
pub mod backup;
pub mod broadcast;
pub mod change;
pub mod checks;
pub mod context;
pub mod core;
pub mod corrections;
pub mod crosstable;
pub mod details;
pub mod devices;
pub mod dispatch;
pub mod entries;
pub mod hints;
pub mod history;
pub mod incidents;
pub mod laws;
pub mod limits;
pub mod recording;
pub mod refusal;
pub mod results;
pub mod rounds;
pub mod sections;
pub mod state;
#[cfg(test)]
mod testing;

pub use refusal::{OrRefuse, Refusal};
