//! A TLS connection that trusts one certificate: the one in the join code.

use std::error::Error;
use std::io;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use hyper_util::rt::TokioIo;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, CryptoProvider};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, SignatureScheme};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tonic::body::Body;
use tonic::codegen::http::{self, HeaderValue, header};
use tonic::transport::{Channel, Endpoint};
use tower::Service;

use crate::{Fingerprint, JoinCode};

/// Long enough for a whole hall to shake hands at once after a restart.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(20);
const PING_INTERVAL: Duration = Duration::from_secs(5);
const PING_TIMEOUT: Duration = Duration::from_secs(15);

/// A hall could not be reached.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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
/// [`v1`](crate::v1). Once open, it reconnects by itself on the next call.
#[derive(Clone)]
pub struct Connection {
    channel: Channel,
    authorization: HeaderValue,
}

impl Connection {
    /// Connects to the hall that `code` names.
    pub async fn open(code: &JoinCode) -> Result<Self, ConnectError> {
        let address = code.address.clone();
        let unreachable = |cause: &dyn Error| ConnectError::Unreachable {
            address: code.address.clone(),
            cause: cause.to_string(),
        };
        let mut authorization =
            HeaderValue::try_from(format!("Bearer {code}")).map_err(|error| unreachable(&error))?;
        authorization.set_sensitive(true);
        let tls = pinned_tls(code.fingerprint).map_err(|error| unreachable(&error))?;
        let connector = tower::service_fn(move |_| handshake(address.clone(), tls.clone()));
        // The scheme only tells tonic not to add TLS of its own on top of the connector's.
        let endpoint = Endpoint::from_static("http://flagfall")
            .connect_timeout(CONNECT_TIMEOUT)
            .http2_keep_alive_interval(PING_INTERVAL)
            .keep_alive_timeout(PING_TIMEOUT);
        match endpoint.connect_with_connector(connector).await {
            Ok(channel) => Ok(Self { channel, authorization }),
            Err(error) if is_wrong_certificate(root_cause(&error)) => {
                Err(ConnectError::WrongHall { address: code.address.clone() })
            }
            Err(error) => Err(unreachable(root_cause(&error))),
        }
    }
}

impl Service<http::Request<Body>> for Connection {
    type Response = <Channel as Service<http::Request<Body>>>::Response;
    type Error = <Channel as Service<http::Request<Body>>>::Error;
    type Future = <Channel as Service<http::Request<Body>>>::Future;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Self::Error>> {
        self.channel.poll_ready(context)
    }

    fn call(&mut self, mut request: http::Request<Body>) -> Self::Future {
        request.headers_mut().insert(header::AUTHORIZATION, self.authorization.clone());
        self.channel.call(request)
    }
}

async fn handshake(
    address: String,
    tls: TlsConnector,
) -> io::Result<TokioIo<tokio_rustls::client::TlsStream<TcpStream>>> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    let name = ServerName::from(stream.peer_addr()?.ip());
    Ok(TokioIo::new(tls.connect(name, stream).await?))
}

fn pinned_tls(fingerprint: Fingerprint) -> Result<TlsConnector, rustls::Error> {
    // ring lacks post-quantum key exchange, but the provider that has it needs cmake to build.
    #[allow(deprecated)]
    let provider = Arc::new(crypto::ring::default_provider());
    let mut config = ClientConfig::builder_with_provider(provider.clone())
        .with_protocol_versions(&[&rustls::version::TLS13])?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Pinned { fingerprint, provider }))
        .with_no_client_auth();
    config.alpn_protocols = vec![b"h2".to_vec()];
    Ok(Arc::new(config).into())
}

fn root_cause<'a>(error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    error.source().map_or(error, root_cause)
}

fn is_wrong_certificate(error: &(dyn Error + 'static)) -> bool {
    let inner = error.downcast_ref::<io::Error>().and_then(io::Error::get_ref);
    matches!(
        inner.and_then(|inner| inner.downcast_ref()),
        Some(rustls::Error::InvalidCertificate(_))
    )
}

/// Ignores names and dates: a hall has no lasting name, and a board may boot without the time.
#[derive(Debug)]
struct Pinned {
    fingerprint: Fingerprint,
    provider: Arc<CryptoProvider>,
}

impl ServerCertVerifier for Pinned {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _intermediates: &[CertificateDer<'_>],
        _name: &ServerName<'_>,
        _ocsp: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        if Fingerprint::of(certificate) == self.fingerprint {
            Ok(ServerCertVerified::assertion())
        } else {
            Err(CertificateError::UnknownIssuer.into())
        }
    }

    fn verify_tls12_signature(
        &self,
        _message: &[u8],
        _certificate: &CertificateDer<'_>,
        _signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Err(rustls::PeerIncompatible::Tls12NotOffered.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        let algorithms = &self.provider.signature_verification_algorithms;
        crypto::verify_tls13_signature(message, certificate, signature, algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.provider.signature_verification_algorithms.supported_schemes()
    }
}
