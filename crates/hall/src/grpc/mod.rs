//! The gRPC services, behind TLS. Those for arbiters only pass calls on to the [`Api`].

mod acceptor;
mod arbiter;
mod board;
mod broadcast;
mod copies;
mod gate;
mod metrics;
mod public;
mod reports;
mod server;
mod status;

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use flagfall_event::Refusal;
use flagfall_proto::Secret;
use status::StreamError;
use tokio::sync::mpsc;
use tonic::{Request, Response, Status, Streaming};

use crate::api::{Api, Query};
use crate::limits;

pub(crate) use acceptor::Acceptor;
pub use acceptor::open_files;
pub(crate) use server::serve;
pub use status::status;

/// What every service needs.
#[derive(Clone)]
pub(crate) struct Shared {
    pub(crate) api: Api,
    pub(crate) acceptor: Arc<Acceptor>,
    /// The secret of the chief's join code in the event's folder.
    pub(crate) own_secret: Secret,
}

impl Shared {
    /// Answers a call whose message is a query.
    async fn query<Q: Query>(&self, request: Request<Q>) -> Result<Response<Q::Answer>, Status> {
        let caller = gate::caller(&request)?;
        self.api.query(caller, request.into_inner()).await.map(Response::new).map_err(status)
    }

    /// Answers with what `produce` sends, until it ends, the client goes or the hall closes. The
    /// queue holds one message, so a slow reader holds up nothing but its own producer.
    fn stream<T: Send + 'static, F>(
        &self,
        produce: impl FnOnce(StreamSender<T>) -> F,
    ) -> Response<ResponseStream<T>>
    where
        F: Future<Output = Result<(), StreamError>> + Send + 'static,
    {
        let (sender, receiver) = mpsc::channel(1);
        let (producing, closing) =
            (produce(StreamSender(sender.clone())), self.api.event.closing.clone());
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
        Response::new(ResponseStream(receiver))
    }
}

/// The first message of a stream, for which the hall waits only so long.
async fn opening<T>(incoming: &mut Streaming<T>, who: &str) -> Result<Option<T>, Status> {
    let first = tokio::time::timeout(limits::IDLE_START, incoming.message()).await;
    first.map_err(|_| Status::deadline_exceeded(format!("the {who} sent no hello")))?
}

/// Boxed, because a channel makes room for 32 messages at a time, however few it takes.
type Queued<T> = Box<Result<T, Status>>;

pub(crate) struct ResponseStream<T>(mpsc::Receiver<Queued<T>>);

impl<T> futures_util::Stream for ResponseStream<T> {
    type Item = Result<T, Status>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.0.poll_recv(context).map(|queued| queued.map(|queued| *queued))
    }
}

struct StreamSender<T>(mpsc::Sender<Queued<T>>);

impl<T> StreamSender<T> {
    async fn send(&self, message: T) -> Result<(), StreamError> {
        self.0
            .send(Box::new(Ok(message)))
            .await
            .map_err(|_| Status::cancelled("the client has gone").into())
    }
}
