//! Putting a finished game's moves on record, so that a better reader of squares cannot change them.

use flagfall_model::{Game, GameId};
use flagfall_proto::v1::Scoresheet;
use flagfall_text::Message;

use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense};
use crate::recording::log::Item;
use crate::recording::scoresheet;
use crate::state::State;

impl State {
    /// The scoresheets that the entry just applied must carry. The first entry after format 1 has
    /// those of all the games that were finished then.
    pub(crate) fn new_scoresheets(&self) -> Vec<Scoresheet> {
        let mut games = self.touched_games.clone();
        games.extend(&self.unrecorded_games);
        games.sort_unstable();
        games.dedup();
        let read = games.into_iter().filter_map(|game| self.scoresheet_as_read(game));
        read.filter(|read| self.scoresheets.get(GameId(read.id)) != Some(read)).collect()
    }

    pub(crate) fn put_scoresheet(&mut self, scoresheet: Scoresheet) {
        self.touched_games.push(GameId(scoresheet.id));
        self.scoresheets.put(scoresheet);
    }

    /// Ends an entry: each finished game that it touched has the moves on record, however it is read.
    pub(crate) fn hold_to_scoresheets(&mut self, stamp: &Stamp) {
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

    pub(crate) fn find_unrecorded_games(&mut self) {
        let games = self.records.games.iter().map(|game| game.id);
        let lack_one =
            |&game: &GameId| self.needs_scoresheet(game) && self.scoresheets.get(game).is_none();
        self.unrecorded_games = games.filter(lack_one).collect();
    }

    fn needs_scoresheet(&self, game: GameId) -> bool {
        self.records.games.get(game).is_some_and(Game::is_finished)
            && self.recordings.get(game).is_some()
    }

    fn scoresheet_as_read(&self, game: GameId) -> Option<Scoresheet> {
        let play = self.recordings.get(game).filter(|_| self.needs_scoresheet(game))?;
        Some(scoresheet::write(game, &play.transcript()?))
    }
}

impl Handler for Scoresheet {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn apply(&self, state: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        state.put_scoresheet(self.clone());
        Some(())
    }

    fn wording(&self, _: &State, _: Tense) -> Option<Message> {
        None
    }

    /// A scoresheet follows from a result, and follows again when that is undone.
    fn undo(&self, _: &mut Ledger) -> Option<()> {
        Some(())
    }

    fn concerns_devices(&self, _: &State) -> bool {
        false
    }
}
