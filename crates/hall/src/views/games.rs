//! Games with their moves.

use flagfall_event::incidents::assess::Board;
use flagfall_event::recording::moments::GameMoment;
use flagfall_event::recording::movetext::Movetext;
use flagfall_event::state::State;
use flagfall_model::{Game, GameId, PlayerId, convert};
use flagfall_proto::v1::{
    Clocks, GameResult, PlayerDetails, PublicGame, PublicMatchPlace, PublicPlayer, Side,
};
use flagfall_rules::{Color, Position};
use shakmaty::{CastlingMode, Position as _};

pub(crate) fn public_player(state: &State, id: PlayerId) -> Option<PublicPlayer> {
    let PlayerDetails { name, title, rating, federation, fide_id, .. } =
        (&state.records.players.get(id)?.details).into();
    Some(PublicPlayer { id: id.0, name, title, rating, federation, fide_id })
}

/// A game without its moves and clocks.
pub(crate) fn pairing(state: &State, game: &Game) -> PublicGame {
    PublicGame {
        id: game.id.0,
        section: game.section.0,
        round: game.round,
        board: game.board,
        table: game.table.unwrap_or(0),
        white: public_player(state, game.white),
        black: public_player(state, game.black),
        result: convert::result(game.result()).into(),
        leg: game.leg.unwrap_or(0),
        postponed: game.is_postponed(),
        date: convert::text_or_empty(game.date),
        team_match: place_in_match(state, game),
        ..Default::default()
    }
}

fn place_in_match(state: &State, game: &Game) -> Option<PublicMatchPlace> {
    let (of, board) = state.records.team_match_of(game)?;
    let (_, side) = of.seat_of(game.white)?;
    let (white, black) = (of.teams[side], of.teams[1 - side]);
    Some(PublicMatchPlace {
        number: of.number,
        board,
        white_team: white.0,
        white_name: state.records.team_name(white).to_owned(),
        black_team: black.0,
        black_name: state.records.team_name(black).to_owned(),
    })
}

/// A public game before its moves are written out, which costs far more than comparing them.
#[derive(PartialEq)]
pub(crate) struct ShownGame {
    pub(crate) heading: PublicGame,
    line: Option<Movetext>,
}

impl ShownGame {
    pub(crate) fn written_out(self) -> PublicGame {
        let Some(line) = self.line else { return self.heading };
        let plies = line.plies.iter().map(convert::ply).collect();
        PublicGame { plies, fen: line.end().to_string(), ..self.heading }
    }
}

/// A game as it stands, or as far as it had come at an earlier moment.
pub(crate) fn shown_game(state: &State, game: &Game, until: Option<GameMoment>) -> ShownGame {
    let mut heading = pairing(state, game);
    let (Ok(board), Ok(section)) = (Board::of(state, game.id), state.section(game.section)) else {
        return ShownGame { heading, line: None };
    };
    let drawn = section.settings.chess960_start(game.round);
    let (is_chess960, mut line) = (drawn.is_some(), Movetext::of(&board.read));
    match until {
        None => {}
        // A position that was set up in mid-game is as much news as a move.
        Some(until) if until.start != line.start_checksum() => {
            line = Movetext { start: drawn.unwrap_or_default(), plies: Vec::new() };
        }
        Some(until) if until.plies as usize > line.plies.len() => line.plies.clear(),
        Some(until) => line.plies.truncate(until.plies as usize),
    }
    if line.start != Position::default() {
        heading.start_position = line.start.to_string();
        heading.chess960 = is_chess960 || line.start.castles().mode() == CastlingMode::Chess960;
    }
    show_clocks(&mut heading, state, &board, &line, until);
    ShownGame { heading, line: Some(line) }
}

fn show_clocks(
    public: &mut PublicGame,
    state: &State,
    board: &Board,
    line: &Movetext,
    until: Option<GameMoment>,
) {
    let reading = state.records.readings.get(GameId(public.id));
    let (clocks, at_ms) = match until {
        Some(until) => (until.clocks, until.clocks_at_ms),
        None => reading.map_or((None, 0), |reading| (reading.clocks, reading.clocks_at_ms)),
    };
    let Some(clocks) = clocks.filter(|it| it.white_ms.or(it.black_ms).is_some()) else { return };
    let untouched = |color| {
        let start = convert::ms(board.read.terms().time_control.starting_time(color));
        line.plies.iter().all(|ply| ply.by != color).then_some(start)
    };
    let is_over = public.result() != GameResult::Unspecified;
    let running = if is_over { Side::Unspecified } else { clocks.running() };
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
}
