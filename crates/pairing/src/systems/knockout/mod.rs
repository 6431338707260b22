//! Knockouts: the bracket, and a match of stages.

use crate::{PairingError, RoundPairing, Tournament};

pub(crate) fn pair(_: &Tournament, _: usize) -> Result<RoundPairing, PairingError> {
    Err(PairingError::UnsupportedSystem)
}
