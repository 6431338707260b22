//! Readers and writers for chess tournament files.
//!
//! Every reader takes bytes as they were saved, and either gives the whole file or a
//! [`ReadError`] that lists every bad line.

pub mod backup;
pub mod date;
pub mod entries;
pub mod file;
pub mod generator_settings;
#[cfg(test)]
mod mangle;
pub mod pgn;
pub mod prizes;
mod problem;
pub mod scheme;
pub mod season;
mod settings;
pub mod site_folder;
pub mod table;
pub mod text;
pub mod trf;
pub mod typed;

pub use problem::{Problem, ReadError};
pub use shakmaty;
