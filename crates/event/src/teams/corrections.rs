//! Matches that are not played as they were published: by other teams, reversed, or on another day.

use flagfall_model::{
    Fixture, Round, Section, TeamBoard, TeamId, TeamMatch, TeamSettings, convert,
};
use flagfall_pairing::teams::{self, TeamSystem};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{PlayMatch, PostponeMatch, RecordMatches};
use flagfall_rules::Award;
use flagfall_text::message;

use super::match_edit::MatchEdit;
use super::{absences, fixtures, match_label, named_match, named_once, team_section};
use crate::context::{Context, Decision, note};
use crate::crosstable::teams::TeamCrosstable;
use crate::rounds::stages;
use crate::state::State;
use crate::{Refusal, checks, limits};

pub(super) fn need_reversible(settings: &TeamSettings) -> Result<(), Refusal> {
    match settings.system {
        TeamSystem::Scheveningen { .. } => Err(Refusal::not_now(
            "a Scheveningen's table gives each game its colours; reverse single games instead",
        )),
        _ => Ok(()),
    }
}

pub(crate) fn record(context: &Context, request: &RecordMatches) -> Decision {
    let state = context.state;
    let (section, settings) = team_section(state, request.section)?;
    let round = state.published_round(section.id, request.round)?;
    need_reversible(settings)?;
    let (given, bye) =
        (fixtures::checked(state, section, &request.matches)?, TeamId::optional(request.bye));
    let named: Vec<_> = given.iter().flat_map(|it| it.teams).chain(bye).collect();
    let teams = named_once(state, section, &named)?;

    let (mut edit, mut new) = (MatchEdit::of(state, round)?, Vec::new());
    for fixture in given {
        match round
            .match_of_team(fixture.teams[0])
            .filter(|of| of.teams.contains(&fixture.teams[1]))
        {
            Some(of) if of.teams == fixture.teams => {}
            Some(of) => edit.put(reversed(of))?,
            None => new.push(fixture),
        }
    }
    let moved: Vec<_> =
        new.iter().flat_map(|it| it.teams).chain(bye.filter(|_| bye != round.team_bye())).collect();
    let mut notes = Vec::new();
    if !moved.is_empty() {
        if section.traits().has_fixed_schedule && section.team_list.fixtures.is_empty() {
            return Err(Refusal::not_now(
                "in a round robin they meet in a round of their own; enter the match there",
            ));
        }
        if let Some(gone) = teams.iter().find(|team| team.withdrawn && moved.contains(&team.id)) {
            return Err(Refusal::not_now(message!(
                "{} has withdrawn; bring it back first",
                gone.name()
            )));
        }
        notes = pair_anew(state, round, &mut edit, &new, &moved)?;
        let new_bye = bye.or(round.team_bye().filter(|id| !moved.contains(id)));
        edit.set.bye = (new_bye != round.team_bye()).then(|| TeamId::or_zero(new_bye));
    }
    edit.set.amends = true;
    let mut changes = edit.finish();
    if changes.is_empty() {
        return Ok(changes);
    }
    named
        .iter()
        .filter_map(|&id| round.match_of_team(id))
        .try_for_each(|of| context.need_seen(of.revision))?;
    context.need_reason(stages::SEEN)?;
    let had_a_bye = teams
        .iter()
        .filter(|team| moved.contains(&team.id) && team.byes.contains_key(&round.number));
    changes.extend(had_a_bye.map(|team| absences::bye_set(team, round.number, None)));
    notes.extend(breaches(&state.after(&changes), section, round.number));
    Ok(changes.into_iter().chain(notes).collect())
}

/// Each team keeps its players and its score.
fn reversed(of: &TeamMatch) -> TeamMatch {
    let board = |&TeamBoard { players: [first, second], scored }: &TeamBoard| TeamBoard {
        players: [second, first],
        scored: scored.map(Award::mirrored),
    };
    TeamMatch {
        teams: [of.teams[1], of.teams[0]],
        boards: of.boards.iter().map(board).collect(),
        ..of.clone()
    }
}

