//! Putting right what has been published.

pub mod changes;
pub mod played;
pub mod postponing;
pub mod re_pairing;
pub mod tables;
