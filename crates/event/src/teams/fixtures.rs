//! A team section's schedule: the Berger table's, or one that is typed in.

use flagfall_model::{Fixture, Records, Section, TeamList, convert};
use flagfall_pairing::teams::{self, TeamSystem};
use flagfall_proto::v1::{self, SetFixtures};
use flagfall_text::{Message, and_more, message, plural, shortened};

use super::{named_once, numbers, team_section};
use crate::change::UndoKey;
use crate::context::{Context, Decision, note};
use crate::crosstable::teams::TeamCrosstable;
use crate::history::undo;
use crate::state::State;
use crate::{Refusal, checks, limits};

const ROUNDS_SHOWN: usize = 3;

/// Every round of a fixed schedule. Those that are published are as they stand.
pub fn schedule(state: &State, section: &Section) -> Result<Vec<Vec<Fixture>>, Refusal> {
    limits::check_rounds(section)?;
    let crosstable = TeamCrosstable::of(state, section, 0)?;
    let round = |number: u32| match (
        state.published_round(section.id, number),
        section.team_list.fixtures.get(number as usize - 1),
    ) {
        (Ok(published), _) => Ok(state.records.fixtures(published)),
        (_, Some(typed_in)) => Ok(typed_in.clone()),
        _ => Ok(crosstable.by_id(&teams::pair(&crosstable.tournament, number as usize)?).0),
    };
    (1..=section.planned_rounds()).map(round).collect()
}

pub(crate) fn set(context: &Context, request: &SetFixtures) -> Decision {
    let state = context.state;
    let (section, settings) = team_section(state, request.section)?;
    if !matches!(settings.system, TeamSystem::RoundRobin { .. }) {
        return Err(Refusal::not_now(message!(
            "only a team round robin takes fixtures, which {} is not",
            section.name()
        )));
    }
    let (old, published) = (&*section.team_list, state.rounds_published(section.id));
    let is_known = old.fixed || !old.fixtures.is_empty() || published > 0;
    let mut fixtures = if is_known { schedule(state, section)? } else { Vec::new() };
    if request.clear {
        fixtures.truncate(published as usize);
    }
    for (&number, given) in &request.rounds {
        if number == 0 {
            return Err(Refusal::invalid("rounds are numbered from 1"));
        }
        let at = checks::at_most("the number of rounds", number, limits::ROUNDS)? as usize - 1;
        let round = checked(state, section, &given.matches)
            .map_err(|it| Refusal::new(it.code, message!("round {number}: {}", it.cause)))?;
        fixtures.resize(fixtures.len().max(at + 1), Vec::new());
        if number > published {
            fixtures[at] = round;
        } else if !round.iter().map(|it| it.teams).eq(fixtures[at].iter().map(|it| it.teams)) {
            return Err(Refusal::not_now(message!(
                "round {number} is published; say there which teams meet"
            )));
        }
    }
    while fixtures.pop_if(|round| round.is_empty()).is_some() {}
    if request.clear && request.rounds.is_empty() && published == 0 {
        fixtures.clear();
    }
    if fixtures == old.fixtures {
        return Ok(Vec::new());
    }
    undo::need_seen(context, UndoKey::TeamList(section.id))?;
    if published > 0 {
        context.need_reason("this changes the fixtures after play has begun")?;
    }
    let doubts = doubts(&state.records, old, &fixtures).map(note);
    Ok([numbers::listed(section.id, &TeamList { fixtures, ..old.clone() })]
        .into_iter()
        .chain(doubts)
        .collect())
}

/// One round's matches, in which no team is twice.
pub(crate) fn checked(
    state: &State,
    section: &Section,
    given: &[v1::Fixture],
) -> Result<Vec<Fixture>, Refusal> {
    let dated = |it: &v1::Fixture| {
        Ok(Fixture {
            date: convert::day(&checks::date("the day of a match", &it.date)?),
            ..it.into()
        })
    };
    let matches: Vec<_> = given.iter().map(dated).collect::<Result<_, Refusal>>()?;
    named_once(state, section, &matches.iter().flat_map(|it| it.teams).collect::<Vec<_>>())?;
    Ok(matches)
}

/// A league may be lopsided on purpose, but more often a line was mistyped.
fn doubts(records: &Records, list: &TeamList, fixtures: &[Vec<Fixture>]) -> Option<Message> {
    let matches_of = |team| fixtures.iter().flatten().filter(|it| it.teams.contains(team)).count();
    let most = list.teams.iter().max_by_key(|team| matches_of(team))?;
    let fewest = list.teams.iter().min_by_key(|team| matches_of(team))?;
    (matches_of(most) != matches_of(fewest)).then(|| {
        message!(
            "The teams do not all have as many matches: {} has {}, and {} has {}.",
            records.team_name(*most),
            matches_of(most),
            records.team_name(*fewest),
            matches_of(fewest)
        )
    })
}

/// The rounds that differ, for the history.
pub(super) fn differences(
    records: &Records,
    old: &[Vec<Fixture>],
    new: &[Vec<Fixture>],
) -> Message {
    if new.is_empty() {
        return message!("the fixtures follow the Berger table again");
    }
    let one = |fixture: &Fixture| {
        let [first, second] = fixture.teams.map(|id| records.team_name(id));
        match fixture.date {
            Some(day) => message!("{first} - {second} on {day}"),
            None => message!("{first} - {second}"),
        }
    };
    let changed = new
        .iter()
        .zip(1..)
        .filter(|&(round, number): &(_, usize)| old.get(number - 1) != Some(round));
    let rounds = changed.map(|(round, number)| {
        message!("round {number} {}", Message::join(round.iter().map(one), " / "))
    });
    let rounds: Vec<_> = rounds.collect();
    let parts = [plural!(new.len(), "fixtures for 1 round", "fixtures for {} rounds", new.len())]
        .into_iter()
        .chain(shortened(rounds, ROUNDS_SHOWN, and_more));
    Message::join(parts, "; ")
}
