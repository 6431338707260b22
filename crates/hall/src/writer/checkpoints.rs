//! The thread that keeps the working store near the journal's end, off the write path.

use std::fs;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Writer;
use crate::storage::folder::{Folder, REACHED, STORE};
use crate::storage::store::{Checkpoint, Store};

const LOOK_EVERY: Duration = Duration::from_secs(1);
const SAVE_EVERY: Duration = Duration::from_secs(20);
/// About 50,000 moves, which take a fraction of a second to replay.
const LONGEST_TAIL_BYTES: u64 = 2 << 20;

pub(crate) struct Checkpoints {
    stop: mpsc::SyncSender<()>,
    thread: JoinHandle<()>,
}

impl Checkpoints {
    pub(crate) fn spawn(store: Store, writer: Writer, folder: &Folder) -> std::io::Result<Self> {
        let mark = folder.file(STORE).join(REACHED);
        let (stop, stopped) = mpsc::sync_channel(1);
        let thread = thread::Builder::new()
            .name("store".into())
            .spawn(move || run(store, &writer, &mark, &stopped))?;
        Ok(Self { stop, thread })
    }

    /// Saves once more and closes the store. Blocks.
    pub(crate) fn finish(self) {
        drop(self.stop);
        self.thread.join().ok();
    }
}

fn run(mut store: Store, writer: &Writer, mark: &Path, stop: &mpsc::Receiver<()>) {
    let (mut saved_at, mut stopping) = (Instant::now(), false);
    let mut saved_bytes = 0;
    while !stopping {
        stopping = stop.recv_timeout(LOOK_EVERY) != Err(RecvTimeoutError::Timeout);
        let snapshot = writer.snapshot();
        let tail = snapshot.records.revision - store.held().state.records.revision;
        let is_long = snapshot.journal.bytes - saved_bytes >= LONGEST_TAIL_BYTES;
        if tail > 0 && (is_long || stopping || saved_at.elapsed() >= SAVE_EVERY) {
            let checkpoint = Checkpoint {
                state: snapshot.state.clone(),
                journal_digest: snapshot.journal.digest,
            };
            if let Err(error) = store.save(checkpoint) {
                tracing::warn!(
                    "the working store failed ({error}); nothing is lost, but the next start is slower"
                );
                return;
            }
            // For readers that must not open sled. Without it they fall back on a copy of the store.
            fs::write(mark, snapshot.journal.mark()).ok();
            (saved_at, saved_bytes) = (Instant::now(), snapshot.journal.bytes);
        }
    }
}
