//! A connection to whichever hall is in charge of an event.

use std::error::Error;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use hyper_util::rt::TokioIo;
use rustls::pki_types::ServerName;
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tonic::body::Body;
use tonic::codegen::http::{self, HeaderValue, header};
use tonic::transport::{self, Channel, Endpoint};
use tower::{Service, ServiceExt};

use crate::{EPOCH, Fingerprint, JoinCode, KnownHalls, discovery, pinned};

/// A laptop that has died does not even refuse, and the next address is waiting.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(4);
/// Long enough for a whole hall to shake hands at once after a restart.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(20);
const PING_INTERVAL: Duration = Duration::from_secs(5);
const PING_TIMEOUT: Duration = Duration::from_secs(15);

/// A hall could not be reached.
#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    /// Nothing answered, or not as a hall would. Trying again may help.
    #[error("no hall answers at {address}: {cause}")]
    Unreachable {
        /// Where it was looked for.
        address: String,
        /// What the network said.
        cause: String,
    },
    /// Something else is at the address. It was told no secret.
    #[error("this join code is for another hall: the one at {address} has a different certificate")]
    WrongHall {
        /// Where it was looked for.
        address: String,
    },
}

/// A channel to a hall that presents its join code with every call. Hand it to any client in
/// [`v1`](crate::v1). Once open, it reconnects by itself on the next call: to the same hall, or to a
/// standby that has taken over.
#[derive(Clone)]
pub struct Connection {
    channel: watch::Sender<Channel>,
    dialler: Dialler,
    authorization: HeaderValue,
}

impl Connection {
    /// Connects to the hall that `code` names.
    pub async fn open(code: &JoinCode) -> Result<Self, ConnectError> {
        Self::open_knowing(code, &KnownHalls::default()).await
    }

    /// The same, with what earlier connections learned of where the hall may have gone.
    pub async fn open_knowing(code: &JoinCode, known: &KnownHalls) -> Result<Self, ConnectError> {
        let unreachable = |cause: &dyn Error| ConnectError::Unreachable {
            address: code.address.clone(),
            cause: cause.to_string(),
        };
        let mut authorization =
            HeaderValue::try_from(format!("Bearer {code}")).map_err(|error| unreachable(&error))?;
        authorization.set_sensitive(true);
        let tls = pinned::connector(code.fingerprint).map_err(|error| unreachable(&error))?;
        let dialler = Dialler { code: Arc::new(code.clone()), known: known.clone(), tls };
        let error = match endpoint().connect_with_connector(dialler.clone()).await {
            Ok(channel) => {
                return Ok(Self { channel: watch::Sender::new(channel), dialler, authorization });
            }
            Err(error) => error,
        };
        let cause = root_cause(&error);
        // While a standby may yet take over, a stranger at the old address is no reason to give up.
        let is_stranger = cause.downcast_ref().is_some_and(pinned::is_wrong_certificate);
        Err(match is_stranger && known.addresses(&code.address).len() == 1 {
            true => ConnectError::WrongHall { address: code.address.clone() },
            false => unreachable(cause),
        })
    }

    /// That of the hall's certificate, which its standby shares.
    pub fn fingerprint(&self) -> Fingerprint {
        self.dialler.code.fingerprint
    }

    /// What it has learned of where the hall is.
    pub fn known_halls(&self) -> &KnownHalls {
        &self.dialler.known
    }
}

impl Service<http::Request<Body>> for Connection {
    type Response = http::Response<Body>;
    type Error = transport::Error;
    type Future = Boxed<Result<Self::Response, Self::Error>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Self::Error>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, mut request: http::Request<Body>) -> Self::Future {
        let Self { channel, dialler, authorization } = self.clone();
        request.headers_mut().entry(header::AUTHORIZATION).or_insert(authorization);
        request.headers_mut().insert(EPOCH, dialler.known.epoch().into());
        let answer = channel.borrow().clone().oneshot(request);
        Box::pin(async move {
            let answer = answer.await?;
            if !dialler.known.hear(answer.headers()) {
                channel.send_replace(endpoint().connect_with_connector_lazy(dialler));
            }
            Ok(answer)
        })
    }
}

type Boxed<T> = Pin<Box<dyn Future<Output = T> + Send>>;

fn endpoint() -> Endpoint {
    // The scheme only tells tonic not to add TLS of its own on top of the dialler's.
    Endpoint::from_static("http://flagfall")
        .http2_keep_alive_interval(PING_INTERVAL)
        .keep_alive_timeout(PING_TIMEOUT)
}

#[derive(Clone)]
struct Dialler {
    code: Arc<JoinCode>,
    known: KnownHalls,
    tls: TlsConnector,
}

impl Dialler {
    /// Tries the addresses that it knows, then those announced, and last any hall that has been
    /// replaced. A failure is that of the first.
    async fn dial(self) -> io::Result<TlsStream<TcpStream>> {
        let mut failure = None;
        let known = self.known.addresses(&self.code.address);
        let (replaced, known): (Vec<_>, _) =
            known.into_iter().partition(|it| self.known.is_replaced(it));
        if let Some(stream) = self.try_each(known, &mut failure).await {
            return Ok(stream);
        }
        let announced = discovery::find(&self.code).await.into_iter().map(|it| it.to_string());
        let announced = announced.filter(|it| !replaced.contains(it)).collect();
        let stream = self.try_each([announced, replaced].concat(), &mut failure).await;
        stream.ok_or_else(|| failure.unwrap_or_else(|| io::ErrorKind::NotFound.into()))
    }

    async fn try_each(
        &self,
        addresses: Vec<String>,
        failure: &mut Option<io::Error>,
    ) -> Option<TlsStream<TcpStream>> {
        for address in addresses {
            match self.handshake(&address).await {
                Ok(stream) => {
                    self.known.reached(address);
                    return Some(stream);
                }
                Err(error) => *failure = failure.take().or(Some(error)),
            }
        }
        None
    }

    async fn handshake(&self, address: &str) -> io::Result<TlsStream<TcpStream>> {
        let stream = timeout(ANSWER_TIMEOUT, TcpStream::connect(address)).await??;
        stream.set_nodelay(true)?;
        let name = ServerName::from(stream.peer_addr()?.ip());
        timeout(HANDSHAKE_TIMEOUT, self.tls.connect(name, stream)).await?
    }
}

impl Service<http::Uri> for Dialler {
    type Response = TokioIo<TlsStream<TcpStream>>;
    type Error = io::Error;
    type Future = Boxed<io::Result<Self::Response>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, _: http::Uri) -> Self::Future {
        let dialling = self.clone().dial();
        Box::pin(async { dialling.await.map(TokioIo::new) })
    }
}

fn root_cause<'a>(error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    error.source().map_or(error, root_cause)
}
