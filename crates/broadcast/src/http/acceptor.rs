//! Letting spectators in, within limits that leave the boards their share of the machine.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ConnectInfo;
use axum::{Extension, Router};
use flagfall_hall::tcp::{self, ConnectionLimit, WriteTimeout};
use flagfall_hall::{Outlets, PublicView};
use flagfall_proto::v1::OutletState;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tower::Layer;

use crate::health::LastError;
use crate::renderer::Renderer;
use crate::stream::Hub;

/// The kernel's send buffer for one spectator. Left alone, it would grow to megabytes.
const SEND_BUFFER_BYTES: u32 = 64 << 10;
/// The most bytes in a request's head, and roughly the most that wait to be sent.
const BUFFER_BYTES: usize = 16 << 10;
/// How long a request's head may take to arrive, counted from the answer before it.
const IDLE: Duration = Duration::from_secs(20);
const REPORT_EVERY: Duration = Duration::from_millis(500);
const FULL: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nretry-after: 10\r\n\
    connection: close\r\ncontent-length: 0\r\n\r\n";

/// A listener for [`Broadcast::start`](crate::Broadcast::start). Call it within a tokio runtime.
pub fn listen(address: SocketAddr) -> io::Result<std::net::TcpListener> {
    let socket = tcp::bind(address)?;
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.listen(tcp::BACKLOG)?.into_std()
}

/// Takes connections up to the limit, and tells the hall how the site stands.
pub(super) struct Acceptor {
    routes: Router,
    hub: Arc<Hub>,
    view: PublicView,
    renderer: Arc<Renderer>,
    limit: ConnectionLimit,
    error: LastError,
}

impl Acceptor {
    pub(super) fn new(
        routes: Router,
        hub: Arc<Hub>,
        view: PublicView,
        renderer: Arc<Renderer>,
        capacity: usize,
    ) -> Self {
        Self {
            routes,
            hub,
            view,
            renderer,
            limit: ConnectionLimit::new(capacity),
            error: LastError::default(),
        }
    }

    pub(super) async fn run(mut self, listener: TcpListener) {
        let mut reports = tokio::time::interval(REPORT_EVERY);
        loop {
            let on_error = |error| self.note(format!("cannot take a connection: {error}"));
            tokio::select! {
                biased;
                _ = reports.tick() => self.report(),
                (stream, peer) = tcp::accept(&listener, on_error) => {
                    self.admit(stream, peer);
                }
            }
        }
    }

    fn admit(&mut self, stream: TcpStream, peer: SocketAddr) {
        let from = peer.ip().to_canonical();
        let Some(permit) = self.limit.take(from) else {
            stream.into_std().and_then(|mut stream| io::Write::write(&mut stream, FULL)).ok();
            let open = self.limit.capacity - self.limit.free();
            return self
                .note(format!("turned {from} away at {open} connections; put a cache in front"));
        };
        let service =
            TowerToHyperService::new(Extension(ConnectInfo(peer)).layer(self.routes.clone()));
        tokio::spawn(async move {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(IDLE).max_buf_size(BUFFER_BYTES);
            http.serve_connection(TokioIo::new(WriteTimeout::new(stream)), service).await.ok();
            drop(permit);
        });
    }

    fn note(&mut self, error: String) {
        self.error.note("web", error, self.view.now_ms());
    }

    fn report(&self) {
        let (hub, free) = (&self.hub, self.limit.free());
        let public = self.view.snapshot();
        let detail = format!(
            "{}, {} watching live, room for {} more",
            if public.need_site_on().is_ok() { self.renderer.address(&public) } else { "off" },
            hub.streams(),
            free
        );
        let state = if free == 0 { OutletState::Retrying } else { OutletState::Working };
        let outlet = self.error.outlet("web", state, detail, hub.take_lag());
        Outlets::of(&self.view).report("web", vec![outlet]);
    }
}
