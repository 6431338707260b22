//! FIDE ratings.

pub(crate) mod tables;
