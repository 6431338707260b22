//! Putting right what has been published.

pub(super) mod adjustments;
pub(super) mod played;
pub(super) mod postponing;
pub(super) mod re_pairing;
pub(super) mod undo;
