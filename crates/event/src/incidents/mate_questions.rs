//! "Can the opponent mate?", which the hall searches for off its write path (Laws, 6.9).

use flagfall_model::{GameId, convert};
use flagfall_proto::v1::MateSearched;
use flagfall_proto::v1::change::Change;
use flagfall_rules::{CanMate, MateAnswer, MateQuestion};

use super::assess::Board;
use crate::state::State;

/// The question that a game's result, or one of its open incidents, waits on.
pub fn open(state: &State, game: GameId) -> Option<MateQuestion> {
    let board = Board::of(state, game).ok()?;
    let mut incidents = state.open_incidents_of(game);
    let of_an_incident = || incidents.find_map(|it| board.question(it.situation.as_ref()?));
    board.read.mate_question().or_else(of_an_incident)
}

/// The end of a search, as the journal holds it.
pub fn answered(game: GameId, answer: MateAnswer) -> Change {
    let line = match &answer.can_mate {
        CanMate::Yes(line) => Some(line.iter().map(ToString::to_string).collect()),
        CanMate::No | CanMate::Undecided => None,
    };
    Change::MateSearched(MateSearched {
        game: game.0,
        fen: answer.position.to_string(),
        side: convert::side(answer.side).into(),
        can_mate: line.is_some(),
        line: line.unwrap_or_default(),
        undecided: answer.can_mate == CanMate::Undecided,
    })
}
