//! Games with their moves.

use flagfall_proto::v1::{Clocks, Game, GameMoment, Moves, Ply, PublicGame, PublicPlayer, Side};
use flagfall_rules::{Color, Position};
use shakmaty::{CastlingMode, Position as _};

use crate::laws::assess::Board;
use crate::laws::terms;
use crate::state::State;
use crate::{Refusal, wire};

pub(crate) fn moves(state: &State, id: u32) -> Result<Moves, Refusal> {
    let game = Board::of(state, id)?.read;
    Ok(Moves {
        game: id,
        plies: game.plies().iter().map(wire::ply).collect(),
        positions: (0..=game.plies().len()).filter_map(|ply| game.fen_at(ply)).collect(),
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
        leg: game.leg,
        postponed: game.postponed,
        date: game.date.clone(),
        ..Default::default()
    }
}

/// What other programs can replay: the moves up to an illegal one, or to a position set by hand.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    start: &'a Position,
    pub(crate) plies: &'a [flagfall_rules::Ply],
}

impl<'a> Line<'a> {
    pub(crate) fn of(read: &'a flagfall_rules::Game) -> Self {
        let (set, plies) = (read.set_positions(), read.plies());
        let start = set.iter().find(|(ply, _)| *ply == 0).map_or(&read.terms().start, |it| &it.1);
        let breaks = set.iter().map(|&(ply, _)| ply).filter(|&ply| ply > 0);
        let illegal = plies.iter().position(|ply| ply.illegal);
        Self { start, plies: &plies[..breaks.chain(illegal).fold(plies.len(), usize::min)] }
    }

    pub(crate) fn start_checksum(self) -> u32 {
        crc32fast::hash(self.start.to_string().as_bytes())
    }

    fn end(self) -> Position {
        let mut position = self.start.clone();
        for ply in self.plies {
            if let Ok(played) = ply.uci.to_move(&position) {
                position.play_unchecked(played);
            }
        }
        position
    }
}

/// A game as it stands, or as far as it had come at an earlier moment.
pub(crate) fn public_game(state: &State, game: &Game, until: Option<GameMoment>) -> PublicGame {
    let mut public = pairing(state, game);
    let (Ok(board), Ok(section)) = (Board::of(state, game.id), state.section(game.section)) else {
        return public;
    };
    let drawn = terms::chess960_start(section.settings().laws(), game.round);
    let (is_chess960, usual) = (drawn.is_some(), drawn.unwrap_or_default());
    let line = match (Line::of(&board.read), until) {
        (line, None) => line,
        // A position that was set up in mid-game is as much news as a move.
        (line, Some(until)) if until.start != line.start_checksum() => {
            Line { start: &usual, plies: &[] }
        }
        (line, Some(until)) => {
            Line { plies: line.plies.get(..until.plies as usize).unwrap_or_default(), ..line }
        }
    };
    // That a game is over unnoticed is for the arbiter to tell the players, not for a screen.
    public.plies = line.plies.iter().map(|ply| Ply { void: false, ..wire::ply(ply) }).collect();
    public.fen = line.end().to_string();
    if *line.start != Position::default() {
        public.start_position = line.start.to_string();
        public.chess960 = is_chess960 || line.start.castles().mode() == CastlingMode::Chess960;
    }

    let reading = state.records.readings.get(game.id);
    let (clocks, at_ms) = match until {
        Some(until) => (until.clocks, until.clocks_at_ms),
        None => reading.map_or((None, 0), |reading| (reading.clocks, reading.clocks_at_ms)),
    };
    let Some(clocks) = clocks.filter(|it| it.white_ms.or(it.black_ms).is_some()) else {
        return public;
    };
    let untouched = |color| {
        let start = wire::ms(board.read.terms().time_control.starting_time(color));
        line.plies.iter().all(|ply| ply.by != color).then_some(start)
    };
    let running = if game.is_finished() { Side::Unspecified } else { clocks.running() };
    public.clocks = Some(Clocks {
        white_ms: clocks.white_ms.or_else(|| untouched(Color::White)),
        black_ms: clocks.black_ms.or_else(|| untouched(Color::Black)),
        running: running.into(),
    });
    if running != Side::Unspecified {
        let device = reading.and_then(|reading| state.records.devices.get(reading.device));
        (public.clocks_at_ms, public.speed_percent) =
            (at_ms, device.map_or(0, |it| it.speed_percent));
    }
    public
}
