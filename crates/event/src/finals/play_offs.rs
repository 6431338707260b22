//! A play-off for a tied place (C.07, 3). It orders only its players, and changes no score.

use std::sync::Arc;

use flagfall_model::knockout::{USUAL_PLAY_OFF, read_stages};
use flagfall_model::{Player, PlayerId, Reckoning, Section, SectionId, convert};
use flagfall_pairing::standings::{Standings, TieBreak};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{
    Delay, KnockoutRules, Laws, PairingSystem, SectionSettings, StartPlayOff, broadcast_action,
};
use flagfall_rules::TimeControl;
use flagfall_text::message;

use super::filling::seeded;
use super::{enter_again, is_over, ranked, with_players};
use crate::change::listed;
use crate::context::{Context, Decision, note};
use crate::crosstable::{Crosstable, ranking};
use crate::sections::{changes, settings, start_list};
use crate::state::State;
use crate::{OrRefuse, Refusal, checks, knockouts, teams};

pub(crate) fn start(context: &Context, request: &StartPlayOff) -> Decision {
    let state = context.state;
    let origin = state.section(request.section)?;
    teams::need_individuals(origin, "record the order in which its teams played off")?;
    if !is_over(state, origin) {
        return Err(Refusal::not_now(message!(
            "{} is not over, so nobody is tied yet",
            origin.name()
        )));
    }
    let (tie_breaks, before) = with_play_off(origin, request.after_tie_breaks)?;
    let players = tied(state, origin, &tie_breaks[..=before], request)?;

    let mut changes = settings::add(context, &regulations(state, origin, request, players.len())?)?;
    let after = state.after(&changes);
    let section = after.section(after.last_ids.section)?;
    let reckoning = Reckoning { play_off_of: Some(origin.id), ..Reckoning::default() };
    changes.push(changes::reckoned(section.id, &reckoning));
    changes.extend(enter_again(&after, section, &players)?);
    let mut changes = start_list::renumber(state, changes, [section.id]);
    if section.traits().eliminates {
        let after = state.after(&changes);
        changes.extend(seeded(&after, after.section(section.id)?, &players));
    }
    let chosen = |id| state.broadcast().chosen_delay_of(id);
    if let Some(seconds) = chosen(origin.id).filter(|&it| Some(it) != chosen(section.id)) {
        changes
            .push(broadcast_action::Action::Delay(Delay { section: section.id.0, seconds }).into());
    }
    if tie_breaks != origin.settings.tie_breaks {
        let tie_breaks = tie_breaks.iter().map(ToString::to_string).collect();
        let written = SectionSettings { tie_breaks, ..origin.settings.written().clone() };
        changes.push(changes::configured(origin.id, &written.into()));
    }
    Ok(changes)
}

/// The section's tie-breaks with the play-off among them, and how many come before it.
fn with_play_off(section: &Section, asked: Option<u32>) -> Result<(Vec<TieBreak>, usize), Refusal> {
    let mut list = section.settings.tie_breaks.clone();
    let listed = list.iter().position(|&it| it == TieBreak::PLAY_OFF);
    list.retain(|&it| it != TieBreak::PLAY_OFF);
    let most = list.iter().take_while(|it| !it.is_recorded()).count();
    // One that was recorded without being listed counts after the others.
    let in_force = listed.or((!section.reckoning.play_off.is_empty()).then_some(most));
    let before = asked.map(|it| it as usize).or(in_force).unwrap_or(0);
    let name = section.name();
    if before > list.len() {
        return Err(Refusal::invalid(message!("{name} has only {} tie-breaks", list.len())));
    }
    if let Some(fixed) = in_force.filter(|&it| it != before) {
        return Err(Refusal::not_now(message!(
            "in the regulations of {name}, the number of tie-breaks before a play-off is {fixed}; change its tie-breaks first"
        )));
    }
    list.insert(before, TieBreak::PLAY_OFF);
    Ok((list, before))
}

/// Who plays, best first. They are level on points and on `tie_breaks`.
fn tied<'a>(
    state: &'a State,
    section: &Section,
    tie_breaks: &[TieBreak],
    request: &StartPlayOff,
) -> Result<Vec<&'a Player>, Refusal> {
    let (name, place) = (section.name(), request.place.max(1) as usize);
    let crosstable = Crosstable::new(state, section, state.rounds_published(section.id));
    let mut rules = ranking::rules(state, &crosstable);
    rules.tie_breaks = tie_breaks.to_vec();
    let level =
        with_players(state, &crosstable, &Standings::current(&crosstable.tournament, &rules));
    let &(rank, holder) = level
        .get(place - 1)
        .ok_or_else(|| Refusal::not_found(message!("{name} has no place {place}")))?;
    let is_level = |player: &Player| level.iter().any(|it| it.0 == rank && it.1.id == player.id);
    let mut rows = ranked(state, section);
    rows.retain(|(_, player)| is_level(player) && !player.withdrawn);
    if rows.len() < 2 {
        return Err(Refusal::not_now(message!(
            "nobody who is still there is level with {} in place {place}",
            holder.name()
        )));
    }
    let count = match request.players as usize {
        0 => rows.len(),
        1 => return Err(Refusal::invalid("a play-off takes two players or more")),
        most => most.min(rows.len()),
    };
    if let Some([(rank, above), (next, below)]) = rows.get(count - 1..=count)
        && rank == next
    {
        return Err(Refusal::not_now(message!(
            "no tie-break parts {} and {}; let both play, or draw lots first",
            above.name(),
            below.name()
        )));
    }
    let players: Vec<_> = rows.into_iter().take(count).map(|it| it.1).collect();
    need_no_other(state, section, &players)?;
    Ok(players)
}

