//! Teams: their squads, their matches, the line-ups, and boards as they are scored.
//!
//! A board with two players has an ordinary game, which the other concepts deal with as any other.

pub(crate) mod absences;
pub(crate) mod corrections;
pub(crate) mod drafts;
pub mod fixtures;
pub(crate) mod line_ups;
mod match_changes;
mod match_edit;
pub(crate) mod numbers;
pub mod publishing;
pub(crate) mod ranking;
pub(crate) mod results;
pub(crate) mod settings;
pub(crate) mod squad_changes;
pub(crate) mod squads;
#[cfg(test)]
mod tests;
pub(crate) mod wording;

use flagfall_model::{Round, Section, Team, TeamId, TeamMatch, TeamSettings};
use flagfall_proto::v1::MatchRef;
use flagfall_text::{Message, message};

pub(crate) use self::wording::{match_label, unplayed};
use crate::Refusal;
use crate::crosstable::teams::not_for_teams;
use crate::state::State;

/// Refuses what treats a team section's players as if they played for themselves.
pub(crate) fn need_individuals(section: &Section, way_on: &'static str) -> Result<(), Refusal> {
    match section.has_teams() {
        true => Err(Refusal::not_now(message!(
            "{} is a team section; {}",
            section.name(),
            Message::from(way_on)
        ))),
        false => Ok(()),
    }
}

/// The section with this id, if teams play in it.
fn team_section(state: &State, id: u32) -> Result<(&Section, &TeamSettings), Refusal> {
    let section = state.section(id)?;
    Ok((section, section.settings.teams.as_ref().ok_or_else(|| not_for_teams(section))?))
}

/// These teams, if each is in the section and is named once.
fn named_once<'a>(
    state: &'a State,
    section: &Section,
    ids: &[TeamId],
) -> Result<Vec<&'a Team>, Refusal> {
    let mut teams: Vec<&Team> = Vec::new();
    for &id in ids {
        let team = state.team(id)?;
        if team.section != section.id {
            return Err(Refusal::invalid(message!("{} is not in {}", team.name(), section.name())));
        }
        if teams.iter().any(|earlier| earlier.id == id) {
            return Err(Refusal::invalid(message!("{} is named twice", team.name())));
        }
        teams.push(team);
    }
    Ok(teams)
}

/// The match that a request names, with its round.
fn named_match(state: &State, named: Option<MatchRef>) -> Result<(&Round, &TeamMatch), Refusal> {
    let MatchRef { section, round, number } =
        named.ok_or_else(|| Refusal::invalid("no match is named"))?;
    let round = state.published_round(team_section(state, section)?.0.id, round)?;
    let missing = || Refusal::not_found(message!("round {} has no match {number}", round.number));
    Ok((round, round.team_match(number).ok_or_else(missing)?))
}
