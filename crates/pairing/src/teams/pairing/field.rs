//! The teams that are still to be paired, and who may meet whom.

use std::ops::Range;

use super::{History, TeamDeadlock, TeamPairingError};
use crate::matching::{Bits, Graph, set_of};
use crate::teams::TeamIndex;

/// Teams in ranking order. A team's *place* is its index in `teams`, and its vertex in `graph`.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) teams: Vec<TeamIndex>,
    pub(crate) graph: Graph,
}

impl Field {
    /// Any two of `teams` may meet unless they have played each other or are kept apart.
    pub(crate) fn new(history: &History, teams: Vec<TeamIndex>) -> Self {
        let size = teams.len();
        let mut places = vec![None; history.tournament.teams.len()];
        teams.iter().enumerate().for_each(|(place, team)| places[team.0] = Some(place));
        let place_of = |team: &TeamIndex| places.get(team.0).copied().flatten();

        let (mut graph, everyone) = (Graph::new(size), set_of(size, 0..size));
        for place in 0..size {
            graph.row_mut(place).copy_from_slice(&everyone);
            graph.row_mut(place).discard(place);
        }
        for (place, &team) in teams.iter().enumerate() {
            let opponents = history[team].met.iter().filter_map(|(other, _)| place_of(other));
            opponents.for_each(|other| graph.remove_edge(place, other));
        }
        for ban in history.bans() {
            let banned = set_of(size, ban.iter().filter_map(place_of));
            graph.remove_edges(&banned, &banned);
        }
        Self { teams, graph }
    }

    pub(crate) fn len(&self) -> usize {
        self.teams.len()
    }

    pub(crate) fn place_of(&self, team: TeamIndex) -> Option<usize> {
        self.teams.iter().position(|&it| it == team)
    }

    /// The places of the teams that have the same score as the one at `place`.
    pub(crate) fn scoregroup(&self, history: &History, place: usize) -> Range<usize> {
        let score = history[self.teams[place]].score;
        let above = self.teams.partition_point(|&team| history[team].score > score);
        above..self.teams.partition_point(|&team| history[team].score >= score)
    }

    /// The teams at `places`, in that order.
    pub(crate) fn only(&self, places: &[usize]) -> Self {
        let teams = places.iter().map(|&place| self.teams[place]).collect();
        Self { teams, graph: self.graph.part(places, 0..0, 0) }
    }

    pub(crate) fn without(&self, gone: impl IntoIterator<Item = TeamIndex>) -> Self {
        let mut gone = Vec::from_iter(gone);
        gone.sort_unstable();
        let stays = |&place: &usize| gone.binary_search(&self.teams[place]).is_err();
        self.only(&Vec::from_iter((0..self.len()).filter(stays)))
    }

    /// The same field, in which `team` may meet only those of `opponents` that it may meet now.
    pub(crate) fn confining(&self, team: TeamIndex, opponents: &[TeamIndex]) -> Self {
        let mut field = self.clone();
        if let Some(place) = self.place_of(team) {
            let others = (0..self.len()).filter(|&other| !opponents.contains(&self.teams[other]));
            others.for_each(|other| field.graph.remove_edge(place, other));
        }
        field
    }

    /// The same field, in which the two may meet nobody else.
    pub(crate) fn joining(&self, [a, b]: [TeamIndex; 2]) -> Self {
        self.confining(a, &[b]).confining(b, &[a])
    }

    /// The teams that may take the bye and leave the others pairable, in ranking order. An even
    /// field has none. It fails if the field cannot be paired.
    pub(crate) fn possible_byes(
        &self,
        history: &History,
    ) -> Result<Vec<TeamIndex>, TeamPairingError> {
        let (mates, search) = self.graph.maximum_matching(0..self.len());
        let spare = search.outer().members().map(|place| self.teams[place]);
        let possible: Vec<_> = spare.filter(|&team| history[team].bye_bar.is_none()).collect();
        match mates.iter().filter(|mate| mate.is_none()).count() {
            0 => Ok(Vec::new()),
            1 if !possible.is_empty() => Ok(possible),
            _ => Err(TeamPairingError::NoLegalPairing(TeamDeadlock::find(history, self))),
        }
    }
}
