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
mod status;

use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use flagfall_event::OrRefuse;
use flagfall_event::state::State;
use flagfall_proto::{Fingerprint, Secret};
use status::StreamError;
use tokio::sync::{Semaphore, mpsc};
use tokio_util::sync::CancellationToken;
use tonic::{Response, Status, Streaming};

use crate::keeping::Keeper;
use crate::writer::Writer;
use crate::{Folder, Refusal, limits};

pub(crate) use door::Door;
pub use door::open_files;
pub(crate) use server::serve;
pub use status::status;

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

    /// Answers with what `produce` sends, until it ends, the client goes or the hall closes. The
    /// queue holds one message, so a slow reader holds up nothing but its own producer.
    fn stream<T: Send + 'static, F>(
        &self,
        produce: impl FnOnce(Outlet<T>) -> F,
    ) -> Response<Stream<T>>
    where
        F: Future<Output = Result<(), StreamError>> + Send + 'static,
    {
        let (sender, receiver) = mpsc::channel(1);
        let (producing, closing) = (produce(Outlet(sender.clone())), self.closing.clone());
        tokio::spawn(async move {
            let outcome = tokio::select! {
                outcome = producing => outcome,
                () = closing.cancelled() => Err(Refusal::closing().into()),
                () = sender.closed() => Ok(()),
            };
            if let Err(StreamError(status)) = outcome {
                sender.send(Box::new(Err(status))).await.ok();
            }
        });
        Response::new(Stream(receiver))
    }
}

/// The first message of a stream, for which the hall waits only so long.
async fn opening<T>(incoming: &mut Streaming<T>, sender: &str) -> Result<Option<T>, Status> {
    let first = tokio::time::timeout(limits::IDLE_START, incoming.message()).await;
    first.map_err(|_| Status::deadline_exceeded(format!("the {sender} sent no hello")))?
}

/// Boxed, because a channel makes room for 32 messages at a time, however few it takes.
type Queued<T> = Box<Result<T, Status>>;

pub(crate) struct Stream<T>(mpsc::Receiver<Queued<T>>);

impl<T> futures_util::Stream for Stream<T> {
    type Item = Result<T, Status>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.0.poll_recv(context).map(|queued| queued.map(|queued| *queued))
    }
}

struct Outlet<T>(mpsc::Sender<Queued<T>>);

impl<T> Outlet<T> {
    async fn send(&self, message: T) -> Result<(), StreamError> {
        self.0
            .send(Box::new(Ok(message)))
            .await
            .map_err(|_| Status::cancelled("the client has gone").into())
    }
}
