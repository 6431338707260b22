//! The players of a Dutch, Dubov or Burstein round.

use std::cmp::{Ordering, Reverse};

use super::allocation::{ColourRule, allocate};
use super::{burstein, dubov, dutch, legal, rematch, swiss};
use crate::colours::{ColourHistory, Preference, Strength, initial_colour};
use crate::matching::{Bits, Graph, set_of};
use crate::{
    BoardOrder, Colour, Deadlock, Pair, PairingError, PlayerIndex, RoundPairing, Score, System,
    Tournament,
};

/// Two vertices of the field, the lower first.
pub(crate) type Edge = (usize, usize);

/// The mark that a round leaves on a player who did not meet an equal score (C.04.3, 1.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Float {
    Down,
    Up,
}

/// All that the pairing reads of one player.
#[derive(Debug)]
pub(crate) struct Entrant {
    pub(crate) player: PlayerIndex,
    /// With virtual points.
    pub(crate) score: Score,
    pub(crate) colours: ColourHistory,
    pub(crate) preference: Option<Preference>,
    /// Last round's mark, then that of the round before.
    pub(crate) floats: [Option<Float>; 2],
    /// Only the last round of the Dutch system has any.
    pub(crate) topscorer: bool,
    /// Of two players, the one with the smaller is the higher-ranked.
    pub(crate) rank: usize,
    /// The colour of this player as the higher-ranked of two who have yet to play.
    pub(crate) colour_by_number: Colour,
}

impl Entrant {
    pub(crate) fn has_played(&self) -> bool {
        !self.colours.colours().is_empty()
    }

    /// The colour that this player must have unless the opponent is a topscorer (C3).
    pub(crate) fn insists_on(&self) -> Option<Colour> {
        let binds = |wish: &Preference| wish.strength == Strength::Absolute && !self.topscorer;
        self.preference.filter(binds).map(|wish| wish.colour)
    }
}

/// The players to be paired, by score and pairing number. A player's place in that order is their
/// vertex, and in an odd field the vertex after the last stands for the bye.
#[derive(Debug)]
pub(crate) struct SwissField<'a> {
    pub(crate) tournament: &'a Tournament,
    pub(crate) round: usize,
    pub(crate) entrants: Vec<Entrant>,
    /// Each player's vertex, by [`PlayerIndex`].
    vertices: Vec<Option<usize>>,
}

impl<'a> SwissField<'a> {
    /// Whether `system` pairs such a field, and gives its colours.
    pub(crate) fn serves(system: System) -> bool {
        matches!(system, System::Dutch | System::Dubov | System::Burstein)
    }

    /// The field as the system of `round` sees it. A system with no such field borrows the Dutch one.
    pub(crate) fn of_system(
        tournament: &'a Tournament,
        round: usize,
    ) -> Result<Self, PairingError> {
        match tournament.system_in(round) {
            System::Dubov => dubov::field_of(tournament, round),
            System::Burstein => burstein::field_of(tournament, round),
            _ => dutch::field_of(tournament, round),
        }
    }

    /// The field by the rules that the systems share.
    pub(super) fn new(tournament: &'a Tournament, round: usize) -> Result<Self, PairingError> {
        swiss::check(tournament, round)?;
        let mut by_number = initial_colour(tournament).ok_or(PairingError::UnknownInitialColour)?;
        let scores = swiss::pairing_scores(tournament, round);
        let floats = [1, 2].map(|ago| float_marks(tournament, round.saturating_sub(ago)));

        let mut entrants = Vec::with_capacity(scores.len());
        for (player, score) in tournament.indices().zip(scores) {
            let record = &tournament[player];
            if !record.sits_out(round) {
                let colours = ColourHistory::before(record, round);
                entrants.push(Entrant {
                    player,
                    score,
                    preference: colours.preference(),
                    colours,
                    floats: [floats[0][player.0], floats[1][player.0]],
                    topscorer: false,
                    rank: 0,
                    colour_by_number: by_number,
                });
            }
            // Those who have yet to take part in a pairing have no pairing number.
            if swiss::has_entered(record, round) {
                by_number = !by_number;
            }
        }
        entrants.sort_by_key(|entrant| Reverse(entrant.score));
        let mut vertices = vec![None; tournament.players.len()];
        for (vertex, entrant) in entrants.iter_mut().enumerate() {
            vertices[entrant.player.0] = Some(vertex);
            entrant.rank = vertex;
        }
        Ok(Self { tournament, round, entrants, vertices })
    }

    /// The field without one player. The vertices after theirs close up.
    pub(super) fn without(mut self, vertex: usize) -> Self {
        self.vertices[self.entrants.remove(vertex).player.0] = None;
        self.vertices
            .iter_mut()
            .flatten()
            .filter(|later| **later > vertex)
            .for_each(|later| *later -= 1);
        self
    }

