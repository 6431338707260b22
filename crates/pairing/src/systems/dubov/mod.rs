//! The Dubov system (C.04.4.1).

use crate::{PairingError, RoundPairing, Tournament};

pub(crate) fn pair(_: &Tournament, _: usize) -> Result<RoundPairing, PairingError> {
    Err(PairingError::UnsupportedSystem)
}
