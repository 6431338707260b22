//! The Keizer ladder.

use crate::{PairingError, RoundPairing, Tournament};

/// The settings in which clubs differ.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {}

pub(crate) fn pair(_: &Tournament, _: usize) -> Result<RoundPairing, PairingError> {
    Err(PairingError::UnsupportedSystem)
}
