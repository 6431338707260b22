//! Why a Dutch round is paired as it is: plain data, with sentences that a player understands.
//!
//! Everything here explains the pairing that [`pair`](crate::pair) gives. If the round on record
//! was changed by hand, compare it with [`RoundExplanation::pairing`].

mod board;
mod criterion;
mod floats;
mod why_not;

pub use self::board::{BoardExplanation, board};
pub use self::criterion::Criterion;
pub use self::floats::Verdict;
pub use self::why_not::{Answer, WhyNot, why_not};
pub use super::allocation::ColourRule;
use flagfall_text::plural;

use super::bracket::Bracket;
use super::field::DutchField;
use super::{Edge, pair_brackets};
use crate::matching::Graph;
use crate::words::{names, who};
use crate::{Pair, PairingError, PlayerIndex, RoundPairing, Score, System, Tournament};

/// A whole round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundExplanation {
    /// The pairing that is explained.
    pub pairing: RoundPairing,
    /// From the top down.
    pub brackets: Vec<BracketExplanation>,
    /// One for each of the pairing's boards, in the same order.
    pub boards: Vec<BoardExplanation>,
    /// Who has the bye, and what decided that.
    pub bye: Option<Verdict>,
}

/// A scoregroup and the players who floated down to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BracketExplanation {
    /// The residents' score, virtual points included.
    pub score: Score,
    /// Who came from above, in rank order.
    pub moved_down: Vec<PlayerIndex>,
    /// Who is on that score, in rank order.
    pub residents: Vec<PlayerIndex>,
    /// The pairs made here.
    pub pairs: Vec<Pair>,
    /// Who was left over, to float down or take the bye, and what decided that.
    pub floaters: Vec<Verdict>,
    /// The last few players who rank below the floaters, and why they were paired instead.
    pub passed_over: Vec<Verdict>,
    /// The bracket in one sentence.
    pub summary: String,
}

impl BracketExplanation {
    /// The summary, then the floaters, then those passed over.
    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        let verdicts = self.floaters.iter().chain(&self.passed_over);
        std::iter::once(&self.summary).chain(verdicts.map(|v| &v.sentence)).map(String::as_str)
    }
}

impl RoundExplanation {
    /// "Why me?": each bracket that `player` passed through, and their board. Empty for one who
    /// sits out.
    pub fn about(&self, player: PlayerIndex) -> Vec<&str> {
        let mut sentences = Vec::new();
        for bracket in &self.brackets {
            if bracket.floaters.iter().any(|floater| floater.player == player) {
                let own = bracket.floaters.iter().filter(|floater| floater.player == player);
                sentences.push(&*bracket.summary);
                sentences.extend(own.chain(&bracket.passed_over).map(|v| &*v.sentence));
            } else if bracket.residents.contains(&player) || bracket.moved_down.contains(&player) {
                sentences.push(&*bracket.summary);
            }
        }
        let plays =
            |board: &&BoardExplanation| [board.pair.white, board.pair.black].contains(&player);
        sentences.extend(self.boards.iter().filter(plays).map(|board| &*board.sentence));
        sentences
    }
}

/// Explains `round`. Other systems than the Dutch are [`PairingError::UnsupportedSystem`].
pub fn round(tournament: &Tournament, round: usize) -> Result<RoundExplanation, PairingError> {
    let field = dutch_field(tournament, round)?;
    let (legal, graph) = (field.legal_pairs(), field.graph()?);
    let paired = pair_brackets(&field, &graph)?;
    let edges: Vec<_> = paired.iter().flat_map(|(_, pairs)| pairs).copied().collect();
    let pairing = field.pairing(&edges);

    let explain = |(bracket, pairs): &(Bracket, Vec<Edge>)| {
        explain_bracket(bracket, pairs, &legal).ok_or(PairingError::Internal)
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

fn dutch_field(tournament: &Tournament, round: usize) -> Result<DutchField<'_>, PairingError> {
    match tournament.system {
        System::Dutch => DutchField::new(tournament, round),
        _ => Err(PairingError::UnsupportedSystem),
    }
}

/// The edge between two players whom somebody asked about.
fn edge_between(field: &DutchField, a: PlayerIndex, b: PlayerIndex) -> Result<Edge, PairingError> {
    let tournament = field.tournament;
    field.edge(a, b).ok_or_else(|| {
        if let Some(unknown) = [a, b].into_iter().find(|one| one.0 >= tournament.players.len()) {
            return PairingError::UnknownPlayer(unknown);
        }
        let absent = [a, b].into_iter().find(|&one| tournament[one].sits_out(field.round));
        PairingError::ImpossibleRequest(match absent {
            Some(absent) => format!("{} sits out round {}", who(tournament, absent), field.round),
            None => format!("{} is named twice", who(tournament, a)),
        })
    })
}

fn explain_bracket(bracket: &Bracket, pairs: &[Edge], legal: &Graph) -> Option<BracketExplanation> {
    let field = bracket.field;
    let moved_down = field.players(bracket.moved_down.iter().copied());
    let (floaters, passed_over) = floats::explain(bracket, pairs, legal)?;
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
        residents: field.players(bracket.residents.clone()),
        pairs: pairs.iter().map(|&edge| field.board(edge)).collect(),
        floaters,
        passed_over,
        summary,
    })
}
