//! What is read from a snapshot: moves, standings, history and files.

pub(crate) mod as_paired;
mod attention;
mod explanations;
mod games;
mod history;
mod knockout_explanations;
mod match_sheet;
mod period;
mod pgn;
mod player_page;
mod readiness;
mod schedule;
pub(crate) mod standings;
mod team_explanations;
pub(crate) mod trf;

use flagfall_event::Refusal;
use flagfall_event::state::State;
use flagfall_formats::trf::Edition;
use flagfall_proto::v1::{ExportFormat, ExportRequest};

pub(crate) use attention::attention;
pub(crate) use explanations::explain;
pub(crate) use games::{ShownGame, pairing, public_player, shown_game};
pub(crate) use history::history;
pub(crate) use match_sheet::match_sheet;
pub use pgn::PgnResults;
pub(crate) use pgn::{event_name, pgn, write_pgn};
pub(crate) use player_page::{find_players, player_page};
pub(crate) use readiness::readiness;
pub(crate) use schedule::{bracket, schedule};
pub(crate) use standings::standings;

pub(crate) fn export(state: &State, request: &ExportRequest) -> Result<Vec<u8>, Refusal> {
    let ExportRequest { section, round, .. } = *request;
    let text = match request.format() {
        ExportFormat::Pgn => pgn(state, section, round, Some(request)),
        ExportFormat::Trf => trf::trf(state, request, Edition::Trf2026),
        ExportFormat::Trf16 => trf::trf(state, request, Edition::Trf16),
        ExportFormat::Unspecified => Err(Refusal::invalid("the export needs a format: PGN or TRF")),
    };
    text.map(String::into_bytes)
}
