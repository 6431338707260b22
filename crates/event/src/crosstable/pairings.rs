//! A round's boards, between the hall's player ids and the pairing crate's numbers.

use flagfall_model::{Pairing, PlayerId};
use flagfall_pairing::{Pair, PairingError, PlayerIndex, RoundPairing};
use flagfall_proto::v1::RefusalCode;
use flagfall_text::message;

use super::Crosstable;
use crate::Refusal;
use crate::state::State;

impl Crosstable<'_> {
    /// A player's place in the start list, or a refusal that names them.
    pub fn member(&self, state: &State, player: PlayerId) -> Result<PlayerIndex, Refusal> {
        let name = state.player(player)?.name();
        self.index(player)
            .ok_or_else(|| Refusal::invalid(message!("{name} is not in {}", self.section.name())))
    }

    /// Two different players' places in the start list.
    pub fn members(
        &self,
        state: &State,
        [first, second]: [PlayerId; 2],
    ) -> Result<(PlayerIndex, PlayerIndex), Refusal> {
        if first == second {
            return Err(Refusal::invalid(message!(
                "{} is named twice; name two players",
                state.records.name(first)
            )));
        }
        Ok((self.member(state, first)?, self.member(state, second)?))
    }

    /// The pairings, with no tables yet, and who is left over.
    pub fn by_id(&self, pairing: &RoundPairing) -> (Vec<Pairing>, Option<PlayerId>) {
        let board = |pair: &Pair| Pairing::unseated([self.id(pair.white), self.id(pair.black)]);
        (pairing.pairs.iter().map(board).collect(), pairing.bye.map(|player| self.id(player)))
    }

    pub(crate) fn by_number(&self, pairings: &[Pairing], bye: Option<PlayerId>) -> RoundPairing {
        let pair = |pairing: &Pairing| {
            Some(Pair { white: self.index(pairing.white)?, black: self.index(pairing.black)? })
        };
        RoundPairing {
            pairs: pairings.iter().filter_map(pair).collect(),
            bye: bye.and_then(|id| self.index(id)),
        }
    }
}

impl From<PairingError> for Refusal {
    fn from(error: PairingError) -> Self {
        match &error {
            PairingError::NoLegalPairing(deadlock) => Self::new(
                RefusalCode::NoLegalPairing,
                format!("{error}.\n{}", deadlock.details.join("\n")),
            ),
            PairingError::ImpossibleRequest(_) => Self::invalid(error.to_string()),
            PairingError::Internal => Self::failed(error.to_string()),
            _ => Self::not_now(error.to_string()),
        }
    }
}
