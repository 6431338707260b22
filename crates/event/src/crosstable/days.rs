//! The days on which rounds were played.

use std::collections::BTreeSet;

use flagfall_model::{Day, Round, Section, convert};

use crate::state::State;

/// The day of a round: that on which all its games were played late, or else as scheduled, which
/// is how an arbiter dates a round that was typed in later, or else that on which it started.
pub fn day_of(state: &State, section: &Section, round: &Round) -> Option<Day> {
    let days: BTreeSet<_> = state.records.games_of(round).map(|game| game.date).collect();
    let moved = days.first().copied().flatten().filter(|_| days.len() == 1);
    let start = section.reckoning.rules.schedule.get(round.number as usize - 1);
    let scheduled = start.and_then(|start| convert::day(start.split_whitespace().next()?));
    moved.or(scheduled).or(round.date())
}

/// The event's first day, or else the day of the section's first round.
pub(crate) fn first_day(state: &State, section: &Section) -> Option<Day> {
    let first_round = state.records.published_rounds(section.id).next();
    convert::day(&state.records.event.start_date).or_else(|| day_of(state, section, first_round?))
}
