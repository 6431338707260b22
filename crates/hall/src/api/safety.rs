//! How safe the event is, in words for the consoles.

use std::sync::Arc;
use std::time::Duration;

use flagfall_event::state::State;
use flagfall_proto::v1::Safety;
use tokio::sync::watch;

use crate::backup::BackupStatus;
use crate::failover::Followers;
use crate::writer::OpenEvent;

/// A standby further behind than this is worth a look.
const LONGEST_LAG_SECONDS: u64 = 5;
/// How long a caller's word of a later hall is shown.
const DOUBT_LASTS: Duration = Duration::from_secs(60);
/// Consoles and scripts, beside one connection a table.
const OTHER_CONNECTIONS: usize = 50;

const LOOK_EVERY: Duration = Duration::from_millis(250);

/// Looks at the journal, the standbys and the backups, and says what it finds.
pub(crate) struct SafetyMonitor {
    pub(crate) event: OpenEvent,
    pub(crate) followers: Arc<Followers>,
    pub(crate) backups: watch::Receiver<BackupStatus>,
    /// What was mended when the hall opened.
    pub(crate) notices: Vec<String>,
    pub(crate) room_for_connections: usize,
    pub(crate) latest: watch::Sender<Safety>,
}

impl SafetyMonitor {
    /// Looks at once, and then until the hall closes.
    pub(crate) fn start(self) -> watch::Receiver<Safety> {
        self.look();
        let (latest, closing) = (self.latest.subscribe(), self.event.closing.clone());
        tokio::spawn(closing.run_until_cancelled_owned(async move {
            loop {
                tokio::time::sleep(LOOK_EVERY).await;
                self.look();
            }
        }));
        latest
    }

    fn look(&self) {
        let safety = assess(self);
        self.latest.send_if_modified(|last| std::mem::replace(last, safety) != *last);
    }
}

fn assess(monitor: &SafetyMonitor) -> Safety {
    let (state, mut notes) = (monitor.event.writer.snapshot(), Notes::default());
    if let Some(fault) = &state.fault {
        notes.warn("nothing can be saved", format!("Stopped: {fault}."));
    }
    if let Some((id, _)) =
        monitor.followers.doubter.borrow().filter(|it| it.1.elapsed() < DOUBT_LASTS)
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
    standbys(monitor, &state, &mut notes);
    let backups = monitor.backups.borrow().clone();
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
    let (room, tables) = (monitor.room_for_connections, state.table_count() as usize);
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
        .extend(monitor.notices.iter().map(|notice| format!("At start-up: {notice}")));
    if *monitor.latest.borrow().summary != notes.safety.summary {
        notes.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    }
    notes.safety
}

fn name(state: &State, credential: u32) -> &str {
    state.records.credentials.get(credential).map_or("?", |it| &it.name)
}

fn standbys(monitor: &SafetyMonitor, state: &State, notes: &mut Notes) {
    let lags = monitor.followers.lags(state);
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
    notes.safety.copied_revision = last_copied_command(monitor, state).unwrap_or(0);
}

/// Moves are left out, or every one of them would be news for the consoles.
fn last_copied_command(monitor: &SafetyMonitor, state: &State) -> Option<u64> {
    let held = state.records.standbys().map(|it| monitor.followers.revision_of(it.credential));
    let held_by_all = held.min()??;
    state.history.iter().rev().map(|entry| entry.revision).find(|&it| it <= held_by_all)
}

#[derive(Default)]
struct Notes {
    safety: Safety,
    summaries: Vec<String>,
    warnings: Vec<String>,
}

impl Notes {
    fn note(&mut self, summary: &str, detail: String) {
        if !self.summaries.iter().any(|earlier| earlier == summary) {
            self.summaries.push(summary.to_owned());
            self.safety.summary = self.summaries.join(", ");
        }
        self.safety.details.push(detail);
    }

    fn warn(&mut self, summary: &str, detail: String) {
        self.warnings.push(detail.clone());
        self.note(summary, detail);
        self.safety.warning = true;
    }
}
