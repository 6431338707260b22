//! What reading and writing a team event have in common.

use flagfall_pairing::teams::{
    BoardResult, Points, TeamAdjustment, TeamEntry, TeamSystem, TeamTournament,
};
use flagfall_pairing::{Bye, Score};

use super::{MAX_PLAYERS, MAX_ROUNDS};
use crate::ReadError;

/// The largest team number. From 1000 on, it borrows the blank column before it.
pub const MAX_TEAMS: usize = 4_999;
/// The most boards that a match may have.
pub const MAX_BOARDS: usize = 200;

/// Refuses a team event with more teams, boards or scheduled rounds than a file may have.
pub fn check_team_limits(event: &TeamTournament) -> Result<(), ReadError> {
    let (teams, boards) = (event.teams.len(), event.boards());
    let rounds = match event.system {
        TeamSystem::RoundRobin { cycles, .. } => {
            teams.next_multiple_of(2).saturating_sub(1).saturating_mul(cycles as usize)
        }
        TeamSystem::Scheveningen { cycles } => boards.saturating_mul(cycles as usize),
        TeamSystem::Swiss(_) | TeamSystem::Olympiad(_) | TeamSystem::Fixtures => 0,
    };
    Err(ReadError::past_limit(if teams > MAX_TEAMS {
        format!("more than {MAX_TEAMS} teams")
    } else if boards > MAX_BOARDS {
        format!("a match of {boards} boards, more than the limit of {MAX_BOARDS}")
    } else if teams * boards > MAX_PLAYERS {
        format!(
            "{teams} teams on {boards} boards take more than the limit of {MAX_PLAYERS} players"
        )
    } else if rounds > MAX_ROUNDS {
        format!(
            "the schedule of {teams} teams takes {rounds} rounds, more than the limit of {MAX_ROUNDS}"
        )
    } else {
        return Ok(());
    }))
}

/// By how much each team's matches are worth more in `event` than `by_records`, which is the same
/// event as a program sees it that reads no comments.
pub(super) fn scoring_differences(
    event: &TeamTournament,
    by_records: &TeamTournament,
) -> Vec<TeamAdjustment> {
    let mut differences = Vec::new();
    for round in 1..=event.rounds.len() {
        let entries = event.entries(round).into_iter().zip(by_records.entries(round));
        for (team, (scored, recorded)) in event.indices().zip(entries) {
            let points = event.points(scored) - by_records.points(recorded);
            if points != Points::default() {
                differences.push(TeamAdjustment { team, round, points });
            }
        }
    }
    differences
}

/// For each player, the most that the points column may have beyond their games: a win for each board
/// taken without an opponent, and for each bye of their team.
pub(super) fn points_without_games(event: &TeamTournament) -> Vec<Score> {
    let (games, mut most) = (&event.games, vec![Score::ZERO; event.games.players.len()]);
    let win = games.scoring.win;
    for round in 1..=event.rounds.len() {
        for (team, entry) in event.teams.iter().zip(event.entries(round)) {
            match entry {
                TeamEntry::Bye(Bye::Zero) => {}
                TeamEntry::Bye(_) => team.squad.iter().for_each(|player| most[player.0] += win),
                TeamEntry::Match { of, side } => {
                    let won = of.boards.iter().filter(|it| {
                        it.result.is_some_and(|it| it[side] == BoardResult::ForfeitWin)
                    });
                    let winners = won.filter_map(|board| board.players[side]);
                    winners
                        .filter(|&it| games[it].entry(round).opponent().is_none())
                        .for_each(|it| most[it.0] += win);
                }
            }
        }
    }
    most
}
