//! Games with their moves.

use flagfall_proto::v1::{Game, Moves, Ply, PublicGame, PublicPlayer};
use flagfall_rules::Position;
use shakmaty::{CastlingMode, Position as _};

use crate::state::{Play, State};
use crate::{Refusal, wire};

fn read<'a>(state: &'a State, game: &Game) -> Option<&'a flagfall_rules::Game> {
    state.plays.get(game.id).and_then(Play::game)
}

pub(crate) fn moves(state: &State, id: u32) -> Result<Moves, Refusal> {
    Ok(match read(state, state.game(id)?) {
        Some(game) => Moves {
            game: id,
            plies: game.plies().iter().map(wire::ply).collect(),
            positions: (0..=game.plies().len()).filter_map(|ply| game.fen_at(ply)).collect(),
        },
        None => {
            Moves { game: id, plies: Vec::new(), positions: vec![Position::default().to_string()] }
        }
    })
}

pub(crate) fn public_player(state: &State, id: u32) -> Option<PublicPlayer> {
    let details = state.records.players.get(id)?.details();
    Some(PublicPlayer {
        id,
        name: details.name.clone(),
        title: details.title.clone(),
        rating: details.rating,
        federation: details.federation.clone(),
        fide_id: details.fide_id,
    })
}

/// A game without its moves and clocks.
pub(crate) fn pairing(state: &State, game: &Game) -> PublicGame {
    PublicGame {
        id: game.id,
        section: game.section,
        round: game.round,
        board: game.board,
        table: game.table,
        white: public_player(state, game.white),
        black: public_player(state, game.black),
        result: game.result,
        ..Default::default()
    }
}

/// What other programs can replay: the moves up to an illegal one, or to a position set by hand.
fn legal_line(read: &flagfall_rules::Game) -> (&Position, &[flagfall_rules::Ply]) {
    let (set, plies) = (read.set_positions(), read.plies());
    let start = set.iter().find(|(ply, _)| *ply == 0).map_or(&read.terms().start, |(_, set)| set);
    let breaks = set.iter().map(|&(ply, _)| ply).filter(|&ply| ply > 0);
    let end = breaks.chain(plies.iter().position(|ply| ply.illegal)).fold(plies.len(), usize::min);
    (start, &plies[..end])
}

pub(crate) fn public_game(state: &State, game: &Game) -> PublicGame {
    let mut public = pairing(state, game);
    if let Some((read, reading)) = read(state, game).zip(state.records.readings.get(game.id)) {
        // That a game is over unnoticed is for the arbiter to tell the players, not for a screen.
        let (start, plies) = legal_line(read);
        public.plies = plies.iter().map(|ply| Ply { void: false, ..wire::ply(ply) }).collect();
        if *start != Position::default() {
            public.start_position = start.to_string();
            public.chess960 = start.castles().mode() == CastlingMode::Chess960;
        }
        (public.clocks, public.clocks_at_ms) = (reading.clocks, reading.clocks_at_ms);
    }
    if let Some(clocks) = public.clocks.as_mut().filter(|_| game.is_finished()) {
        clocks.running = 0;
    }
    public
}
