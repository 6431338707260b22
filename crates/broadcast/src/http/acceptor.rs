//! Letting spectators in, within limits that leave the boards their share of the machine.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use flagfall_hall::{Outlets, PublicView};
use flagfall_proto::v1::OutletState;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpSocket, TcpStream};

use super::Site;
use super::connection_limit::ConnectionLimit;
use super::write_timeout::WriteTimeout;
use crate::health::LastError;
use crate::renderer::Renderer;

const BACKLOG: u32 = 4096;
/// What the system holds for one spectator. Left alone, it would grow to megabytes.
const SEND_BUFFER_BYTES: u32 = 64 << 10;
/// The most for a request's head, and roughly the most that waits to be sent.
const BUFFER_BYTES: usize = 16 << 10;
/// For a request's head to arrive, counted from the answer before it.
const IDLE: Duration = Duration::from_secs(20);
const REPORT_EVERY: Duration = Duration::from_millis(500);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);
const FULL: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nretry-after: 10\r\n\
    connection: close\r\ncontent-length: 0\r\n\r\n";

/// A listener for [`Broadcast::start`](crate::Broadcast::start). Call it within a tokio runtime.
pub fn listen(address: SocketAddr) -> io::Result<std::net::TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)?.into_std()
}

pub(super) struct Acceptor {
    site: Arc<Site>,
    view: PublicView,
    renderer: Arc<Renderer>,
    limit: ConnectionLimit,
    error: LastError,
}

impl Acceptor {
    pub(super) fn new(
        site: Arc<Site>,
        view: PublicView,
        renderer: Arc<Renderer>,
        capacity: usize,
    ) -> Self {
        Self {
            site,
            view,
            renderer,
            limit: ConnectionLimit::new(capacity),
            error: LastError::default(),
        }
    }

    pub(super) async fn run(mut self, listener: TcpListener) {
        let mut reports = tokio::time::interval(REPORT_EVERY);
        loop {
            tokio::select! {
                biased;
                _ = reports.tick() => self.report(),
                accepted = listener.accept() => match accepted {
                    Ok((stream, peer)) => self.admit(stream, peer.ip().to_canonical()),
                    Err(error) => {
                        self.note(format!("cannot take a connection: {error}"));
                        tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
                    }
                },
            }
        }
    }

    fn admit(&mut self, stream: TcpStream, from: IpAddr) {
        let Some(permit) = self.limit.take(from) else {
            stream.into_std().and_then(|mut stream| io::Write::write(&mut stream, FULL)).ok();
            let open = self.limit.capacity - self.limit.free();
            return self
                .note(format!("turned {from} away at {open} connections; put a cache in front"));
        };
        stream.set_nodelay(true).ok();
        let site = self.site.clone();
        tokio::spawn(async move {
            let site = &site;
            let service = service_fn(|request: hyper::Request<_>| async move {
                Ok::<_, Infallible>(site.answer(&request.into_parts().0).await)
            });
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
        let (hub, free) = (&self.site.hub, self.limit.free());
        let bulletin = self.view.bulletin();
        let detail = format!(
            "{}, {} of {} connections, {} of them streams",
            if bulletin.need_site_on().is_ok() { self.renderer.address(&bulletin) } else { "off" },
            self.limit.capacity - free,
            self.limit.capacity,
            hub.streams()
        );
        let state = if free == 0 { OutletState::Retrying } else { OutletState::Working };
        let outlet = self.error.outlet("web", state, detail, hub.take_lag());
        Outlets::of(&self.view).report("web", vec![outlet]);
    }
}
