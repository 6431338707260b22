//! The FIDE Dutch system (C.04.3, as applied from 1 February 2026).
//!
//! A complete pairing is a perfect matching of the [`SwissField`]. Brackets are paired from the top:
//! each takes the best matching of everyone still unpaired, keeps the pairs inside the bracket and
//! lets the rest float. `plain` says what that means in the fewest words; `fast` does the work.

mod bracket;
mod criteria;
pub(crate) mod explain;
mod fast;
mod field;
mod plain;

#[cfg(test)]
mod tests;

pub(crate) use self::bracket::Bracket;
pub(crate) use self::criteria::Digit;
#[cfg(test)]
pub(crate) use self::fast::Solver;
pub(crate) use self::field::field_of;
use super::{Edge, SwissField};
use crate::explain::Criterion;
use crate::matching::{Face, Graph};
use crate::{PairingError, RoundPairing, Tournament};

/// What tells apart the systems whose brackets float players down: the Dutch and the Burstein.
pub(crate) trait Procedure: std::fmt::Debug {
    /// The digits of the quality criteria, highest priority first, for a bracket that leaves
    /// `floaters` over.
    fn digits(&self, bracket: &Bracket, floaters: usize) -> Vec<Digit>;

    /// The pairs of the first candidate in `face`, whose vertices begin with the bracket's players.
    fn first_candidate(&self, bracket: &Bracket, face: &mut Face) -> Option<Vec<Edge>>;

    /// The bracket's pairs by the plain solver.
    fn pair_plainly(&self, bracket: &Bracket) -> Option<Vec<Edge>>;

    /// The criterion that a digit belongs to.
    fn criterion(&self, digit: Digit) -> Criterion;

    /// The first candidate of all, in words.
    fn first_tried(&self) -> &'static str;
}

#[derive(Debug)]
struct Dutch;

impl Procedure for Dutch {
    fn digits(&self, bracket: &Bracket, floaters: usize) -> Vec<Digit> {
        bracket.dutch_digits(floaters)
    }

    fn first_candidate(&self, bracket: &Bracket, face: &mut Face) -> Option<Vec<Edge>> {
        fast::first_candidate(face, bracket.moved_down.len()..bracket.players().count())
    }

    fn pair_plainly(&self, bracket: &Bracket) -> Option<Vec<Edge>> {
        plain::pair_bracket(bracket)
    }

    fn criterion(&self, digit: Digit) -> Criterion {
        digit.criterion()
    }

    fn first_tried(&self) -> &'static str {
        "top half against bottom half"
    }
}

pub(crate) fn pair(tournament: &Tournament, round: usize) -> Result<RoundPairing, PairingError> {
    let field = field_of(tournament, round)?;
    if let Some(edges) = halves(&field) {
        return Ok(field.pairing(&edges));
    }
    let graph = field.graph()?;
    let brackets = pair_brackets(&field, &graph, &Dutch)?;
    Ok(field.pairing(&brackets.into_iter().flat_map(|(_, pairs)| pairs).collect::<Vec<_>>()))
}

/// With one score, no history and nothing forbidden no criterion tells two candidates apart, so the
/// first stands: top half against bottom half.
fn halves(field: &SwissField) -> Option<Vec<Edge>> {
    let level = field.entrants.first()?.score == field.entrants.last()?.score;
    let half = field.entrants.len() / 2;
    (field.round == 1 && level && field.tournament.forbidden.is_empty())
        .then(|| (0..half).map(|top| (top, top + half)).collect())
}

/// Each bracket in turn, with its pairs.
pub(super) fn pair_brackets<'a>(
    field: &'a SwissField,
    graph: &'a Graph,
    procedure: &'static dyn Procedure,
) -> Result<Vec<(Bracket<'a>, Vec<Edge>)>, PairingError> {
    let (mut brackets, mut solver) = (Vec::new(), fast::Solver::new(field));
    let mut next = Bracket::first(field, graph, procedure);
    while let Some(bracket) = next {
        let pairs = solver.pair_bracket(&bracket).or_else(|| procedure.pair_plainly(&bracket));
        let pairs = pairs.ok_or(PairingError::Internal)?;
        next = bracket.following(&pairs);
        brackets.push((bracket, pairs));
    }
    Ok(brackets)
}
