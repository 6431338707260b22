//! Publishing a round's matches, and later its line-ups, which make the games.

use flagfall_model::{Round, Section, TeamBoard, TeamId, TeamList, TeamMatch, TeamPlay, convert};
use flagfall_pairing::teams::TeamSystem;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{MatchRef, PublishLineUps, RoundPublished, SetLineUpDeadline};
use flagfall_text::{Message, message};

use super::match_edit::MatchEdit;
use super::{absences, line_ups, match_label, named_match, numbers, team_section};
use crate::Refusal;
use crate::change::listed;
use crate::context::{Context, Decision, note};
use crate::crosstable::teams::last_accelerated;
use crate::rounds::stages;
use crate::sections::result_rules;
use crate::state::State;

/// Publishes a team section's draft. Where the round `starts` at once, its line-ups come with it.
pub(crate) fn matches(
    context: &Context,
    section: &Section,
    round: &Round,
    starts: bool,
) -> Decision {
    let (state, draft) = (context.state, &stages::draft_of(round)?.teams);
    if draft.matches.is_empty() {
        return Err(Refusal::not_now(message!(
            "round {} has no matches; pair it again",
            round.number
        )));
    }
    let mut matches: Vec<_> =
        draft.matches.iter().zip(1..).map(|(&it, number)| TeamMatch::new(number, it)).collect();
    state.seat_matches(section, &mut matches, None);
    let mut notes = Vec::new();
    for of in &mut matches {
        *of = absences::without_leavers(state, round, of);
        // A match that has a later day of its own waits for that day.
        if of.date.is_some_and(|day| {
            convert::day(&context.prepared.today).is_some_and(|today| today < day)
        }) {
            of.first_table = None;
        }
        let label = || match_label(state, round, of);
        notes.extend(
            of.forfeited_by_leaving
                .then(|| note(message!("{} is forfeited, since a team has withdrawn.", label()))),
        );
    }
    let is_scheduled = matches!(section.team_system(), Some(TeamSystem::Scheveningen { .. }));
    let play = TeamPlay {
        matches,
        bye: draft.bye,
        line_ups_due_at_ms: deadline(section, round.number)
            .filter(|&at_ms| at_ms > context.prepared.now_ms),
        constraints: draft.constraints.clone(),
    };

    let last_accelerated = last_accelerated(state, section);
    let is_fixed_now = last_accelerated != section.team_list.last_accelerated;
    let mut changes = Vec::from_iter(is_fixed_now.then(|| {
        numbers::listed(section.id, &TeamList { last_accelerated, ..(*section.team_list).clone() })
    }));
    changes.push(Change::RoundPublished(RoundPublished {
        round: round.id.0,
        teams: Some((&play).into()),
        date: context.prepared.today.clone(),
        ..Default::default()
    }));
    // A team that has left earns nothing from a bye that it had asked for.
    let lapsed = state
        .records
        .teams_of(section)
        .filter(|team| team.withdrawn && team.byes.contains_key(&round.number));
    changes.extend(lapsed.map(|team| absences::bye_set(team, round.number, None)));
    changes.extend(notes);
    if starts || is_scheduled {
        let state = &state.after(&changes);
        let round = state.published_round(section.id, round.number)?;
        changes.extend(match is_scheduled {
            true => seat(state, round, |_| true)?,
            false => all_line_ups(&Context { state, ..*context }, round)?,
        });
    }
    Ok(changes)
}

/// When a round's line-ups are due by the regulations, if its start is scheduled.
fn deadline(section: &Section, round: u32) -> Option<i64> {
    let minutes = section.settings.teams.as_ref()?.line_up_minutes?;
    let start_ms =
        convert::unless_zero(*section.reckoning.rules.starts_at_ms.get(round as usize - 1)?)?;
    Some(start_ms - i64::from(minutes) * 60_000)
}

pub(crate) fn set_deadline(context: &Context, request: &SetLineUpDeadline) -> Decision {
    let state = context.state;
    let round = state.published_round(team_section(state, request.section)?.0.id, request.round)?;
    if !round.team_matches().iter().any(TeamMatch::awaits_line_ups) {
        return Err(Refusal::not_now(message!(
            "no match of round {} waits for its line-ups",
            round.number
        )));
    }
    let is_a_time_alone = !request.at.trim().is_empty() && request.at.trim().len() <= "09:30".len();
    let typed = if is_a_time_alone {
        format!("{} {}", context.prepared.today, request.at.trim())
    } else {
        request.at.clone()
    };
    let at = result_rules::day_and_time(message!("the deadline"), &typed)?;
    let due_at_ms = match result_rules::moment(&at) {
        None if at.is_empty() => None,
        None => {
            return Err(Refusal::invalid(message!(
                "the deadline {at} has no time; write it like {at} 09:30"
            )));
        }
        Some(at_ms) if at_ms <= context.prepared.now_ms => {
            return Err(Refusal::invalid(message!(
                "{at} has passed; name a later time, or publish the line-ups now"
            )));
        }
        due => due,
    };
    let mut edit = MatchEdit::of(state, round)?;
    edit.set.line_ups_due_at_ms =
        (due_at_ms != round.line_ups_due_at_ms()).then(|| due_at_ms.unwrap_or(0));
    Ok(edit.finish())
}

