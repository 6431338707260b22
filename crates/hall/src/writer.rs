//! The one thread that changes the event: decide, journal, sync, and only then publish and reply.

use std::ops::Deref;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use tokio::sync::{mpsc, oneshot, watch};

use crate::Refusal;
use crate::core::Core;
use crate::journal::{Disk, Journal};
use crate::state::State;

/// Senders wait once this many requests are queued. Each stream has at most one in it.
const QUEUE: usize = 4096;
/// Bounds how long the first request of a commit waits for the last.
const REQUESTS_IN_A_COMMIT: usize = 256;

/// Milliseconds since 1970.
pub(crate) type Clock = Arc<dyn Fn() -> i64 + Send + Sync>;

/// The state as it is on disk.
pub(crate) struct Snapshot {
    pub(crate) state: State,
    pub(crate) journal_digest: u32,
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
type Work = Box<dyn FnOnce(&mut Core, i64) -> Reply + Send>;

enum Job {
    Work(Work),
    Stop,
}

/// How the rest of the hall reads and writes.
#[derive(Clone)]
pub(crate) struct Writer {
    jobs: mpsc::Sender<Job>,
    snapshots: watch::Receiver<Arc<Snapshot>>,
    seating: watch::Receiver<u64>,
    clock: Clock,
}

impl Writer {
    pub(crate) fn spawn<D: Disk + Send + 'static>(
        state: State,
        journal: Journal<D>,
        clock: Clock,
    ) -> std::io::Result<(Self, JoinHandle<()>)> {
        let (jobs, queue) = mpsc::channel(QUEUE);
        let first =
            Snapshot { state: state.clone(), journal_digest: journal.digest(), fault: None };
        let (publish, snapshots) = watch::channel(Arc::new(first));
        let (wake_devices, seating) = watch::channel(state.seating_revision);
        let committer = Committer {
            core: Core::new(state),
            journal,
            publish,
            wake_devices,
            clock: clock.clone(),
        };
        let thread =
            thread::Builder::new().name("journal".into()).spawn(move || committer.run(queue))?;
        Ok((Self { jobs, snapshots, seating, clock }, thread))
    }

    /// Runs `work` on the core, and answers once what it staged is on disk.
    pub(crate) async fn commit<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Core, i64) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (sender, answer) = oneshot::channel();
        let job = Job::Work(Box::new(move |core, at_ms| {
            let outcome = work(core, at_ms);
            // The caller may have gone, and will learn the outcome when it asks again.
            Box::new(move |failure| drop(sender.send(failure.cloned().map_or(outcome, Err))))
        }));
        if self.jobs.send(job).await.is_ok()
            && let Ok(outcome) = answer.await
        {
            return outcome;
        }
        Err(match self.snapshot().fault.clone() {
            Some(fault) => Refusal::Unavailable(fault),
            None if self.jobs.is_closed() => Refusal::closing(),
            None => Refusal::Failed("the writer panicked".into()),
        })
    }

    /// Ends the thread once the requests before this one are done.
    pub(crate) async fn stop(&self) {
        self.jobs.send(Job::Stop).await.ok();
    }

    pub(crate) fn snapshot(&self) -> Arc<Snapshot> {
        self.snapshots.borrow().clone()
    }

    /// Wakes after every commit.
    pub(crate) fn snapshots(&self) -> watch::Receiver<Arc<Snapshot>> {
        self.snapshots.clone()
    }

    /// Wakes when a device may have something to be told.
    pub(crate) fn seating(&self) -> watch::Receiver<u64> {
        self.seating.clone()
    }

    pub(crate) fn now_ms(&self) -> i64 {
        (self.clock)()
    }
}

struct Committer<D> {
    core: Core,
    journal: Journal<D>,
    publish: watch::Sender<Arc<Snapshot>>,
    wake_devices: watch::Sender<u64>,
    clock: Clock,
}

