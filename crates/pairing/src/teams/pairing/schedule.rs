//! The systems whose matches are known from the start.

use super::TeamPairingError;
use crate::teams::{TeamIndex, TeamPairing, TeamSystem, TeamTournament};
use crate::{Pair, System, round_robin};

/// How many rounds the system takes. A Swiss and typed-in fixtures have as many as were announced.
pub fn scheduled_rounds(system: TeamSystem, teams: usize, boards: usize) -> Option<usize> {
    let (cycle, cycles) = match system {
        TeamSystem::RoundRobin { cycles, .. } => (round_robin::cycle(teams), cycles),
        TeamSystem::Scheveningen { cycles } => (boards, cycles),
        TeamSystem::Swiss(_) | TeamSystem::Olympiad(_) | TeamSystem::Fixtures => return None,
    };
    Some(cycle.saturating_mul(cycles as usize))
}

pub(super) fn pair(
    tournament: &TeamTournament,
    round: usize,
) -> Result<TeamPairing, TeamPairingError> {
    let teams = tournament.teams.len();
    let planned = scheduled_rounds(tournament.system, teams, tournament.boards())
        .ok_or(TeamPairingError::TypedFixtures)?;
    if !(1..=planned).contains(&round) {
        return Err(TeamPairingError::NoSuchRound { round, planned });
    }
    match (tournament.system, teams) {
        (TeamSystem::RoundRobin { cycles, swaps_last_rounds }, _) => {
            Ok(berger(teams, round, cycles == 2 && swaps_last_rounds))
        }
        (_, 2) => Ok(TeamPairing { matches: vec![[TeamIndex(0), TeamIndex(1)]], bye: None }),
        _ => Err(TeamPairingError::NotTwoTeams(teams)),
    }
}

/// After two cycles the table repeats.
fn berger(teams: usize, round: usize, swaps_last_rounds: bool) -> TeamPairing {
    let system =
        if swaps_last_rounds { System::DoubleRoundRobin } else { System::BergerDoubleRoundRobin };
    let round = (round - 1) % round_robin::rounds(teams, system) + 1;
    let table = round_robin::scheduled(teams, system, round);
    let of_teams = |pair: &Pair| [TeamIndex(pair.white.0), TeamIndex(pair.black.0)];
    TeamPairing {
        matches: table.pairs.iter().map(of_teams).collect(),
        bye: table.bye.map(|free| TeamIndex(free.0)),
    }
}
