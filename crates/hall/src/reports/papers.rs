//! What the hall knows of a section's games beyond their results: tables, positions, incidents.

use std::collections::BTreeMap;
use std::time::Duration;

use flagfall_pairing::Pair;
use flagfall_proto::v1::{self, Game, Round, Section};
use flagfall_reports::{Board, Incident, Position};

use crate::crosstable::Crosstable;
use crate::state::State;

pub(super) fn local_time(at_ms: i64) -> String {
    let moment = jiff::Timestamp::from_millisecond(at_ms).unwrap_or_default();
    jiff::tz::TimeZone::system().to_datetime(moment).strftime("%Y-%m-%d %H:%M").to_string()
}

pub(super) fn boards(state: &State, crosstable: &Crosstable) -> BTreeMap<usize, Vec<Board>> {
    let board = |game: &Game| {
        let pair =
            Pair { white: crosstable.index(game.white)?, black: crosstable.index(game.black)? };
        let mut board = Board::new(game.board, pair);
        (board.table, board.position) = (game.table, latest_position(state, game.id));
        Some(board)
    };
    let round = |round: &Round| {
        (round.number as usize, state.records.games_of(round).filter_map(board).collect())
    };
    state.records.published_rounds(crosstable.section.id).map(round).collect()
}

fn latest_position(state: &State, game: u32) -> Option<Position> {
    let reading = state.records.readings.get(game)?;
    let clocks = reading.clocks.unwrap_or_default();
    let mut position = Position::default();
    position.fen.clone_from(&reading.fen);
    position.clocks =
        [clocks.white_ms, clocks.black_ms].map(|ms| Some(Duration::from_millis(ms?.into())));
    Some(position)
}

/// Those of the section's games. A device's stray report concerns no section.
pub(super) fn incidents(state: &State, section: &Section) -> Vec<Incident> {
    let incident = |record: &v1::Incident| {
        let game =
            state.records.games.get(record.game).filter(|game| game.section == section.id)?;
        let mut incident = Incident::default();
        (incident.number, incident.at) = (record.id, local_time(record.raised_at_ms));
        incident.game = Some((game.round as usize, game.board));
        incident.summary.clone_from(&record.summary);
        incident.article.clone_from(&record.article);
        incident.evidence.clone_from(&record.evidence);
        incident.closed_by.clone_from(&record.closed_by);
        // The record has no position of its own, so say which one the diagram is.
        incident.position = latest_position(state, game.id);
        if incident.position.is_some() {
            incident
                .evidence
                .push("The diagram and clocks are the last that the board reported.".into());
        }
        Some(incident)
    };
    state.records.incidents.iter().filter_map(incident).collect()
}
