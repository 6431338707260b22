//! The ladder, climbed evening by evening: each order follows from the one before.

use std::cmp::Reverse;
use std::ops::Range;

use super::terms::{self, Term};
use super::{Newcomers, Points, Revaluing, Rules, Share};
use crate::{PlayerIndex, Score, Tournament};

/// Repeated revaluing can cycle.
pub(super) const MOST_PASSES: usize = 20;

/// The players in order after some round, with their values and exact scores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ladder {
    pub(super) rules: Rules,
    /// Scores are counted in parts, of which this many make a point.
    pub(super) unit: i128,
    /// Those who are on the ladder, best first.
    order: Vec<PlayerIndex>,
    /// For each round so far, the values that it was played with. Values are by player, and 0 off
    /// the ladder.
    evenings: Vec<Vec<u32>>,
    /// The values that the scores were worked out with.
    pub(super) used: Vec<u32>,
    /// The order still changed in the last pass allowed.
    pub(super) cycles: bool,
    /// These three are by player.
    scores: Vec<i128>,
    pub(super) terms: Vec<Vec<Term>>,
    memberships: Vec<Range<usize>>,
}

/// One player's place on the ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rung {
    /// The player.
    pub player: PlayerIndex,
    /// What their place is worth. 0 for somebody who has yet to join, or has left the ladder.
    pub value: u32,
    /// Their score.
    pub score: Points,
}

impl Ladder {
    /// The ladder after `rounds` rounds, or after the last round paired if that is earlier. A game
    /// without a result has earned nothing yet. Before round 1 the order is that of the players.
    pub fn after(tournament: &Tournament, rounds: usize) -> Self {
        Self::climbed(tournament, rounds.min(tournament.paired_rounds()), Share::ZERO)
    }

    /// The players as `round` is paired: with its newcomers, and with unfinished games as draws.
    pub(super) fn order_for(tournament: &Tournament, round: usize) -> Vec<PlayerIndex> {
        let mut ladder = Self::climbed(tournament, round.saturating_sub(1), tournament.keizer.draw);
        if round > 1 {
            ladder.admit(round);
        }
        ladder.everybody().collect()
    }

    fn climbed(tournament: &Tournament, rounds: usize, unfinished: Share) -> Self {
        let players = || tournament.indices();
        let mut ladder = Self {
            rules: tournament.keizer.clone(),
            unit: tournament.keizer.unit(),
            order: Vec::new(),
            evenings: Vec::new(),
            used: Vec::new(),
            cycles: false,
            scores: Vec::new(),
            terms: players().map(|it| terms::of(tournament, it, rounds, unfinished)).collect(),
            memberships: players().map(|it| terms::membership(tournament, it)).collect(),
        };
        ladder.admit(1);
        ladder.revalue(tournament);
        for round in 1..=rounds {
            if round > 1 {
                ladder.admit(round);
            }
            ladder.evenings.push(ladder.values());
            let repeats = ladder.rules.revaluing == Revaluing::Repeat;
            let passes = if repeats { MOST_PASSES } else { 1 };
            ladder.cycles = (0..passes).all(|_| ladder.revalue(tournament)) && repeats;
        }
        ladder
    }

    /// Puts on the ladder those who join in `round`, and takes off those who must leave it.
    fn admit(&mut self, round: usize) {
        let everybody = (0..self.memberships.len()).map(PlayerIndex);
        for player in everybody.filter(|it| self.memberships[it.0].start == round) {
            let place = match self.rules.newcomers {
                Newcomers::ByRating if round > 1 => {
                    self.order.iter().filter(|&&other| other < player).count()
                }
                _ => self.order.len(),
            };
            self.order.insert(place, player);
        }
        if self.rules.leaver.is_some() {
            self.order.retain(|player| round < self.memberships[player.0].end);
        }
    }

