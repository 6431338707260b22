//! The gRPC services, behind TLS.

mod access;
mod allowance;
mod arbiter;
mod board;
mod broadcast;
mod door;
mod keeping;
mod public;
mod reports;
mod server;

use std::net::SocketAddr;
use std::sync::Arc;

use flagfall_proto::{Fingerprint, Secret};
use tokio::sync::{Semaphore, mpsc};
use tokio_stream::wrappers::ReceiverStream;
use tokio_util::sync::CancellationToken;
use tonic::{Response, Status};

pub(crate) use door::Door;
pub(crate) use server::serve;

use crate::keeping::Keeper;
use crate::state::State;
use crate::writer::Writer;
use crate::{Folder, Refusal};

/// Pairings, standings and exports that may run at once.
pub(crate) const SLOW_JOBS: usize = 4;

/// What every service needs.
#[derive(Clone)]
pub(crate) struct Shared {
    pub(crate) writer: Writer,
    pub(crate) journal: Arc<std::path::Path>,
    pub(crate) closing: CancellationToken,
    pub(crate) fingerprint: Fingerprint,
    /// That of the join code in the folder.
    pub(crate) own_secret: Secret,
    /// The listening address that join codes are made from.
    pub(crate) announced: SocketAddr,
    pub(crate) slow_work: Arc<Semaphore>,
    pub(crate) folder: Arc<Folder>,
    pub(crate) door: Arc<Door>,
    pub(crate) keeper: Arc<Keeper>,
    pub(crate) broadcast: Arc<crate::public_view::Noticeboard>,
}

impl Shared {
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
        outcome.await.map_err(|error| Refusal::Failed(error.to_string()))?
    }

    /// Answers with what `produce` sends, until it ends, the client goes or the hall closes. The
    /// queue holds one message, so a slow reader holds up nothing but its own producer.
    fn stream<T: Send + 'static, F>(
        &self,
        produce: impl FnOnce(Outlet<T>) -> F,
    ) -> Response<Stream<T>>
    where
        F: Future<Output = Result<(), Status>> + Send + 'static,
    {
        let (sender, receiver) = mpsc::channel(1);
        let (producing, closing) = (produce(Outlet(sender.clone())), self.closing.clone());
        tokio::spawn(async move {
            let outcome = tokio::select! {
                outcome = producing => outcome,
                () = closing.cancelled() => Err(Refusal::closing().into()),
                () = sender.closed() => Ok(()),
            };
            if let Err(status) = outcome {
                sender.send(Err(status)).await.ok();
            }
        });
        Response::new(ReceiverStream::new(receiver))
    }
}

type Stream<T> = ReceiverStream<Result<T, Status>>;

struct Outlet<T>(mpsc::Sender<Result<T, Status>>);

impl<T> Outlet<T> {
    async fn send(&self, message: T) -> Result<(), Status> {
        self.0.send(Ok(message)).await.map_err(|_| Status::cancelled("the client has gone"))
    }
}
