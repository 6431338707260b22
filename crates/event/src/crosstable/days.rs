//! The days on which rounds were played.

use flagfall_model::{Day, Round, Section, convert};

use crate::state::State;

/// The [day of a round](flagfall_model::Records::day_of_round).
pub fn day_of(state: &State, section: &Section, round: &Round) -> Option<Day> {
    state.records.day_of_round(section, round)
}

/// The event's first day, or else the day of the section's first round.
pub(crate) fn first_day(state: &State, section: &Section) -> Option<Day> {
    let first_round = state.records.published_rounds(section.id).next();
    convert::day(&state.records.event.start_date).or_else(|| day_of(state, section, first_round?))
}