impl<D: Disk> Committer<D> {
    fn run(mut self, mut queue: mpsc::Receiver<Job>) {
        let (mut jobs, mut stopping) = (Vec::new(), false);
        while !stopping && queue.blocking_recv_many(&mut jobs, REQUESTS_IN_A_COMMIT) > 0 {
            let faulty = self.publish.borrow().fault.is_some();
            let at_ms = (self.clock)();
            let mut replies = Vec::with_capacity(jobs.len());
            for job in jobs.drain(..) {
                match job {
                    // Dropping the work makes its caller look up the fault.
                    Job::Work(_) if faulty => {}
                    Job::Work(work) => replies.extend(self.attempt(work, at_ms)),
                    Job::Stop => stopping = true,
                }
            }
            let failure = self.commit().err();
            replies.into_iter().for_each(|reply| reply(failure.as_ref()));
        }
        queue.close();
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
        if entries.is_empty() {
            return Ok(());
        }
        if let Err(error) = self.journal.append(entries) {
            // A retried sync proves nothing, so this is final until the hall is restarted.
            let fault = format!(
                "the hall cannot write its journal ({error}) and accepts nothing more; \
                 make room or mend the disk, then restart it"
            );
            tracing::error!("{fault}");
            self.publish.send_modify(|last| {
                let (state, journal_digest) = (last.state.clone(), last.journal_digest);
                *last = Arc::new(Snapshot { state, journal_digest, fault: Some(fault.clone()) });
            });
            return Err(Refusal::Unavailable(fault));
        }
        let state = self.core.state().clone();
        let seating_revision = state.seating_revision;
        self.publish.send_replace(Arc::new(Snapshot {
            state,
            journal_digest: self.journal.digest(),
            fault: None,
        }));
        self.wake_devices
            .send_if_modified(|last| std::mem::replace(last, seating_revision) != seating_revision);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io;
    use std::sync::mpsc;

    use flagfall_proto::v1::command::Action;
    use flagfall_proto::v1::{Command, EventDetails, Receipt};

    use super::*;
    use crate::journal::{Scanner, empty};

    /// A disk on which each sync is announced, and ends only when and how the test says.
    struct HeldDisk(tokio::sync::mpsc::UnboundedSender<mpsc::Sender<io::Result<()>>>);

    impl Disk for HeldDisk {
        fn append(&mut self, _: &[u8]) -> io::Result<()> {
            Ok(())
        }

        fn sync(&mut self) -> io::Result<()> {
            let (release, released) = mpsc::channel();
            self.0.send(release).unwrap();
            released.recv().unwrap()
        }
    }

    type Syncs = tokio::sync::mpsc::UnboundedReceiver<mpsc::Sender<io::Result<()>>>;

    fn writer() -> (Writer, Syncs) {
        let mut core = Core::new(State::default());
        core.open(Some(Vec::new()), 0);
        let (announce, syncs) = tokio::sync::mpsc::unbounded_channel();
        let start = Scanner::new(&empty()[..]).unwrap().end().unwrap().position;
        let journal = Journal::resume(HeldDisk(announce), start);
        (Writer::spawn(core.state().clone(), journal, Arc::new(|| 0)).unwrap().0, syncs)
    }

    fn rename(writer: &Writer, name: &str) -> tokio::task::JoinHandle<Result<Receipt, Refusal>> {
        let action =
            Some(Action::DescribeEvent(EventDetails { name: name.into(), ..Default::default() }));
        let command = Command {
            request_id: name.into(),
            seen_revision: u64::MAX,
            action,
            ..Default::default()
        };
        let writer = writer.clone();
        tokio::spawn(async move {
            writer.commit(|core, at_ms| core.command(1, command, Default::default(), at_ms)).await
        })
    }

    fn shown_name(writer: &Writer) -> String {
        writer.snapshot().records.event().name.clone()
    }

    #[tokio::test]
    async fn nothing_is_shown_or_answered_before_the_sync_and_waiting_commands_share_one() {
        let (writer, mut syncs) = writer();
        let first = rename(&writer, "first");
        let sync = syncs.recv().await.unwrap();
        let waiting = ["second", "third", "fourth"].map(|name| rename(&writer, name));
        while writer.jobs.capacity() > QUEUE - waiting.len() {
            tokio::task::yield_now().await;
        }
        assert_eq!((first.is_finished(), shown_name(&writer)), (false, String::new()));

        sync.send(Ok(())).unwrap();
        first.await.unwrap().unwrap();
        let sync = syncs.recv().await.unwrap();
        assert_eq!(shown_name(&writer), "first");
        sync.send(Ok(())).unwrap();
        for answer in waiting {
            answer.await.unwrap().unwrap();
        }
        assert_eq!((shown_name(&writer), syncs.is_empty()), ("fourth".into(), true));
    }

    #[tokio::test]
    async fn a_panic_costs_one_request_and_leaves_no_trace() {
        let (writer, mut syncs) = writer();
        let buggy = writer.commit::<()>(|core, at_ms| {
            core.open(Some(Vec::new()), at_ms);
            panic!("a bug")
        });
        assert!(matches!(buggy.await, Err(Refusal::Failed(_))));

        let next = rename(&writer, "next");
        syncs.recv().await.unwrap().send(Ok(())).unwrap();
        assert_eq!(next.await.unwrap().unwrap().revision, 2);
        assert_eq!(writer.snapshot().records.credentials.len(), 1);
    }

    #[tokio::test]
    async fn after_a_failed_sync_nothing_more_is_accepted_and_reads_go_on() {
        let (writer, mut syncs) = writer();
        let kept = rename(&writer, "kept");
        syncs.recv().await.unwrap().send(Ok(())).unwrap();
        kept.await.unwrap().unwrap();

        let lost = rename(&writer, "lost");
        syncs.recv().await.unwrap().send(Err(io::ErrorKind::StorageFull.into())).unwrap();
        let refusal = lost.await.unwrap().unwrap_err();
        assert!(
            matches!(&refusal, Refusal::Unavailable(why) if why.contains("cannot write its journal"))
        );
        assert_eq!(
            rename(&writer, "lost").await.unwrap(),
            Err(refusal),
            "a retry must not get a receipt"
        );
        assert_eq!((shown_name(&writer), writer.snapshot().fault.is_some()), ("kept".into(), true));
    }
}
