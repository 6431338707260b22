//! The Burstein system (C.04.4.2, as applied from 1 February 2026). `docs/burstein.md` gives the
//! reading chosen wherever its text is open.
//!
//! After the seeding rounds its brackets float players down as the Dutch system's do, by four of the
//! Dutch criteria. So the Dutch solver pairs them, with this system's criteria and order of
//! candidates. `plain` does the same with no shortcut.

pub(crate) mod explain;
pub(crate) mod index;
mod plain;
#[cfg(test)]
mod tests;

use super::bye_first::EvenField;
use super::dutch::{self, Bracket, Digit, Procedure};
use super::{Edge, SwissField};
use crate::explain::Criterion;
use crate::matching::{Face, set_of};
use crate::{PairingError, RoundPairing, Tournament};

/// How many of `planned` rounds are paired by the Dutch system (1.6).
pub(crate) fn seeding_rounds(planned: usize) -> usize {
    (planned / 2).min(4)
}

/// Pairs a round after the seeding rounds.
pub(crate) fn pair(tournament: &Tournament, round: usize) -> Result<RoundPairing, PairingError> {
    let even = EvenField::new(field_of(tournament, round)?)?;
    let brackets = dutch::pair_brackets(&even.field, &even.graph, &Burstein)?;
    Ok(even.pairing(&brackets.into_iter().flat_map(|(_, pairs)| pairs).collect::<Vec<_>>()))
}

/// The players of a round, ranked by their index and not by their score (1.8).
pub(super) fn field_of(
    tournament: &Tournament,
    round: usize,
) -> Result<SwissField<'_>, PairingError> {
    let mut field = SwissField::new(tournament, round)?;
    let indices = index::of_everyone(tournament, round);
    let mut ranked: Vec<_> = field.entrants.iter_mut().collect();
    ranked.sort_by_key(|entrant| (indices[entrant.player.0].key(), entrant.player));
    ranked.into_iter().enumerate().for_each(|(rank, entrant)| entrant.rank = rank);
    Ok(field)
}

#[derive(Debug)]
struct Burstein;

impl Procedure for Burstein {
    /// C5 to C8.
    fn digits(&self, bracket: &Bracket, _: usize) -> Vec<Digit> {
        let mut digits = bracket.floater_digits();
        digits.push(Digit::DeniedPreferences);
        digits
    }

    /// Each player in turn takes the lowest-ranked opponent who is left, and floats only if there
    /// is none (4.3).
    fn first_candidate(&self, bracket: &Bracket, face: &mut Face) -> Option<Vec<Edge>> {
        let players: Vec<_> = bracket.players().collect();
        let inside = set_of(face.size(), 0..players.len());
        let mut lowest_first: Vec<_> = (0..players.len()).collect();
        lowest_first.sort_by_key(|&at| std::cmp::Reverse(bracket.field.entrants[players[at]].rank));
        let mut pairs = Vec::new();
        while let Some(player) = lowest_first.pop() {
            if face.is_open(player) && face.can_meet(player, &inside)? {
                let opponent = face.fix_first_of(player, &lowest_first)?;
                pairs.push((player.min(opponent), player.max(opponent)));
            }
        }
        Some(pairs)
    }

    fn pair_plainly(&self, bracket: &Bracket) -> Option<Vec<Edge>> {
        plain::pair_bracket(bracket)
    }

    fn criterion(&self, digit: Digit) -> Criterion {
        match digit {
            Digit::Floaters => Criterion::BursteinMostPairs,
            Digit::FloatersOn(_) => Criterion::BursteinFloaterScores,
            Digit::NextFloaters | Digit::NextFloatersOn(_) => Criterion::BursteinNextBracket,
            _ => Criterion::BursteinPreferences,
        }
    }

    fn first_tried(&self) -> &'static str {
        "the first by the index against the last"
    }
}
