//! "Why not A against B?"

use super::{Criterion, edge_between, swiss_field};
use crate::systems::bye_first::EvenField;
use crate::systems::{Edge, SwissField, burstein, dubov, dutch, swiss};
use crate::words::{names, who};
use crate::{PairingError, PlayerIndex, Score, System, Tournament};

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
    /// It would break a forbidden group, one of C1 to C4, or the rule on who gets the bye.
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
    let field = swiss_field(tournament, round)?;
    let edge = edge_between(&field, a, b)?;
    let obstacle = obstacle(&field, edge).filter(|_| !field.legal_pairs().has_edge(edge.0, edge.1));
    let (answer, predicate) = match (obstacle, tournament.system_in(round)) {
        (Some((criterion, cause)), _) => {
            (Answer::Breaks(criterion), format!("may not meet: {cause} ({criterion})"))
        }
        (None, System::Dutch) => dutch::explain::force(&field, edge)?,
        (None, system) => {
            let even = EvenField::new(field)?;
            match even.field.edge(a, b) {
                None => has_the_bye(tournament, if even.bye == Some(a) { a } else { b }),
                Some(edge) if system == System::Dubov => dubov::explain::force(even, edge)?,
                Some(edge) => burstein::explain::force(&even, edge)?,
            }
        }
    };
    Ok(WhyNot { answer, sentence: format!("{} {predicate}.", names(tournament, &[a, b])) })
}

/// The absolute rule that stands between two players.
pub(crate) fn obstacle(field: &SwissField, (a, b): Edge) -> Option<(Criterion, String)> {
    let (tournament, a, b) = (field.tournament, &field.entrants[a], &field.entrants[b]);
    if let Some(met) = swiss::met_in(tournament, (a.player, b.player), field.round) {
        let again =
            |gap| format!(", and may meet again from round {}", met as u64 + u64::from(gap) + 1);
        let again = tournament.rematch_after.map(again).unwrap_or_default();
        Some((Criterion::Rematch, format!("they played each other in round {met}{again}")))
    } else if swiss::kept_apart(tournament, (a.player, b.player), field.round) {
        Some((Criterion::Forbidden, "the event keeps them apart".to_owned()))
    } else {
        let colour = a.insists_on().filter(|&colour| b.insists_on() == Some(colour))?;
        Some((Criterion::AbsoluteColours, format!("both must have {colour}")))
    }
}

fn has_the_bye(tournament: &Tournament, taker: PlayerIndex) -> (Answer, String) {
    let (criterion, who) = (Criterion::ByeFirst, who(tournament, taker));
    let predicate = format!(
        "do not meet: {who} gets the bye, which is given before any pair is made ({criterion})"
    );
    (Answer::Breaks(criterion), predicate)
}

pub(crate) fn they_meet() -> (Answer, String) {
    (Answer::TheyMeet, "do meet".to_owned())
}

pub(crate) fn breaks(criterion: Criterion) -> (Answer, String) {
    (
        Answer::Breaks(criterion),
        format!("do not meet: if they did, {} ({criterion})", criterion.harm()),
    )
}

/// `counts` are the players concerned as it is, and as it would be.
pub(crate) fn loses(
    criterion: Criterion,
    bracket: Score,
    counts: Option<[usize; 2]>,
) -> (Answer, String) {
    let figures =
        counts.map(|[now, then]| format!(", {then} instead of {now}")).unwrap_or_default();
    let predicate = format!(
        "do not meet: if they did, in the bracket on {bracket} points {}{figures} ({criterion})",
        criterion.harm()
    );
    (Answer::Loses { criterion, bracket }, predicate)
}

/// The answer where the bracket's `pairs` stand only by the rules' order, which begins with `first_tried`.
pub(crate) fn comes_later(
    field: &SwissField,
    bracket: Score,
    pairs: &[Edge],
    (a, b): Edge,
    first_tried: &str,
) -> (Answer, String) {
    let who = |vertex: usize| who(field.tournament, field.entrants[vertex].player);
    let actual = [a, b].into_iter().find_map(|one| {
        let &(higher, lower) = pairs.iter().find(|pair| pair.0 == one || pair.1 == one)?;
        Some(format!("; it pairs {} with {}", who(one), who(higher + lower - one)))
    });
    let criterion = Criterion::Order;
    let predicate = format!(
        "do not meet: that would be just as good for the bracket on {bracket} points, but the rules try \
         pairings in a fixed order, starting from {first_tried}, and an earlier one stands{} ({criterion})",
        actual.unwrap_or_default()
    );
    (Answer::Loses { criterion, bracket }, predicate)
}
