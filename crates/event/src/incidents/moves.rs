//! A game's moves, with the position after each.

use flagfall_model::convert;
use flagfall_proto::v1::Moves;

use crate::Refusal;
use crate::incidents::assess::Board;
use crate::state::State;

/// The moves of the game with this id.
pub fn of(state: &State, id: u32) -> Result<Moves, Refusal> {
    let game = Board::of(state, id)?.read;
    Ok(Moves {
        game: id,
        plies: game.plies().iter().map(convert::ply).collect(),
        positions: (0..=game.plies().len()).filter_map(|ply| game.fen_at(ply)).collect(),
    })
}
