//! The day on which a section began.

use flagfall_model::{Day, Section, convert};

use crate::state::State;

/// The event's first day, or else the day of the section's first round.
pub(crate) fn first_day(state: &State, section: &Section) -> Option<Day> {
    let first_round = state.records.published_rounds(section.id).next();
    convert::day(&state.records.event.start_date)
        .or_else(|| state.records.day_of_round(section, first_round?))
}
