//! Algebraic notation as players write it (Appendix C).

mod language;
mod read;

pub use language::Language;
pub use read::{NotationError, Scoresheet};
