//! Every service behind its gate, on one port.

use std::time::Duration;

use axum::http::{self, HeaderValue, StatusCode, header};
use axum::response::IntoResponse;
use flagfall_event::access::permissions::Capability;
use flagfall_proto::v1::FILE_DESCRIPTOR_SET;
use flagfall_proto::v1::arbiter_service_server::ArbiterServiceServer;
use flagfall_proto::v1::backup_service_server::BackupServiceServer;
use flagfall_proto::v1::board_service_server::BoardServiceServer;
use flagfall_proto::v1::broadcast_service_server::BroadcastServiceServer;
use flagfall_proto::v1::public_service_server::PublicServiceServer;
use flagfall_proto::v1::report_service_server::ReportServiceServer;
use flagfall_proto::v1::standby_service_server::StandbyServiceServer;
use flagfall_proto::{EPOCH, STANDBY};
use tokio::net::TcpListener;
use tonic::service::Routes;
use tonic::service::interceptor::InterceptedService as Gated;
use tonic::transport::{Server, ServerTlsConfig};
use tonic::{Code, Request};
use tower::util::MapResponseLayer;

use super::gate::Gate;
use super::{Shared, arbiter, board, broadcast, copies, metrics, public, reports};
use crate::failover::TOOK_OVER;
use crate::limits;
use crate::storage::identity::Identity;
use crate::writer::Writer;

/// The interval and the timeout of pings together are how soon an unplugged board shows as gone.
const PING_INTERVAL: Duration = Duration::from_secs(5);
const PING_TIMEOUT: Duration = Duration::from_secs(15);
const STREAMS_ON_A_CONNECTION: u32 = 256;
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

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
    let arbiters = ArbiterServiceServer::new(arbiter::Arbiters(shared.clone()))
        .max_decoding_message_size(limits::ARBITER_MESSAGE_BYTES);
    let backups = BackupServiceServer::new(copies::Copies(shared.clone()));
    let standbys = StandbyServiceServer::new(copies::Copies(shared.clone()));
    let spectators = public::Spectators(shared.clone());
    let spectators = PublicServiceServer::new(spectators)
        .max_decoding_message_size(limits::PUBLIC_MESSAGE_BYTES);
    let reports = ReportServiceServer::new(reports::Reports(shared.clone()))
        .max_decoding_message_size(limits::ARBITER_MESSAGE_BYTES);
    let broadcasts = BroadcastServiceServer::new(broadcast::Broadcasts(shared.clone()));
    let (gate, open) = (|needs| Gate::new(&shared, Some(needs)), || Gate::new(&shared, None));
    let routes = Routes::new(Gated::new(boards, gate(Capability::Link)))
        .add_service(Gated::new(arbiters, gate(Capability::Command)))
        .add_service(Gated::new(reports, gate(Capability::Printout)))
        .add_service(Gated::new(broadcasts, gate(Capability::Outlets)))
        .add_service(Gated::new(backups, gate(Capability::Backup)))
        .add_service(Gated::new(standbys, gate(Capability::Follow)))
        .add_service(Gated::new(spectators, open()))
        .add_service(Gated::new(health_service, open()))
        .add_service(Gated::new(reflection().build_v1()?, open()))
        .add_service(Gated::new(reflection().build_v1alpha()?, open()));
    let (scraped, writer) = (shared.clone(), shared.api.event.writer.clone());
    let scraping = axum::routing::get(async move |request| scrape(&scraped, request));
    let router = Server::builder()
        .tls_config(ServerTlsConfig::new().identity(certificate).timeout(limits::IDLE_START))?
        .http2_keepalive_interval(Some(PING_INTERVAL))
        .http2_keepalive_timeout(Some(PING_TIMEOUT))
        .http2_max_header_list_size(limits::HEADER_BYTES)
        .max_concurrent_streams(STREAMS_ON_A_CONNECTION)
        .layer(MapResponseLayer::new(move |answer| with_known_halls(&writer, answer)))
        .add_routes(routes.into_axum_router().route("/metrics", scraping).into());

    Ok(async move {
        let incoming =
            shared.acceptor.clone().incoming(listener, shared.api.event.writer.metrics.clone());
        let serving =
            router.serve_with_incoming_shutdown(incoming, shared.api.event.closing.cancelled());
        tokio::select! {
            outcome = serving => if let Err(error) = outcome { tracing::error!("the gRPC server failed: {error}") },
            () = report_health(health, &shared.api.event.writer) => {}
        }
    })
}

/// Even a refusal says which hall gave it, and where to turn if that hall is lost.
fn with_known_halls(
    writer: &Writer,
    mut answer: http::Response<tonic::body::Body>,
) -> http::Response<tonic::body::Body> {
    let (records, metadata) = (&writer.snapshot().records, answer.headers_mut());
    metadata.insert(EPOCH, records.epoch().into());
    let standbys = records.standbys().map(|standby| (STANDBY, standby.address.clone()));
    let takeovers = records.keeping.takeovers.iter();
    let takeovers = takeovers.map(|it| (TOOK_OVER, format!("{} {}", it.epoch, it.after)));
    for (key, text) in standbys.chain(takeovers) {
        if let Ok(value) = HeaderValue::try_from(text) {
            metadata.append(key, value);
        }
    }
    answer
}

fn scrape(shared: &Shared, request: axum::extract::Request) -> axum::response::Response {
    match Gate::new(shared, Some(Capability::Metrics)).admit(&Request::from_http(request)) {
        Ok(_) => match metrics::text(shared) {
            Ok(text) => ([(header::CONTENT_TYPE, OPEN_METRICS)], text).into_response(),
            Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        },
        Err(refusal) => {
            let status = match refusal.code() {
                Code::Unauthenticated => StatusCode::UNAUTHORIZED,
                Code::ResourceExhausted => StatusCode::TOO_MANY_REQUESTS,
                _ => StatusCode::FORBIDDEN,
            };
            (status, format!("{}\n", refusal.message())).into_response()
        }
    }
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
