//! Alerts, claims and rulings under the Laws.

pub mod assess;
pub(crate) mod changes;
pub(crate) mod consequences;
pub mod default_time;
pub mod mate_questions;
pub mod moves;
pub(crate) mod raising;
pub(crate) mod reaction;
pub(crate) mod remedies;
pub(crate) mod ruled;
pub(crate) mod ruling;
#[cfg(test)]
mod tests;
pub(crate) mod typed_moves;
