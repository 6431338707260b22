//! The players of a round, who is compatible with whom, and who gets which colour.

use std::cmp::Reverse;
use std::ops::Range;

use super::Edge;
use crate::colours::{ColourHistory, initial_colour};
use crate::matching::{Bits, Graph, set_of};
use crate::systems::{legal, rematch, swiss};
use crate::{Colour, Deadlock, Pair, PairingError, PlayerIndex, Score, Tournament};

pub(super) struct Entrant {
    pub(super) player: PlayerIndex,
    /// With virtual points.
    pub(super) score: Score,
    /// The colour that would equalise, or else alternate.
    pub(super) due: Option<Colour>,
    /// Whether last round's opponent had another score.
    pub(super) floated: bool,

    colours: ColourHistory,
    /// The colour of round 1's alternating top half (7).
    by_number: Colour,
}

impl Entrant {
    /// Whether `colour` would be the third in a row, or the third more than the other (5.1).
    fn is_denied(&self, colour: Colour) -> bool {
        self.colours.repeated() == Some(colour) || self.colours.unbalanced_by(colour)
    }
}

/// The players to be paired. A player's rank, from 0, is their place here and their vertex in the
/// graph; in an odd field one more vertex stands for the bye.
pub(super) struct LimField<'a> {
    tournament: &'a Tournament,
    round: usize,
    pub(super) entrants: Vec<Entrant>,
    pub(super) compatible: Graph,
}

impl<'a> LimField<'a> {
    pub(super) fn new(tournament: &'a Tournament, round: usize) -> Result<Self, PairingError> {
        let is_last = swiss::check(tournament, round)? == round;
        let first = initial_colour(tournament).ok_or(PairingError::UnknownInitialColour)?;
        let [before, scores] = [round - 1, round].map(|r| swiss::pairing_scores(tournament, r));
        let present = tournament.indices().filter(|&player| !tournament[player].sits_out(round));
        let entrant = |(player, by_number): (PlayerIndex, Colour)| {
            let colours = ColourHistory::before(&tournament[player], round);
            let last_opponent = tournament[player].entry(round - 1).opponent_met();
            Entrant {
                player,
                score: scores[player.0],
                due: colours.preference().map(|preference| preference.colour),
                floated: last_opponent.is_some_and(|other| before[other.0] != before[player.0]),

                colours,
                by_number,
            }
        };
        let mut entrants: Vec<_> =
            present.zip([first, !first].into_iter().cycle()).map(entrant).collect();
        entrants.sort_by_key(|entrant| Reverse(entrant.score));
        let players: Vec<_> = entrants.iter().map(|entrant| entrant.player).collect();
        let compatible =
            legal::graph(tournament, round, &players, Self::by_colours(&entrants, is_last));
        Ok(Self { tournament, round, entrants, compatible })
    }

    /// Joins those who can be given colours within the limits (2.1), and in the last round all
    /// who have equal scores (6).
    fn by_colours(entrants: &[Entrant], is_last: bool) -> Graph {
        let mut graph = Graph::new(entrants.len().next_multiple_of(2));
        let (players, size) = (entrants.len(), graph.size());
        let takers = [Colour::White, Colour::Black].map(|colour| {
            (colour, set_of(size, (0..players).filter(|&rank| !entrants[rank].is_denied(colour))))
        });
        let mut start = 0;
        for group in entrants.chunk_by(|a, b| a.score == b.score) {
            let equals = set_of(size, (start..start + group.len()).filter(|_| is_last));
            for (rank, entrant) in (start..).zip(group) {
                let row = graph.row_mut(rank);
                row.add_all(&equals);
                for (_, opponents) in
                    takers.iter().filter(|(theirs, _)| !entrant.is_denied(!*theirs))
                {
                    row.add_all(opponents);
                }
                row.discard(rank);
            }
            start += group.len();
        }
        graph
    }

    pub(super) fn may_take_bye(&self, rank: usize) -> bool {
        let bye = self.entrants.len();
        bye < self.compatible.size() && self.compatible.has_edge(rank, bye)
    }

    /// The ranks of those who have half of what the rounds so far could give. There may be none.
    pub(super) fn median(&self) -> Range<usize> {
        let first_at_most = self.entrants.partition_point(|entrant| self.above_median(entrant) > 0);
        first_at_most..self.entrants.partition_point(|entrant| self.above_median(entrant) >= 0)
    }

    /// Positive above the median score and negative below it.
    fn above_median(&self, entrant: &Entrant) -> i64 {
        let scoring = &self.tournament.scoring;
        let per_game = i64::from((scoring.win + scoring.loss).hundredths());
        2 * i64::from(entrant.score.hundredths()) - per_game * (self.round as i64 - 1)
    }

    /// How badly the colours of a pair suit it: a limit broken outweighs two colours not due.
    pub(super) fn colour_cost(&self, (a, b): Edge) -> u8 {
        let (a, b) = (&self.entrants[a], &self.entrants[b]);
        match a.due {
            Some(due) if b.due == a.due && a.is_denied(!due) && b.is_denied(!due) => 3,
            Some(_) if b.due == a.due => 1,
            _ => 0,
        }
    }

    /// The two players with their colours (5).
    pub(super) fn board(&self, (a, b): Edge) -> Pair {
        let (higher, lower) = (&self.entrants[a.min(b)], &self.entrants[a.max(b)]);
        let breaches = |c: Colour| u8::from(higher.is_denied(c)) + u8::from(lower.is_denied(!c));
        let colour = match (higher.due, lower.due) {
            _ if breaches(Colour::White) < breaches(Colour::Black) => Colour::White,
            _ if breaches(Colour::Black) < breaches(Colour::White) => Colour::Black,
            (Some(due), Some(other)) if due == other => {
                let by_rank = if self.above_median(higher) >= 0 { due } else { !due };
                higher.colours.latest_difference(&lower.colours).map_or(by_rank, |had| !had)
            }
            (Some(due), _) => due,
            (None, Some(due)) => !due,
            (None, None) => higher.by_number,
        };
        let reversed = rematch::colour(self.tournament, self.round, (higher.player, lower.player));
        match reversed.unwrap_or(colour) {
            Colour::White => Pair { white: higher.player, black: lower.player },
            Colour::Black => Pair { white: lower.player, black: higher.player },
        }
    }

    pub(super) fn deadlock(&self) -> PairingError {
        let players: Vec<_> = self.entrants.iter().map(|entrant| entrant.player).collect();
        let deadlock = Deadlock::find(self.tournament, self.round, &players, &self.compatible);
        PairingError::NoLegalPairing(deadlock)
    }
}
