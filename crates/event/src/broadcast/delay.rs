//! How long the public waits: as the chief chooses, or else as the rate of play asks.

use flagfall_model::Section;
use flagfall_proto::v1::broadcast_action::Action;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{Delay, Release};
use flagfall_rules::Rate;
use flagfall_text::message;

use crate::context::{Context, Decision, note};
use crate::state::State;
use crate::{Refusal, checks};

const MOST_MINUTES: u32 = 4 * 60;
/// At a standard rate, a live move could bring a player an engine's reply in time to use it.
const USUAL_MINUTES: u32 = 15;

fn is_in_play(state: &State, section: &Section) -> bool {
    state.records.unfinished_games(section.id).any(|game| state.records.has_moves(game))
}

pub(crate) fn choose(context: &Context, delay: Delay) -> Result<Delay, Refusal> {
    let state = context.state;
    checks::at_most("the delay in minutes", delay.seconds.div_ceil(60), MOST_MINUTES)?;
    for section in state.sections_meant(delay.section)? {
        let may_leak =
            is_in_play(state, section) || state.holds_back(section.id, state.steady_time.ms);
        if delay.seconds < state.broadcast().delay_of(section.id) && may_leak {
            let name = section.name();
            context.need_reason(message!(
                "a shorter delay lets out moves and results that it may still hold back in {name}"
            ))?;
        }
    }
    Ok(delay)
}

pub(crate) fn release(context: &Context, release: Release) -> Decision {
    let state = context.state;
    let holds_back = |section: &&Section| state.holds_back(section.id, state.steady_time.ms);
    let holding: Vec<_> = state.sections_meant(release.section)?.filter(holds_back).collect();
    if let Some(section) = holding.iter().find(|section| is_in_play(state, section)) {
        let name = section.name();
        context.need_reason(message!(
            "this lets out the moves of games that are still in play in {name}"
        ))?;
    }
    Ok(Vec::from_iter((!holding.is_empty()).then(|| Action::Release(release).into())))
}

/// What goes with adding or changing `section`, which is given as it will be. A section from before
/// there was a usual delay never gets one, and once play has begun it does not shorten.
pub(crate) fn usual(before: &State, section: &Section) -> Vec<Change> {
    let (settings, broadcast) = (&section.settings, before.broadcast());
    let rate = settings.time_control.as_ref().map(|control| settings.terms.edition.rate(control));
    let seconds =
        if matches!(rate, Some(Rate::Rapid | Rate::Blitz)) { 0 } else { USUAL_MINUTES * 60 };
    let is_due = match broadcast.usual_delay_seconds.get(&section.id.0) {
        Some(&old) => seconds > old || seconds < old && before.rounds_published(section.id) == 0,
        None => before.records.sections.get(section.id).is_none(),
    };
    if !is_due {
        return Vec::new();
    }
    let is_in_force = seconds != 0 && broadcast.chosen_delay_of(section.id).is_none();
    let told = is_in_force.then(|| {
        let name = &settings.name;
        note(message!(
            "The public gets the moves of {name} {USUAL_MINUTES} minutes late; delay changes that."
        ))
    });
    [Change::UsualDelaySet(Delay { section: section.id.0, seconds })]
        .into_iter()
        .chain(told)
        .collect()
}
