//! Readers and writers for chess tournament files.
//!
//! Every reader takes bytes as they were saved, and either gives the whole file or a
//! [`ReadError`] that lists every bad line.
//!
//! Modules that are hidden from these pages serve the `flagfall` program, and may change.

pub mod backup;
pub mod date;
pub mod entries;
#[doc(hidden)]
pub mod file;
#[doc(hidden)]
pub mod generator_settings;
#[cfg(test)]
mod mangle;
pub mod pgn;
pub mod prizes;
mod problem;
pub mod scheme;
mod settings;
#[doc(hidden)]
pub mod table;
#[doc(hidden)]
pub mod text;
pub mod trf;

pub use problem::{Problem, ReadError};
pub use shakmaty;
