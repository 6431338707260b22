//! Results, bonuses and penalties, and the moves that go on record with a result.

pub(crate) mod adjustments;
pub(crate) mod changes;
pub(crate) mod entering;
pub(crate) mod scoresheets;
#[cfg(test)]
mod tests;
