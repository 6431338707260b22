//! A finished game's moves and times, to and from the journal's form.

use flagfall_model::{GameId, convert};
use flagfall_proto::v1::Scoresheet;
use flagfall_rules::Transcript;

const NO_TIME: i64 = -1;

pub(crate) fn write(game: GameId, transcript: &Transcript) -> Scoresheet {
    let Transcript { plies, set_positions, void_plies } = transcript;
    let moves: Vec<_> = plies.iter().map(|(uci, _)| uci.to_string()).collect();
    let clocks = plies.iter().map(|(_, clock)| clock.map_or(NO_TIME, |it| convert::ms(it).into()));
    let set = set_positions.iter().map(|(ply, position)| (*ply as u32, position.to_string()));
    Scoresheet {
        id: game.0,
        moves: moves.join(" "),
        clocks_ms: clocks.collect(),
        set_positions: set.collect(),
        void_plies: *void_plies as u32,
    }
}

pub(crate) fn read(scoresheet: &Scoresheet) -> Transcript {
    let moves = scoresheet.moves.split_whitespace().filter_map(|uci| uci.parse().ok());
    let clocks =
        scoresheet.clocks_ms.iter().map(|&ms| u32::try_from(ms).ok().map(convert::duration));
    let set = scoresheet.set_positions.iter();
    let set = set.filter_map(|(&ply, fen)| Some((ply as usize, fen.parse().ok()?)));
    Transcript {
        plies: moves.zip(clocks).collect(),
        set_positions: set.collect(),
        void_plies: scoresheet.void_plies as usize,
    }
}
