//! Putting a finished game's moves on record, so that a better reader of squares cannot change them.

use flagfall_proto::v1::game_log_item::Item;
use flagfall_proto::v1::{Game, Scoresheet};
use flagfall_rules::Transcript;

use crate::dispatch::apply::Stamp;
use crate::state::State;
use crate::wire;

const NO_TIME: i64 = -1;

impl State {
    /// The scoresheets that the entry just applied must carry. The first entry after format 1 has
    /// those of all the games that were finished then.
    pub fn new_scoresheets(&self) -> Vec<Scoresheet> {
        let mut games = self.touched_games.clone();
        games.extend(&self.unrecorded_games);
        games.sort_unstable();
        games.dedup();
        let read = games.into_iter().filter_map(|game| self.scoresheet_as_read(game));
        read.filter(|read| self.scoresheets.get(read.id) != Some(read)).collect()
    }

    pub fn put_scoresheet(&mut self, scoresheet: Scoresheet) {
        self.touched_games.push(scoresheet.id);
        self.scoresheets.put(scoresheet);
    }

    /// Ends an entry: each finished game that it touched has the moves on record, however it is read.
    pub fn hold_to_scoresheets(&mut self, stamp: &Stamp) {
        let mut games = std::mem::take(&mut self.touched_games);
        games.dedup();
        for game in games {
            self.unrecorded_games.remove(&game);
            if !self.needs_scoresheet(game) {
                self.scoresheets.remove(game);
            } else if let Some(recorded) = self.scoresheets.get(game).cloned() {
                if self.scoresheet_as_read(game).as_ref() != Some(&recorded) {
                    self.log(game, Item::Scoresheet(recorded), stamp, &mut Vec::new());
                }
            } else {
                self.unrecorded_games.insert(game);
            }
        }
        self.touched_games.clear();
    }

    pub fn find_unrecorded_games(&mut self) {
        let games = self.records.games.iter().map(|game| game.id);
        let lack_one =
            |&game: &u32| self.needs_scoresheet(game) && self.scoresheets.get(game).is_none();
        self.unrecorded_games = games.filter(lack_one).collect();
    }

    fn needs_scoresheet(&self, game: u32) -> bool {
        self.records.games.get(game).is_some_and(Game::is_finished)
            && self.plays.get(game).is_some()
    }

    fn scoresheet_as_read(&self, game: u32) -> Option<Scoresheet> {
        let play = self.plays.get(game).filter(|_| self.needs_scoresheet(game))?;
        Some(write(game, &play.transcript()?))
    }
}

fn write(game: u32, transcript: &Transcript) -> Scoresheet {
    let Transcript { plies, set_positions, void_plies } = transcript;
    let moves: Vec<_> = plies.iter().map(|(uci, _)| uci.to_string()).collect();
    let clocks = plies.iter().map(|(_, clock)| clock.map_or(NO_TIME, |it| wire::ms(it).into()));
    let set = set_positions.iter().map(|(ply, position)| (*ply as u32, position.to_string()));
    Scoresheet {
        id: game,
        moves: moves.join(" "),
        clocks_ms: clocks.collect(),
        set_positions: set.collect(),
        void_plies: *void_plies as u32,
    }
}

pub fn read(scoresheet: &Scoresheet) -> Transcript {
    let moves = scoresheet.moves.split_whitespace().filter_map(|uci| uci.parse().ok());
    let clocks = scoresheet.clocks_ms.iter().map(|&ms| u32::try_from(ms).ok().map(wire::duration));
    let set = scoresheet.set_positions.iter();
    let set = set.filter_map(|(&ply, fen)| Some((ply as usize, fen.parse().ok()?)));
    Transcript {
        plies: moves.zip(clocks).collect(),
        set_positions: set.collect(),
        void_plies: scoresheet.void_plies as usize,
    }
}