    /// Whether the `legal` pairs leave the bye open to `vertex`.
    pub(crate) fn may_take_bye(&self, legal: &Graph, vertex: usize) -> bool {
        self.bye().is_some_and(|bye| legal.has_edge(vertex, bye))
    }

    /// The vertex of the bye, if the field is odd.
    pub(crate) fn bye(&self) -> Option<usize> {
        Some(self.entrants.len()).filter(|players| players % 2 == 1)
    }

    /// Joins those whom C1 to C3 and the forbidden groups allow to meet.
    pub(crate) fn legal_pairs(&self) -> Graph {
        let players = self.entrants.len();
        let mut by_colours = Graph::complete(players.next_multiple_of(2), players);
        for colour in [Colour::White, Colour::Black] {
            let insists = |&vertex: &usize| self.entrants[vertex].insists_on() == Some(colour);
            let camp = set_of(by_colours.size(), (0..players).filter(insists));
            by_colours.remove_edges(&camp, &camp);
        }
        legal::graph(self.tournament, self.round, &self.players(0..players), by_colours)
    }

    pub(crate) fn deadlock(&self, graph: &Graph) -> PairingError {
        let players = self.players(0..self.entrants.len());
        PairingError::NoLegalPairing(Deadlock::find(self.tournament, self.round, &players, graph))
    }

    /// Gives colours to `edges`, and the bye to the player in none of them.
    pub(crate) fn pairing(&self, edges: &[Edge]) -> RoundPairing {
        let paired = set_of(self.entrants.len(), edges.iter().flat_map(|&(a, b)| [a, b]));
        let left_over = (0..self.entrants.len()).find(|&vertex| !paired.has(vertex));
        let bye = left_over.map(|vertex| self.entrants[vertex].player);
        let pairs = edges.iter().map(|&edge| self.board(edge)).collect();
        let mut pairing = RoundPairing { pairs, bye };
        pairing.sort_boards(self.tournament, self.round, BoardOrder::Fide);
        pairing
    }

    /// The two players of an edge, the higher-ranked first.
    pub(crate) fn ranked(&self, (a, b): Edge) -> [&Entrant; 2] {
        let (a, b) = (&self.entrants[a], &self.entrants[b]);
        if a.rank < b.rank { [a, b] } else { [b, a] }
    }

    /// The two players with their colours, and the rule that gives them.
    pub(crate) fn colours(&self, edge: Edge) -> (Pair, ColourRule) {
        let [higher, lower] = self.ranked(edge);
        let reversed = rematch::colour(self.tournament, self.round, (higher.player, lower.player));
        match reversed
            .map_or_else(|| allocate(higher, lower), |colour| (colour, ColourRule::Rematch))
        {
            (Colour::White, rule) => (Pair { white: higher.player, black: lower.player }, rule),
            (Colour::Black, rule) => (Pair { white: lower.player, black: higher.player }, rule),
        }
    }

    /// The two players with their colours.
    pub(crate) fn board(&self, edge: Edge) -> Pair {
        self.colours(edge).0
    }

    /// A pair that was made by hand with the rules' colours, or as it is if either player sits out.
    pub(crate) fn recoloured(&self, pair: Pair) -> Pair {
        self.edge(pair.white, pair.black).map_or(pair, |edge| self.board(edge))
    }

    /// Whether a topscorer lifts the colour limits for this pair (C3).
    pub(crate) fn has_topscorer(&self, pair: Pair) -> bool {
        let is_top = |vertex: usize| self.entrants[vertex].topscorer;
        self.edge(pair.white, pair.black).is_some_and(|(a, b)| is_top(a) || is_top(b))
    }

    /// The edge between two players, if both are being paired.
    pub(crate) fn edge(&self, a: PlayerIndex, b: PlayerIndex) -> Option<Edge> {
        let (a, b) = ((*self.vertices.get(a.0)?)?, (*self.vertices.get(b.0)?)?);
        (a != b).then(|| (a.min(b), a.max(b)))
    }

    pub(crate) fn players(&self, vertices: impl IntoIterator<Item = usize>) -> Vec<PlayerIndex> {
        vertices.into_iter().map(|vertex| self.entrants[vertex].player).collect()
    }
}

/// The mark that `round` left on each player. Round 0 left none.
fn float_marks(tournament: &Tournament, round: usize) -> Vec<Option<Float>> {
    let mark = |float| match float {
        Ordering::Greater => Some(Float::Down),
        Ordering::Less => Some(Float::Up),
        Ordering::Equal => None,
    };
    swiss::floats(tournament, round).into_iter().map(mark).collect()
}