/// Puts the `new` matches in the places of those that the `moved` teams had. Returns the notes.
fn pair_anew(
    state: &State,
    round: &Round,
    edit: &mut MatchEdit,
    new: &[Fixture],
    moved: &[TeamId],
) -> Decision {
    let broken: Vec<_> = round
        .team_matches()
        .iter()
        .filter(|of| of.teams.iter().any(|id| moved.contains(id)))
        .collect();
    if let Some(of) = broken.iter().find(|of| state.records.has_match_begun(round, of)) {
        return Err(Refusal::not_now(message!("{} has begun", match_label(state, round, of))));
    }
    for (old, &fixture) in broken.iter().zip(new) {
        edit.put(TeamMatch {
            first_table: old.first_table,
            ..TeamMatch::new(old.number, fixture)
        })?;
    }
    broken.iter().skip(new.len()).try_for_each(|old| edit.remove(old))?;
    let after_the_last = round.team_matches().last().map_or(1, |of| of.number + 1);
    let further = new.iter().skip(broken.len()).zip(after_the_last..);
    let mut further: Vec<_> =
        further.map(|(&fixture, number)| TeamMatch::new(number, fixture)).collect();
    let beside = round.team_matches().iter().filter_map(|of| of.first_table).max();
    let section = state.section(round.section)?;
    let boards = section.board_colours(round.number).len() as u32;
    state.seat_matches(section, &mut further, beside.map(|first| first + boards));
    further.into_iter().try_for_each(|of| edit.put(of))?;

    let left = broken.iter().flat_map(|of| of.teams).filter(|id| !moved.contains(id));
    let left = left.map(|id| {
        message!(
            "{} has no match in round {}, and scores nothing unless given a bye.",
            state.records.team_name(id),
            round.number
        )
    });
    Ok(left.map(note).collect())
}

/// What a Swiss's round breaks as it now stands.
fn breaches(state: &State, section: &Section, number: u32) -> Vec<Change> {
    let crosstable = TeamCrosstable::new(state, section, number - 1)
        .filter(|_| section.traits().pairs_by_results);
    let Some((crosstable, round)) = crosstable.zip(state.records.round(section.id, number)) else {
        return Vec::new();
    };
    let pairing = crosstable.by_number(&state.records.fixtures(round), round.team_bye());
    teams::review(&crosstable.tournament, number as usize, &pairing)
        .iter()
        .map(|breach| note(message!("Warning: {breach}")))
        .collect()
}

pub(crate) fn postpone(context: &Context, request: &PostponeMatch) -> Decision {
    let state = context.state;
    let (round, of) = named_match(state, request.of)?;
    let boards = state.records.boards_of(round, of);
    if of.is_forfeited()
        || state.records.has_match_begun(round, of)
        || boards.iter().any(|it| it.game.is_some_and(|game| game.is_finished()))
    {
        return Err(Refusal::not_now(message!(
            "{} has moves or a result; postpone single games instead",
            match_label(state, round, of)
        )));
    }
    context.need_seen(of.revision)?;
    let date = convert::day(&checks::date("the new date", &request.date)?);
    let mut edit = MatchEdit::of(state, round)?;
    edit.put(TeamMatch { boards: Vec::new(), first_table: None, date, ..of.clone() })?;
    let mut changes = edit.finish();
    if !changes.is_empty() && state.section(round.section)?.traits().pairs_by_results {
        changes.push(note(
            "Until it has a result, a postponed match is paired as a draw (C.04.2, 3.1).",
        ));
    }
    Ok(changes)
}

pub(crate) fn play(context: &Context, request: &PlayMatch) -> Decision {
    let state = context.state;
    let (round, of) = named_match(state, request.of)?;
    if !of.is_postponed() {
        return Err(Refusal::not_now(message!(
            "{} is not postponed",
            match_label(state, round, of)
        )));
    }
    let date = convert::day(&checks::date("the day of play", &request.date)?)
        .or_else(|| convert::day(&context.prepared.today));
    let from = convert::unless_zero(checks::at_most("the table", request.table, limits::TABLES)?);
    let mut seated = [TeamMatch { date, ..of.clone() }];
    state.seat_matches(state.section(round.section)?, &mut seated, from);
    let ([seated], mut edit) = (seated, MatchEdit::of(state, round)?);
    edit.put(seated)?;
    Ok(edit.finish())
}
