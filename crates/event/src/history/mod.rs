//! Who changed what, and taking it back.

pub mod reversal;
pub mod undo;
pub mod wording;
