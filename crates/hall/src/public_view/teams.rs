//! A team section's rules, its teams, its schedule and its best players.

use flagfall_event::Refusal;
use flagfall_event::crosstable::teams::TeamCrosstable;
use flagfall_event::state::State;
use flagfall_model::{Section, Team, TeamId, convert};
use flagfall_pairing::teams::prizes::{PlayerRow, best_players};
use flagfall_pairing::teams::standings::TeamRules;
use flagfall_pairing::teams::{Measure, mean_rating};
use flagfall_proto::v1::{
    Fixture, PublicBestPlayer, PublicScheduledRound, PublicTeam, PublicTeamRules, PublicTeams,
};
use flagfall_text::message;

use super::captains::Captains;
use super::names;
use crate::views;

pub(super) fn rules(section: &Section) -> Option<PublicTeamRules> {
    let (settings, teams) = (&section.settings, section.settings.teams.as_ref()?);
    let primary = TeamRules::new(teams.tie_breaks.clone()).primary(teams.system);
    Some(PublicTeamRules {
        system: settings.written().system,
        boards: teams.boards(),
        match_win: teams.scoring.win.hundredths(),
        match_draw: teams.scoring.draw.hundredths(),
        board_win: settings.scoring.win.hundredths(),
        board_draw: settings.scoring.draw.hundredths(),
        ranks_by_game_points: primary == Measure::GamePoints,
        has_schedule: section.traits().has_fixed_schedule,
    })
}

/// `state` has only the results that are public.
pub(super) fn of_section(state: &State, section: u32) -> Result<PublicTeams, Refusal> {
    let section = state.section(section)?;
    let rounds = state.rounds_published(section.id);
    let crosstable = TeamCrosstable::new(state, section, rounds)
        .ok_or_else(|| Refusal::not_found(message!("{} has no teams", section.name())))?;
    if !state.has_public_players(section.id) {
        return Ok(PublicTeams::default());
    }
    let captains = Captains::of(state);
    let teams = state.records.teams_of(section).zip(1..);
    let prizes = section.reckoning.rules.board_prizes.unwrap_or_default();
    let rows =
        best_players(&crosstable.tournament, rounds as usize, &convert::board_prizes(prizes));
    Ok(PublicTeams {
        teams: teams.map(|(it, number)| team(state, &crosstable, &captains, it, number)).collect(),
        schedule: schedule(state, section),
        board_prizes: Some(prizes),
        best_players: rows.iter().map(|row| best_player(&crosstable, row)).collect(),
    })
}

fn team(
    state: &State,
    crosstable: &TeamCrosstable,
    captains: &Captains,
    team: &Team,
    number: u32,
) -> PublicTeam {
    let (details, index) = (&team.details, crosstable.index(team.id));
    let adjustments = team.adjustments.iter();
    PublicTeam {
        id: team.id.0,
        number,
        name: details.name.clone(),
        short_name: details.short_name.clone(),
        club: details.club.clone(),
        federation: details.federation.clone(),
        venue: details.venue.clone(),
        captain: captains.public_name(team),
        mean_rating: index.map_or(0, |index| mean_rating(&crosstable.tournament, index)),
        squad: team.squad.iter().filter_map(|&id| names::player(state, id)).collect(),
        withdrawn: team.withdrawn,
        adjustments: adjustments.map(|(&at, &it)| (at, convert::written_team_points(it))).collect(),
    }
}

fn best_player(crosstable: &TeamCrosstable, row: &PlayerRow) -> PublicBestPlayer {
    PublicBestPlayer {
        player: crosstable.players.id(row.player).0,
        team: crosstable.id(row.team).0,
        board: row.board as u32,
        rank: row.rank.unwrap_or(0) as u32,
        board_rank: row.board_rank.unwrap_or(0) as u32,
        games: row.games as u32,
        points: row.points.hundredths(),
        percentage: convert::text_or_empty(row.percentage),
        performance: row.performance.and_then(|rating| rating.try_into().ok()),
    }
}

/// A round that is published is given as it was paired, and a draft is passed over.
fn schedule(state: &State, section: &Section) -> Vec<PublicScheduledRound> {
    let planned = views::schedule(state, section.id.0).unwrap_or_default().rounds;
    let rounds = planned.into_iter().zip(1..).map(|(planned, number)| {
        let published = state.published_round(section.id, number).ok();
        let start = section.reckoning.rules.schedule.get(number as usize - 1).cloned();
        let day = || {
            convert::text_or_empty(published.and_then(|it| state.records.day_of_round(section, it)))
        };
        let paired = published.map(|round| round.team_matches().iter());
        let paired = paired.map(|matches| matches.map(|of| fixture(of.teams, of.date)).collect());
        PublicScheduledRound {
            number,
            start: start.filter(|start| !start.is_empty()).unwrap_or_else(day),
            matches: paired.unwrap_or(planned.matches),
        }
    });
    rounds.collect()
}

fn fixture([first, second]: [TeamId; 2], date: Option<flagfall_model::Day>) -> Fixture {
    Fixture { first: first.0, second: second.0, date: convert::text_or_empty(date) }
}
