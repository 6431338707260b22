//! One game's log, and what the Laws and the reader of squares make of it.

pub(crate) mod doubts;
pub(crate) mod feed;
pub(crate) mod log;
pub mod moments;
pub mod movetext;
pub mod reading;
pub(crate) mod scoresheet;
pub(crate) mod sensor;
pub(crate) mod shown;
pub(crate) mod squares;
mod table_clock;
#[cfg(test)]
mod tests;
pub mod timeline;
