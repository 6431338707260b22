//! Who sits out and who meets whom.
//!
//! The rule is to undo the latest pair whenever the bottom cannot be paired. Taking for each player
//! the first opponent who leaves the rest a perfect matching comes to the same, with no search.

use super::{Ladder, colours};
use crate::matching::{Bits, Graph, set_of};
use crate::systems::swiss;
use crate::{Bye, Deadlock, Entry, PairingError, PlayerIndex, RoundPairing, Tournament};

/// The round in which two players last met, if that bars them from meeting in `round`.
pub fn barred_by(
    tournament: &Tournament,
    (a, b): (PlayerIndex, PlayerIndex),
    round: usize,
) -> Option<usize> {
    let entries = tournament.players.get(a.0)?.before(round);
    let met = entries.iter().rposition(|entry| entry.opponent_met() == Some(b))? + 1;
    let is_recent = tournament.rematch_after.map(|gap| round - met <= gap as usize);
    let period = |round: usize, length: u32| (round - 1) / length.max(1) as usize;
    let shares_a_period =
        tournament.keizer.period_rounds.map(|it| period(met, it) == period(round, it));
    let is_barred = match (is_recent, shares_a_period) {
        (None, None) => true,
        (recent, shared) => recent == Some(true) || shared == Some(true),
    };
    is_barred.then_some(met)
}

pub(super) fn times_left_over(tournament: &Tournament, player: PlayerIndex, round: usize) -> usize {
    tournament[player].before(round).iter().filter(|&&it| it == Entry::Bye(Bye::Pairing)).count()
}

/// A round's pairs, before they have colours.
pub(super) struct Evening {
    /// In the order of the ladder.
    pub(super) present: Vec<PlayerIndex>,
    /// In board order, the higher player first.
    pub(super) pairs: Vec<[PlayerIndex; 2]>,
    pub(super) left_over: Option<PlayerIndex>,
}

impl Evening {
    pub(super) fn of(tournament: &Tournament, round: usize) -> Result<Self, PairingError> {
        // No round is paired otherwise for being the last, so the season may be open-ended.
        match tournament.planned_rounds {
            Some(_) => swiss::check(tournament, round)?,
            None => {
                let planned_rounds = Some(round.max(1));
                swiss::check(&Tournament { planned_rounds, ..tournament.clone() }, round)?
            }
        };
        let mut present = Ladder::order_for(tournament, round);
        present.retain(|&player| !tournament[player].sits_out(round));
        let choices = Choices::new(tournament, round, &present)?;

        let mut free: Vec<_> = (0..present.len()).collect();
        let mut left_over = None;
        if free.len() % 2 == 1 {
            let mut candidates = free.clone();
            candidates.sort_by_key(|&at| (times_left_over(tournament, present[at], round), !at));
            left_over = Some(present[choices.take_first(&mut free, candidates)?]);
        }
        let mut pairs = Vec::new();
        while !free.is_empty() {
            let highest = free.remove(0);
            let opponents = choices.opponents(highest, &free);
            pairs.push([present[highest], present[choices.take_first(&mut free, opponents)?]]);
        }
        Ok(Self { present, pairs, left_over })
    }

    pub(super) fn pairing(&self, tournament: &Tournament, round: usize) -> RoundPairing {
        let pairs = self.pairs.iter().map(|&pair| colours::allocate(tournament, round, pair).0);
        RoundPairing { pairs: pairs.collect(), bye: self.left_over }
    }
}

/// Who may meet whom. A player is a place among those present.
struct Choices {
    /// An odd field has one more vertex, for being left over.
    graph: Graph,
    /// The barred pairs that had to be let in for the round to be made, the oldest meeting first.
    rematches: Vec<[usize; 2]>,
    /// The most players that anybody may not meet.
    most_barred: usize,
}

impl Choices {
    fn new(
        tournament: &Tournament,
        round: usize,
        present: &[PlayerIndex],
    ) -> Result<Self, PairingError> {
        let size = present.len().next_multiple_of(2);
        let mut places = vec![None; tournament.players.len()];
        present.iter().enumerate().for_each(|(at, player)| places[player.0] = Some(at));
        let (mut graph, everybody) = (Graph::new(size), set_of(size, 0..size));
        for at in 0..size {
            graph.row_mut(at).add_all(&everybody);
            graph.row_mut(at).discard(at);
        }
        for group in tournament.forbidden.iter().filter(|group| group.rounds.contains(&round)) {
            let group = set_of(size, group.players.iter().filter_map(|player| places[player.0]));
            graph.remove_edges(&group, &group);
        }
        let mut barred = Vec::new();
        for (at, &player) in present.iter().enumerate() {
            for other in tournament[player].before(round).iter().filter_map(|it| it.opponent_met())
            {
                if let Some(theirs) = places[other.0].filter(|&theirs| graph.has_edge(at, theirs))
                    && let Some(met) = barred_by(tournament, (player, other), round)
                {
                    graph.remove_edge(at, theirs);
                    barred.push((met, [at, theirs]));
                }
            }
        }
        barred.sort_unstable();

        let most_barred = (0..size).map(|at| size - 1 - graph.row(at).members().count()).max();
        let mut choices =
            Self { graph, rematches: Vec::new(), most_barred: most_barred.unwrap_or(0) };
        let (all, mut by_round) = (Vec::from_iter(0..size), barred.chunk_by(|a, b| a.0 == b.0));
        while !choices.can_pair(&all) {
            let Some(oldest) = by_round.next() else {
                let deadlock = Deadlock::find(tournament, round, present, &choices.graph);
                return Err(PairingError::NoLegalPairing(deadlock));
            };
            for &(_, [a, b]) in oldest {
                choices.graph.add_edge(a, b);
                choices.rematches.push([a, b]);
            }
        }
        Ok(choices)
    }

    fn can_pair(&self, players: &[usize]) -> bool {
        // If each may meet half of them, a pairing exists (Dirac's theorem).
        if players.len() >= 2 * (self.most_barred + 1) {
            return true;
        }
        let (mates, _) = self.graph.maximum_matching(players.iter().copied());
        players.iter().all(|&player| mates[player].is_some())
    }

    /// Whom of the `free` a player may meet: down the ladder, and then any rematch that was let in.
    fn opponents(&self, player: usize, free: &[usize]) -> Vec<usize> {
        let own = self.rematches.iter().filter(|pair| pair.contains(&player));
        let again: Vec<_> =
            own.map(|[a, b]| a + b - player).filter(|it| free.contains(it)).collect();
        let is_fresh =
            |other: &usize| self.graph.has_edge(player, *other) && !again.contains(other);
        free.iter().copied().filter(is_fresh).chain(again.iter().copied()).collect()
    }

    /// Takes from the `free` the first candidate without whom the rest can be paired.
    fn take_first(
        &self,
        free: &mut Vec<usize>,
        candidates: Vec<usize>,
    ) -> Result<usize, PairingError> {
        for candidate in candidates {
            let rest: Vec<_> = free.iter().copied().filter(|&other| other != candidate).collect();
            if self.can_pair(&rest) {
                *free = rest;
                return Ok(candidate);
            }
        }
        Err(PairingError::Internal)
    }
}
