//! A round's boards, between the hall's player ids and the pairing crate's numbers.

use flagfall_pairing::{Pair, PairingError, PlayerIndex, RoundPairing};
use flagfall_proto::v1::{Pairing, PlayerPair, RefusalCode};

use super::Crosstable;
use crate::Refusal;
use crate::state::State;

impl Crosstable<'_> {
    pub fn member(&self, state: &State, player: u32) -> Result<PlayerIndex, Refusal> {
        let name = &state.player(player)?.details().name;
        self.index(player).ok_or_else(|| {
            Refusal::invalid(format!("{name} is not in {}", self.section.settings().name))
        })
    }

    pub fn members(
        &self,
        state: &State,
        pair: &PlayerPair,
    ) -> Result<(PlayerIndex, PlayerIndex), Refusal> {
        if pair.first == pair.second {
            return Err(Refusal::invalid(format!(
                "{} is named twice; name two players",
                state.records.name(pair.first)
            )));
        }
        Ok((self.member(state, pair.first)?, self.member(state, pair.second)?))
    }

    /// The pairings, with no tables yet, and who is left over.
    pub fn by_id(&self, pairing: &RoundPairing) -> (Vec<Pairing>, u32) {
        let board = |pair: &Pair| Pairing {
            white: self.id(pair.white),
            black: self.id(pair.black),
            table: 0,
        };
        (pairing.pairs.iter().map(board).collect(), pairing.bye.map_or(0, |player| self.id(player)))
    }

    pub fn by_number(&self, pairings: &[Pairing], bye: u32) -> RoundPairing {
        let pair = |pairing: &Pairing| {
            Some(Pair { white: self.index(pairing.white)?, black: self.index(pairing.black)? })
        };
        RoundPairing { pairs: pairings.iter().filter_map(pair).collect(), bye: self.index(bye) }
    }
}

impl From<PairingError> for Refusal {
    fn from(error: PairingError) -> Self {
        match &error {
            PairingError::NoLegalPairing(deadlock) => Self::new(
                RefusalCode::NoLegalPairing,
                format!("{error}.\n{}", deadlock.details.join("\n")),
            ),
            PairingError::ImpossibleRequest(_) => Self::invalid(error),
            PairingError::Internal => Self::failed(error),
            _ => Self::not_now(error),
        }
    }
}
