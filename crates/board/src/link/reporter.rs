//! The device's end of a link.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{Assignment, Report};
use tokio::sync::{Notify, watch};

use super::outbox::Outbox;

/// Days of play. Past this, recording waits for the hall.
const OUTBOX_REPORTS: u64 = 100_000;

/// Whether a link has a hall.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Contact {
    /// The first attempt is not over.
    #[default]
    Connecting,
    /// A hall has welcomed the device.
    Linked,
    /// Why the last attempt ended. Another follows.
    Lost(String),
}

/// What the two ends of a link share.
pub(super) struct Shared {
    outbox: Mutex<Outbox>,
    started: Instant,
    /// The device's clock goes on from its last report, so that it never runs backwards in a log.
    time_at_start: Duration,
    pub(super) recorded: Notify,
    pub(super) unsynced: Notify,
    pub(super) cut: Notify,
    pub(super) assignment: watch::Sender<Assignment>,
    pub(super) acknowledged: watch::Sender<u64>,
    pub(super) contact: watch::Sender<Contact>,
}

impl Shared {
    pub(super) fn new(outbox: Outbox) -> Self {
        let last_ms = outbox.kept().map(|report| report.device_time_ms).max().unwrap_or(0);
        Self {
            started: Instant::now(),
            time_at_start: Duration::from_millis(last_ms),
            recorded: Notify::new(),
            unsynced: Notify::new(),
            cut: Notify::new(),
            assignment: watch::Sender::new(outbox.assignment()),
            acknowledged: watch::Sender::new(outbox.acknowledged()),
            contact: watch::Sender::default(),
            outbox: Mutex::new(outbox),
        }
    }

    pub(super) fn outbox(&self) -> MutexGuard<'_, Outbox> {
        self.outbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The device's end of a link.
#[derive(Clone)]
pub struct Reporter(pub(super) Arc<Shared>);

impl Reporter {
    /// Records something seen in `game`, timed now, and returns how many have been recorded.
    pub async fn report(&self, game: u32, seen: Seen) -> u64 {
        self.report_at(game, self.0.time_at_start + self.0.started.elapsed(), seen).await
    }

    /// Like [`report`](Self::report), for a device that times things by a clock of its own.
    pub async fn report_at(&self, game: u32, device_time: Duration, seen: Seen) -> u64 {
        let device_time_ms = device_time.as_millis().try_into().unwrap_or(u64::MAX);
        if self.waiting() >= OUTBOX_REPORTS {
            let mut acknowledged = self.acknowledged();
            while self.waiting() >= OUTBOX_REPORTS && acknowledged.changed().await.is_ok() {}
        }
        let report = Report { number: 0, game, device_time_ms, seen: Some(seen) };
        let serial = self.0.outbox().record(report);
        self.0.recorded.notify_one();
        self.0.unsynced.notify_one();
        serial
    }

    /// The game at the device's table, as last heard. It holds through an outage.
    pub fn assignment(&self) -> watch::Receiver<Assignment> {
        self.0.assignment.subscribe()
    }

    /// How many of the reports the hall has on disk. It falls if a hall with fewer takes over.
    pub fn acknowledged(&self) -> watch::Receiver<u64> {
        self.0.acknowledged.subscribe()
    }

    /// How many reports the hall still lacks.
    pub fn waiting(&self) -> u64 {
        self.0.outbox().waiting()
    }

    /// The reports of this game and the last, unnumbered, for a device that has been restarted.
    pub(crate) fn kept(&self) -> Vec<Report> {
        self.0.outbox().kept().collect()
    }

    /// Whether the link has a hall now.
    pub fn contact(&self) -> Contact {
        self.0.contact.borrow().clone()
    }

    /// Drops the connection, as a pulled cable would. The link then makes a new one.
    pub fn cut(&self) {
        self.0.cut.notify_waiters();
    }

    /// Makes the next batch begin with reports that the hall has acknowledged, to test it.
    pub fn repeat(&self) {
        self.0.outbox().repeat();
    }
}
