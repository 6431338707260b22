//! The Dubov system (C.04.4.1, as applied from 1 February 2026). `docs/dubov.md` gives the reading
//! chosen wherever its text is open.
//!
//! The bye is given first. Then each scoregroup, from the top, draws the upfloaters that it needs and
//! is paired in full. `plain` says what that means with one weighted matching for each question;
//! `upfloaters` and `subgroups` do the work.

mod bracket;
pub(crate) mod explain;
mod plain;
pub(crate) mod record;
mod subgroups;
#[cfg(test)]
mod tests;
mod upfloaters;

use self::bracket::Bracket;
use self::record::Record;
use self::subgroups::Seating;
use super::bye_first::EvenField;
use super::{Edge, SwissField};
use crate::matching::Forest;
use crate::{Colour, PairingError, Preference, RoundPairing, Strength, Tournament};

pub(crate) fn pair(tournament: &Tournament, round: usize) -> Result<RoundPairing, PairingError> {
    let dubov = Dubov::new(EvenField::new(field_of(tournament, round)?)?)?;
    let edges: Vec<_> = dubov.pair_brackets()?.iter().flat_map(Paired::edges).collect();
    Ok(dubov.even.pairing(&edges))
}

/// The players of a round. One who has yet to play has a mild preference for Black (1.6.4).
pub(super) fn field_of(
    tournament: &Tournament,
    round: usize,
) -> Result<SwissField<'_>, PairingError> {
    let mut field = SwissField::new(tournament, round)?;
    for entrant in &mut field.entrants {
        entrant.preference.get_or_insert(BEFORE_A_GAME);
    }
    Ok(field)
}

pub(crate) const BEFORE_A_GAME: Preference =
    Preference { colour: Colour::Black, strength: Strength::Mild };

/// A round that is ready for its brackets.
struct Dubov<'a> {
    even: EvenField<'a>,
    /// By vertex.
    records: Vec<Record>,
    planned_rounds: usize,
}

/// A bracket as it was paired.
struct Paired<'a> {
    bracket: Bracket<'a>,
    upfloaters: Vec<usize>,
    seating: Seating,
}

impl Paired<'_> {
    fn edges(&self) -> impl Iterator<Item = Edge> {
        self.seating.pairs.iter().map(|&(a, b)| (a.min(b), a.max(b)))
    }
}

impl<'a> Dubov<'a> {
    fn new(even: EvenField<'a>) -> Result<Self, PairingError> {
        let SwissField { tournament, round, .. } = even.field;
        let records = record::of_everyone(tournament, round);
        Ok(Self {
            records: even.field.entrants.iter().map(|entrant| records[entrant.player.0]).collect(),
            planned_rounds: tournament.planned_rounds.ok_or(PairingError::UnknownRoundCount)?,
            even,
        })
    }

    fn pair_brackets(&self) -> Result<Vec<Paired<'_>>, PairingError> {
        let (mut paired, mut completion) = (Vec::new(), Forest::new(self.even.graph.size()));
        let mut next = Bracket::first(self);
        while let Some(bracket) = next {
            let upfloaters = upfloaters::choose(&bracket, &mut completion)
                .or_else(|| plain::upfloaters(&bracket))
                .ok_or(PairingError::Internal)?;
            let seating = subgroups::pair(&bracket, &upfloaters)
                .or_else(|| plain::pair(&bracket, &upfloaters))
                .ok_or(PairingError::Internal)?;
            next = bracket.following(&upfloaters);
            paired.push(Paired { bracket, upfloaters, seating });
        }
        Ok(paired)
    }
}
