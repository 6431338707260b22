//! Sections whose players or teams come from other sections' standings: finals, and play-offs for a tied place.
//!
//! They are entered again, under new ids, so that each section has its own games and its own report.

mod entering;
pub(crate) mod filling;
pub(crate) mod outcomes;
pub(crate) mod play_offs;
mod table;
#[cfg(test)]
mod tests;
