//! Results, bonuses and penalties, and the moves that go on record with a result.

pub mod adjustments;
pub mod changes;
pub mod entering;
pub mod scoresheets;
#[cfg(test)]
mod tests;
