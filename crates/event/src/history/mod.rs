//! Taking back what was done.

pub(crate) mod changes;
#[cfg(test)]
mod tests;
pub(crate) mod undo;
