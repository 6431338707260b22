//! What forcing a pair would do to the brackets.

use crate::PairingError;
use crate::explain::{Answer, Criterion, why_not};
use crate::matching::Graph;
use crate::systems::dutch::fast::{Reach, Solver, Window};
use crate::systems::dutch::{Bracket, Digit, Dutch, Procedure, pair_brackets};
use crate::systems::{Edge, SwissField};

/// What forcing `edge` would do to a Dutch round.
pub(crate) fn force(field: &SwissField, edge: Edge) -> Result<(Answer, String), PairingError> {
    force_in(field, [&field.legal_pairs(), &field.graph()?], &Dutch, edge)
}

/// `graph` is what is left of the `legal` pairs once the bye is open only to the lowest score.
pub(crate) fn force_in(
    field: &SwissField,
    [legal, graph]: [&Graph; 2],
    procedure: &'static dyn Procedure,
    edge: Edge,
) -> Result<(Answer, String), PairingError> {
    let brackets = pair_brackets(field, graph, procedure)?;
    if brackets.iter().any(|(_, pairs)| pairs.contains(&edge)) {
        return Ok(why_not::they_meet());
    }
    if !legal.with_only(edge).has_perfect_matching() {
        return Ok(why_not::breaks(Criterion::Completion));
    }

    let forced = graph.with_only(edge);
    let mut solver = Solver::new(field);
    let still_possible = brackets.iter().take_while(|(bracket, _)| {
        let bracket = Bracket { graph: &forced, ..bracket.clone() };
        bracket.unpaired().any(|vertex| vertex == edge.0)
            && solver.left_over(&bracket, bracket.unpaired()).0 == 0
    });
    let Some((bracket, pairs)) = still_possible.last() else {
        return Ok(why_not::breaks(Criterion::ByeScore));
    };
    Ok(match first_worse(bracket, pairs, &forced).ok_or(PairingError::Internal)? {
        Some((digit, counts)) => {
            let is_head_count = matches!(
                digit,
                Digit::Floaters | Digit::DeniedPreferences | Digit::DeniedStrongPreferences
            );
            why_not::loses(
                procedure.criterion(digit),
                bracket.score(),
                is_head_count.then_some(counts),
            )
        }
        None => why_not::comes_later(field, bracket.score(), pairs, edge, procedure.first_tried()),
    })
}

/// The first digit on which `forced` does worse, with the count as it is and as it would be.
fn first_worse(
    bracket: &Bracket,
    pairs: &[Edge],
    forced: &Graph,
) -> Option<Option<(Digit, [usize; 2])>> {
    let forced = Bracket { graph: forced, ..bracket.clone() };
    let mut free = Window::new(bracket, Reach::Everyone)?;
    let mut forced = Window::new(&forced, Reach::Everyone)?;
    for digit in bracket.digits(bracket.floaters(pairs).len()) {
        let counts = [free.minimise(digit)?, forced.minimise(digit)?];
        if counts[0] != counts[1] {
            return Some(Some((digit, counts)));
        }
    }
    Some(None)
}
