//! Why a Dutch round is paired as it is.

mod floats;
mod why_not;

use flagfall_text::plural;

pub(crate) use self::why_not::{force, force_in};
use super::{Bracket, Dutch, Edge, field_of, pair_brackets};
use crate::explain::{BracketExplanation, MOST_PASSED_OVER, RoundExplanation, board};
use crate::matching::Graph;
use crate::words::names;
use crate::{PairingError, Tournament};

pub(crate) fn round(
    tournament: &Tournament,
    round: usize,
) -> Result<RoundExplanation, PairingError> {
    let field = field_of(tournament, round)?;
    let (legal, graph) = (field.legal_pairs(), field.graph()?);
    let paired = pair_brackets(&field, &graph, &Dutch)?;
    let edges: Vec<_> = paired.iter().flat_map(|(_, pairs)| pairs).copied().collect();
    let pairing = field.pairing(&edges);

    let explain = |(one, pairs): &(Bracket, Vec<Edge>)| {
        bracket(one, pairs, &legal, MOST_PASSED_OVER).ok_or(PairingError::Internal)
    };
    let brackets = paired.iter().map(explain).collect::<Result<Vec<_>, _>>()?;
    let boards = pairing.pairs.iter().filter_map(|pair| field.edge(pair.white, pair.black));
    Ok(RoundExplanation {
        boards: boards.map(|edge| board::explain(&field, edge)).collect(),
        bye: brackets.last().and_then(|last| last.floaters.first().cloned()),
        brackets,
        pairing,
    })
}

/// `None` if the solver failed a check of its own.
pub(crate) fn bracket(
    bracket: &Bracket,
    pairs: &[Edge],
    legal: &Graph,
    most_passed_over: usize,
) -> Option<BracketExplanation> {
    let field = bracket.field;
    let moved_down = field.players(bracket.moved_down.iter().copied());
    let (floaters, passed_over) = floats::explain(bracket, pairs, legal, most_passed_over)?;
    let joined = match &moved_down[..] {
        [] => String::new(),
        players => format!(", joined from above by {}", names(field.tournament, players)),
    };
    let left = if floaters.is_empty() { "nobody".to_owned() } else { floaters.len().to_string() };
    let (residents, made) = (bracket.residents.len(), pairs.len());
    let summary = format!(
        "On {} points: {}{joined}; {}, {left} left over.",
        bracket.score(),
        plural!(residents, "1 player", "{residents} players"),
        plural!(made, "1 pair", "{made} pairs"),
    );
    Some(BracketExplanation {
        score: bracket.score(),
        moved_down,
        moved_up: Vec::new(),
        residents: field.players(bracket.residents.clone()),
        pairs: pairs.iter().map(|&edge| field.board(edge)).collect(),
        floaters,
        passed_over,
        summary,
    })
}
