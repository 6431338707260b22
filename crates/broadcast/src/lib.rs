//! The hall's public side over HTTP. It sees nothing but the [`PublicView`].
//!
//! | Route | Gives |
//! |---|---|
//! | `/` | every section's latest pairings and its standings |
//! | `/round/R.pgn` | round `R` of all sections |

mod page;

use std::io;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use flagfall_hall::{PublicView, Refusal};
use tokio::net::TcpListener;

/// Lichess reads text without a declared charset as Latin-1.
const PGN: &str = "application/x-chess-pgn; charset=utf-8";

/// Serves the public site until the future is dropped.
pub async fn serve(listener: TcpListener, view: PublicView) -> io::Result<()> {
    let routes = Router::new()
        .route("/", get(page::front))
        .route("/round/{file}", get(round_pgn))
        .fallback(async || Failure(Refusal::NotFound("there is no such page; start at /".into())))
        .with_state(view);
    axum::serve(listener, routes).await
}

async fn round_pgn(
    State(view): State<PublicView>,
    Path(file): Path<String>,
) -> Result<Response, Failure> {
    let round = file.strip_suffix(".pgn").and_then(|number| number.parse().ok());
    let round = round
        .ok_or_else(|| Refusal::NotFound("a round's games are at /round/1.pgn and so on".into()))?;
    let headers = [
        (header::CONTENT_TYPE, PGN),
        (header::CACHE_CONTROL, "no-cache"),
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
    ];
    Ok((headers, view.round_pgn(round).await?).into_response())
}

struct Failure(Refusal);

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let status = match self.0 {
            Refusal::NotFound(_) => StatusCode::NOT_FOUND,
            Refusal::Unavailable(_) => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, format!("{}\n", self.0)).into_response()
    }
}
