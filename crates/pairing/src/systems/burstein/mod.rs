//! The Burstein system (C.04.4.2).

use crate::{PairingError, RoundPairing, Tournament};

pub(crate) fn pair(_: &Tournament, _: usize) -> Result<RoundPairing, PairingError> {
    Err(PairingError::UnsupportedSystem)
}
