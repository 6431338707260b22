//! The event's own details.

pub mod describing;
