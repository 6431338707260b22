//! What the regulations need to know of a team event beyond its games.

use std::collections::{BTreeMap, BTreeSet};

use crate::PlayerIndex;
use crate::teams::{BoardResult, TeamIndex, TeamSystem, TeamTournament};

/// A team event, for [`Rules::teams`](super::Rules::teams).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamEvent {
    pub(super) system: TeamSystem,
    /// Each player meets all the players of another team, as in a Scheveningen or a Schiller event.
    pub(super) rotates_boards: bool,
    /// How many rounds are paired or scheduled. The games lack those without line-ups.
    pub(super) rounds: usize,
    /// Who won a board that the other team left empty. The games show no more than a rest.
    pub(super) unopposed: BTreeSet<PlayerIndex>,
    teams: BTreeMap<PlayerIndex, TeamIndex>,
}

impl TeamEvent {
    /// Reads it from the matches.
    pub fn of(event: &TeamTournament) -> Self {
        let boards = event.rounds.iter().flat_map(|round| &round.matches).flat_map(|of| &of.boards);
        let unopposed = boards.filter_map(|board| match (board.players, board.result?) {
            ([Some(player), None], [BoardResult::ForfeitWin, _])
            | ([None, Some(player)], [_, BoardResult::ForfeitWin]) => Some(player),
            _ => None,
        });
        let members = |team| event[team].squad.iter().map(move |&player| (player, team));
        let teams: BTreeMap<_, _> = event.indices().flat_map(members).collect();
        let scheduled = match event.system {
            TeamSystem::RoundRobin { cycles, .. } => {
                cycles as usize * event.teams.len().next_multiple_of(2).saturating_sub(1)
            }
            _ => 0,
        };
        let rotates_boards = match event.system {
            TeamSystem::Scheveningen { .. } => true,
            TeamSystem::Fixtures => somebody_met_a_whole_team(event, &teams),
            TeamSystem::Swiss(_) | TeamSystem::Olympiad(_) | TeamSystem::RoundRobin { .. } => false,
        };
        Self {
            system: event.system,
            rotates_boards,
            rounds: event.rounds.len().max(scheduled),
            unopposed: unopposed.collect(),
            teams,
        }
    }

    pub(super) fn are_team_mates(&self, a: PlayerIndex, b: PlayerIndex) -> bool {
        self.teams.get(&a).is_some_and(|team| self.teams.get(&b) == Some(team))
    }
}

/// Whether a player has had as many opponents from one team as there are boards, and three at least.
/// A Schiller event has no table of its own, so this is how its typed-in fixtures are known.
fn somebody_met_a_whole_team(
    event: &TeamTournament,
    teams: &BTreeMap<PlayerIndex, TeamIndex>,
) -> bool {
    event.games.players.iter().any(|player| {
        let opponents = player.rounds.iter().filter_map(|entry| entry.opponent());
        let met: BTreeSet<_> = opponents.filter_map(|it| Some((teams.get(&it)?, it))).collect();
        let met = Vec::from_iter(met);
        met.chunk_by(|a, b| a.0 == b.0)
            .any(|of_one_team| of_one_team.len() >= event.boards().max(3))
    })
}
