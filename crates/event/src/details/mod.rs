//! The event's own details.

pub mod changes;
pub mod describing;
