//! Taking back what was done.

pub mod changes;
pub mod undo;
