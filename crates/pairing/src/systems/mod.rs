//! The pairing systems, one in each folder. The files beside them hold what all Swiss systems share.
//!
//! A new system gets a folder here, a variant of [`System`](crate::System) with its traits, and an
//! arm in [`pair`](crate::pair()).

pub(crate) mod allocation;
pub mod baku;
pub(crate) mod burstein;
pub(crate) mod bye_first;
pub(crate) mod double;
pub(crate) mod dubov;
pub(crate) mod dutch;
pub(crate) mod field;
pub mod keizer;
pub mod knockout;
pub(crate) mod legal;
pub(crate) mod lim;
pub(crate) mod olympiad;
#[cfg(test)]
pub(crate) mod positions;
pub(crate) mod rematch;
pub mod round_robin;
pub(crate) mod scheveningen;
pub(crate) mod swiss;
pub(crate) mod team_swiss;
#[cfg(test)]
mod tests;

pub(crate) use self::field::{Edge, SwissField};
