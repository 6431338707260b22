//! Why a Dutch, Dubov or Burstein round is paired as it is: plain data, with sentences that a player
//! understands.
//!
//! Everything here explains the pairing that [`pair`](crate::pair) gives. If the round on record
//! was changed by hand, compare it with [`RoundExplanation::pairing`].

pub(crate) mod board;
pub(crate) mod bye;
mod criterion;
pub(crate) mod why_not;

use std::collections::HashMap;

pub use self::board::{BoardExplanation, board};
pub use self::criterion::Criterion;
pub use self::why_not::{Answer, WhyNot, why_not};
pub use crate::systems::allocation::ColourRule;
use crate::systems::bye_first::EvenField;
use crate::systems::{Edge, SwissField, burstein, dubov, dutch};
use crate::words::who;
use crate::{
    Breach, Pair, PairingError, PlayerIndex, RoundPairing, Score, System, Tournament, review,
};

/// How many of the players who were passed over for a float or the bye are accounted for.
pub(crate) const MOST_PASSED_OVER: usize = 3;

/// A whole round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundExplanation {
    /// The pairing that is explained.
    pub pairing: RoundPairing,
    /// From the top down. Dubov and Burstein give the bye first, which is told as a bracket of one.
    pub brackets: Vec<BracketExplanation>,
    /// One for each of the pairing's boards, in the same order.
    pub boards: Vec<BoardExplanation>,
    /// Who has the bye, and what decided that.
    pub bye: Option<Verdict>,
}

/// A scoregroup and the players who floated to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BracketExplanation {
    /// The residents' score, virtual points included.
    pub score: Score,
    /// Who came from above, in rank order.
    pub moved_down: Vec<PlayerIndex>,
    /// Who came from below, in rank order. Only Dubov has any.
    pub moved_up: Vec<PlayerIndex>,
    /// Who is on that score, in rank order.
    pub residents: Vec<PlayerIndex>,
    /// The pairs made here.
    pub pairs: Vec<Pair>,
    /// Who was left over, to float down or take the bye, or was drawn up, and what decided that.
    pub floaters: Vec<Verdict>,
    /// A few players who would have come before the floaters, and why they did not.
    pub passed_over: Vec<Verdict>,
    /// The bracket in one sentence.
    pub summary: String,
}

/// Why one player floated or got the bye, or did not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The player.
    pub player: PlayerIndex,
    /// The first criterion that would get worse otherwise. For a player with no possible opponent
    /// in the bracket, the last rule needed to exclude them all.
    pub criterion: Criterion,
    /// The verdict in words.
    pub sentence: String,
}

impl BracketExplanation {
    /// Whether `player` was in the bracket, or was passed over for it.
    pub fn concerns(&self, player: PlayerIndex) -> bool {
        self.holds(player) || self.passed_over.iter().any(|other| other.player == player)
    }

    fn holds(&self, player: PlayerIndex) -> bool {
        [&self.moved_down, &self.residents, &self.moved_up]
            .iter()
            .any(|them| them.contains(&player))
    }

    /// The summary, then the floaters, then those passed over.
    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        let verdicts = self.floaters.iter().chain(&self.passed_over);
        std::iter::once(&self.summary).chain(verdicts.map(|v| &v.sentence)).map(String::as_str)
    }
}

impl RoundExplanation {
    /// A Dubov or Burstein round, from its brackets and a sentence on how each pair came about.
    pub(crate) fn after_the_bye(
        even: &EvenField,
        brackets: Vec<BracketExplanation>,
        choices: Vec<(Edge, String)>,
    ) -> Self {
        let pairing = even.pairing(&choices.iter().map(|&(edge, _)| edge).collect::<Vec<_>>());
        let choices: HashMap<_, _> = choices.into_iter().collect();
        let board = |pair: &Pair| {
            let edge = even.field.edge(pair.white, pair.black)?;
            let colours = board::explain(&even.field, edge);
            Some(BoardExplanation {
                sentence: format!("{} {}", choices.get(&edge)?, colours.sentence),
                ..colours
            })
        };
        Self {
            boards: pairing.pairs.iter().filter_map(board).collect(),
            bye: even.bye.and_then(|_| brackets.first()?.floaters.first().cloned()),
            brackets,
            pairing,
        }
    }

    /// Adds `sentence` to what is said of the board or the bye of `player`.
    fn add(&mut self, player: PlayerIndex, sentence: &str) {
        let bye = self.bye.clone().filter(|bye| bye.player == player);
        let verdicts =
            self.brackets.iter_mut().flat_map(|it| &mut it.floaters).chain(&mut self.bye);
        let verdicts = verdicts.filter(|verdict| bye.as_ref() == Some(verdict));
        let boards =
            self.boards.iter_mut().filter(|it| [it.pair.white, it.pair.black].contains(&player));
        for said in verdicts.map(|it| &mut it.sentence).chain(boards.map(|it| &mut it.sentence)) {
            said.extend([" ", sentence]);
        }
    }

    /// "Why me?": each bracket that `player` passed through, and their board. Empty for one who
    /// sits out.
    pub fn about(&self, player: PlayerIndex) -> Vec<&str> {
        let mut sentences = Vec::new();
        for bracket in &self.brackets {
            if bracket.floaters.iter().any(|floater| floater.player == player) {
                let own = bracket.floaters.iter().filter(|floater| floater.player == player);
                sentences.push(&*bracket.summary);
                sentences.extend(own.chain(&bracket.passed_over).map(|v| &*v.sentence));
            } else if bracket.concerns(player) {
                let own = bracket
                    .passed_over
                    .iter()
                    .filter(|other| other.player == player && !bracket.holds(player));
                sentences.push(&*bracket.summary);
                sentences.extend(own.map(|verdict| &*verdict.sentence));
            }
        }
        let plays =
            |board: &&BoardExplanation| [board.pair.white, board.pair.black].contains(&player);
        sentences.extend(self.boards.iter().filter(plays).map(|board| &*board.sentence));
        sentences
    }
}

/// Explains `round`. A system that this module does not [cover](covers) is a
/// [`PairingError::UnsupportedSystem`].
pub fn round(tournament: &Tournament, round: usize) -> Result<RoundExplanation, PairingError> {
    let mut explained = match tournament.system_in(round) {
        System::Dutch => dutch::explain::round(tournament, round)?,
        System::Dubov => dubov::explain::round(tournament, round)?,
        System::Burstein => burstein::explain::round(tournament, round)?,
        _ => return Err(PairingError::UnsupportedSystem),
    };
    if tournament.may_need_exceptions() {
        for warning in review(tournament, round, &explained.pairing) {
            if let (Breach::Relaxed | Breach::NoRating, Some(&player)) =
                (warning.breach, warning.players.first())
            {
                explained.add(player, &warning.sentence);
            }
        }
    }
    Ok(explained)
}

/// Whether the rounds of `system` are explained here.
pub fn covers(system: System) -> bool {
    SwissField::serves(system)
}

fn swiss_field(tournament: &Tournament, round: usize) -> Result<SwissField<'_>, PairingError> {
    match covers(tournament.system) {
        true => SwissField::of_system(tournament, round),
        false => Err(PairingError::UnsupportedSystem),
    }
}

/// The edge between two players whom somebody asked about.
fn edge_between(field: &SwissField, a: PlayerIndex, b: PlayerIndex) -> Result<Edge, PairingError> {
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
