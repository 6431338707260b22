//! Why a Burstein round is paired as it is.

use super::{Burstein, field_of, index};
use crate::explain::{self, Answer, RoundExplanation};
use crate::systems::bye_first::EvenField;
use crate::systems::{Edge, dutch};
use crate::words::who;
use crate::{PairingError, Tournament};

pub(crate) fn round(
    tournament: &Tournament,
    round: usize,
) -> Result<RoundExplanation, PairingError> {
    let even = EvenField::new(field_of(tournament, round)?)?;
    let (field, graph) = (&even.field, &even.graph);
    let indices = index::of_everyone(tournament, round);
    let (mut brackets, mut choices) = (Vec::new(), Vec::new());
    if let Some(taker) = even.bye {
        let bye =
            explain::bye::explain(&field_of(tournament, round)?, taker, "has the lowest index");
        brackets.push(bye.ok_or(PairingError::Internal)?);
    }
    for (bracket, pairs) in dutch::pair_brackets(field, graph, &Burstein)? {
        // The order of candidates does not float the lowest-ranked, so nobody is passed over.
        let told = dutch::explain::bracket(&bracket, &pairs, graph, 0);
        brackets.push(told.ok_or(PairingError::Internal)?);

        let mut ranks: Vec<_> =
            bracket.players().map(|vertex| field.entrants[vertex].rank).collect();
        ranks.sort_unstable();
        for edge in pairs {
            let [higher, lower] = field.ranked(edge).map(|entrant| {
                let index = indices[entrant.player.0];
                format!(
                    "{}, number {} of {} (Buchholz {}, Sonneborn-Berger {})",
                    who(tournament, entrant.player),
                    ranks.partition_point(|&rank| rank <= entrant.rank),
                    ranks.len(),
                    index.buchholz,
                    index.sonneborn_berger,
                )
            });
            let choice = format!(
                "By the index {higher}, takes the lowest opponent who is left and keeps the bracket at \
                 its best: {lower}."
            );
            choices.push((edge, choice));
        }
    }
    Ok(RoundExplanation::after_the_bye(&even, brackets, choices))
}

/// What forcing `edge` would do.
pub(crate) fn force(even: &EvenField, edge: Edge) -> Result<(Answer, String), PairingError> {
    dutch::explain::force_in(&even.field, [&even.graph; 2], &Burstein, edge)
}
