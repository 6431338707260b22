//! The pairing-allocated bye of the Dubov and Burstein systems, which is given before any pair is
//! made (3.1 of both).

use std::cmp::Reverse;

use super::field::{Edge, Entrant, SwissField};
use crate::matching::{Bits, Graph};
use crate::{PairingError, PlayerIndex, RoundPairing, Score};

/// A field once the bye is given.
pub(crate) struct EvenField<'a> {
    pub(crate) field: SwissField<'a>,
    /// Who may meet. It has a perfect matching.
    pub(crate) graph: Graph,
    pub(crate) bye: Option<PlayerIndex>,
}

/// The smallest has the best claim to the bye: by score, by games played, and by rank.
pub(crate) fn claim(entrant: &Entrant) -> (Score, Reverse<usize>, Reverse<usize>) {
    (entrant.score, Reverse(entrant.colours.colours().len()), Reverse(entrant.rank))
}

impl<'a> EvenField<'a> {
    pub(crate) fn new(field: SwissField<'a>) -> Result<Self, PairingError> {
        let (graph, players) = (field.legal_pairs(), field.entrants.len());
        let (mates, forest) = graph.maximum_matching(0..players);
        let left_over = mates[..players].iter().filter(|mate| mate.is_none()).count();
        let takers = forest.outer().members().filter(|&vertex| field.may_take_bye(&graph, vertex));
        match (left_over, takers.min_by_key(|&vertex| claim(&field.entrants[vertex]))) {
            (0, _) => Ok(Self { field, graph, bye: None }),
            (1, Some(taker)) => Ok(Self {
                graph: graph.part(&Vec::from_iter(0..taker), taker + 1..players, 0),
                bye: Some(field.entrants[taker].player),
                field: field.without(taker),
            }),
            _ => Err(field.deadlock(&graph)),
        }
    }

    pub(crate) fn pairing(&self, edges: &[Edge]) -> RoundPairing {
        RoundPairing { bye: self.bye, ..self.field.pairing(edges) }
    }
}
