//! The FIDE Dutch system (C.04.3, as applied from 1 February 2026).
//!
//! A complete pairing is a perfect matching of the [`DutchField`]. Brackets are paired from the top:
//! each takes the best matching of everyone still unpaired, keeps the pairs inside the bracket and
//! lets the rest float. `plain` says what that means in the fewest words; `fast` does the work.

mod allocation;
mod bracket;
mod criteria;
pub mod explain;
mod fast;
mod field;
mod plain;

#[cfg(test)]
mod tests;

use self::bracket::Bracket;
use self::field::DutchField;
use crate::matching::Graph;
use crate::{Pair, PairingError, PlayerIndex, RoundPairing, Tournament};

/// Two vertices of the field, the higher-ranked first.
type Edge = (usize, usize);

pub(crate) fn pair(tournament: &Tournament, round: usize) -> Result<RoundPairing, PairingError> {
    let field = DutchField::new(tournament, round)?;
    if let Some(edges) = halves(&field) {
        return Ok(field.pairing(&edges));
    }
    let graph = field.graph()?;
    let brackets = pair_brackets(&field, &graph)?;
    Ok(field.pairing(&brackets.into_iter().flat_map(|(_, pairs)| pairs).collect::<Vec<_>>()))
}

/// The players of `round`, and the graph of who may meet. In an odd field its last vertex is the bye.
pub(crate) fn legal_pairs(
    tournament: &Tournament,
    round: usize,
) -> Result<(Vec<PlayerIndex>, Graph), PairingError> {
    let field = DutchField::new(tournament, round)?;
    Ok((field.players(0..field.entrants.len()), field.legal_pairs()))
}

/// With one score, no history and nothing forbidden no criterion tells two candidates apart, so the
/// first stands: top half against bottom half.
fn halves(field: &DutchField) -> Option<Vec<Edge>> {
    let level = field.entrants.first()?.score == field.entrants.last()?.score;
    let half = field.entrants.len() / 2;
    (field.round == 1 && level && field.tournament.forbidden.is_empty())
        .then(|| (0..half).map(|top| (top, top + half)).collect())
}

/// Each bracket in turn, with its pairs.
fn pair_brackets<'a>(
    field: &'a DutchField,
    graph: &'a Graph,
) -> Result<Vec<(Bracket<'a>, Vec<Edge>)>, PairingError> {
    let (mut brackets, mut solver) = (Vec::new(), fast::Solver::new(field));
    let mut next = Bracket::first(field, graph);
    while let Some(bracket) = next {
        let pairs = solver.pair_bracket(&bracket).or_else(|| plain::pair_bracket(&bracket));
        let pairs = pairs.ok_or(PairingError::Internal)?;
        next = bracket.following(&pairs);
        brackets.push((bracket, pairs));
    }
    Ok(brackets)
}

/// The Dutch colour rules, for pairs that were made by hand.
pub(crate) struct ColourRules<'a>(DutchField<'a>);

impl<'a> ColourRules<'a> {
    pub(crate) fn new(tournament: &'a Tournament, round: usize) -> Result<Self, PairingError> {
        DutchField::new(tournament, round).map(Self)
    }

    /// The pair with the colours of 5.2, or as it is if either player sits out.
    pub(crate) fn apply(&self, pair: Pair) -> Pair {
        self.0.edge(pair.white, pair.black).map_or(pair, |edge| self.0.board(edge))
    }

    /// Whether a topscorer lifts the colour limits for this pair (C3).
    pub(crate) fn has_topscorer(&self, pair: Pair) -> bool {
        let is_top = |vertex: usize| self.0.entrants[vertex].topscorer;
        self.0.edge(pair.white, pair.black).is_some_and(|(a, b)| is_top(a) || is_top(b))
    }
}
