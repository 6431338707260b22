//! The gRPC services, behind TLS.

mod access;
mod arbiter;
mod board;
mod broadcast;
mod public;
mod reports;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use flagfall_proto::Fingerprint;
use flagfall_proto::v1::arbiter_service_server::ArbiterServiceServer;
use flagfall_proto::v1::board_service_server::BoardServiceServer;
use flagfall_proto::v1::public_service_server::PublicServiceServer;
use flagfall_proto::v1::{FILE_DESCRIPTOR_SET, Role};
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, mpsc};
use tokio_stream::wrappers::ReceiverStream;
use tokio_util::sync::CancellationToken;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::server::TcpIncoming;
use tonic::transport::{Server, ServerTlsConfig};
use tonic::{Response, Status};

use crate::identity::Identity;
use crate::state::State;
use crate::writer::Writer;
use crate::{PublicView, Refusal, limits};

/// Pairings, standings and exports that may run at once.
pub(crate) const SLOW_JOBS: usize = 4;
/// With the timeout, how soon an unplugged board shows as gone.
const PING_INTERVAL: Duration = Duration::from_secs(5);
const PING_TIMEOUT: Duration = Duration::from_secs(15);
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(20);
const STREAMS_ON_A_CONNECTION: u32 = 256;

/// What every service needs.
#[derive(Clone)]
pub(crate) struct Shared {
    pub(crate) writer: Writer,
    pub(crate) journal: Arc<std::path::Path>,
    pub(crate) closing: CancellationToken,
    pub(crate) fingerprint: Fingerprint,
    /// The listening address that join codes are made from.
    pub(crate) announced: SocketAddr,
    pub(crate) slow_work: Arc<Semaphore>,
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

/// Returns the future that serves until the hall closes.
pub(crate) fn serve(
    shared: Shared,
    listener: TcpListener,
    identity: &Identity,
) -> Result<impl Future<Output = ()> + use<>, Box<dyn std::error::Error>> {
    let certificate = tonic::transport::Identity::from_pem(&identity.pem, &identity.pem);
    let (health, health_service) = tonic_health::server::health_reporter();
    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(FILE_DESCRIPTOR_SET)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
    };
    let boards = BoardServiceServer::new(board::Boards(shared.clone()))
        .max_decoding_message_size(limits::BOARD_MESSAGE_BYTES);
    let arbiters = ArbiterServiceServer::new(arbiter::Arbiters(shared.clone()));
    let gate = |roles| access::Gate::new(shared.writer.clone(), roles);
    let router = Server::builder()
        .tls_config(ServerTlsConfig::new().identity(certificate).timeout(HANDSHAKE_TIMEOUT))?
        .http2_keepalive_interval(Some(PING_INTERVAL))
        .http2_keepalive_timeout(Some(PING_TIMEOUT))
        .max_concurrent_streams(STREAMS_ON_A_CONNECTION)
        .add_service(InterceptedService::new(boards, gate([Role::Chief, Role::Device])))
        .add_service(InterceptedService::new(arbiters, gate([Role::Chief, Role::Deputy])))
        .add_service(InterceptedService::new(
            reports::server(&shared),
            gate([Role::Chief, Role::Deputy]),
        ))
        .add_service(InterceptedService::new(
            broadcast::server(&shared),
            gate([Role::Chief, Role::Deputy]),
        ))
        .add_service(PublicServiceServer::new(public::Spectators(
            shared.clone(),
            PublicView::new(shared.clone()),
        )))
        .add_service(health_service)
        .add_service(reflection().build_v1()?)
        .add_service(reflection().build_v1alpha()?);

    Ok(async move {
        let incoming = TcpIncoming::from(listener).with_nodelay(Some(true));
        let serving = router.serve_with_incoming_shutdown(incoming, shared.closing.cancelled());
        tokio::select! {
            outcome = serving => if let Err(error) = outcome { tracing::error!("the gRPC server failed: {error}") },
            () = report_health(health, &shared.writer) => {}
        }
    })
}

/// The hall as a whole stops counting as healthy once it cannot write. Never returns.
async fn report_health(health: tonic_health::server::HealthReporter, writer: &Writer) {
    health.set_serving::<BoardServiceServer<board::Boards>>().await;
    health.set_serving::<ArbiterServiceServer<arbiter::Arbiters>>().await;
    health.set_serving::<PublicServiceServer<public::Spectators>>().await;
    writer.snapshots().wait_for(|snapshot| snapshot.fault.is_some()).await.ok();
    health.set_not_serving::<BoardServiceServer<board::Boards>>().await;
    health.set_service_status("", tonic_health::ServingStatus::NotServing).await;
    std::future::pending().await
}
