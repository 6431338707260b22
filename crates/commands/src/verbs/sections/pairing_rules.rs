//! Bans and virtual points, of players or of teams.

use std::ops::RangeInclusive;

use flagfall_model::{PlayerId, Section, TeamId, convert};
use flagfall_pairing::Score;
use flagfall_pairing::teams::{Measure, Points};
use flagfall_proto::v1::{
    ForbiddenGroup, SectionSettings, TeamBan, TeamVirtualPoints, VirtualPoints,
};

use crate::CommandError;
use crate::answer::Outcome;

/// Keeps these players or teams apart, unless an earlier ban already does. A last round of 0 is the end.
pub(super) fn ban(
    settings: &mut SectionSettings,
    ids: Vec<u32>,
    (first_round, last_round): (u32, u32),
) {
    let end = |last: u32| if last == 0 { u32::MAX } else { last };
    let is_covered_by = |earlier: &[u32], first: u32, last: u32| {
        ids.len() > 1
            && ids.iter().all(|id| earlier.contains(id))
            && first <= first_round
            && end(last_round) <= end(last)
    };
    match &mut settings.teams {
        Some(teams)
            if teams
                .bans
                .iter()
                .any(|it| is_covered_by(&it.teams, it.first_round, it.last_round)) => {}
        Some(teams) => teams.bans.push(TeamBan { first_round, last_round, teams: ids }),
        None if settings
            .forbidden
            .iter()
            .any(|it| is_covered_by(&it.players, it.first_round, it.last_round)) => {}
        None => settings.forbidden.push(ForbiddenGroup { first_round, last_round, players: ids }),
    }
}

/// Gives virtual points to those with these numbers. A team's are of the score that it is paired by.
pub(super) fn accelerate(
    settings: &mut SectionSettings,
    section: &Section,
    points: Score,
    numbers: RangeInclusive<u32>,
    rounds: RangeInclusive<u32>,
) -> Outcome<()> {
    let all = match section.has_teams() {
        true => TeamId::numbers(&section.team_list.teams),
        false => PlayerId::numbers(&section.start_list),
    };
    let ids = all.get(*numbers.start() as usize - 1..*numbers.end() as usize).map(Vec::from);
    let ids = ids
        .ok_or_else(|| CommandError::input(format!("the start numbers are 1 to {}", all.len())))?;
    let (first_round, last_round) = rounds.into_inner();
    match settings.teams.as_mut().zip(section.team_system()) {
        Some((teams, system)) => {
            let points = Some(convert::written_team_points(match system.primary() {
                Measure::MatchPoints => Points { matches: points, games: Score::ZERO },
                Measure::GamePoints => Points { matches: Score::ZERO, games: points },
            }));
            teams.virtual_points.push(TeamVirtualPoints {
                points,
                first_round,
                last_round,
                teams: ids,
            });
        }
        None => {
            let points = points.hundredths();
            settings.virtual_points.push(VirtualPoints {
                points,
                first_round,
                last_round,
                players: ids,
            });
        }
    }
    Ok(())
}
