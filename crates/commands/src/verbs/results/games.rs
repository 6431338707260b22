//! The games in play, as tables.

use flagfall_model::{Boards, Game};
use flagfall_proto::v1::GetMovesRequest;
use flagfall_text::{Cell, Table, short_clock};

use crate::answer::Outcome;
use crate::{BoardNumber, Desk, Report, words};

fn clock(ms: Option<u32>) -> Cell {
    ms.map_or(Cell::Empty, |ms| Cell::code(short_clock(ms)))
}

pub(crate) fn boards(desk: &Desk) -> Report {
    let (records, boards) = (&desk.records, Boards::of(&desk.records));
    let mut table = Table::new([
        "table",
        "section",
        "round",
        "board",
        "white",
        "black",
        "white_clock",
        "black_clock",
        "plies",
        "last_move",
        "state",
    ]);
    for game in records
        .current_games()
        .into_iter()
        .filter(|game| desk.section.is_none_or(|id| id == game.section))
    {
        let reading = records.readings.get(game.id);
        let clocks = reading.and_then(|reading| reading.clocks).unwrap_or_default();
        table.push([
            Cell::number(game.table.unwrap_or(0)),
            Cell::text(desk.records.section_name(game.section)),
            Cell::number(game.round),
            BoardNumber::of(records, game).cell(),
            Cell::text(records.name(game.white)),
            Cell::text(records.name(game.black)),
            clock(clocks.white_ms),
            clock(clocks.black_ms),
            Cell::number(reading.map_or(0, |reading| reading.plies)),
            Cell::code(reading.map(words::last_move).unwrap_or_default()),
            Cell::code(words::board_state(boards.state(game))),
        ]);
    }
    Report::table("Boards", table)
}

pub(crate) async fn moves(desk: &Desk, game: &Game) -> Outcome {
    let moves =
        desk.session.client().get_moves(GetMovesRequest { game: game.id.0 }).await?.into_inner();
    let sensor = desk.records.readings.get(game.id).and_then(|reading| reading.sensor.as_ref());
    let mut table = Table::new(["ply", "move", "uci", "clock", "note"]);
    for ((ply, before), number) in moves.plies.iter().zip(&moves.positions).zip(1..) {
        let is_inferred = sensor.is_some_and(|sensor| sensor.inferred.contains(&number));
        let note = ply
            .void
            .then_some("void")
            .or(is_inferred.then_some("inferred"))
            .map_or(Cell::Empty, Cell::code);
        let written = Cell::code(words::move_number(before) + &ply.san);
        table.push([
            Cell::number(number),
            written,
            Cell::code(&ply.uci),
            clock(ply.clock_ms),
            note,
        ]);
    }
    let title = format!("{} - {}", desk.records.name(game.white), desk.records.name(game.black));
    let state = format!("{title}: {}", words::board_state(Boards::of(&desk.records).state(game)));
    Ok(Report::table(title, table)
        .with_notes(std::iter::once(state).chain(moves.positions.last().cloned()))
        .into())
}
