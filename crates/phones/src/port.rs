//! The phones' port. It stays closed until a phone is invited, or has been.

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use axum::extract::ConnectInfo;
use axum::{Extension, Router};
use flagfall_hall::api::WebPorts;
use flagfall_hall::tcp::{self, ConnectionLimit, WriteTimeout};
use flagfall_hall::{Api, OrRefuse, Refusal, network_address};
use flagfall_text::message;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Handle;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;
use tower::Layer;

use crate::routes;

/// Three for each tablet of the largest hall.
const MOST_CONNECTIONS: usize = 6_000;
/// How long a handshake may take, and how long a connection may then wait with no request.
const IDLE: Duration = Duration::from_secs(20);
const HEAD_BYTES: usize = 16 << 10;

/// A certificate with its chain and its key, ready to be served.
#[derive(Clone)]
pub struct Certificate(TlsAcceptor);

impl Certificate {
    /// Reads the chain and the key, which may be the same text.
    pub fn from_pem(chain: &[u8], key: &[u8]) -> Result<Self, String> {
        let chain = CertificateDer::pem_slice_iter(chain)
            .collect::<Result<Vec<_>, _>>()
            .ok()
            .filter(|it| !it.is_empty());
        let chain = chain.ok_or("there is no certificate in PEM form")?;
        let key = PrivateKeyDer::from_pem_slice(key)
            .map_err(|_| "there is no private key in PEM form")?;
        let config = ServerConfig::builder_with_provider(flagfall_proto::crypto_provider())
            .with_safe_default_protocol_versions()
            .and_then(|it| it.with_no_client_auth().with_single_cert(chain, key))
            .map_err(|error| {
                format!("the certificate and the key do not work together: {error}")
            })?;
        Ok(Self(Arc::new(config).into()))
    }
}

/// Where and as whom a hall serves phones.
pub struct Settings {
    /// Where to listen.
    pub address: SocketAddr,
    /// Whether any free port will do if that one is taken.
    pub may_move: bool,
    /// The name that the certificate is for, if addresses are to have that and not this machine's.
    pub host_name: Option<String>,
    /// What browsers are shown.
    pub certificate: Certificate,
    /// The public site's address, for players' links.
    pub site: String,
}

/// The port. Dropping it ends every connection.
pub struct PhonePort {
    api: Api,
    settings: Settings,
    runtime: Handle,
    open_at: Mutex<Option<SocketAddr>>,
    closing: CancellationToken,
}

impl PhonePort {
    /// Lets the hall open the port, and opens it now if the event has phones. Call it within a tokio
    /// runtime. The second value says why the event's phones cannot get in, if they cannot.
    pub fn attach(api: &Api, settings: Settings) -> (Arc<Self>, Option<Refusal>) {
        let (open_at, closing) = Default::default();
        let port = Arc::new(Self {
            api: api.clone(),
            settings,
            runtime: Handle::current(),
            open_at,
            closing,
        });
        let has_phones = api.set_web_ports(Arc::downgrade(&port) as Weak<dyn WebPorts>);
        let failure = has_phones.then(|| port.open_to_phones().err()).flatten();
        (port, failure)
    }

    fn open(&self) -> io::Result<SocketAddr> {
        let (_inside, wanted) = (self.runtime.enter(), self.settings.address);
        let listen = |address| tcp::bind(address)?.listen(tcp::BACKLOG);
        let listener = match listen(wanted) {
            Err(error) if self.settings.may_move => {
                tracing::warn!(
                    "cannot listen on {wanted} ({error}); phones get another port, and must be invited anew"
                );
                listen((wanted.ip(), 0).into())?
            }
            outcome => outcome?,
        };
        let address = listener.local_addr()?;
        let accepting = accept(
            listener,
            self.settings.certificate.clone(),
            routes::for_phones(self.api.clone()),
            self.closing.clone(),
        );
        tokio::spawn(self.closing.clone().run_until_cancelled_owned(accepting));
        tracing::info!(%address, "the phones' port is open");
        Ok(address)
    }
}

impl WebPorts for PhonePort {
    fn open_to_phones(&self) -> Result<String, Refusal> {
        let mut open_at = self.open_at.lock().or_refuse(Refusal::failed)?;
        let address = match *open_at {
            Some(address) => address,
            None => *open_at.insert(self.open().map_err(|error| {
                Refusal::not_now(message!(
                    "the hall cannot listen for phones on {}: {error}",
                    self.settings.address
                ))
            })?),
        };
        Ok(Settings::announced(address, self.settings.host_name.as_deref()))
    }

    fn site(&self) -> String {
        self.settings.site.clone()
    }
}

impl Settings {
    /// The `host:port` at which phones reach a port that listens at `address`.
    pub fn announced(address: SocketAddr, host_name: Option<&str>) -> String {
        host_name.map_or_else(
            || network_address(address).to_string(),
            |name| format!("{name}:{}", address.port()),
        )
    }
}

impl Drop for PhonePort {
    fn drop(&mut self) {
        self.closing.cancel();
    }
}

async fn accept(
    listener: TcpListener,
    certificate: Certificate,
    routes: Router,
    closing: CancellationToken,
) {
    let limit = ConnectionLimit::new(MOST_CONNECTIONS.min(flagfall_hall::open_files() / 4));
    loop {
        let (stream, peer) =
            tcp::accept(&listener, |error| tracing::warn!(%error, "a phone could not be accepted"))
                .await;
        let Some(permit) = limit.take(peer.ip().to_canonical()) else { continue };
        let serving = serve(stream, peer, certificate.clone(), routes.clone());
        tokio::spawn(
            closing.clone().run_until_cancelled_owned(async move { (serving.await, permit) }),
        );
    }
}

async fn serve(
    stream: TcpStream,
    peer: SocketAddr,
    Certificate(tls): Certificate,
    routes: Router,
) -> Option<()> {
    let stream =
        tokio::time::timeout(IDLE, tls.accept(WriteTimeout::new(stream))).await.ok()?.ok()?;
    let service = TowerToHyperService::new(Extension(ConnectInfo(peer)).layer(routes));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE).max_buf_size(HEAD_BYTES);
    http.serve_connection(TokioIo::new(stream), service).await.ok()
}
