//! Taking back what was done.

pub(crate) mod changes;
pub(crate) mod undo;
