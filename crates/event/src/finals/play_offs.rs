//! Starting a play-off for a tied place (C.07, 3). It orders only those who play, and changes no score.

use flagfall_model::knockout::{USUAL_PLAY_OFF, read_stages};
use flagfall_model::{Reckoning, Section, convert};
use flagfall_proto::v1::{
    Delay, KnockoutRules, Laws, PairingSystem, SectionSettings, StartPlayOff, TeamSettings,
    broadcast_action,
};
use flagfall_rules::TimeControl;
use flagfall_text::message;

use super::entering::{enter_again, seeded};
use super::outcomes;
use super::table::{self, Competitor, PLAY_OFF, with_tie_breaks};
use crate::context::{Context, Decision};
use crate::sections::{changes, settings};
use crate::state::State;
use crate::{OrRefuse, Refusal, checks, knockouts};

const LOTS: &str = "OTHER_LOTS";
const SCORES: [&str; 3] = ["PTS", "MPTS", "GPTS"];

pub(crate) fn start(context: &Context, request: &StartPlayOff) -> Decision {
    let state = context.state;
    let origin = state.section(request.section)?;
    if !state.records.is_played_out(origin) {
        return Err(Refusal::not_now(message!(
            "{} is not over, so nobody is tied yet",
            origin.name()
        )));
    }
    let (tie_breaks, at) = with_play_off(origin, request.after_tie_breaks)?;
    let tied = tied(state, origin, &tie_breaks[..=at], request)?;

    let mut changes = settings::add(context, &regulations(state, origin, request, tied.len())?)?;
    let after = state.after(&changes);
    let section = after.section(after.last_ids.section)?;
    let reckoning = Reckoning { play_off_of: Some(origin.id), ..Reckoning::default() };
    changes.push(changes::reckoned(section.id, &reckoning));
    let mut changes = enter_again(state, changes, section, &tied)?;
    changes.extend(seeded(state, &changes, section, &tied));
    let chosen = |id| state.broadcast().chosen_delay_of(id);
    if let Some(seconds) = chosen(origin.id).filter(|&it| Some(it) != chosen(section.id)) {
        changes
            .push(broadcast_action::Action::Delay(Delay { section: section.id.0, seconds }).into());
    }
    if tie_breaks != origin.settings.written().tie_breaks {
        changes.push(changes::configured(origin.id, &with_tie_breaks(origin, &tie_breaks)));
    }
    Ok(changes)
}

/// The section's tie-breaks with the play-off among them, and its index there.
fn with_play_off(section: &Section, asked: Option<u32>) -> Result<(Vec<String>, usize), Refusal> {
    let (name, mut list) = (section.name(), section.settings.written().tie_breaks.clone());
    let listed = list.iter().position(|it| it == PLAY_OFF);
    list.retain(|it| it != PLAY_OFF);
    let score = usize::from(list.first().is_some_and(|it| SCORES.contains(&it.as_str())));
    // One that was recorded without being listed counts after the others, and before lots.
    let unlisted = list.iter().take_while(|&it| it != LOTS).count();
    let in_force = listed.or((!outcomes::recorded(section).is_empty()).then_some(unlisted));
    let at = asked.map(|it| score + it as usize).or(in_force).unwrap_or(score);
    if at > list.len() {
        return Err(Refusal::invalid(message!(
            "{name} has only {} tie-breaks",
            list.len() - score
        )));
    }
    if let Some(fixed) = in_force.filter(|&it| it != at) {
        return Err(Refusal::not_now(message!(
            "in the regulations of {name}, the number of tie-breaks before a play-off is {}; \
             change its tie-breaks first",
            fixed.saturating_sub(score)
        )));
    }
    list.insert(at, PLAY_OFF.into());
    Ok((list, at))
}

/// Who plays, best first. They are level on points and on `tie_breaks`.
fn tied<'a>(
    state: &'a State,
    section: &Section,
    tie_breaks: &[String],
    request: &StartPlayOff,
) -> Result<Vec<Competitor<'a>>, Refusal> {
    let (name, place) = (section.name(), request.place.max(1) as usize);
    let mut level = table::rows_by(state, section, tie_breaks);
    let holder = *level
        .get(place - 1)
        .ok_or_else(|| Refusal::not_found(message!("{name} has no place {place}")))?;
    level.retain(|row| row.rank == holder.rank && !row.who.has_withdrawn());
    let mut rows = table::rows(state, section);
    rows.retain(|row| level.iter().any(|it| it.who.id() == row.who.id()));
    if rows.len() < 2 {
        return Err(Refusal::not_now(message!(
            "nobody who is still there is level with {} in place {place}",
            holder.who.name()
        )));
    }
    let count = match request.players as usize {
        0 => rows.len(),
        1 => return Err(Refusal::invalid("a play-off takes two or more")),
        most => most,
    };
    if let Some([above, below]) = table::level_across(&rows, count) {
        return Err(Refusal::not_now(message!(
            "no tie-break parts {} and {}; let both play, or draw lots first",
            above.who.name(),
            below.who.name()
        )));
    }
    let tied: Vec<_> = rows.into_iter().take(count).map(|row| row.who).collect();
    need_no_other(state, section, &tied)?;
    Ok(tied)
}

