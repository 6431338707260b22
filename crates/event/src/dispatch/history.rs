//! From a journal entry to its entry in the history.

use flagfall_proto::v1::TeamsChange;
use flagfall_proto::v1::teams_change::Change::TeamDescribed;
use std::cell::LazyCell;
use std::collections::HashMap;

use flagfall_model::SectionId;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{DayChange, Entry, HistoryEntry, day_change};
use flagfall_text::{Message, message};

use super::changes::handle;
use crate::change::{Ledger, Subject, Tense};
use crate::entries::byes;
use crate::state::State;

/// `None` for the traffic of devices, which has no history.
pub(super) fn entry(before: &State, entry: &Entry, actor: &str) -> Option<HistoryEntry> {
    let changes = || entry.changes.iter().filter_map(|change| change.change.as_ref());
    let mut told = HistoryEntry {
        revision: entry.revision,
        at_ms: entry.at_ms,
        actor: actor.to_owned(),
        reason: entry.reason.clone(),
        request_id: entry.request_id.clone(),
        ..describe(before, changes(), Tense::Done)?
    };
    let mut ledger = Ledger::new(before, entry);
    for change in changes().rev() {
        handle(change, |handler| handler.undo(&mut ledger));
    }
    let mut reversal = ledger.finish();
    reversal.sections = changes()
        .filter_map(|change| handle(change, |it| section_of(before, it.subject())))
        .collect();
    reversal.store_in(&mut told);
    Some(told)
}

/// What the changes say, if anything.
pub(super) fn describe<'a>(
    before: &State,
    changes: impl Iterator<Item = &'a Change> + Clone,
    tense: Tense,
) -> Option<HistoryEntry> {
    let (mut entry, mut lines) = (HistoryEntry::default(), Vec::new());
    let (mut line_of_entrant, mut newcomers) = (HashMap::new(), HashMap::new());
    // `before` cannot name the sections and players that the same entry creates.
    let is_new = |it: &&Change| handle(it, |handler| handler.created(before)).is_some();
    let knowing = |kind: fn(&&Change) -> bool| {
        before.after(&changes.clone().filter(kind).filter(is_new).cloned().collect::<Vec<_>>())
    };
    let with_sections = LazyCell::new(|| knowing(|it| matches!(it, Change::SectionConfigured(_))));
    let with_players = LazyCell::new(|| {
        knowing(|it| matches!(it, Change::SectionConfigured(_) | Change::PlayerDescribed(_)))
    });
    for change in changes.clone() {
        let known = match change {
            Change::PlayerDescribed(it) if it.section > before.last_ids.section => &*with_sections,
            Change::Teams(TeamsChange { change: Some(TeamDescribed(it)) })
                if it.section > before.last_ids.section =>
            {
                &*with_sections
            }
            Change::StartListSet(it) if it.drawn => &*with_players,
            _ => before,
        };
        lines.extend(handle(change, |handler| handler.wording(known, tense)));
        let created = handle(change, |handler| handler.created(before));
        entry.created.extend(created);
        match change {
            Change::PlayerDescribed(new) if created.is_some() => {
                line_of_entrant.insert(new.player, lines.len() - 1);
                newcomers.extend(new.details.as_ref().map(|it| (new.player, &it.name)));
            }
            // `before` does not know the name of someone who is entered with their bye.
            Change::ByeSet(set) => {
                if let Some((name, line)) = newcomers.get(&set.player).zip(lines.last_mut()) {
                    *line = byes::wording(name, set.round, set.kind(), tense);
                }
            }
            Change::Day(DayChange { change: Some(change) }) => match change {
                day_change::Change::Noted(note) => entry.notes.push(note.clone()),
                day_change::Change::Undone(revision) => entry.undoes = *revision,
                day_change::Change::CheckInSet(set) => {
                    if let Some(&at) = line_of_entrant.get(&set.player) {
                        lines[at] = message!("{}, checked in", lines[at]);
                    }
                }
                _ => {}
            },
            _ => {}
        }
    }
    (!lines.is_empty())
        .then(|| HistoryEntry { lines: lines.iter().map(Message::to_string).collect(), ..entry })
}

fn section_of(state: &State, subject: Subject) -> Option<SectionId> {
    let records = &state.records;
    match subject {
        Subject::Event => None,
        Subject::Section(id) => SectionId::optional(id.0),
        Subject::Player(id) => Some(records.players.get(id)?.section),
        Subject::Team(id) => Some(records.teams.get(id)?.section),
        Subject::Round(id) => Some(records.rounds.get(id)?.section),
        Subject::Game(id) => Some(records.games.get(id)?.section),
        Subject::Incident(id) => Some(records.game_of(records.incidents.get(id)?)?.section),
    }
}
