//! The days on which rounds were played.

use std::collections::BTreeSet;

use flagfall_proto::v1::{Round, Section};

use crate::state::State;

/// The day of a round: that on which all its games were played late, or else as scheduled, which
/// is how an arbiter dates a round that was typed in later, or else that on which it started.
pub fn day_of<'a>(state: &'a State, section: &'a Section, round: &'a Round) -> &'a str {
    let days: BTreeSet<_> = state.records.games_of(round).map(|game| game.date.as_str()).collect();
    let moved = days.first().copied().filter(|day| days.len() == 1 && !day.is_empty());
    let scheduled = section.reckoning().rules().schedule.get(round.number as usize - 1);
    moved.or(scheduled.and_then(|start| start.split_whitespace().next())).unwrap_or(&round.date)
}

/// The event's first day, or else the day of the section's first round, or empty.
pub fn first_day<'a>(state: &'a State, section: &'a Section) -> &'a str {
    let first_round = state.records.published_rounds(section.id).next();
    match state.records.event().start_date.as_str() {
        "" => first_round.map_or("", |round| day_of(state, section, round)),
        day => day,
    }
}
