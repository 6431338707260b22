//! A laptop that runs the real write path, and starts again from whatever its disk kept.

use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use flagfall_event::Refusal;
use flagfall_event::backup::copies;
use flagfall_event::core::Core;
use flagfall_event::state::State;
use flagfall_proto::v1::Entry;
use flagfall_proto::v1::keeping_change::Change::TookOver;

use super::disk::FaultyDisk;
use crate::storage::journal::{End, Journal, Replica, Scanner};
use crate::storage::recovery;
use crate::storage::store::Checkpoint;
use crate::writer::committer::{self, Committer, Snapshot};

pub(super) struct Machine {
    pub(super) disk: FaultyDisk,
    pub(super) hall: Option<Committer<FaultyDisk>>,
    /// Counts its starts. A stream does not outlive one.
    pub(super) life: u32,
    pub(super) checkpoint: Checkpoint,
    time_ms: Arc<AtomicI64>,
}

impl Machine {
    pub(super) fn new(time_ms: Arc<AtomicI64>) -> Self {
        Self {
            disk: FaultyDisk::new(),
            hall: None,
            life: 0,
            checkpoint: Checkpoint::default(),
            time_ms,
        }
    }

    pub(super) fn snapshot(&self) -> Option<Arc<Snapshot>> {
        Some(self.hall.as_ref()?.snapshots().borrow().clone())
    }

    pub(super) fn replay(&self, from: &Checkpoint) -> (State, End) {
        let platter = self.disk.0.borrow();
        let replayed = recovery::replay_from(Scanner::new(&platter.bytes[..]).unwrap(), from);
        replayed.expect("a crash is no damage").expect("the store is never ahead of the journal")
    }

    pub(super) fn entries(&self) -> Vec<Entry> {
        let (platter, mut entries) = (self.disk.0.borrow(), Vec::new());
        let mut scanner = Scanner::new(&platter.bytes[..]).unwrap();
        while scanner.advance().unwrap().is_some() {
            entries.extend(scanner.entries().unwrap());
        }
        entries
    }

    /// Returns whether there was a torn write.
    pub(super) fn start(&mut self, takes_over: bool) -> bool {
        let (state, end) = self.replay(&self.checkpoint);
        self.disk.reopen_at(end.position.bytes);
        let (mut journal, time_ms) =
            (Journal::resume(self.disk.clone(), end.position), self.time_ms.clone());
        let takeover = takes_over.then(|| copies::takeover(&state, false, time_ms.load(Relaxed)));
        takeover.inspect(|takeover| journal.enter_epoch(takeover.epoch));
        let chief = state.secrets.is_empty().then(Vec::new);
        self.hall = Some(Committer::new(state, journal, Arc::new(move || time_ms.load(Relaxed))));
        self.life += 1;
        self.commit(move |core, at_ms| {
            takeover
                .into_iter()
                .for_each(|it| core.record(copies::journalled(TookOver(it)), at_ms));
            core.open(chief, at_ms);
            Ok(())
        });
        !end.torn.is_empty()
    }

    pub(super) fn commit<T: Send + 'static>(
        &mut self,
        request: impl FnOnce(&mut Core, i64) -> Result<T, Refusal> + Send + 'static,
    ) -> T {
        let (work, mut answer) = committer::work(request);
        self.hall.as_mut().unwrap().commit_group(vec![work]);
        answer.try_recv().unwrap().unwrap()
    }

    pub(super) fn stand_by(&self) -> Replica<FaultyDisk> {
        let end = Scanner::new(&self.disk.0.borrow().bytes[..]).unwrap().sound_part().unwrap();
        self.disk.reopen_at(end.bytes);
        Replica::resume(self.disk.clone(), end)
    }
}
