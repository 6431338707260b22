//! The four requests that the hall makes of Lichess, and what their answers mean.

use std::sync::Arc;
use std::time::Duration;

use flagfall_rules::Rate;
use serde::Deserialize;
use serde_json::Value;
use ureq::http::Response;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::typestate::WithBody;
use ureq::{Agent, Body, RequestBuilder};

const USUAL_ADDRESS: &str = "https://lichess.org";
const TIMEOUT: Duration = Duration::from_secs(30);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const ANSWER_BYTES: u64 = 4 << 20;
const QUOTED_CHARACTERS: usize = 200;

/// Why a request came to nothing, by what is to be done about it.
pub(super) enum Failure {
    /// Nothing can be sent until the operator acts.
    Account(String),
    /// Nothing can be sent to this round or tournament until the operator acts.
    Target(String),
    /// Lichess refused this body, so it must not be sent again.
    Body(String),
    TooMany,
    /// The failure is temporary, and the request may well work later.
    Passing(String),
}

#[derive(Deserialize)]
struct Pushed {
    games: Vec<PushedGame>,
}

#[derive(Deserialize)]
struct PushedGame {
    #[serde(default)]
    tags: serde_json::Map<String, Value>,
    error: Option<String>,
}

/// The connection to Lichess. It holds the token, so it has no `Debug`.
pub(super) struct Client {
    agent: Agent,
    address: String,
    token: String,
}

pub(super) fn address(setting: &str) -> &str {
    if setting.is_empty() { USUAL_ADDRESS } else { setting }
}

impl Client {
    pub(super) fn new(address: &str, token: String) -> Self {
        // Its successor needs a second C library, and ring is the only provider in the tree.
        #[allow(deprecated)]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(ring);
        let config = Agent::config_builder()
            .user_agent(concat!("Flagfall/", env!("CARGO_PKG_VERSION")))
            .accept("application/json")
            .timeout_global(Some(TIMEOUT))
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .http_status_as_error(false)
            .max_redirects(0);
        let config = if address.starts_with("https:") {
            config.tls_config(tls.root_certs(roots()).build())
        } else {
            // The hall allows plain HTTP only to its own machine, and a proxy would see the token.
            config.proxy(None)
        };
        Self { agent: config.build().new_agent(), address: address.into(), token }
    }

    /// Returns its id.
    pub(super) fn create_tournament(
        &self,
        name: &str,
        visibility: &str,
        rate: Option<Rate>,
        has_teams: bool,
    ) -> Result<String, Failure> {
        let mut form = vec![("name", name), ("visibility", visibility)];
        // Lichess's API description and its server's source spell this field differently.
        for field in ["info.fideTC", "info.fideTc"] {
            form.extend(rate.map(|rate| (field, rate.name())));
        }
        form.extend(has_teams.then_some(("teamTable", "true")));
        id(&self.read(self.post("/broadcast/new").send_form(form))?["tour"])
    }

    /// Returns its id. With no source, the round takes pushes; its own delay stays 0.
    pub(super) fn create_round(
        &self,
        tournament: &str,
        name: String,
        starts_at_ms: Option<i64>,
        scoring: Vec<(String, String)>,
    ) -> Result<String, Failure> {
        let mut form = vec![("name".to_owned(), name)];
        form.extend(starts_at_ms.map(|at_ms| ("startsAt".into(), at_ms.to_string())));
        form.extend(scoring);
        id(&self.read(self.post(&format!("/broadcast/{tournament}/new")).send_form(form))?["round"])
    }

    pub(super) fn reset(&self, round: &str) -> Result<(), Failure> {
        self.read(self.post(&format!("/api/broadcast/round/{round}/reset")).send_empty()).map(drop)
    }

    /// Returns, for each of the `count` games in order, why it was refused.
    pub(super) fn push(
        &self,
        round: &str,
        pgn: &str,
        count: usize,
    ) -> Result<Vec<Option<String>>, Failure> {
        let request = self.post(&format!("/api/broadcast/round/{round}/push"));
        let answer = self.read(request.content_type("text/plain; charset=utf-8").send(pgn))?;
        let Pushed { games } = serde_json::from_value(answer).map_err(|_| unexpected())?;
        match &games[..] {
            // A game that cannot be parsed has no tags either, but each game then has its answer.
            [PushedGame { tags, error: Some(error) }] if tags.is_empty() && count > 1 => {
                Err(Failure::Target(format!("the round takes no pushes: {}", self.quoted(error))))
            }
            games => {
                Ok(games.iter().map(|it| it.error.as_deref().map(|it| self.quoted(it))).collect())
            }
        }
    }

    fn post(&self, path: &str) -> RequestBuilder<WithBody> {
        let request = self.agent.post(format!("{}{path}", self.address));
        request.header("authorization", format!("Bearer {}", self.token))
    }

    fn read(&self, sent: Result<Response<Body>, ureq::Error>) -> Result<Value, Failure> {
        let unreachable = |error: ureq::Error| {
            Failure::Passing(format!(
                "cannot reach {}: {}",
                self.address,
                self.quoted(&error.to_string())
            ))
        };
        let mut response = sent.map_err(unreachable)?;
        let status = response.status().as_u16();
        let body = response.body_mut().with_config().limit(ANSWER_BYTES).read_to_vec();
        let answer = body.map(|body| serde_json::from_slice::<Value>(&body).unwrap_or_default());
        let said = match answer.as_ref().map(|answer| &answer["error"]) {
            Ok(Value::Null) | Err(_) => format!("{status}"),
            Ok(Value::String(error)) => format!("{status}: {}", self.quoted(error)),
            Ok(errors) => format!("{status}: {}", self.quoted(&errors.to_string())),
        };
        Err(match status {
            200..300 => return answer.map_err(unreachable),
            400 => Failure::Body(format!("Lichess refuses what was sent ({said})")),
            401 => Failure::Account(format!("Lichess refuses the token ({said}); give another")),
            403 => Failure::Target(format!(
                "the token lacks the scope study:write, or its owner is no contributor ({said})"
            )),
            404 => Failure::Target(format!("Lichess has no such round or tournament ({said})")),
            413 => Failure::Target(
                "the round is too large for Lichess (413); send fewer boards".into(),
            ),
            429 => Failure::TooMany,
            408 | 500.. => Failure::Passing(format!("Lichess is in trouble ({said})")),
            _ => Failure::Account(format!(
                "{} does not answer as Lichess does ({said})",
                self.address
            )),
        })
    }

    /// Another server's words go to logs and screens, and may repeat the token.
    fn quoted(&self, text: &str) -> String {
        let text = text.replace(&self.token, "[the token]").replace(char::is_control, " ");
        text.chars().take(QUOTED_CHARACTERS).collect()
    }
}

/// The system's roots, to which a school or an antivirus that inspects TLS adds its own, and
/// Mozilla's, for a system that has none.
fn roots() -> RootCerts {
    let system = rustls_native_certs::load_native_certs().certs;
    let all = system.iter().chain(webpki_root_certs::TLS_SERVER_ROOT_CERTS);
    all.map(|root| Certificate::from_der(root).to_owned()).into()
}

fn unexpected() -> Failure {
    Failure::Passing("the answer is not Lichess's; does this network want a login?".into())
}

fn id(created: &Value) -> Result<String, Failure> {
    let id = created["id"].as_str();
    let id = id.filter(|id| id.len() == 8 && id.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    id.map(String::from).ok_or_else(unexpected)
}
