//! Every route with every role and with none, and what is refused whoever asks.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::ConnectInfo;
use axum::http::{Request, StatusCode};
use flagfall_hall::api::{Caller, WebPorts};
use flagfall_hall::{Folder, Hall, Refusal};
use flagfall_proto::Secret;
use flagfall_proto::v1::{Command, GetPlayerLinksRequest, Receipt};
use flagfall_rules::TimeControl;
use serde_json::{Value, json};
use strum::VariantArray;
use tower::ServiceExt;

use crate::routes::{Call, for_phones, for_players};

struct NoPorts;

impl WebPorts for NoPorts {
    fn open_to_phones(&self) -> Result<String, Refusal> {
        Ok("127.0.0.1:1".into())
    }

    fn site(&self) -> String {
        "http://127.0.0.1:1/".into()
    }
}

struct Event {
    hall: Hall,
    chief: Caller,
    secure: Router,
    plain: Router,
    _kept: (Arc<dyn WebPorts>, tempfile::TempDir),
}

fn token() -> String {
    Secret::random().unwrap().to_token()
}

fn command(mut action: Value) -> Value {
    action["request_id"] = token().into();
    action["seen_revision"] = 1_000_000.into();
    action
}

fn request(call: Call, token: &str, body: &Value) -> Request<Body> {
    let mut request = Request::post(format!("/phone/api/{}", <&str>::from(call)))
        .header("host", "hall.example:8643")
        .header("content-type", "application/json")
        .extension(ConnectInfo(SocketAddr::from((Ipv4Addr::LOCALHOST, 1))));
    if !token.is_empty() {
        request = request.header("authorization", format!("Bearer {token}"));
    }
    request.body(body.to_string().into()).unwrap()
}

async fn status(port: &Router, request: Request<Body>) -> StatusCode {
    port.clone().oneshot(request).await.unwrap().status()
}

async fn text(port: &Router, request: Request<Body>) -> String {
    let body = port.clone().oneshot(request).await.unwrap().into_body();
    String::from_utf8(axum::body::to_bytes(body, usize::MAX).await.unwrap().into()).unwrap()
}

fn check_in(player: u32) -> Value {
    json!({ "command": command(json!({ "requests": { "ask": { "kind": "REQUEST_KIND_CHECK_IN", "player": player } } })) })
}

impl Event {
    /// An open whose two players are hidden, a league with one team, and every request turned on.
    async fn open() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let hall =
            Hall::open(&Folder::new(folder.path()), (Ipv4Addr::LOCALHOST, 0).into()).await.unwrap();
        let (api, ports): (_, Arc<dyn WebPorts>) = (hall.api().clone(), Arc::new(NoPorts));
        api.set_web_ports(Arc::downgrade(&ports));
        let chief = api.identify(hall.chief_code().secret).unwrap();
        let event = Self {
            hall,
            chief,
            secure: for_phones(api.clone()),
            plain: for_players(api),
            _kept: (ports, folder),
        };
        let entrants = ["Rookery, Ada", "Zugzwang, Ben"]
            .map(|name| json!({ "section": 1, "details": { "name": name } }));
        for action in [
            json!({ "add_section": { "name": "Open", "rounds": 1, "time_control": "3+2", "hide_names": true } }),
            json!({ "enter_players": { "entrants": entrants } }),
            json!({ "add_section": { "name": "League", "rounds": 1, "time_control": "3+2", "system": "PAIRING_SYSTEM_TEAM_SWISS" } }),
            json!({ "teams": { "enter_teams": { "teams": [{ "section": 2, "details": { "name": "Ash" } }, { "section": 2, "details": { "name": "Elm" } }] } } }),
            json!({ "requests": { "take": { "kinds": [1, 2, 3, 4, 5], "taken": true } } }),
        ] {
            event.done(action).await;
        }
        event
    }

    async fn done(&self, action: Value) -> Receipt {
        let command: Command = crate::json::read(command(action)).unwrap();
        self.hall.api().execute(self.chief, command, None).await.unwrap().receipt
    }

    /// The new credential's id, and its ticket.
    async fn invite(&self, role: &str, post: Value) -> (u32, String) {
        let receipt = self
            .done(
                json!({ "invite": { "name": token(), "role": role, "post": post, "phone": true } }),
            )
            .await;
        (receipt.created[0], receipt.passes[0].address.split_once('#').unwrap().1.to_owned())
    }

    /// A phone that has scanned its code: its credential's id, and its secret.
    async fn enrol(&self, role: &str, post: Value) -> (u32, String) {
        let ((id, ticket), own) = (self.invite(role, post).await, token());
        assert_eq!(
            status(&self.secure, request(Call::Enrol, &own, &json!({ "ticket": ticket }))).await,
            StatusCode::OK
        );
        (id, own)
    }

    async fn admitted(&self, role: &str, post: Value) -> (u32, String) {
        let (id, own) = self.enrol(role, post).await;
        self.done(json!({ "phones": { "admit": { "credentials": [id] } } })).await;
        (id, own)
    }

    async fn link(&self, player: u32) -> String {
        let links = self
            .hall
            .api()
            .query(self.chief, GetPlayerLinksRequest { player, ..Default::default() })
            .await
            .unwrap();
        links.links[0].address.split_once('#').unwrap().1.to_owned()
    }
}

