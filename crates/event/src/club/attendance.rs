//! Attendance that is taken afresh for each round. The list is that of the check-ins.

use std::collections::BTreeSet;

use flagfall_model::{Draft, Player, PlayerId, Section, SectionId, convert};
use flagfall_pairing::Bye;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{AttendanceSet, DayChange, club_change, day_change};
use flagfall_text::{Message, message};

use crate::Refusal;
use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey, listed};
use crate::context::{Context, Decision, note};
use crate::entries::attendance::checked_in;
use crate::entries::byes;
use crate::state::State;

/// A check-in from a week ago was for an evening that was never paired.
const DAYS_KEPT: i32 = 6;

fn set(
    section: &Section,
    players: impl Iterator<Item = (PlayerId, String)>,
    present: bool,
) -> Option<Change> {
    let players = players.map(|(id, day)| (id.0, day)).collect();
    let set = AttendanceSet { section: section.id.0, players, present };
    let is_due = section.settings.takes_attendance && !set.players.is_empty();
    is_due.then(|| club_change::Change::AttendanceSet(set).into())
}

/// Takes players off the list, now that the round that they came for is published.
pub(crate) fn cleared<'a>(
    section: &Section,
    players: impl Iterator<Item = &'a Player>,
) -> Option<Change> {
    let listed = players.filter(|player| player.checked_in);
    set(section, listed.map(|it| (it.id, it.membership.checked_in_on.clone())), false)
}

/// Puts the players of a round that is taken back on the list again.
pub(crate) fn restored(context: &Context, section: &Section, draft: &Draft) -> Option<Change> {
    let players = draft.players().filter_map(|id| context.state.records.players.get(id));
    let unlisted = players.filter(|player| !player.checked_in && !player.withdrawn);
    set(section, unlisted.map(|it| (it.id, context.prepared.today.clone())), true)
}

/// Gives today's date to the check-ins among `changes`, where attendance is taken.
pub(super) fn date_check_ins(context: &Context, changes: &mut [Change]) {
    if !context.state.records.sections.iter().any(|it| it.settings.takes_attendance) {
        return;
    }
    for change in changes {
        if let Change::Day(DayChange { change: Some(day_change::Change::CheckInSet(set)) }) = change
            && set.present
        {
            set.date.clone_from(&context.prepared.today);
        }
    }
}

/// Who is still on the list from an earlier evening, such as a latecomer who got no game.
pub(crate) fn left_on_the_list<'a>(context: &Context<'a>, section: &'a Section) -> Vec<&'a Player> {
    let records = &context.state.records;
    let today = convert::day(&context.prepared.today).filter(|_| section.settings.takes_attendance);
    let Some(today) = today else { return Vec::new() };
    let latest = records.published_rounds(section.id).next_back();
    let last_evening = latest.and_then(|round| round.date()).filter(|&day| day < today);
    let is_old = |day| Some(day) <= last_evening || (today - day).get_days() > DAYS_KEPT;
    records.players_of(section).filter(|it| it.checked_in_on().is_some_and(is_old)).collect()
}

fn names(players: &[&Player]) -> Message {
    listed(players.iter().map(|player| player.name().to_owned()).collect())
}

/// The first check-in of an evening drops those, unless it names them too.
pub(crate) fn lapsed(context: &Context, named: &BTreeSet<u32>, present: bool) -> Decision {
    let players = named.iter().map(|&id| context.state.player(id));
    let sections: Result<BTreeSet<_>, _> =
        players.map(|it| Ok::<_, Refusal>(it?.section)).collect();
    let mut changes = Vec::new();
    for section in sections? {
        let (mut again, mut gone) = (Vec::new(), Vec::new());
        for player in left_on_the_list(context, context.state.section(section)?) {
            if named.contains(&player.id.0) { &mut again } else { &mut gone }.push(player);
        }
        changes.extend(again.iter().filter(|_| present).map(|it| checked_in(it.id, true)));
        changes.extend(gone.iter().map(|it| checked_in(it.id, false)));
        changes.extend((!gone.is_empty()).then(|| {
            note(message!(
                "Left on the list from an earlier evening, and now off it: {}.",
                names(&gone)
            ))
        }));
    }
    Ok(changes)
}

/// Whoever comes after all is no longer absent from the next round. A latecomer's notice stands.
pub(crate) fn came_after_all(
    context: &Context,
    section: &Section,
    player: &Player,
) -> Option<Change> {
    let records = &context.state.records;
    let today = convert::day(&context.prepared.today);
    let is_late = records.round_to_join(section).is_some_and(|round| round.date() == today);
    let next = records.rounds_published(section.id) + 1;
    let gave_notice =
        player.byes.get(&next) == Some(&Bye::Zero) && !records.is_barred(player.id, next);
    (section.settings.takes_attendance && gave_notice && !is_late)
        .then(|| byes::bye_set(player.id, next, None))
}

/// Refuses to pair a round before its attendance is taken.
pub(crate) fn check_taken(state: &State, section: &Section, round: u32) -> Result<(), Refusal> {
    let name = section.name();
    Err(Refusal::not_now(match state.records.present(section) {
        0 if section.settings.takes_attendance => message!(
            "nobody is checked in for round {round} of {name}; take attendance first, by checking in those who have come"
        ),
        1 if section.settings.takes_attendance => message!(
            "only one player is checked in for round {round} of {name}; check in the others who have come"
        ),
        _ => return Ok(()),
    }))
}

/// Refuses a pairing that is made from an earlier evening's list.
pub(crate) fn check_fresh(
    context: &Context,
    section: &Section,
    draft: &Draft,
) -> Result<(), Refusal> {
    let mut left = left_on_the_list(context, section);
    left.retain(|player| draft.players().any(|id| id == player.id));
    if left.is_empty() {
        return Ok(());
    }
    Err(Refusal::not_now(message!(
        "the list is from an earlier evening ({}); take attendance first, by checking in those who have come",
        names(&left)
    )))
}

impl Handler for AttendanceSet {
    fn subject(&self) -> Subject {
        Subject::Section(SectionId(self.section))
    }

    /// It leaves a draft as fresh as it is, so that a round that is taken back can be published again.
    fn apply(&self, state: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        for (&id, day) in &self.players {
            state.records.players.get_mut(PlayerId(id))?.set_checked_in(self.present, day);
        }
        Some(())
    }

    fn wording(&self, _: &State, _: Tense) -> Option<Message> {
        None
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        for &id in self.players.keys() {
            ledger.player(id, UndoKey::CheckIn);
        }
        let back = Self { present: !self.present, ..self.clone() };
        ledger.back(club_change::Change::AttendanceSet(back))
    }
}
