//! Applying journalled entries. Nothing here can fail or decide.

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{self, Entry, HistoryEntry};

use super::changes::handle;
use super::{history, visible};
use crate::change::{Findings, Stamp, THE_HALL, Tense};
use crate::state::{State, SteadyTime};

fn stamp<'a>(entry: &'a Entry, actor: &'a str) -> Stamp<'a> {
    Stamp {
        revision: entry.revision,
        at_ms: entry.at_ms,
        actor,
        credential: entry.actor,
        reason: &entry.reason,
    }
}

impl State {
    /// Returns what reading the entry's reports brought to light. Replay ignores that, because
    /// whatever the hall did about it has an entry of its own.
    pub fn apply(&mut self, entry: &Entry) -> Findings {
        let findings = self.apply_changes(entry);
        self.hold_to_scoresheets(&stamp(entry, THE_HALL));
        findings
    }

    /// [`Self::apply`] for an entry that is yet to be journalled, to which it adds the moves of the
    /// finished games that the entry scores or changes.
    pub(crate) fn apply_new(&mut self, entry: &mut Entry) -> Findings {
        let findings = self.apply_changes(entry);
        for scoresheet in self.new_scoresheets() {
            self.put_scoresheet(scoresheet.clone());
            entry.changes.push(v1::Change { change: Some(Change::GameRecorded(scoresheet)) });
        }
        self.hold_to_scoresheets(&stamp(entry, THE_HALL));
        findings
    }

    fn apply_changes(&mut self, entry: &Entry) -> Findings {
        let entry = &*visible::entry(entry);
        let actor = self
            .records
            .credentials
            .get(entry.actor)
            .map_or(THE_HALL, |actor| &actor.name)
            .to_owned();
        if let Some(told) = history::entry(self, entry, &actor) {
            if !entry.request_id.is_empty() {
                self.requests.insert(entry.request_id.clone(), self.history.len());
            }
            self.history.push_back(told);
        }
        self.steady_time = SteadyTime {
            ms: entry.at_ms - entry.steady_lag_ms(),
            lag_ms: entry.steady_lag_ms(),
            is_measured: entry.steady_lag_ms.is_some(),
        };
        let (stamp, mut findings) = (stamp(entry, &actor), Vec::new());
        for change in entry.changes.iter().filter_map(|change| change.change.as_ref()) {
            self.apply_change(change, &stamp, &mut findings);
        }
        self.records.revision = entry.revision;
        findings
    }

    /// `changes` in words, as something that has yet to be done.
    pub fn in_words(&self, changes: &[Change]) -> Option<HistoryEntry> {
        history::describe(self, changes.iter(), Tense::Proposed)
    }

    /// The state as it would be after `changes`, for a decision that builds on its own first half.
    pub fn after(&self, changes: &[Change]) -> Self {
        let stamp = Stamp {
            revision: self.records.revision + 1,
            at_ms: 0,
            actor: THE_HALL,
            credential: 0,
            reason: "",
        };
        let mut after = self.clone();
        for change in changes {
            after.apply_change(change, &stamp, &mut Vec::new());
        }
        after
    }

    /// The broadcast's delay looks at each change before it is applied, and the boards' readers after.
    fn apply_change(
        &mut self,
        change: &Change,
        stamp: &Stamp,
        findings: &mut Findings,
    ) -> Option<()> {
        self.keep_time(change);
        handle(change, |handler| {
            if handler.concerns_devices(self) {
                self.seating_revision = stamp.revision;
            }
            handler.apply(self, stamp, findings)
        })?;
        self.tell_sensors(change, stamp, findings);
        Some(())
    }
}
