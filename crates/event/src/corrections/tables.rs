//! Games that are played at another table than their own.

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::reading_note::Note;
use flagfall_proto::v1::{
    DayChange, Game, GameMoved, Incident, MoveGame, RecordsExchanged, boards_change, day_change,
};

use crate::Refusal;
use crate::context::{Context, Decision};
use crate::devices::repairs::{journalled, noted};
use crate::history::wording::game_label;
use crate::state::State;

pub fn move_game(context: &Context, asked: &MoveGame) -> Decision {
    let (state, table) = (context.state, asked.table);
    let game = state.game(asked.game)?;
    let label = game_label(state, game);
    if table == 0 {
        return Err(Refusal::invalid("tables are numbered from 1"));
    } else if !state.records.is_at_table(game) {
        return Err(Refusal::not_now(format!("{label} is at no table")));
    } else if table == game.table {
        return Ok(Vec::new());
    }
    state.check_table(table)?;
    context.need_seen(game.seated_revision)?;
    if asked.played_there {
        return exchange(context, game, table);
    } else if game.is_finished() {
        return Err(Refusal::not_now(format!("{label} has a result")));
    }
    if let Some(other) = state.game_at(table).filter(|other| !other.is_finished()) {
        return Err(Refusal::not_now(format!(
            "table {table} has {}; choose a free one, or use swap-games if the players sat at each other's tables",
            game_label(state, other)
        )));
    }
    let alerts = state.open_incidents_of(game.id);
    let alerts = alerts.map(|open| Change::IncidentRevised(Incident { table, ..open.clone() }));
    let is_sensed = state.records.readings.get(game.id).is_some_and(|it| it.sensor.is_some());
    let leaves_its_board = is_sensed.then(|| noted(game.id, Note::OtherDevice(0)));
    Ok(moved(state, game, table).chain(alerts).chain(leaves_its_board).collect())
}

fn exchange(context: &Context, game: &Game, table: u32) -> Decision {
    let state = context.state;
    let is_current =
        |it: &&Game| !it.is_finished() || it.round == state.rounds_published(it.section);
    if !is_current(&game) {
        return Err(Refusal::not_now(format!(
            "{} belongs to a past round",
            game_label(state, game)
        )));
    }
    let other = state.game_at(table).filter(is_current).ok_or_else(|| {
        Refusal::not_now(format!("table {table} has no game, so nothing was recorded there; use move-game, and type the moves"))
    })?;
    context.need_seen(other.seated_revision)?;
    let games = RecordsExchanged { first: game.id, second: other.id };
    let exchanged = journalled(boards_change::Change::RecordsExchanged(games));
    let moves = moved(state, game, table).chain(moved(state, other, game.table));
    Ok([exchanged].into_iter().chain(moves).collect())
}

/// The second game of a double round follows the first.
fn moved<'a>(state: &'a State, game: &'a Game, table: u32) -> impl Iterator<Item = Change> + 'a {
    let second = state.records.other_leg(game).filter(|other| other.leg == 2);
    [game].into_iter().chain(second).map(move |game| {
        let moved = GameMoved { game: game.id, table, date: game.date.clone() };
        Change::Day(DayChange { change: Some(day_change::Change::GameMoved(moved)) })
    })
}
