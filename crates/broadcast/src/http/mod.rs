//! The site over HTTP.

mod acceptor;
mod cache;
mod connection_limit;
mod write_timeout;

use std::io;
use std::sync::Arc;

pub use acceptor::listen;
use axum::body::Body;
use axum::extract::Query;
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use flagfall_hall::{PgnResults, PublicView, Refusal};
use flagfall_proto::v1::RefusalCode;
use tokio::runtime::Handle;

use self::cache::{Cache, Rendered};
use crate::renderer::Renderer;
use crate::resource::Resource;
use crate::stream::{Filter, Hub};

/// Each connection is an open file, and tens of kilobytes.
const MOST_CONNECTIONS: usize = 20_000;
const STREAM_PATH: &str = "/api/stream";

const ON_EVERY_ANSWER: [(HeaderName, &str); 4] = [
    (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
    (header::ACCESS_CONTROL_EXPOSE_HEADERS, "ETag, Date"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CONTENT_SECURITY_POLICY, "default-src 'self'; img-src 'self' data:; base-uri 'self'"),
];

struct Site {
    view: PublicView,
    cache: Cache,
    hub: Arc<Hub>,
}

pub(crate) fn serve(
    runtime: &Handle,
    listener: std::net::TcpListener,
    view: PublicView,
    renderer: Arc<Renderer>,
    open_files: usize,
) -> io::Result<()> {
    let _inside = runtime.enter();
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let connections = open_files.min(MOST_CONNECTIONS);
    // Streams last, so they must leave some connections for pages.
    let hub = Arc::new(Hub::new(view.clone(), connections - connections / 10));
    let cache = Cache::new(view.clone(), renderer.clone());
    let site = Arc::new(Site { view: view.clone(), cache, hub: hub.clone() });
    runtime.spawn(hub.run());
    runtime.spawn(acceptor::Acceptor::new(site, view, renderer, connections).run(listener));
    Ok(())
}

impl Site {
    async fn answer(&self, request: &Parts) -> Response {
        let mut response = match request.method {
            Method::GET | Method::HEAD => self.get(request).await.unwrap_or_else(refused),
            Method::OPTIONS => {
                let allowed = [
                    (header::ACCESS_CONTROL_ALLOW_HEADERS, "If-None-Match, Last-Event-ID"),
                    (header::ACCESS_CONTROL_MAX_AGE, "86400"),
                ];
                (StatusCode::NO_CONTENT, allowed).into_response()
            }
            _ => {
                let allowed = [(header::ALLOW, "GET, HEAD, OPTIONS")];
                (StatusCode::METHOD_NOT_ALLOWED, allowed, "this site is only read\n")
                    .into_response()
            }
        };
        let headers = ON_EVERY_ANSWER.map(|(name, value)| (name, HeaderValue::from_static(value)));
        response.headers_mut().extend(headers);
        response
    }

    async fn get(&self, request: &Parts) -> Result<Response, Refusal> {
        self.view.bulletin().need_site_on()?;
        let query = Query::<Vec<(String, String)>>::try_from_uri(&request.uri);
        let query = query.map_err(|error| Refusal::invalid(error.body_text()))?.0;
        let path = request.uri.path();
        if path == STREAM_PATH {
            let mut filter = Filter::read(&query)?;
            if let Some(id) = text(request, HeaderName::from_static("last-event-id")) {
                filter.after = id.to_owned();
            }
            let headers = [
                (header::CONTENT_TYPE, "text/event-stream; charset=utf-8"),
                (header::CACHE_CONTROL, "no-store"),
                (HeaderName::from_static("x-accel-buffering"), "no"),
            ];
            return Ok((headers, Body::from_stream(self.hub.follow(filter)?)).into_response());
        }
        let resource = Resource::at(path.trim_start_matches('/')).ok_or_else(|| {
            Refusal::not_found("there is no such page; start at /, or /round/1.pgn for games")
        })?;
        let is_strict = query.iter().any(|(name, _)| name == "strict");
        let results = if is_strict { PgnResults::Strict } else { PgnResults::AsScored };
        Ok(deliver(request, resource, &*self.cache.get(resource, results).await?))
    }
}

fn text(request: &Parts, name: HeaderName) -> Option<&str> {
    request.headers.get(name)?.to_str().ok()
}

fn takes_gzip(accepted: &str) -> bool {
    accepted.split(',').any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
        let weight = weight.trim().strip_prefix("q=").and_then(|it| it.parse::<f32>().ok());
        name.trim().eq_ignore_ascii_case("gzip") && weight != Some(0.0)
    })
}

fn deliver(request: &Parts, resource: Resource, rendered: &Rendered) -> Response {
    let accepted = text(request, header::ACCEPT_ENCODING).unwrap_or_default();
    let gzip = rendered.gzip.as_ref().filter(|_| takes_gzip(accepted));
    // A strong tag stands for exact bytes, so the compressed ones have their own.
    let tag = format!("\"{}{}\"", rendered.digest, if gzip.is_some() { "-gzip" } else { "" });
    let headers = [
        (header::ETAG, &*tag),
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "Accept-Encoding"),
    ];
    // Caches on the way weaken a tag, and Lichess may drop its quotes.
    let held = text(request, header::IF_NONE_MATCH).unwrap_or_default();
    if held == "*" || held.contains(&rendered.digest) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    let kind = [(header::CONTENT_TYPE, resource.content_type())];
    let coding = gzip.map(|_| [(header::CONTENT_ENCODING, "gzip")]);
    (headers, kind, coding, gzip.unwrap_or(&rendered.plain).clone()).into_response()
}

fn refused(refusal: Refusal) -> Response {
    let status = match refusal.code {
        RefusalCode::NotFound => StatusCode::NOT_FOUND,
        RefusalCode::Invalid => StatusCode::BAD_REQUEST,
        RefusalCode::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::INTERNAL_SERVER_ERROR,
    };
    (status, [(header::CACHE_CONTROL, "no-cache")], format!("{refusal}\n")).into_response()
}

#[cfg(test)]
mod tests {
    use super::takes_gzip;

    #[test]
    fn gzip_is_sent_only_to_those_who_take_it() {
        assert!(["gzip", "br, GZIP;q=0.5", "deflate , gzip"].into_iter().all(takes_gzip));
        assert!(!["", "identity", "gzip;q=0", "br, gzip; q=0.0"].into_iter().any(takes_gzip));
    }
}
