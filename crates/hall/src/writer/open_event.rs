//! What every part of a running hall works with.

use std::path::PathBuf;
use std::sync::Arc;

use flagfall_event::state::State;
use flagfall_event::{OrRefuse, Refusal};
use flagfall_proto::Fingerprint;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::Writer;
use crate::storage::folder::{Folder, JOURNAL};

/// Pairings, standings and exports that may run at once.
const SLOW_JOBS: usize = 4;

/// An event that a hall has open. Clones share it.
#[derive(Clone)]
pub(crate) struct OpenEvent {
    pub(crate) writer: Writer,
    pub(crate) folder: Arc<Folder>,
    /// Of the hall's certificate.
    pub(crate) fingerprint: Fingerprint,
    pub(crate) closing: CancellationToken,
    slow_work: Arc<Semaphore>,
}

impl OpenEvent {
    pub(crate) fn new(writer: Writer, folder: &Folder, fingerprint: Fingerprint) -> Self {
        let (closing, slow_work) = (CancellationToken::new(), Arc::new(Semaphore::new(SLOW_JOBS)));
        Self { writer, folder: Arc::new(folder.clone()), fingerprint, closing, slow_work }
    }

    pub(crate) fn journal(&self) -> PathBuf {
        self.folder.file(JOURNAL)
    }

    /// Tells this event's files from another's, and stays the same on a standby.
    pub(crate) fn event_tag(&self) -> String {
        format!("{:.8}", self.fingerprint.to_string())
    }

    /// Runs slow work on a snapshot, on a thread that no move waits for.
    pub(crate) async fn on_snapshot<T: Send + 'static>(
        &self,
        work: impl FnOnce(&State) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let permit = self.slow_work.clone().acquire_owned().await;
        let snapshot = self.writer.snapshot();
        let outcome = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            work(&snapshot)
        });
        outcome.await.or_refuse(Refusal::failed)?
    }
}
