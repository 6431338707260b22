//! The pairing systems, one in each folder. The files beside them hold what all Swiss systems share.
//!
//! A new system gets a folder here, a variant of [`System`](crate::System) with its traits, and an
//! arm in [`pair`](crate::pair()).

pub mod baku;
pub(crate) mod burstein;
pub(crate) mod double;
pub(crate) mod dubov;
pub(crate) mod dutch;
pub mod keizer;
pub mod knockout;
pub(crate) mod lim;
pub(crate) mod olympiad;
pub mod round_robin;
pub(crate) mod scheveningen;
pub(crate) mod swiss;
pub(crate) mod team_swiss;
