//! A game's moves, with the position after each.

use crate::incidents::assess::Board;
use crate::state::State;
use crate::{Refusal, wire};
use flagfall_proto::v1::Moves;

pub fn of(state: &State, id: u32) -> Result<Moves, Refusal> {
    let game = Board::of(state, id)?.read;
    Ok(Moves {
        game: id,
        plies: game.plies().iter().map(wire::ply).collect(),
        positions: (0..=game.plies().len()).filter_map(|ply| game.fen_at(ply)).collect(),
    })
}
