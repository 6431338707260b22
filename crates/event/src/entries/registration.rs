//! Who is present, and what they have paid.

use std::collections::{BTreeSet, HashMap};

use flagfall_formats::entries::name_key;
use flagfall_proto::v1::broadcast_action::Action::HidePlayer as Hide;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::day_change::Change::{
    CheckInKept, CheckInSet as CheckedIn, PointsAdjusted,
};
use flagfall_proto::v1::{
    AdjustPoints, ByeSet, CheckIn, CheckInSet, Draft, HidePlayer, Pay, Player, PlayerDetails,
    PlayerRecord, Section,
};

use super::player_records;
use crate::broadcast::names::short_name;
use crate::context::{Context, Decision, note};
use crate::state::State;
use crate::{Refusal, crosstable};

const NAMES_SHOWN: usize = 8;

fn checked_in(player: u32, present: bool) -> Change {
    CheckedIn(CheckInSet { player, present }).into()
}

pub fn check_in(context: &Context, request: &CheckIn) -> Decision {
    let state = context.state;
    let (mut changes, mut cleared) = (Vec::new(), BTreeSet::new());
    for id in request.players.iter().copied().collect::<BTreeSet<_>>() {
        let player = state.player(id)?;
        let (name, section) = (&player.details().name, state.section(player.section)?);
        if player.checked_in != request.present {
            if request.present && player.withdrawn {
                return Err(Refusal::not_now(format!(
                    "{name} has withdrawn; bring them back first"
                )));
            }
            // Everybody else would be left out of the next round.
            if state.rounds_published(section.id) > 0 && !state.records.uses_check_in(section) {
                let section = &section.settings().name;
                return Err(Refusal::not_now(format!(
                    "{section} began without check-in, so {name} is paired anyway"
                )));
            }
            changes.push(checked_in(id, request.present));
            // Were the last check-in to go, everybody would be paired again.
            let has_begun = state.rounds_published(section.id) > 0;
            if !request.present
                && has_begun
                && !section.keeps_check_in
                && cleared.insert(section.id)
            {
                changes.push(CheckInKept(section.id).into());
            }
        }
        if request.pay {
            changes.extend(pay(context, &Pay { player: id, amount: None })?);
        }
    }
    Ok(changes)
}

pub fn pay(context: &Context, pay: &Pay) -> Decision {
    let player = context.state.player(pay.player)?;
    let amount = pay.amount.unwrap_or(context.state.records.fee_owed(player));
    let paid = player.record().paid.saturating_add(amount);
    // Two desks may take the same money, which a stated amount would then count twice.
    if pay.amount.is_some() {
        context.need_seen(player.revision)?;
    }
    player_records::replace(player, &PlayerRecord { paid, ..player.record().clone() })
}

/// What goes with entering these players.
pub fn on_entry(state: &State, entered: &[Change]) -> Vec<Change> {
    let mut known = HashMap::<_, Vec<(u32, &PlayerDetails)>>::new();
    for player in state.records.players.iter() {
        let details = player.details();
        known.entry(name_key(&details.name)).or_default().push((player.section, details));
    }
    let (mut changes, mut namesakes) = (Vec::new(), Vec::new());
    let mut at_the_desk = HashMap::new();
    for change in entered {
        let Change::PlayerDescribed(new) = change else { continue };
        let (Some(details), Ok(section)) = (&new.details, state.section(new.section)) else {
            continue;
        };
        let same_name = known.entry(name_key(&details.name)).or_default();
        let is_another = |other: &PlayerDetails| {
            ![other.fide_id, details.fide_id].contains(&0) && other.fide_id != details.fide_id
        };
        if let Some((other, _)) = same_name.iter().find(|(_, other)| !is_another(other)) {
            let other = state.section(*other).map_or("?", |section| &section.settings().name);
            namesakes.push(format!("{} (in {other})", details.name));
        }
        same_name.push((new.section, details));
        // A list that is imported before play says nothing of who has come.
        let is_present = *at_the_desk.entry(section.id).or_insert_with(|| {
            state.records.uses_check_in(section)
                && (entered.len() == 1 || state.rounds_published(section.id) > 0)
        });
        changes.extend(is_present.then(|| checked_in(new.player, true)));
        changes.extend(late(state, section, &details.name).filter(|_| entered.len() == 1));
    }
    changes.extend(name_order(state, entered));
    changes.extend((!namesakes.is_empty()).then(|| {
        let names = listed(namesakes);
        note(format!(
            "Someone of the same name is already entered: {names}. Is it the same person?"
        ))
    }));
    changes
}

