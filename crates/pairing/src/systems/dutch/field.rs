//! What the Dutch system adds to a Swiss field: topscorers, and a bye that goes by score.

use crate::matching::{Bits, Graph};
use crate::systems::SwissField;
use crate::{PairingError, Tournament};

/// The players of a Dutch round.
pub(crate) fn field_of(
    tournament: &Tournament,
    round: usize,
) -> Result<SwissField<'_>, PairingError> {
    let mut field = SwissField::new(tournament, round)?;
    if tournament.planned_rounds == Some(round) {
        let most_possible = (round as i64 - 1) * i64::from(tournament.scoring.win.hundredths());
        for entrant in &mut field.entrants {
            entrant.topscorer = 2 * i64::from(entrant.score.hundredths()) > most_possible;
        }
    }
    Ok(field)
}

impl SwissField<'_> {
    /// The graph whose perfect matchings are the pairings that meet C1 to C5.
    pub(super) fn graph(&self) -> Result<Graph, PairingError> {
        let mut graph = self.legal_pairs();
        let (mates, forest) = graph.maximum_matching(0..self.entrants.len());
        let left_over = mates[..self.entrants.len()].iter().filter(|mate| mate.is_none()).count();
        let takers = forest.outer().members().filter(|&vertex| self.may_take_bye(&graph, vertex));
        let bye_score = takers.map(|taker| self.entrants[taker].score).min();
        match (left_over, self.bye().zip(bye_score)) {
            (0, _) => {}
            (1, Some((bye, score))) => (0..bye)
                .filter(|&vertex| self.entrants[vertex].score != score)
                .for_each(|vertex| graph.remove_edge(vertex, bye)),
            _ => return Err(self.deadlock(&graph)),
        }
        Ok(graph)
    }
}