fn need_no_other(state: &State, section: &Section, players: &[&Player]) -> Result<(), Refusal> {
    let play_offs =
        state.records.sections.iter().filter(|it| it.reckoning.play_off_of == Some(section.id));
    let mut entered = play_offs.flat_map(|it| state.records.players_of(it));
    match entered.find(|copy| players.iter().any(|it| it.id.0 == copy.record.came_from)) {
        Some(copy) => Err(Refusal::not_now(message!(
            "{} is already in {}; a tie that is left there is played off from that section",
            copy.name(),
            state.records.section_name(copy.section)
        ))),
        None => Ok(()),
    }
}

fn regulations(
    state: &State,
    origin: &Section,
    request: &StartPlayOff,
    players: usize,
) -> Result<SectionSettings, Refusal> {
    let system = match checks::known("a pairing system", request.system)? {
        PairingSystem::Unspecified if players == 2 => PairingSystem::Knockout,
        PairingSystem::Unspecified => PairingSystem::RoundRobin,
        system @ (PairingSystem::Knockout
        | PairingSystem::RoundRobin
        | PairingSystem::DoubleRoundRobin) => system,
        _ => return Err(Refusal::invalid("a play-off is a knockout or a round robin")),
    };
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
    let is_knockout = system == PairingSystem::Knockout;
    Ok(SectionSettings {
        name: convert::unless_zero(request.name.trim().to_owned())
            .unwrap_or_else(|| free_name(state, origin)),
        system: system.into(),
        time_control,
        knockout: is_knockout.then_some(KnockoutRules { stages, third_place: false }),
        // Anything more would decide by tie-break what is to be decided over the board.
        tie_breaks: if is_knockout { Vec::new() } else { vec![TieBreak::PLAY_OFF.to_string()] },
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

/// What a play-off has come to.
#[derive(PartialEq)]
enum Outcome {
    Open,
    /// These names are level at the top.
    Level(Vec<String>),
    /// The players' ids in the first section, best first.
    Order(Vec<PlayerId>),
}

/// Those whom the play-off leaves level keep the order of their tie-breaks. Where those fail too, the
/// order ends, and they go on sharing a place.
fn outcome(state: &State, play_off: SectionId) -> Option<Outcome> {
    let section = state.records.sections.get(play_off)?;
    let origin = state.records.sections.get(section.reckoning.play_off_of?)?;
    if !is_over(state, section) {
        return Some(Outcome::Open);
    }
    let rows = ranked(state, section);
    let top: Vec<_> = rows.iter().filter(|it| it.0 == 1).map(|it| it.1.name().to_owned()).collect();
    if top.len() > 1 {
        return Some(Outcome::Level(top));
    }
    let reckoning = Arc::new(Reckoning { play_off: Vec::new(), ..(*origin.reckoning).clone() });
    let by_tie_break = ranked(state, &Section { reckoning, ..origin.clone() });
    let placed = |&(rank, copy): &(usize, &Player)| {
        let (earlier, player) =
            by_tie_break.iter().find(|it| it.1.id.0 == copy.record.came_from)?;
        Some(((rank, *earlier), player.id))
    };
    let mut placed: Vec<_> = rows.iter().filter_map(placed).collect();
    placed.sort_unstable();
    let parted = placed.chunk_by(|a, b| a.0 == b.0).take_while(|level| level.len() == 1);
    Some(Outcome::Order(parted.map(|it| it[0].1).collect()))
}

/// Puts each outcome that has changed into the standings that it settles. `after` is kept up to date, since
/// a play-off may settle another.
pub(crate) fn put_back(before: &State, after: &mut State) -> Vec<Change> {
    let (mut changes, sections) = (Vec::new(), after.records.sections.clone());
    for section in sections.iter().rev() {
        let Some(origin) = section.reckoning.play_off_of else { continue };
        let is_touched = |id| {
            before.records.sections.get(id).map(|it| it.pairing_revision)
                != after.records.sections.get(id).map(|it| it.pairing_revision)
        };
        if !is_touched(section.id) {
            continue;
        }
        let (old, new) =
            (outcome(before, section.id).unwrap_or(Outcome::Open), outcome(after, section.id));
        let Some((new, origin)) =
            new.filter(|new| *new != old).zip(after.records.sections.get(origin))
        else {
            continue;
        };
        let own: Vec<_> =
            after.records.players_of(section).map(|it| PlayerId(it.record.came_from)).collect();
        let mut play_off: Vec<_> =
            origin.reckoning.play_off.iter().copied().filter(|id| !own.contains(id)).collect();
        match new {
            Outcome::Open => {}
            Outcome::Order(order) => play_off.extend(order),
            Outcome::Level(names) => changes.push(note(message!(
                "Still level at the top of {}: {}. Start a play-off in that section.",
                section.name(),
                listed(names)
            ))),
        }
        if play_off != origin.reckoning.play_off {
            let change = changes::reckoned(
                origin.id,
                &Reckoning { play_off, ..(*origin.reckoning).clone() },
            );
            *after = after.after(std::slice::from_ref(&change));
            changes.push(change);
        }
    }
    changes
}
