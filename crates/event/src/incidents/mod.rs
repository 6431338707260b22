//! Alerts, claims and rulings under the Laws.

pub mod assess;
pub mod changes;
pub mod consequences;
pub mod default_time;
pub mod moves;
pub mod raising;
pub mod reaction;
pub mod remedies;
pub mod ruled;
pub mod ruling;
pub mod typed_moves;
