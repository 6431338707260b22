//! The players of a round, and who may meet whom.

use std::cmp::{Ordering, Reverse};

use super::Edge;
use super::allocation::allocate;
use crate::colours::{ColourHistory, Preference, Strength, initial_colour};
use crate::matching::{Bits, Graph, set_of};
use crate::systems::swiss;
use crate::{
    BoardOrder, Colour, Deadlock, Pair, PairingError, PlayerIndex, RoundPairing, Score, Tournament,
};

/// The mark that a round leaves on a player who did not meet an equal score (1.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Float {
    Down,
    Up,
}

/// All that the pairing reads of one player.
#[derive(Debug)]
pub(super) struct Entrant {
    pub(super) player: PlayerIndex,
    /// With virtual points.
    pub(super) score: Score,
    pub(super) colours: ColourHistory,
    pub(super) preference: Option<Preference>,
    /// Last round's mark, then that of the round before.
    pub(super) floats: [Option<Float>; 2],
    pub(super) topscorer: bool,
    pub(super) may_take_bye: bool,
    /// The colour that 5.2.5 gives this player as the higher-ranked of a pair.
    pub(super) colour_by_number: Colour,
}

impl Entrant {
    /// The colour that this player must have unless the opponent is a topscorer (C3).
    pub(super) fn insists_on(&self) -> Option<Colour> {
        let binds = |wish: &Preference| wish.strength == Strength::Absolute && !self.topscorer;
        self.preference.filter(binds).map(|wish| wish.colour)
    }
}

/// The players to be paired, in rank order. A player's place in that order is their vertex, and in
/// an odd field the vertex after the last stands for the bye.
#[derive(Debug)]
pub(super) struct DutchField<'a> {
    pub(super) tournament: &'a Tournament,
    pub(super) round: usize,
    pub(super) entrants: Vec<Entrant>,
    /// Each player's vertex, by [`PlayerIndex`].
    vertices: Vec<Option<usize>>,
}

