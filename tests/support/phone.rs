//! A phone without a browser: one HTTPS connection to the hall's calls.

use std::sync::Arc;

use axum::body::Body;
use flagfall_proto::Secret;
use hyper::client::conn::http1::{self, SendRequest};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};

pub(crate) struct Phone {
    /// `host:port`.
    pub(crate) address: String,
    pem: Vec<u8>,
    secret: String,
    connection: SendRequest<Body>,
}

impl Phone {
    /// Opens an enrolment address, and trusts the certificate in `pem` alone.
    pub(crate) async fn enrol(url: &str, pem: &[u8]) -> Self {
        let (address, ticket) = url.trim_start_matches("https://").split_once("/#").unwrap();
        let mut phone = Self::connect(address, pem, Secret::random().unwrap().to_token()).await;
        phone.call("enrol", json!({ "ticket": ticket })).await;
        phone
    }

    /// Another connection of the same phone.
    pub(crate) async fn again(&self) -> Self {
        Self::connect(&self.address, &self.pem, self.secret.clone()).await
    }

    async fn connect(address: &str, pem: &[u8], secret: String) -> Self {
        let mut roots = RootCertStore::empty();
        roots.add(CertificateDer::from_pem_slice(pem).unwrap()).unwrap();
        let config = ClientConfig::builder_with_provider(flagfall_proto::crypto_provider())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_root_certificates(roots)
            .with_no_client_auth();
        let (host, port) = address.split_once(':').unwrap();
        let stream = TcpStream::connect(format!("127.0.0.1:{port}")).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let stream = TlsConnector::from(Arc::new(config))
            .connect(host.to_owned().try_into().unwrap(), stream);
        let (connection, running) =
            http1::handshake(TokioIo::new(stream.await.unwrap())).await.unwrap();
        tokio::spawn(running);
        Self { address: address.into(), pem: pem.into(), secret, connection }
    }

    /// The body of a call that must succeed, as it comes.
    pub(crate) async fn open(&mut self, call: &str, body: Value) -> Body {
        let request = hyper::Request::post(format!("/phone/api/{call}"))
            .header("host", &self.address)
            .header("content-type", "application/json")
            .header("authorization", format!("Bearer {}", self.secret));
        self.connection.ready().await.unwrap();
        let answer = self
            .connection
            .send_request(request.body(body.to_string().into()).unwrap())
            .await
            .unwrap();
        let (status, body) = (answer.status(), Body::new(answer.into_body()));
        assert!(status.is_success(), "{call}: {:?}", axum::body::to_bytes(body, usize::MAX).await);
        body
    }

    pub(crate) async fn call(&mut self, call: &str, body: Value) -> Value {
        serde_json::from_slice(
            &axum::body::to_bytes(self.open(call, body).await, usize::MAX).await.unwrap(),
        )
        .unwrap()
    }
}