pub(crate) fn line_ups(context: &Context, request: &PublishLineUps) -> Decision {
    let (state, PublishLineUps { section, round, number }) = (context.state, *request);
    if number == 0 {
        return all_line_ups(
            context,
            state.published_round(team_section(state, section)?.0.id, round)?,
        );
    }
    let (round, of) = named_match(state, Some(MatchRef { section, round, number }))?;
    if of.is_postponed() {
        return Err(Refusal::not_now(message!(
            "{} is postponed; bring it to its tables first",
            match_label(state, round, of)
        )));
    }
    by_an_arbiter(context, round, |it| it.number == number)
}

/// Publishes the line-ups of all a round's matches that wait for them. An individual round has none.
pub(crate) fn all_line_ups(context: &Context, round: &Round) -> Decision {
    by_an_arbiter(context, round, |_| true)
}

fn by_an_arbiter(
    context: &Context,
    round: &Round,
    is_meant: impl Fn(&TeamMatch) -> bool,
) -> Decision {
    if !round.team_matches().iter().any(|of| of.awaits_line_ups() && is_meant(of)) {
        return Ok(Vec::new());
    }
    if let Some(at_ms) = round.line_ups_due_at_ms().filter(|&at_ms| at_ms > context.prepared.now_ms)
    {
        let at = flagfall_reports::local_time(at_ms, "%Y-%m-%d %H:%M");
        context.need_reason(message!(
            "the line-ups of round {} are secret until {at}",
            round.number
        ))?;
    }
    seat(context.state, round, is_meant)
}

/// What a round's deadline brings about, if one has come.
pub fn at_the_deadline(state: &State, now_ms: i64) -> Option<Vec<Change>> {
    let round = state
        .records
        .rounds
        .iter()
        .find(|round| round.line_ups_due_at_ms().is_some_and(|at_ms| at_ms <= now_ms))?;
    seat(state, round, |_| true).ok()
}

/// Seats each waiting match that is meant, and ends the deadline once none waits.
fn seat(state: &State, round: &Round, is_meant: impl Fn(&TeamMatch) -> bool) -> Decision {
    let (records, section) = (&state.records, state.section(round.section)?);
    let (meant, others): (Vec<_>, Vec<_>) =
        round.team_matches().iter().filter(|of| of.awaits_line_ups()).partition(|of| is_meant(of));
    let mut edit = MatchEdit::of(state, round)?;
    edit.set.line_ups_due_at_ms =
        round.line_ups_due_at_ms().filter(|_| others.is_empty()).map(|_| 0);

    let (mut by_default, mut notes) = (Vec::new(), Vec::new());
    let mut line_up_of = |id: TeamId| {
        let team = state.team(id)?;
        let line_up = records.line_up_of(team, round.number);
        by_default
            .extend((!team.line_ups.contains_key(&round.number)).then(|| team.name().to_owned()));
        notes.extend(
            line_ups::doubts(state, section, team, round.number)
                .into_iter()
                .map(|doubt| message!("Warning: {doubt}.")),
        );
        Ok::<_, Refusal>(line_up)
    };
    for of in meant {
        let (first, second) = (line_up_of(of.teams[0])?, line_up_of(of.teams[1])?);
        let boards = first
            .into_iter()
            .zip(second)
            .map(|players| TeamBoard { players: players.into(), scored: None });
        edit.put(TeamMatch { boards: boards.collect(), ..of.clone() })?;
    }
    for of in round.team_matches().iter().filter(|of| of.is_forfeited() && others.is_empty()) {
        edit.put(with_the_winners_line_up(state, round, of)?)?;
    }
    let mut changes = edit.finish();
    if let Some(TeamSystem::Scheveningen { cycles }) = section.team_system() {
        notes.extend(meetings_too_many(&state.after(&changes), round, cycles));
    } else if !by_default.is_empty() {
        notes.insert(
            0,
            message!(
                "No line-up was handed in, so the top of the squad plays for {}.",
                listed(by_default)
            ),
        );
    }
    changes.extend(notes.into_iter().map(note));
    Ok(changes)
}

/// A match that was forfeited while the line-ups were secret has had the default in place of the winner's.
fn with_the_winners_line_up(
    state: &State,
    round: &Round,
    of: &TeamMatch,
) -> Result<TeamMatch, Refusal> {
    let mut of = of.clone();
    for (side, id) in of.teams.into_iter().enumerate() {
        let team = state.team(id)?;
        if of.line_up(side) == state.records.default_line_up(team, round.number) {
            let seats = of.boards.iter_mut().zip(state.records.line_up_to_come(team, round.number));
            seats.for_each(|(board, player)| board.players[side] = player);
        }
    }
    Ok(of)
}

/// A Scheveningen's table may be typed in as line-ups, and can then be wrong.
fn meetings_too_many(state: &State, round: &Round, cycles: u32) -> Vec<Message> {
    let records = &state.records;
    let games = || records.games.iter().filter(|game| game.section == round.section);
    let repeated = games().filter(|game| game.round == round.number).filter(|game| {
        games().filter(|other| other.has_player(game.white) && other.has_player(game.black)).count()
            > cycles as usize
    });
    repeated
        .map(|game| {
            message!(
                "Warning: {} and {} have already met.",
                records.name(game.white),
                records.name(game.black)
            )
        })
        .collect()
}