impl<'a> DutchField<'a> {
    pub(super) fn new(tournament: &'a Tournament, round: usize) -> Result<Self, PairingError> {
        let is_last = swiss::check(tournament, round)? == round;
        let mut by_number = initial_colour(tournament).ok_or(PairingError::UnknownInitialColour)?;
        let scores = swiss::pairing_scores(tournament, round);
        let floats = [1, 2].map(|ago| float_marks(tournament, round.saturating_sub(ago)));
        let most_possible = (round as i64 - 1) * i64::from(tournament.scoring.win.hundredths());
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
                    topscorer: is_last && 2 * i64::from(score.hundredths()) > most_possible,
                    may_take_bye: swiss::bye_barred_by(tournament, player, round).is_none(),
                    colour_by_number: by_number,
                });
            }
            // Those who have yet to take part in a pairing have no pairing number.
            if !record.sits_out(round) || record.before(round).iter().any(|e| e.was_paired()) {
                by_number = !by_number;
            }
        }
        entrants.sort_by_key(|entrant| Reverse(entrant.score));
        let mut vertices = vec![None; tournament.players.len()];
        for (vertex, entrant) in entrants.iter().enumerate() {
            vertices[entrant.player.0] = Some(vertex);
        }
        Ok(Self { tournament, round, entrants, vertices })
    }

    /// The vertex of the bye, if the field is odd.
    pub(super) fn bye(&self) -> Option<usize> {
        Some(self.entrants.len()).filter(|players| players % 2 == 1)
    }

    /// The graph whose perfect matchings are the pairings that meet C1 to C5.
    pub(super) fn graph(&self) -> Result<Graph, PairingError> {
        self.with_lowest_bye(self.legal_pairs())
    }

    /// Leaves the bye open only to the lowest score that can take it (C5).
    pub(super) fn with_lowest_bye(&self, mut graph: Graph) -> Result<Graph, PairingError> {
        let (mates, forest) = graph.maximum_matching(0..self.entrants.len());
        let left_over = mates[..self.entrants.len()].iter().filter(|mate| mate.is_none()).count();
        let takers = forest.outer().members().map(|vertex| &self.entrants[vertex]);
        let bye_score = takers.filter(|taker| taker.may_take_bye).map(|taker| taker.score).min();
        match (left_over, self.bye().zip(bye_score)) {
            (0, _) => {}
            (1, Some((bye, score))) => (0..bye)
                .filter(|&vertex| self.entrants[vertex].score != score)
                .for_each(|vertex| graph.remove_edge(vertex, bye)),
            _ => return Err(self.deadlock(&graph)),
        }
        Ok(graph)
    }

    /// Joins those whom C1 to C3 and the forbidden groups allow to meet.
    pub(super) fn legal_pairs(&self) -> Graph {
        let players = self.entrants.len();
        let size = players.next_multiple_of(2);
        let mut graph = Graph::new(size);
        let everyone = set_of(size, 0..players);
        let vertices = &self.vertices;
        for (vertex, entrant) in self.entrants.iter().enumerate() {
            let row = graph.row_mut(vertex);
            row.copy_from_slice(&everyone);
            row.discard(vertex);
            let entries = self.tournament[entrant.player].before(self.round).iter();
            let met = entries.filter_map(|entry| vertices[entry.opponent_met()?.0]);
            met.for_each(|opponent| row.discard(opponent));
            if let Some(bye) = self.bye().filter(|_| entrant.may_take_bye) {
                graph.add_edge(vertex, bye);
            }
        }
        for colour in [Colour::White, Colour::Black] {
            let insists = |&vertex: &usize| self.entrants[vertex].insists_on() == Some(colour);
            let camp = set_of(size, (0..players).filter(insists));
            graph.remove_edges(&camp, &camp);
        }
        for group in self.tournament.forbidden.iter().filter(|g| g.rounds.contains(&self.round)) {
            let group = set_of(size, group.players.iter().filter_map(|player| vertices[player.0]));
            graph.remove_edges(&group, &group);
        }
        graph
    }

    pub(super) fn deadlock(&self, graph: &Graph) -> PairingError {
        let players = self.players(0..self.entrants.len());
        PairingError::NoLegalPairing(Deadlock::find(self.tournament, self.round, &players, graph))
    }

    /// Gives colours to `edges`, and the bye to the player in none of them.
    pub(super) fn pairing(&self, edges: &[Edge]) -> RoundPairing {
        let paired = set_of(self.entrants.len(), edges.iter().flat_map(|&(a, b)| [a, b]));
        let left_over = (0..self.entrants.len()).find(|&vertex| !paired.has(vertex));
        let bye = left_over.map(|vertex| self.entrants[vertex].player);
        let pairs = edges.iter().map(|&edge| self.board(edge)).collect();
        let mut pairing = RoundPairing { pairs, bye };
        pairing.sort_boards(self.tournament, self.round, BoardOrder::Fide);
        pairing
    }

    /// The two players with their colours.
    pub(super) fn board(&self, (higher, lower): Edge) -> Pair {
        let (higher, lower) = (&self.entrants[higher], &self.entrants[lower]);
        match allocate(higher, lower).0 {
            Colour::White => Pair { white: higher.player, black: lower.player },
            Colour::Black => Pair { white: lower.player, black: higher.player },
        }
    }

    /// The edge between two players, if both are being paired.
    pub(super) fn edge(&self, a: PlayerIndex, b: PlayerIndex) -> Option<Edge> {
        let (a, b) = ((*self.vertices.get(a.0)?)?, (*self.vertices.get(b.0)?)?);
        (a != b).then(|| (a.min(b), a.max(b)))
    }

    pub(super) fn players(&self, vertices: impl IntoIterator<Item = usize>) -> Vec<PlayerIndex> {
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
