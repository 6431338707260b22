//! Pushing from a network whose proxy opens every TLS connection, as a school's does.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::Arc;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;

use super::{ROUND, failing_with};
use crate::broadcast::stand_in::{PUSHES_A_MINUTE, StandIn, TOKEN, give_token};
use crate::support::command;
use crate::support::hall::{Running, Served};

/// Answers a `CONNECT` as if it were the server, and passes on in the clear what it is then sent.
async fn inspect(mut client: TcpStream, tls: TlsAcceptor, server: String) -> std::io::Result<()> {
    let mut request = Vec::new();
    while !request.ends_with(b"\r\n\r\n") {
        request.push(client.read_u8().await?);
    }
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
    let (mut client, mut server) = (tls.accept(client).await?, TcpStream::connect(server).await?);
    tokio::io::copy_bidirectional(&mut client, &mut server).await.map(drop)
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_proxy_that_inspects_tls_is_used_only_if_the_system_trusts_it() {
    let (mut hall, lichess) = (Served::in_play(4), StandIn::start());
    let server = lichess.address.replace("http://", "");
    let key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).unwrap();
    let names = rcgen::CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    let certificate = names.self_signed(&key).unwrap();
    // Its successor needs a second C library, and ring is the only provider in the tree.
    #[allow(deprecated)]
    let config = ServerConfig::builder().with_no_client_auth();
    let config = config.with_single_cert(vec![certificate.der().clone()], key.into()).unwrap();
    let tls = TlsAcceptor::from(Arc::new(config));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let proxy = format!("http://{}", listener.local_addr().unwrap());
    hall.done(&format!("lichess-server --address https://{server} --pushes {PUSHES_A_MINUTE}"));
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(inspect(client, tls.clone(), server.clone()));
        }
    });

    hall.kill();
    let roots = tempfile::NamedTempFile::new().unwrap();
    let mut serve =
        command(["serve", "--data", hall.data(), "--grpc", &hall.grpc, "--http", "127.0.0.1:0"]);
    for name in ["ALL_PROXY", "all_proxy", "NO_PROXY", "no_proxy"] {
        serve.env_remove(name);
    }
    serve.env("HTTPS_PROXY", proxy).env("SSL_CERT_FILE", roots.path()).env("RUST_LOG", "error");
    let mut process = Running(serve.stdout(Stdio::piped()).spawn().unwrap());
    let mut addresses = BufReader::new(process.0.stdout.take().unwrap()).lines();
    addresses.nth(1).expect("the hall starts").unwrap();

    give_token(&hall, TOKEN);
    hall.done("lichess unlisted");
    assert_eq!(failing_with(&hall, "certificate")["state"], "retrying");
    assert!(lichess.site().requests.is_empty());

    std::fs::write(&roots, certificate.pem()).unwrap();
    give_token(&hall, TOKEN);
    lichess.shows(ROUND, 1, "");
}