    /// Scores every round with the values of the present order, and sorts. Says whether anybody moved.
    fn revalue(&mut self, tournament: &Tournament) -> bool {
        self.used = self.values();
        let score = |player: PlayerIndex| {
            let earned = (1..=self.rounds()).map(|round| self.earned(player, round));
            self.own_part(player) + earned.sum::<i128>() + self.bonus(tournament, player)
        };
        let scores = tournament.indices().map(|it| if self.used[it.0] > 0 { score(it) } else { 0 });
        self.scores = scores.collect();
        let key = |player: &PlayerIndex| Reverse(self.scores[player.0]);
        let has_moved = !self.order.is_sorted_by_key(key);
        // The sort is stable, so equal scores keep their previous order.
        self.order.sort_by_key(key);
        has_moved
    }

    fn values(&self) -> Vec<u32> {
        let mut values = vec![0; self.memberships.len()];
        for (place, player) in self.order.iter().enumerate() {
            values[player.0] = self.rules.value(place, self.order.len());
        }
        values
    }

    pub(super) fn rounds(&self) -> usize {
        self.evenings.len()
    }

    pub(super) fn own_part(&self, player: PlayerIndex) -> i128 {
        if self.rules.own_value { i128::from(self.used[player.0]) * self.unit } else { 0 }
    }

    pub(super) fn bonus(&self, tournament: &Tournament, player: PlayerIndex) -> i128 {
        i128::from(tournament.adjustment(player, self.rounds()).hundredths()) * self.unit / 100
    }

    /// The value of which a player's round earns a share.
    pub(super) fn basis(&self, player: PlayerIndex, round: usize) -> i128 {
        let values = match self.rules.revaluing {
            // A newcomer had no value in the rounds that they missed.
            Revaluing::Frozen => self.evenings.get(round.max(self.memberships[player.0].start) - 1),
            Revaluing::Repeat | Revaluing::Once => None,
        };
        let values = values.unwrap_or(&self.used);
        let value =
            |of: PlayerIndex| i128::from(values.get(of.0).copied().unwrap_or(0)) * self.unit;
        match (self.terms[player.0][round - 1].opponent.map(value), self.rules.leaver) {
            (Some(0), Some(share)) => share.times(value(player)),
            (theirs, _) => theirs.unwrap_or_else(|| value(player)),
        }
    }

    pub(super) fn earned(&self, player: PlayerIndex, round: usize) -> i128 {
        match self.terms[player.0][round - 1].share {
            Share::ZERO => 0,
            share => share.times(self.basis(player, round)),
        }
    }

    fn outsiders(&self) -> impl Iterator<Item = PlayerIndex> + use<> {
        let values = self.values().into_iter().enumerate();
        values.filter(|&(_, value)| value == 0).map(|(index, _)| PlayerIndex(index))
    }

    fn everybody(&self) -> impl Iterator<Item = PlayerIndex> {
        self.order.iter().copied().chain(self.outsiders())
    }

    /// Every player, best first. Those who are not on the ladder come last.
    pub fn rungs(&self) -> Vec<Rung> {
        let values = self.values();
        let rung = |player: PlayerIndex| Rung {
            player,
            value: values[player.0],
            score: self.score(player),
        };
        self.everybody().map(rung).collect()
    }

    /// One player's rung, if they are in the tournament.
    pub fn rung(&self, player: PlayerIndex) -> Option<Rung> {
        self.rungs().into_iter().find(|rung| rung.player == player)
    }

    fn score(&self, player: PlayerIndex) -> Points {
        Points::new(self.scores.get(player.0).copied().unwrap_or(0), self.unit)
    }

    /// A player's score, rounded to hundredths.
    pub fn points(&self, player: PlayerIndex) -> Score {
        self.score(player).rounded()
    }

    /// Every player, best first, in groups whose exact scores are equal.
    pub fn levels(&self) -> Vec<Vec<PlayerIndex>> {
        let level = self.order.chunk_by(|a, b| self.scores[a.0] == self.scores[b.0]).map(Vec::from);
        let outsiders: Vec<_> = self.outsiders().collect();
        level.chain((!outsiders.is_empty()).then_some(outsiders)).collect()
    }
}
