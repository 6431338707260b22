//! The editions of the Laws as data, and what an event's regulations add to them.

mod articles;
mod edition;
mod penalties;
mod terms;

pub use articles::IncidentKind;
pub use edition::{Edition, Rate, Regime};
pub use penalties::{Conduct, Offence, Penalty, Sanction};
pub use terms::{DrawOffers, Regulations, Terms};