/// A body with which the call succeeds, and all for whom it does. It has no last arm, so a new call
/// does not compile until it is here.
fn expected(call: Call) -> (Value, &'static [&'static str]) {
    match call {
        Call::Enrol => (
            json!({ "ticket": token() }),
            &["waiting", "chief", "deputy", "captain", "door", "tablet"],
        ),
        Call::Admission => {
            (json!({}), &["waiting", "chief", "deputy", "captain", "door", "tablet"])
        }
        Call::Execute => (check_in(1), &["chief", "deputy", "door", "plain link"]),
        Call::Floor => (json!({}), &["chief", "deputy"]),
        Call::MatchSheet => (json!({ "team": 1 }), &["chief", "deputy", "captain"]),
        Call::FindPlayers => (json!({ "text": "roo" }), &["chief", "deputy", "door"]),
        Call::PlayerPage => (json!({ "player": 1 }), &["chief", "deputy", "door", "plain link"]),
        Call::Clock => (json!({ "log": 7 }), &["chief", "tablet"]),
    }
}

#[tokio::test]
async fn every_route_is_open_to_its_roles_and_to_nobody_else() {
    let event = Event::open().await;
    let revoked = event.admitted("ROLE_CHIEF", json!({})).await;
    event.done(json!({ "revoke": { "credential": revoked.0 } })).await;
    let code_of = async |role: &str| {
        let receipt = event.done(json!({ "invite": { "name": role, "role": role } })).await;
        receipt.join_code.parse::<flagfall_proto::JoinCode>().unwrap().secret.to_token()
    };
    let callers = [
        ("nobody", String::new()),
        ("stranger", token()),
        ("ticket", event.invite("ROLE_CHIEF", json!({})).await.1),
        ("waiting", event.enrol("ROLE_CHIEF", json!({})).await.1),
        ("revoked", revoked.1),
        ("chief", event.admitted("ROLE_CHIEF", json!({})).await.1),
        ("deputy", event.admitted("ROLE_DEPUTY", json!({})).await.1),
        ("captain", event.admitted("ROLE_CAPTAIN", json!({ "team": 1 })).await.1),
        ("door", event.admitted("ROLE_DOOR", json!({})).await.1),
        (
            "tablet",
            event.admitted("ROLE_DEVICE", json!({ "first_table": 1, "last_table": 1 })).await.1,
        ),
        ("standby", code_of("ROLE_STANDBY").await),
        ("monitor", code_of("ROLE_MONITOR").await),
        ("link", event.link(1).await),
        ("other link", event.link(2).await),
    ];
    for &call in Call::VARIANTS {
        let mut let_in = Vec::new();
        for (prefix, port) in [("", &event.secure), ("plain ", &event.plain)] {
            for (name, token) in &callers {
                let answer = status(port, request(call, token, &expected(call).0)).await;
                assert!(
                    matches!(answer.as_u16(), 200 | 400 | 401 | 403),
                    "{call:?} by {prefix}{name}: {answer}"
                );
                let_in.extend((answer == StatusCode::OK).then(|| format!("{prefix}{name}")));
            }
        }
        let mut allowed = expected(call).1.to_vec();
        // A join code that is no phone's is told who it is, and nothing else.
        allowed.extend(if call == Call::Admission { &["standby", "monitor"][..] } else { &[] });
        assert_eq!(let_in, allowed, "{call:?}");
    }
}

#[tokio::test]
async fn a_page_of_another_origin_and_a_form_are_refused_on_every_route() {
    let event = Event::open().await;
    let (chief, link) = (event.admitted("ROLE_CHIEF", json!({})).await.1, event.link(1).await);
    for &call in Call::VARIANTS {
        for (port, token) in [(&event.secure, &chief), (&event.plain, &link)] {
            for (name, value, refused) in [
                ("origin", "https://evil.example", StatusCode::FORBIDDEN),
                ("origin", "https://hall.example:8640", StatusCode::FORBIDDEN),
                ("origin", "null", StatusCode::FORBIDDEN),
                ("sec-fetch-site", "same-site", StatusCode::FORBIDDEN),
                ("content-type", "text/plain", StatusCode::BAD_REQUEST),
            ] {
                let mut request = request(call, token, &expected(call).0);
                request.headers_mut().insert(name, value.parse().unwrap());
                let answer = port.clone().oneshot(request).await.unwrap();
                assert_eq!(answer.status(), refused, "{call:?} with {name}: {value}");
                assert!(!answer.headers().contains_key("access-control-allow-origin"));
            }
        }
    }
}

