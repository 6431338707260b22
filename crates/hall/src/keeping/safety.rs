//! How safe the event is, in words for the consoles.

use std::time::Duration;

use flagfall_event::state::State;
use flagfall_proto::v1::Safety;

use crate::service::Shared;

/// A standby further behind than this is worth a look.
const LONGEST_LAG_SECONDS: u64 = 5;
/// How long a caller's word of a later hall is shown.
const DOUBT_LASTS: Duration = Duration::from_secs(60);
/// Consoles and scripts, beside one connection a table.
const OTHER_CONNECTIONS: usize = 50;

pub(super) fn assess(shared: &Shared) -> Safety {
    let (state, mut notes) = (shared.writer.snapshot(), Notes::default());
    if let Some(fault) = &state.fault {
        notes.warn("nothing can be saved", format!("Stopped: {fault}."));
    }
    if let Some((id, _)) = shared.keeper.doubter.borrow().filter(|it| it.1.elapsed() < DOUBT_LASTS)
    {
        notes.warn(
            "is another hall in charge?",
            format!(
                "{} has seen a hall that took over from this one, and is refused here. If this one should be in \
                 charge, stop both and run `flagfall promote --force` on this one's folder.",
                name(&state, id)
            ),
        );
    }
    standbys(shared, &state, &mut notes);
    let backups = shared.keeper.backups.borrow().clone();
    if let Some(failure) = backups.failure {
        notes.warn(
            "backup failed",
            format!("The automatic backup failed, and is tried again: {failure}."),
        );
    }
    notes.safety.details.push(match backups.latest {
        Some(file) => format!("The latest backup is {file}."),
        None => "No automatic backup has been written yet; one is made when a round is published."
            .into(),
    });
    notes.safety.details.push(match state.records.keeping.second_folder.as_str() {
        "" => "Backups are on the hall's own disk only.".into(),
        folder => format!("Backups are also copied to {folder}."),
    });
    let (room, tables) = (shared.door.capacity, state.table_count() as usize);
    if tables + OTHER_CONNECTIONS > room {
        let advice = "raise the system's limit on open files, and restart the hall";
        notes.warn(
            "too few open files",
            format!(
                "There is room for {room} connections, and the hall has {tables} tables; {advice}."
            ),
        );
    }
    notes
        .safety
        .details
        .extend(shared.keeper.notices.iter().map(|notice| format!("At start-up: {notice}")));
    if *shared.keeper.safety().borrow().summary != notes.safety.summary {
        notes.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    }
    notes.safety
}

fn name(state: &State, credential: u32) -> &str {
    state.records.credentials.get(credential).map_or("?", |it| &it.name)
}

fn standbys(shared: &Shared, state: &State, notes: &mut Notes) {
    let lags = shared.keeper.lags(state);
    for standby in state.records.standbys() {
        let who = format!("{} at {}", name(state, standby.credential), standby.address);
        match lags.get(&standby.credential).map(|lag| lag.as_ref().map(Duration::as_secs)) {
            None => notes.warn(
                "standby lost",
                format!("{who} is not following, so new changes have no second copy."),
            ),
            Some(None) => notes.warn("standby catching up", format!("{who} is catching up.")),
            Some(Some(0)) => {
                notes.note("standby in step", format!("{who} is in step, to within a second."))
            }
            Some(Some(lag)) => {
                notes.note(&format!("standby {lag} s behind"), format!("{who} is {lag} s behind."));
                notes.safety.warning |= lag > LONGEST_LAG_SECONDS;
            }
        }
    }
    let keeping = &state.records.keeping;
    let waiting = match state.records.standbys().next() {
        _ if keeping.wait_for_standby => "Arbiters' commands wait for the standby.",
        None => "There is no standby.",
        Some(_) if keeping.never_wait => "Arbiters' commands do not wait for the standby.",
        Some(_) => "Arbiters' commands wait for the standby while it is in step.",
    };
    notes.safety.details.push(waiting.into());
    notes.safety.copied_revision = last_copied_command(shared, state).unwrap_or(0);
}

/// Moves are left out, or every one of them would be news for the consoles.
fn last_copied_command(shared: &Shared, state: &State) -> Option<u64> {
    let followers = shared.keeper.followers.borrow();
    let held = state.records.standbys().map(|it| Some(followers.get(&it.credential)?.revision));
    let held_by_all = held.min()??;
    state.history.iter().rev().map(|entry| entry.revision).find(|&it| it <= held_by_all)
}

#[derive(Default)]
struct Notes {
    safety: Safety,
    warnings: Vec<String>,
}

impl Notes {
    fn note(&mut self, summary: &str, detail: String) {
        let separator = if self.safety.summary.is_empty() { "" } else { ", " };
        if !self.safety.summary.contains(summary) {
            self.safety.summary += &format!("{separator}{summary}");
        }
        self.safety.details.push(detail);
    }

    fn warn(&mut self, summary: &str, detail: String) {
        self.warnings.push(detail.clone());
        self.note(summary, detail);
        self.safety.warning = true;
    }
}
