//! The FIDE Dutch system (C.04.3, as applied from 1 February 2026).
//!
//! A complete pairing is a perfect matching of the [`Field`]. Brackets are paired from the top:
//! each takes the best matching of everyone still unpaired, keeps the pairs inside the bracket and
//! lets the rest float.

mod allocation;
mod bracket;
mod criteria;
mod fast;
mod field;
mod plain;

use self::bracket::Bracket;
use self::field::Field;
use crate::{BoardOrder, PairingError, RoundPairing, Tournament};

/// Two vertices of the field, the higher-ranked first.
type Edge = (usize, usize);

pub(crate) fn pair(tournament: &Tournament, round: usize) -> Result<RoundPairing, PairingError> {
    let field = Field::new(tournament, round)?;
    let edges = match halves(&field) {
        Some(edges) => edges,
        None => {
            let mut solver = fast::Solver::new(&field);
            pair_brackets(&field, |b| solver.pair_bracket(b).or_else(|| plain::pair_bracket(b)))?
        }
    };
    let mut pairing = field.pairing(&edges);
    pairing.sort_boards(tournament, round, BoardOrder::Fide);
    Ok(pairing)
}

/// With one score, no history and nothing forbidden no criterion tells two candidates apart, so the
/// first stands: top half against bottom half.
fn halves(field: &Field) -> Option<Vec<Edge>> {
    let level = field.entrants.first()?.score == field.entrants.last()?.score;
    let half = field.entrants.len() / 2;
    (field.round == 1 && level && field.tournament.forbidden.is_empty())
        .then(|| (0..half).map(|top| (top, top + half)).collect())
}

/// Pairs the brackets in turn. `solve` gives the pairs of one bracket.
fn pair_brackets(
    field: &Field,
    mut solve: impl FnMut(&Bracket) -> Option<Vec<Edge>>,
) -> Result<Vec<Edge>, PairingError> {
    let graph = field.graph()?;
    let mut edges = Vec::with_capacity(field.entrants.len() / 2);
    let mut next = Bracket::first(field, &graph);
    while let Some(bracket) = next {
        let pairs = solve(&bracket).ok_or_else(|| field.deadlock(&graph))?;
        next = bracket.following(&pairs);
        edges.extend(pairs);
    }
    Ok(edges)
}
