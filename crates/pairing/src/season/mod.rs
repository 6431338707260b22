//! A season's or Grand Prix table over several events.
//!
//! [`People`] finds out who is who across the [`Event`]s, and has [`Question`]s where only the
//! arbiter can know. A [`Table`] then ranks those people by the season's [`Rules`].

mod event;
mod evidence;
mod explain;
mod names;
mod people;
mod points;
mod rules;
mod table;
#[cfg(test)]
mod tests;

pub use event::{Entrant, Event, Finish, Seat, Section};
pub use people::{Answer, Contradiction, People, Question, Verdict};
pub use points::Points;
pub use rules::{Award, CategoryPlaces, Rules, SeasonTieBreak, SharedPlaces, Ties};
pub use table::{Earned, Row, Table, TableError};