#[tokio::test]
async fn a_used_ticket_lets_no_second_phone_in() {
    let event = Event::open().await;
    let body = json!({ "ticket": event.invite("ROLE_DEPUTY", json!({})).await.1 });
    assert!(
        text(&event.secure, request(Call::Enrol, &token(), &body)).await.contains("short_code")
    );
    assert!(
        text(&event.secure, request(Call::Enrol, &token(), &body)).await.contains("has been used")
    );
}

#[tokio::test]
async fn a_link_speaks_for_its_player_alone_and_gets_no_hidden_name() {
    let event = Event::open().await;
    let link = event.link(1).await;
    let forged = link.replacen('1', "2", 1);
    assert_eq!(
        status(&event.plain, request(Call::Execute, &link, &check_in(2))).await,
        StatusCode::FORBIDDEN
    );
    assert_eq!(
        status(&event.plain, request(Call::Execute, &forged, &check_in(2))).await,
        StatusCode::UNAUTHORIZED
    );
    let own_command = json!({ "command": command(json!({ "day": { "check_in": { "players": [1], "present": true } } })) });
    assert_eq!(
        status(&event.plain, request(Call::Execute, &link, &own_command)).await,
        StatusCode::FORBIDDEN
    );

    let receipt = text(&event.plain, request(Call::Execute, &link, &check_in(1))).await;
    let page = text(&event.plain, request(Call::PlayerPage, &link, &json!({ "player": 1 }))).await;
    assert!(
        page.contains("Ada R")
            && page.contains("\"waits\":true")
            && !(receipt + &page).contains("Rookery"),
        "{page}"
    );

    event.done(json!({ "requests": { "renew_link": 1 } })).await;
    assert_eq!(
        status(&event.plain, request(Call::Execute, &link, &check_in(1))).await,
        StatusCode::UNAUTHORIZED
    );
    assert_eq!(
        status(&event.plain, request(Call::Execute, &event.link(1).await, &check_in(1))).await,
        StatusCode::OK
    );
}

#[tokio::test]
async fn a_captain_sees_no_other_teams_sheet() {
    let event = Event::open().await;
    let captain = event.admitted("ROLE_CAPTAIN", json!({ "team": 1 })).await.1;
    assert!(
        text(&event.secure, request(Call::MatchSheet, &captain, &json!({}))).await.contains("Ash")
    );
    assert_eq!(
        status(&event.secure, request(Call::MatchSheet, &captain, &json!({ "team": 2 }))).await,
        StatusCode::FORBIDDEN
    );
}

#[tokio::test]
async fn a_players_requests_are_held_to_their_size_and_rate() {
    let event = Event::open().await;
    let (first, second) = (event.link(1).await, event.link(2).await);
    let mut long = check_in(1);
    long["resent"] = "x".repeat(crate::guard::PLAYER_BODY_BYTES).into();
    assert_eq!(
        status(&event.plain, request(Call::Execute, &first, &long)).await,
        StatusCode::PAYLOAD_TOO_LARGE
    );

    let mut taken = 0;
    while status(&event.plain, request(Call::Execute, &first, &check_in(1))).await == StatusCode::OK
    {
        taken += 1;
        assert!(taken < 20);
    }
    assert!(taken >= 10);
    assert_eq!(
        status(&event.plain, request(Call::Execute, &second, &check_in(2))).await,
        StatusCode::OK
    );
}

#[test]
fn a_tablet_gets_every_period_of_each_side_as_the_assignment_writes_them() {
    let periods = |typed: &str| {
        crate::clocks::periods(
            &TimeControl::from_pgn(&typed.parse::<TimeControl>().unwrap().to_pgn()).unwrap(),
        )
    };
    let period = |moves: Option<u32>, minutes: u32, increment_ms: u32, delay_ms: u32| json!({ "moves": moves, "ms": minutes * 60_000, "increment_ms": increment_ms, "delay_ms": delay_ms });
    assert_eq!(
        periods("40/90+30, 30+30")[1],
        json!([period(Some(40), 90, 30_000, 0), period(None, 30, 30_000, 0)])
    );
    assert_eq!(periods("G/60 d5")[0], json!([period(None, 60, 0, 5_000)]));
    assert_eq!(
        periods("White 5 min, Black 4 min"),
        json!([[period(None, 5, 0, 0)], [period(None, 4, 0, 0)]])
    );
}
