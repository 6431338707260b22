//! A round robin's schedule, and a knockout's bracket.

use flagfall_event::crosstable::Crosstable;
use flagfall_event::state::State;
use flagfall_event::teams::fixtures;
use flagfall_event::{Refusal, limits};
use flagfall_model::{Fixture, PlayerId};
use flagfall_pairing::round_robin;
use flagfall_proto::v1::Bracket;
use flagfall_proto::v1::{Schedule, ScheduledRound};
use flagfall_text::message;

pub(crate) fn bracket(state: &State, section: u32) -> Result<Bracket, Refusal> {
    let section = state.section(section)?;
    let bracket = state.records.bracket(section).map(|it| Bracket::from(&it));
    bracket.ok_or_else(|| Refusal::not_now(message!("{} is not a knockout", section.name())))
}

pub(crate) fn schedule(state: &State, section: u32) -> Result<Schedule, Refusal> {
    let section = state.section(section)?;
    let name = section.name();
    if section.traits().eliminates {
        return Err(Refusal::not_now(message!(
            "{name} is a knockout; its bracket shows who can meet"
        )));
    }
    if !section.traits().has_fixed_schedule {
        return Err(Refusal::not_now(message!(
            "{name} is a Swiss, in which each round follows from the last"
        )));
    }
    let list = &section.team_list;
    if section.traits().numbers_by_lot && !section.start_list_drawn && !list.fixed {
        return Err(Refusal::not_now(message!(
            "the schedule of {name} follows from its lots; draw them first"
        )));
    }
    if section.has_teams() {
        let round = |matches: Vec<Fixture>| ScheduledRound {
            free_teams: list
                .teams
                .iter()
                .filter(|id| matches.iter().all(|it| !it.teams.contains(id)))
                .map(|id| id.0)
                .collect(),
            matches: matches.iter().map(Into::into).collect(),
            ..Default::default()
        };
        return Ok(Schedule {
            rounds: fixtures::schedule(state, section)?.into_iter().map(round).collect(),
        });
    }
    limits::check_rounds(section)?;
    let crosstable = Crosstable::new(state, section, 0);
    let rounds = round_robin::schedule_of(&crosstable.tournament).map(|round| {
        let (pairings, free) = crosstable.by_id(&round);
        ScheduledRound {
            pairings: pairings.iter().map(Into::into).collect(),
            free: PlayerId::or_zero(free),
            ..Default::default()
        }
    });
    Ok(Schedule { rounds: rounds.collect() })
}
