//! What an arbiter does about boards that see squares, and what the hall does by itself.

use flagfall_model::{GameId, convert};
use flagfall_proto::v1::boards_action::Action;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::reading_note::Note;
use flagfall_proto::v1::{
    BoardsAction, BoardsChange, Device, ReadingNote, RefusalCode, Repair, RepairReading,
    boards_change,
};
use flagfall_rules::Color;
use flagfall_text::{Message, message};
use shakmaty::Position as _;

use super::alerts::answering;
use super::links;
use crate::change::game_label;
use crate::context::{Context, Decision};
use crate::corrections::tables;
use crate::incidents::assess::Board;
use crate::recording::sensor::Sensor;
use crate::state::State;
use crate::{Refusal, checks};

pub(crate) fn decide(context: &Context, action: &BoardsAction) -> Decision {
    match action.action.as_ref().ok_or_else(Refusal::unknown_action)? {
        Action::PlaceDevices(place) => links::place_all(context.state, &place.tables),
        Action::RepairReading(asked) => repair(context, asked),
        Action::MoveGame(asked) => tables::move_game(context, asked),
    }
}

pub(crate) fn journalled(change: boards_change::Change) -> Change {
    Change::Boards(BoardsChange { change: Some(change) })
}

pub(crate) fn noted(GameId(game): GameId, note: Note) -> Change {
    journalled(boards_change::Change::ReadingNote(ReadingNote { game, note: Some(note) }))
}

fn repair(context: &Context, asked: &RepairReading) -> Decision {
    let (state, board) = (context.state, Board::of(context.state, asked.game)?);
    let refuse = |why: &'static str| {
        Refusal::not_now(message!("{}: {}", game_label(state, board.game), Message::from(why)))
    };
    let sensor = state.recordings.get(board.game.id).and_then(|play| play.sensor());
    let sensor = sensor.ok_or_else(|| refuse("no board has shown its squares for this game"))?;
    let note = match checks::known("a repair", asked.repair)? {
        Repair::Unspecified => return Err(Refusal::invalid("say which repair to make")),
        _ if board.read.is_adjourned() => {
            return Err(refuse("it is adjourned; open its envelope first"));
        }
        Repair::AcceptLine if !sensor.reader.can_accept() => {
            return Err(refuse("no line that the board agrees with is waiting"));
        }
        Repair::ContinueFromBoard => {
            need_kings(&sensor).map_err(refuse)?;
            let turn = convert::color(asked.turn).or(sensor.running()).ok_or_else(|| Refusal {
                code: RefusalCode::TurnUnknown,
                ..refuse("no clock is running; say who is to move")
            })?;
            let position = sensor.reader.position_on_the_board(turn);
            let now = board.read.position();
            if (position.board(), position.turn()) == (now.board(), now.turn()) {
                return Ok(Vec::new());
            }
            context.need_reason("no moves lead there, so the game's PGN will stop short")?;
            Note::ContinuedFrom(position.to_string())
        }
        repair => Note::Repair(repair.into()),
    };
    Ok(answering(state, board.game.id, vec![noted(board.game.id, note)]))
}

fn need_kings(sensor: &Sensor) -> Result<(), &'static str> {
    if !sensor.has_board() {
        return Err("no board at its table has shown its squares");
    }
    let board = sensor.reader.board();
    if Color::ALL.into_iter().any(|color| board.by_piece(color.king()).count() != 1) {
        return Err("the board must show one king of each colour");
    }
    Ok(())
}

/// A board says nothing while its pieces stand still, so the hall has to note that they do.
pub fn boards_at_rest(state: &State, now_ms: i64) -> Vec<Change> {
    let at_rest = |device: &Device| {
        let game = GameId(device.sight.as_ref()?.game);
        let sensor = state.records.readings.get(game)?.sensor.as_ref()?;
        // A board that has just come back may have more to tell.
        let quiet_ms = now_ms - sensor.changed_at_ms.max(device.since_at_ms);
        let is_due = sensor.patience_ms != 0 && quiet_ms >= sensor.patience_ms.into();
        let is_heard = sensor.device == device.id && device.silent_since().is_none();
        (is_due && is_heard).then(|| noted(game, Note::RestedMs(sensor.patience_ms)))
    };
    state.records.devices.iter().filter_map(at_rest).collect()
}
