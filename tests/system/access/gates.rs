//! Every method in the schemas, called with every role and with none.

use axum::http::{self, header};
use flagfall_proto::v1::FILE_DESCRIPTOR_SET;
use flagfall_proto::{Connection, JoinCode};
use prost::Message;
use prost_types::FileDescriptorSet;
use tonic::client::Grpc;
use tonic::{Code, Request, Status};
use tonic_prost::ProstCodec;
use tower::ServiceExt;

use crate::support::hall::Served;

const ROLES: [&str; 5] = ["chief", "deputy", "device", "standby", "monitor"];
const NOBODY: &str = "none";
const REVOKED: &str = "revoked";

/// `None`: anyone.
fn admitted_to(service: &str, method: &str) -> Option<&'static [&'static str]> {
    Some(match service {
        "PublicService" => return None,
        "BroadcastService" if method == "SetLichessToken" => &["chief"],
        "ArbiterService" if method == "GetPlayerLinks" => &["chief"],
        "ArbiterService" | "ReportService" | "BroadcastService" => &["chief", "deputy"],
        "BoardService" => &["chief", "device"],
        "BackupService" => &["chief"],
        "StandbyService" => &["chief", "standby"],
        _ => panic!("{service} is new: say here who may call it"),
    })
}

/// Each with what it sends as `authorization`.
fn callers(hall: &Served) -> Vec<(&'static str, String)> {
    let bearer = |role: &str, name: &str| {
        format!("Bearer {}", hall.done(&format!("invite {role} 'A {name}'")).trim())
    };
    let mut callers: Vec<_> = ROLES.map(|role| (role, bearer(role, role))).into();
    callers.extend([(REVOKED, bearer("chief", REVOKED)), (NOBODY, String::new())]);
    hall.done(&format!("revoke 'A {REVOKED}'"));
    callers
}

/// An empty message is a valid one of every type, and every kind of call may send just one.
async fn call(code: &JoinCode, path: &str, authorization: &str) -> Result<(), Status> {
    let mut client = Grpc::new(Connection::open(code).await.unwrap());
    let mut request = Request::new(tokio_stream::once(()));
    request.metadata_mut().insert("authorization", authorization.parse().unwrap());
    client.ready().await.unwrap();
    client
        .streaming(request, path.parse().unwrap(), ProstCodec::<(), ()>::default())
        .await
        .map(drop)
}

#[tokio::test]
async fn every_method_admits_the_roles_of_its_service_and_no_other() {
    let hall = Served::in_play(4);
    let (callers, code) = (callers(&hall), hall.code());
    let files = FileDescriptorSet::decode(FILE_DESCRIPTOR_SET).unwrap().file;
    let mut methods = 0;
    for service in files.iter().flat_map(|file| &file.service) {
        for method in &service.method {
            methods += 1;
            let path = format!("/flagfall.v1.{}/{}", service.name(), method.name());
            for (role, authorization) in &callers {
                let answer = call(&code, &path, authorization).await.err().map(|it| it.code());
                let refusal = match admitted_to(service.name(), method.name()) {
                    Some(_) if [NOBODY, REVOKED].contains(role) => Some(Code::Unauthenticated),
                    Some(roles) if !roles.contains(role) => Some(Code::PermissionDenied),
                    _ => None,
                };
                let turned_away = answer.filter(|code| {
                    [Code::Unauthenticated, Code::PermissionDenied, Code::Unimplemented]
                        .contains(code)
                });
                assert_eq!(turned_away, refusal, "{path} as {role}");
            }
        }
    }
    assert!(methods > 0, "the descriptors hold no service");
}

#[tokio::test]
async fn metrics_are_for_a_monitor_or_a_chief_and_not_on_the_public_site() {
    let hall = Served::in_play(4);
    hall.board(1).await.play("e2e4 e7e5").await;
    for (role, authorization) in callers(&hall) {
        let request = http::Request::get("/metrics").header(header::AUTHORIZATION, authorization);
        let connection = Connection::open(&hall.code()).await.unwrap();
        let answer =
            connection.oneshot(request.body(tonic::body::Body::empty()).unwrap()).await.unwrap();
        let status = answer.status().as_u16();
        let text =
            axum::body::to_bytes(axum::body::Body::new(answer.into_body()), 1 << 20).await.unwrap();
        let has_figures = String::from_utf8_lossy(&text).contains("\nflagfall_reports_total 2\n");
        let expected = match role {
            "chief" | "monitor" => (200, true),
            NOBODY | REVOKED => (401, false),
            _ => (403, false),
        };
        assert_eq!((status, has_figures), expected, "{role}");
    }
    assert!(hall.get("/metrics").starts_with("HTTP/1.0 404"));
}

#[cfg(unix)]
#[test]
fn the_folder_holds_no_issued_code_and_nothing_that_others_can_read() {
    use std::os::unix::fs::PermissionsExt;

    let hall = Served::start();
    let code = hall.done("invite deputy 'Desk 2'");
    let secret = code.trim().rsplit(|it: char| !it.is_ascii_alphanumeric()).next().unwrap();
    assert!(hall.done("history").contains("Desk 2"));
    for entry in hall.path().read_dir().unwrap().map(Result::unwrap) {
        assert_eq!(entry.metadata().unwrap().permissions().mode() & 0o077, 0, "{entry:?}");
    }
    for file in crate::support::files_under(hall.path()) {
        let text = String::from_utf8_lossy(&std::fs::read(&file).unwrap()).into_owned();
        assert!(!text.contains(secret), "{file:?}");
    }
}
