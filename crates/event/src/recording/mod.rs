//! One game's log, and what the Laws and the reader of squares make of it.

pub mod doubts;
pub mod feed;
pub mod line;
pub mod log;
pub mod reading;
pub mod scoresheet;
pub mod sensor;
pub mod shown;
pub mod squares;
pub mod timeline;
