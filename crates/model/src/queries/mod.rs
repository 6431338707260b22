//! Questions about an event that the hall and every front end answer alike.

mod access;
mod incidents;
mod progress;
mod registration;
mod results;
mod tables;

pub use progress::Step;