/// Nothing tells which word of a name without a comma is the surname, so the arbiter is shown one.
fn name_order(state: &State, entered: &[Change]) -> Option<Change> {
    let name = entered.iter().find_map(|change| {
        let Change::PlayerDescribed(new) = change else { return None };
        let (name, section) = (&new.details.as_ref()?.name, state.section(new.section).ok()?);
        (section.settings().hide_names && !name.contains(',')).then_some(name)
    })?;
    Some(note(format!(
        "The public will see {name} as {}; if that shows the surname, write the names as \
         Surname, Given before you publish.",
        short_name(name)
    )))
}

fn late(state: &State, section: &Section, name: &str) -> Option<Change> {
    let round = state.records.published_rounds(section.id).next_back()?;
    let open = state.records.games_of(round).any(|game| !game.is_finished());
    open.then(|| {
        let (number, next) = (round.number, round.number + 1);
        note(format!("{name} is paired from round {next}; pair-late seats them in round {number}."))
    })
}

/// What goes with moving to another section. Byes and points were for the rounds of the old one.
pub fn on_move(state: &State, player: &Player, to: &Section) -> Vec<Change> {
    let (id, published) = (player.id, state.rounds_published(to.id));
    let keeps = |round| {
        published < round
            && round <= to.planned_rounds()
            && !to.settings().system().is_round_robin()
    };
    let lapsed = player.byes.keys().filter(|&&round| !keeps(round));
    let mut changes: Vec<_> =
        lapsed.map(|&round| Change::ByeSet(ByeSet { player: id, round, kind: 0 })).collect();
    let cleared = |&round| PointsAdjusted(AdjustPoints { player: id, round, points: 0 }).into();
    changes.extend(player.adjustments.keys().map(cleared).collect::<Vec<Change>>());
    let present = state.records.uses_check_in(to);
    changes
        .extend((published > 0 && present != player.checked_in).then(|| checked_in(id, present)));
    let is_uncovered = state.is_hidden(id) && !to.settings().hide_names;
    let is_listed = state.broadcast().hidden_players.contains(&id);
    changes.extend(
        (is_uncovered && !is_listed).then(|| Hide(HidePlayer { player: id, hidden: true }).into()),
    );
    changes.extend(late(state, to, &player.details().name));
    changes
}

/// Publishing a draft that leaves out half the entrants or more takes a reason, since one check-in
/// is enough to bring that about.
pub fn check_turnout(
    context: &Context,
    section: &Section,
    round: u32,
    draft: &Draft,
) -> Result<(), Refusal> {
    let entrants = context.state.records.players_of(section);
    let entrants = entrants.filter(|it| !it.withdrawn && !it.byes.contains_key(&round)).count();
    let paired = draft.players().count();
    if 2 * paired > entrants {
        return Ok(());
    }
    context.need_reason(format!(
        "round {round} has only {paired} of the {entrants} entrants, since the others were not checked in"
    ))
}

/// Warnings for a Swiss's draft: who is left out, and who may not come.
pub fn doubtful_attendance(state: &State, section: &Section, round: u32) -> Vec<String> {
    let records = &state.records;
    if section.settings().system().is_round_robin() {
        return Vec::new();
    }
    let is_expected = crosstable::expected(state, section, round);
    let absent = records.players_of(section).filter(|player| {
        !is_expected(player) && !player.withdrawn && !player.byes.contains_key(&round)
    });
    let no_shows = records.no_shows(section).into_iter().filter(|player| is_expected(player));
    let name = |player: &Player| player.details().name.clone();
    let groups: [(_, Vec<_>); 2] = [
        ("Not checked in, and so left out", absent.map(name).collect()),
        ("Paired although they did not come to the last round", no_shows.map(name).collect()),
    ];
    let groups = groups.into_iter().filter(|(_, names)| !names.is_empty());
    groups.map(|(what, names)| format!("{what}: {}.", listed(names))).collect()
}

pub fn listed(mut names: Vec<String>) -> String {
    if names.len() > NAMES_SHOWN {
        let more = names.split_off(NAMES_SHOWN).len();
        names.push(format!("and {more} more"));
    }
    names.join("; ")
}
