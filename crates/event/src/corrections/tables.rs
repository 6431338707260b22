//! Games that are played at another table than their own.

use flagfall_model::Game;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::reading_note::Note;
use flagfall_proto::v1::{Incident, MoveGame, RecordsExchanged, boards_change};
use flagfall_text::message;

use super::changes;
use crate::Refusal;
use crate::change::game_label;
use crate::context::{Context, Decision};
use crate::devices::repairs::{journalled, noted};
use crate::state::State;

pub(crate) fn move_game(context: &Context, asked: &MoveGame) -> Decision {
    let (state, table) = (context.state, asked.table);
    let game = state.game(asked.game)?;
    let label = game_label(state, game);
    if table == 0 {
        return Err(Refusal::invalid("tables are numbered from 1"));
    } else if !state.records.is_at_table(game) {
        return Err(Refusal::not_now(message!("{label} is at no table")));
    } else if Some(table) == game.table {
        return Ok(Vec::new());
    }
    state.check_table(table)?;
    context.need_seen(game.seated_revision)?;
    if asked.played_there {
        return exchange(context, game, table);
    } else if game.is_finished() {
        return Err(Refusal::not_now(message!("{label} has a result")));
    }
    if let Some(other) = state.game_at(table).filter(|other| !other.is_finished()) {
        return Err(Refusal::not_now(message!(
            "table {table} has {}; choose a free one, or use swap-games if the players sat at each other's tables",
            game_label(state, other)
        )));
    }
    let alerts = state.open_incidents_of(game.id);
    let alerts = alerts.map(|open| Change::IncidentRevised(Incident { table, ..open.clone() }));
    let is_sensed = state.records.readings.get(game.id).is_some_and(|it| it.sensor.is_some());
    let leaves_its_board = is_sensed.then(|| noted(game.id, Note::OtherDevice(0)));
    Ok(moved(state, game, Some(table)).chain(alerts).chain(leaves_its_board).collect())
}

fn exchange(context: &Context, game: &Game, table: u32) -> Decision {
    let state = context.state;
    let is_current =
        |it: &&Game| !it.is_finished() || it.round == state.rounds_published(it.section);
    if !is_current(&game) {
        return Err(Refusal::not_now(message!(
            "{} belongs to a past round",
            game_label(state, game)
        )));
    }
    let other = state.game_at(table).filter(is_current).ok_or_else(|| {
        Refusal::not_now(message!("table {table} has no game, so nothing was recorded there; use move-game, and type the moves"))
    })?;
    context.need_seen(other.seated_revision)?;
    let games = RecordsExchanged { first: game.id.0, second: other.id.0 };
    let exchanged = journalled(boards_change::Change::RecordsExchanged(games));
    let moves = moved(state, game, Some(table)).chain(moved(state, other, game.table));
    Ok([exchanged].into_iter().chain(moves).collect())
}

/// The later games of a match follow the one that is moved.
fn moved<'a>(
    state: &'a State,
    game: &'a Game,
    table: Option<u32>,
) -> impl Iterator<Item = Change> + 'a {
    let from_here = state.records.legs_with(game).filter(|it| it.leg >= game.leg);
    from_here.map(move |game| changes::moved(game, table, game.date))
}