/// Refuses to start again a play-off that still holds, or a second one beside it.
fn need_no_other(state: &State, section: &Section, tied: &[Competitor]) -> Result<(), Refusal> {
    let play_offs =
        state.records.sections.iter().filter(|it| it.reckoning.play_off_of == Some(section.id));
    for other in play_offs.filter(|it| outcomes::tie_of(state, it).is_some()) {
        let entered = Competitor::all(state, other);
        let is_in_it = |who: &&Competitor| entered.iter().any(|it| it.came_from(state, **who));
        let has_all = tied.iter().all(|who| is_in_it(&who));
        if let Some(who) =
            tied.iter().find(is_in_it).filter(|_| has_all || !state.records.is_played_out(other))
        {
            return Err(Refusal::not_now(message!(
                "{} is already in {}; a tie that is left there is played off from that section",
                who.name(),
                other.name()
            )));
        }
    }
    Ok(())
}

/// The play-off's system, and the section's rules for teams as far as they hold in it.
fn format(
    origin: &Section,
    asked: i32,
    tied: usize,
) -> Result<(PairingSystem, Option<TeamSettings>), Refusal> {
    use PairingSystem::{DoubleRoundRobin, Knockout, RoundRobin, TeamRoundRobin, Unspecified};
    let league = |teams: &TeamSettings, cycles| {
        let TeamSettings {
            boards,
            squad_size,
            colours,
            scoring,
            board_order,
            rating_tolerance,
            required,
            ineligible_penalty,
            ..
        } = teams.clone();
        let kept = TeamSettings {
            boards,
            squad_size,
            colours,
            cycles,
            scoring,
            board_order,
            rating_tolerance,
            required,
            ineligible_penalty,
            ..Default::default()
        };
        (TeamRoundRobin, Some(kept))
    };
    Ok(match (checks::known("a pairing system", asked)?, &origin.settings.written().teams) {
        (Unspecified, None) if tied == 2 => (Knockout, None),
        (Unspecified, None) => (RoundRobin, None),
        (system @ (Knockout | RoundRobin | DoubleRoundRobin), None) => (system, None),
        (_, None) => return Err(Refusal::invalid("a play-off is a knockout or a round robin")),
        (Unspecified, Some(teams)) if tied == 2 => league(teams, 2),
        (Unspecified | RoundRobin | TeamRoundRobin, Some(teams)) => league(teams, 1),
        (DoubleRoundRobin, Some(teams)) => league(teams, 2),
        (_, Some(_)) => {
            return Err(Refusal::invalid("teams play off in a single or a double round robin"));
        }
    })
}

fn regulations(
    state: &State,
    origin: &Section,
    request: &StartPlayOff,
    tied: usize,
) -> Result<SectionSettings, Refusal> {
    let (system, teams) = format(origin, request.system, tied)?;
    let stages = match &request.stages[..] {
        [] => read_stages(USUAL_PLAY_OFF).map_err(Refusal::failed)?,
        own => knockouts::settings::checked_stages(own)?,
    };
    let written = origin.settings.written();
    let time_control = convert::unless_zero(stages[0].time_control.clone())
        .unwrap_or_else(|| written.time_control.clone());
    let control = time_control.parse::<TimeControl>().or_refuse(Refusal::invalid)?;
    let regime = convert::unless_zero(stages[0].regime.clone())
        .unwrap_or_else(|| convert::regime_for(&control, &origin.settings.terms).to_string());
    // Anything more would decide by tie-break what is to be decided over the board.
    let tie_breaks: &[&str] = if teams.is_some() { &["MPTS", PLAY_OFF] } else { &[PLAY_OFF] };
    Ok(SectionSettings {
        name: convert::unless_zero(request.name.trim().to_owned())
            .unwrap_or_else(|| free_name(state, origin)),
        system: system.into(),
        time_control,
        knockout: (system == PairingSystem::Knockout)
            .then_some(KnockoutRules { stages, third_place: false }),
        teams,
        tie_breaks: tie_breaks.iter().map(|&it| it.into()).collect(),
        laws: Some(Laws { regime, ..origin.settings.laws.clone() }),
        first_table: state.first_table_of(origin),
        auto_confirm: written.auto_confirm,
        hide_names: written.hide_names,
        rank_by: written.rank_by,
        ..SectionSettings::default()
    })
}

/// `Open play-off`, and then `Open play-off 2`.
fn free_name(state: &State, origin: &Section) -> String {
    let stem = match origin.reckoning.play_off_of {
        Some(_) => {
            origin.name().trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ').to_owned()
        }
        None => format!("{} play-off", origin.name()),
    };
    let is_free = |name: &String| {
        state.records.sections.iter().all(|it| it.name().to_lowercase() != name.to_lowercase())
    };
    [stem.clone()]
        .into_iter()
        .chain((2..).map(|number| format!("{stem} {number}")))
        .find(is_free)
        .unwrap_or(stem)
}
