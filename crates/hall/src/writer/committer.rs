//! One turn of the write path: decide, journal, sync, and only then publish and reply.

use std::ops::Deref;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::Instant;

use flagfall_event::Refusal;
use flagfall_event::core::Core;
use flagfall_event::state::State;
use tokio::sync::{oneshot, watch};

use super::steady_clock::{Clock, SteadyClock};
use crate::metrics::Metrics;
use crate::storage::journal::{Disk, Journal, Position};

/// The state as it is on disk.
pub(crate) struct Snapshot {
    pub(crate) state: State,
    pub(crate) journal: Position,
    /// Why nothing more can be written.
    pub(crate) fault: Option<String>,
}

impl Deref for Snapshot {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

/// Sends a request's answer, or in its place the failure of the commit.
type Reply = Box<dyn FnOnce(Option<&Refusal>) + Send>;

/// Takes the core and the time.
pub(crate) type Work = Box<dyn FnOnce(&mut Core, i64) -> Reply + Send>;

pub(crate) type Answer<T> = oneshot::Receiver<Result<T, Refusal>>;

/// The answer comes once what `request` staged is on disk. There is none from a halted hall.
pub(crate) fn work<T: Send + 'static>(
    request: impl FnOnce(&mut Core, i64) -> Result<T, Refusal> + Send + 'static,
) -> (Work, Answer<T>) {
    let (sender, answer) = oneshot::channel();
    let work: Work = Box::new(move |core, at_ms| {
        let outcome = request(core, at_ms);
        // The caller may have gone, and will learn the outcome when it asks again.
        Box::new(move |failure| drop(sender.send(failure.cloned().map_or(outcome, Err))))
    });
    (work, answer)
}

pub(crate) struct Committer<D> {
    core: Core,
    journal: Journal<D>,
    publish: watch::Sender<Arc<Snapshot>>,
    wake_devices: watch::Sender<u64>,
    clock: Clock,
    steady_clock: Option<Arc<SteadyClock>>,
    metrics: Arc<Metrics>,
}

impl<D: Disk> Committer<D> {
    pub(crate) fn new(state: State, journal: Journal<D>, clock: Clock) -> Self {
        let first = Snapshot { state: state.clone(), journal: journal.position(), fault: None };
        Self {
            publish: watch::Sender::new(Arc::new(first)),
            wake_devices: watch::Sender::new(state.seating_revision),
            core: Core::new(state),
            journal,
            clock,
            steady_clock: None,
            metrics: Arc::default(),
        }
    }

    /// Lets the broadcast's delay run, by this clock.
    pub(crate) fn timed_by(self, steady_clock: Arc<SteadyClock>) -> Self {
        Self { steady_clock: Some(steady_clock), ..self }
    }

    pub(crate) fn snapshots(&self) -> watch::Receiver<Arc<Snapshot>> {
        self.publish.subscribe()
    }

    pub(crate) fn seating(&self) -> watch::Receiver<u64> {
        self.wake_devices.subscribe()
    }

    pub(crate) fn metrics(&self) -> Arc<Metrics> {
        self.metrics.clone()
    }

    /// Requests that share one frame and one sync.
    pub(crate) fn commit_group(&mut self, group: Vec<Work>) {
        if self.publish.borrow().fault.is_some() {
            return;
        }
        let now = self.steady_clock.as_ref().map(|clock| clock.now());
        let at_ms = now.map_or_else(|| (self.clock)(), |now| now.wall_ms);
        let replies: Vec<_> = group
            .into_iter()
            .filter_map(|work| {
                self.core.set_steady_time(now.map(|now| now.steady_ms));
                self.attempt(work, at_ms)
            })
            .collect();
        let failure = self.commit().err();
        replies.into_iter().for_each(|reply| reply(failure.as_ref()));
    }

    /// Final until the hall is restarted. Reads go on from the last snapshot.
    pub(crate) fn halt(&mut self, fault: String) {
        tracing::error!("{fault}");
        self.publish.send_modify(|last| {
            *last = Arc::new(Snapshot {
                state: last.state.clone(),
                journal: last.journal,
                fault: Some(fault),
            });
        });
    }

    /// A bug costs one request: whatever it had staged is undone, and the others go on.
    fn attempt(&mut self, work: Work, at_ms: i64) -> Option<Reply> {
        let revision = self.core.state().records.revision;
        let reply = panic::catch_unwind(AssertUnwindSafe(|| work(&mut self.core, at_ms)));
        if reply.is_err() {
            let mut staged = self.core.take_staged();
            staged.retain(|entry| entry.revision <= revision);
            self.core = Core::with_staged(self.publish.borrow().state.clone(), staged);
        }
        reply.ok()
    }

    fn commit(&mut self) -> Result<(), Refusal> {
        let entries = self.core.take_staged();
        let (began, is_idle) = (Instant::now(), entries.is_empty());
        // An answer that changes nothing vouches for the journal too.
        let written = if is_idle { self.journal.check() } else { self.journal.append(entries) };
        if let Err(error) = written {
            // A retried sync proves nothing.
            let fault = format!(
                "the hall cannot write its journal ({error}) and accepts nothing more; \
                 put that right, then restart it"
            );
            self.halt(fault.clone());
            return Err(Refusal::unavailable(fault));
        }
        if is_idle {
            return Ok(());
        }
        self.metrics.sync_seconds.observe(began.elapsed().as_secs_f64());
        let state = self.core.state().clone();
        let seating_revision = state.seating_revision;
        let journal = self.journal.position();
        self.publish.send_replace(Arc::new(Snapshot { state, journal, fault: None }));
        self.wake_devices
            .send_if_modified(|last| std::mem::replace(last, seating_revision) != seating_revision);
        Ok(())
    }
}
