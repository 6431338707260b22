//! The Laws of Chess applied to what a board reports.
