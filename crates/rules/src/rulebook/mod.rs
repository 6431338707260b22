//! The editions of the Laws as data, and what an event's regulations add to them.

mod articles;
mod edition;
mod terms;

pub(crate) use articles::Topic;
pub use edition::{Edition, Regime, UnknownName};
pub use terms::Terms;
