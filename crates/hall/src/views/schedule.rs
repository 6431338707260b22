//! A round robin's schedule.

use flagfall_event::crosstable::Crosstable;
use flagfall_event::state::State;
use flagfall_event::{Refusal, limits};
use flagfall_model::PlayerId;
use flagfall_pairing::round_robin;
use flagfall_proto::v1::{Schedule, ScheduledRound};
use flagfall_text::message;

pub(crate) fn schedule(state: &State, section: u32) -> Result<Schedule, Refusal> {
    let section = state.section(section)?;
    let name = section.name();
    if !section.traits().has_fixed_schedule {
        return Err(Refusal::not_now(message!(
            "{name} is a Swiss, in which each round follows from the last"
        )));
    }
    if !section.start_list_drawn {
        return Err(Refusal::not_now(message!(
            "the schedule of {name} follows from its lots; draw them first"
        )));
    }
    limits::check_rounds(section)?;
    let crosstable = Crosstable::new(state, section, 0);
    let rounds = round_robin::schedule(section.start_list.len(), crosstable.tournament.system).map(
        |round| {
            let (pairings, free) = crosstable.by_id(&round);
            ScheduledRound {
                pairings: pairings.iter().map(Into::into).collect(),
                free: PlayerId::or_zero(free),
            }
        },
    );
    Ok(Schedule { rounds: rounds.collect() })
}
