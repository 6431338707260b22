//! The one thread that changes the event, and the queue before it.

pub(crate) mod checkpoints;
pub(crate) mod committer;
pub(crate) mod mate_search;
mod open_event;
pub(crate) mod steady_clock;
pub(crate) mod ticks;

pub(crate) use committer::Snapshot;
pub(crate) use open_event::OpenEvent;

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use flagfall_event::Refusal;
use flagfall_event::core::Core;
use flagfall_event::state::State;
use tokio::sync::{Semaphore, mpsc, watch};

use self::committer::{Committer, Work};
use self::steady_clock::{Clock, Now, SteadyClock};
use crate::metrics::Metrics;
use crate::storage::journal::{Disk, Journal};

/// Senders wait once this many requests are queued. Each stream has at most one in it.
const QUEUE: usize = 4096;
/// Boards wait outside the queue while it holds this many reports, so that an arbiter's command
/// is never far from its head.
const REPORTS_QUEUED: usize = 4096;
/// Bounds how long the first request of a commit waits for the last.
const REQUESTS_IN_A_COMMIT: usize = 256;

enum Job {
    Work(Work),
    Halt(String),
    Stop,
}

/// How the rest of the hall reads and writes.
#[derive(Clone)]
pub(crate) struct Writer {
    jobs: mpsc::Sender<Job>,
    room_for_reports: Arc<Semaphore>,
    snapshots: watch::Receiver<Arc<Snapshot>>,
    seating: watch::Receiver<u64>,
    clock: Arc<SteadyClock>,
    pub(crate) metrics: Arc<Metrics>,
}

impl Writer {
    pub(crate) fn spawn<D: Disk + Send + 'static>(
        state: State,
        journal: Journal<D>,
        clock: Clock,
    ) -> std::io::Result<(Self, JoinHandle<()>)> {
        let (jobs, queue) = mpsc::channel(QUEUE);
        let steady = Arc::new(SteadyClock::resume(state.steady_time, clock.clone()));
        let committer = Committer::new(state, journal, clock).timed_by(steady.clone());
        let (snapshots, seating, metrics) =
            (committer.snapshots(), committer.seating(), committer.metrics());
        let thread =
            thread::Builder::new().name("journal".into()).spawn(move || run(committer, queue))?;
        let room_for_reports = Arc::new(Semaphore::new(REPORTS_QUEUED));
        Ok((Self { jobs, room_for_reports, snapshots, seating, clock: steady, metrics }, thread))
    }

    /// Runs `work` on the core, and answers once what it staged is on disk.
    pub(crate) async fn commit<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Core, i64) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (work, answer) = committer::work(work);
        if self.jobs.send(Job::Work(work)).await.is_ok()
            && let Ok(outcome) = answer.await
        {
            return outcome;
        }
        Err(match self.snapshot().fault.clone() {
            Some(fault) => Refusal::unavailable(fault),
            None if self.jobs.is_closed() => Refusal::closing(),
            None => Refusal::failed("the writer panicked"),
        })
    }

    /// [`Self::commit`] for `count` reports, after all that came before them.
    pub(crate) async fn commit_reports<T: Send + 'static>(
        &self,
        count: usize,
        work: impl FnOnce(&mut Core, i64) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let _room = self.room_for_reports.acquire_many(count.min(REPORTS_QUEUED) as u32).await;
        self.commit(work).await
    }

    /// From now on every request is refused with `fault`.
    pub(crate) async fn halt(&self, fault: String) {
        self.jobs.send(Job::Halt(fault)).await.ok();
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

    pub(crate) fn now(&self) -> Now {
        self.clock.now()
    }

    pub(crate) fn now_ms(&self) -> i64 {
        self.now().wall_ms
    }
}

fn run<D: Disk>(mut committer: Committer<D>, mut queue: mpsc::Receiver<Job>) {
    let (mut jobs, mut stopping) = (Vec::new(), false);
    while !stopping && queue.blocking_recv_many(&mut jobs, REQUESTS_IN_A_COMMIT) > 0 {
        let mut group = Vec::with_capacity(jobs.len());
        for job in jobs.drain(..) {
            match job {
                Job::Work(work) => group.push(work),
                Job::Halt(fault) => committer.halt(fault),
                Job::Stop => stopping = true,
            }
        }
        committer.commit_group(group);
    }
    queue.close();
}

#[cfg(test)]
mod tests {
    use std::io;
    use std::sync::mpsc;

    use flagfall_proto::v1::command::Action;
    use flagfall_proto::v1::{Command, EventDetails, Receipt};

    use super::*;
    use crate::storage::journal::{Scanner, empty};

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

        fn set_header(&mut self, _: &[u8]) -> io::Result<()> {
            Ok(())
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
            writer
                .commit(|core, at_ms| core.command(1, command, &Default::default(), None, at_ms))
                .await
        })
    }

    fn shown_name(writer: &Writer) -> String {
        writer.snapshot().records.event.name.clone()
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
    async fn a_command_goes_ahead_of_a_flood_of_reports() {
        let (writer, mut syncs) = writer();
        let first = rename(&writer, "first");
        let sync = syncs.recv().await.unwrap();
        let flood = [(); 3].map(|()| {
            let writer = writer.clone();
            let name_seen = |core: &mut Core, _| Ok(core.state().records.event.name.clone());
            tokio::spawn(async move { writer.commit_reports(REPORTS_QUEUED, name_seen).await })
        });
        let late = rename(&writer, "late");
        while writer.jobs.capacity() > QUEUE - 2 {
            tokio::task::yield_now().await;
        }

        sync.send(Ok(())).unwrap();
        syncs.recv().await.unwrap().send(Ok(())).unwrap();
        for command in [first, late] {
            command.await.unwrap().unwrap();
        }
        let mut names = Vec::new();
        for reports in flood {
            names.push(reports.await.unwrap().unwrap());
        }
        assert_eq!(names, ["first", "late", "late"]);
    }

    #[tokio::test]
    async fn a_panic_costs_one_request_and_leaves_no_trace() {
        let (writer, mut syncs) = writer();
        let buggy = writer.commit::<()>(|core, at_ms| {
            core.open(Some(Vec::new()), at_ms);
            panic!("a bug")
        });
        assert!(matches!(
            buggy.await,
            Err(Refusal { code: flagfall_proto::v1::RefusalCode::Failed, .. })
        ));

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
            refusal.code == flagfall_proto::v1::RefusalCode::Unavailable
                && refusal.to_string().contains("cannot write its journal")
        );
        assert_eq!(
            rename(&writer, "lost").await.unwrap(),
            Err(refusal),
            "a retry must not get a receipt"
        );
        assert_eq!((shown_name(&writer), writer.snapshot().fault.is_some()), ("kept".into(), true));
    }
}
