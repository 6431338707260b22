//! "Why not A against B?"

use super::{Criterion, dutch_field, edge_between};
use crate::matching::{Bits, Graph};
use crate::systems::dutch::bracket::Bracket;
use crate::systems::dutch::criteria::Digit;
use crate::systems::dutch::fast::{Reach, Solver, Window};
use crate::systems::dutch::field::DutchField;
use crate::systems::dutch::{Edge, pair_brackets};
use crate::systems::swiss;
use crate::words::{names, who};
use crate::{PairingError, PlayerIndex, Score, Tournament};

/// Why two players do not meet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WhyNot {
    /// What rules it out.
    pub answer: Answer,
    /// The answer in words.
    pub sentence: String,
}

/// What forcing a pair would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Nothing: they do meet.
    TheyMeet,
    /// It would break one of C1 to C5, or a forbidden group.
    Breaks(Criterion),
    /// It would make a bracket worse, or no better and later in the rules' order.
    Loses {
        /// The first criterion that gets worse.
        criterion: Criterion,
        /// The score of the bracket.
        bracket: Score,
    },
}

/// Forces `a` against `b` in `round` and names the first criterion that gets worse.
///
/// The brackets above stay as they are for as long as they leave that pair possible. A player who
/// sits out is an [`PairingError::ImpossibleRequest`].
pub fn why_not(
    tournament: &Tournament,
    round: usize,
    a: PlayerIndex,
    b: PlayerIndex,
) -> Result<WhyNot, PairingError> {
    let field = dutch_field(tournament, round)?;
    let edge = edge_between(&field, a, b)?;
    let (answer, predicate) = match obstacle(&field, edge) {
        Some((criterion, cause)) => {
            (Answer::Breaks(criterion), format!("may not meet: {cause} ({criterion})"))
        }
        None => force(&field, edge)?,
    };
    Ok(WhyNot { answer, sentence: format!("{} {predicate}.", names(tournament, &[a, b])) })
}

/// The absolute rule that keeps two players apart.
pub(super) fn obstacle(field: &DutchField, (a, b): Edge) -> Option<(Criterion, String)> {
    let (a, b) = (&field.entrants[a], &field.entrants[b]);
    if let Some(met) = swiss::met_in(field.tournament, (a.player, b.player), field.round) {
        Some((Criterion::Rematch, format!("they played each other in round {met}")))
    } else if swiss::kept_apart(field.tournament, (a.player, b.player), field.round) {
        Some((Criterion::Forbidden, "the event keeps them apart".to_owned()))
    } else {
        let colour = a.insists_on().filter(|&colour| b.insists_on() == Some(colour))?;
        Some((Criterion::AbsoluteColours, format!("both must have {colour}")))
    }
}

fn force(field: &DutchField, edge: Edge) -> Result<(Answer, String), PairingError> {
    let graph = field.graph()?;
    let brackets = pair_brackets(field, &graph)?;
    if brackets.iter().any(|(_, pairs)| pairs.contains(&edge)) {
        return Ok((Answer::TheyMeet, "do meet".to_owned()));
    }
    let breaks = |criterion: Criterion| {
        let predicate = format!("do not meet: if they did, {} ({criterion})", criterion.harm());
        Ok((Answer::Breaks(criterion), predicate))
    };
    if field.with_lowest_bye(with_only(field.legal_pairs(), edge)).is_err() {
        return breaks(Criterion::Completion);
    }
    let forced = with_only(graph.clone(), edge);
    let mut solver = Solver::new(field);
    let still_possible = brackets.iter().take_while(|(bracket, _)| {
        let bracket = Bracket { graph: &forced, ..bracket.clone() };
        bracket.unpaired().any(|vertex| vertex == edge.0)
            && solver.left_over(&bracket, bracket.unpaired()).0 == 0
    });
    let Some((bracket, pairs)) = still_possible.last() else { return breaks(Criterion::ByeScore) };

    let worse = first_worse(bracket, pairs, &forced).ok_or(PairingError::Internal)?;
    let score = bracket.score();
    let (criterion, cause) = match worse {
        Some((digit, [now, then])) => {
            let criterion = Criterion::of(digit);
            let is_head_count = matches!(
                digit,
                Digit::Floaters | Digit::DeniedPreferences | Digit::DeniedStrongPreferences
            );
            let figures =
                if is_head_count { format!(", {then} instead of {now}") } else { String::new() };
            let harm = criterion.harm();
            (criterion, format!("if they did, in the bracket on {score} points {harm}{figures}"))
        }
        None => (Criterion::Order, later_in_order(bracket, pairs, edge)),
    };
    Ok((Answer::Loses { criterion, bracket: score }, format!("do not meet: {cause} ({criterion})")))
}

/// Leaves each end of `edge` no other partner.
fn with_only(mut graph: Graph, (a, b): Edge) -> Graph {
    for end in [a, b] {
        graph.row(end).to_vec().members().for_each(|other| graph.remove_edge(end, other));
    }
    graph.add_edge(a, b);
    graph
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

fn later_in_order(bracket: &Bracket, pairs: &[Edge], (a, b): Edge) -> String {
    let who = |vertex: usize| who(bracket.field.tournament, bracket.field.entrants[vertex].player);
    let actual = [a, b].into_iter().find_map(|one| {
        let &(higher, lower) = pairs.iter().find(|pair| pair.0 == one || pair.1 == one)?;
        Some(format!("; it pairs {} with {}", who(one), who(higher + lower - one)))
    });
    format!(
        "that would be just as good for the bracket on {} points, but the rules try pairings in a \
         fixed order, starting from top half against bottom half, and an earlier one stands{}",
        bracket.score(),
        actual.unwrap_or_default()
    )
}
