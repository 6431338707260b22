//! What goes with entering a player, or with moving one to another section.

use flagfall_pairing::keizer::Share;
use flagfall_text::plural;
use std::collections::{HashMap, HashSet};

use flagfall_formats::entries::name_key;
use flagfall_model::{Player, PlayerId, Section, SectionId, convert};
use flagfall_proto::v1::broadcast_action::Action::HidePlayer as Hide;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::day_change::Change::PointsAdjusted;
use flagfall_proto::v1::{AdjustPoints, HidePlayer};
use flagfall_text::message;

use super::attendance::checked_in;
use super::byes;
use crate::broadcast::names::short_name;
use crate::change::listed;
use crate::context::note;
use crate::state::State;

/// What goes with entering these players.
pub(crate) fn on_entry(state: &State, entered: &[Change]) -> Vec<Change> {
    let mut known = HashMap::<_, Vec<(SectionId, Option<u64>)>>::new();
    for player in state.records.players.iter() {
        known
            .entry(name_key(player.name()))
            .or_default()
            .push((player.section, player.details.fide_id));
    }
    let (mut changes, mut namesakes) = (Vec::new(), Vec::new());
    let (mut in_pairs, mut at_the_desk) = (Vec::new(), HashMap::new());
    let entered_before: HashSet<_> = known.keys().cloned().collect();
    for change in entered {
        let Change::PlayerDescribed(new) = change else { continue };
        let (Some(details), Ok(section)) = (&new.details, state.section(new.section)) else {
            continue;
        };
        let same_name = known.entry(name_key(&details.name)).or_default();
        let fide_id = convert::unless_zero(details.fide_id);
        let is_another =
            |other: Option<u64>| other.zip(fide_id).is_some_and(|(other, own)| other != own);
        if let Some((other, _)) = same_name.iter().find(|(_, other)| !is_another(*other)) {
            let other = state.records.section_name(*other);
            let is_entered = entered_before.contains(&name_key(&details.name));
            let kind = if is_entered { &mut namesakes } else { &mut in_pairs };
            kind.push(format!("{} (in {other})", details.name));
        }
        same_name.push((section.id, fide_id));
        // A list that is imported before play says nothing of who has come.
        let is_present = *at_the_desk.entry(section.id).or_insert_with(|| {
            match section.settings.takes_attendance {
                true => entered.len() == 1 && state.records.present(section) > 0,
                false => {
                    state.records.uses_check_in(section)
                        && (entered.len() == 1 || state.rounds_published(section.id) > 0)
                }
            }
        });
        changes.extend(is_present.then(|| checked_in(PlayerId(new.player), true)));
        changes.extend(late(state, section, &details.name).filter(|_| entered.len() == 1));
        changes.extend(missed_rounds(state, section, &details.name).filter(|_| entered.len() == 1));
    }
    changes.extend(name_order(state, entered));
    changes.extend((!namesakes.is_empty()).then(|| {
        let names = listed(namesakes);
        note(message!(
            "Someone of the same name is already entered: {names}. Is it the same person?"
        ))
    }));
    changes.extend((!in_pairs.is_empty()).then(|| {
        note(message!(
            "The list has more than one {}. They are taken for different people.",
            listed(in_pairs)
        ))
    }));
    changes
}

/// Nothing tells which word of a name without a comma is the surname, so the arbiter is shown one.
fn name_order(state: &State, entered: &[Change]) -> Option<Change> {
    let name = entered.iter().find_map(|change| {
        let Change::PlayerDescribed(new) = change else { return None };
        let (name, section) = (&new.details.as_ref()?.name, state.section(new.section).ok()?);
        (section.settings.hide_names && !name.contains(',')).then_some(name)
    })?;
    Some(note(message!(
        "The public will see {name} as {}; if that shows the surname, write the names as \
         Surname, Given before you publish.",
        short_name(name)
    )))
}

fn late(state: &State, section: &Section, name: &str) -> Option<Change> {
    if section.has_teams() {
        return None;
    }
    let round = state.records.published_rounds(section.id).next_back()?;
    let open = state.records.games_of(round).any(|game| !game.is_finished());
    open.then(|| {
        let (number, next) = (round.number, round.number + 1);
        note(message!(
            "{name} is paired from round {next}; pair-late seats them in round {number}."
        ))
    })
}

/// A ladder's newcomer shows no score until their first round, and then has more than its games explain.
fn missed_rounds(state: &State, section: &Section, name: &str) -> Option<Change> {
    let rules = section.settings.keizer.as_ref()?;
    let (share, rounds) =
        (rules.missed, state.rounds_published(section.id).min(rules.notice_limit));
    (rounds > 0 && share != Share::ZERO).then(|| {
        note(plural!(
            rounds,
            "From the next round, {name} has their own value, and {share} of it for the round before joining.",
            "From the next round, {name} has their own value, and {share} of it for each of {rounds} rounds before joining."
        ))
    })
}

/// What goes with moving to another section. Byes and points were for the rounds of the old one.
pub(crate) fn on_move(state: &State, player: &Player, to: &Section) -> Vec<Change> {
    let (id, published) = (player.id, state.rounds_published(to.id));
    let keeps = |round| {
        published < round
            && round <= to.planned_rounds()
            && to.traits().takes_requested_byes
            && !to.has_teams()
            && (to.settings.keizer.is_none() || player.absence(round).is_some())
    };
    let lapsed = player.byes.keys().filter(|&&round| !keeps(round));
    let mut changes: Vec<_> = lapsed.map(|&round| byes::bye_set(id, round, None)).collect();
    let cleared = |&round| PointsAdjusted(AdjustPoints { player: id.0, round, points: 0 }).into();
    changes.extend(player.adjustments.keys().map(cleared).collect::<Vec<Change>>());
    let present = match to.settings.takes_attendance {
        true => player.checked_in && state.records.present(to) > 0,
        false => state.records.uses_check_in(to),
    };
    changes
        .extend((published > 0 && present != player.checked_in).then(|| checked_in(id, present)));
    let is_uncovered = state.is_hidden(id) && !to.settings.hide_names;
    let is_listed = state.broadcast().hidden_players.contains(&id.0);
    changes.extend(
        (is_uncovered && !is_listed)
            .then(|| Hide(HidePlayer { player: id.0, hidden: true }).into()),
    );
    changes.extend(late(state, to, player.name()));
    changes
}
