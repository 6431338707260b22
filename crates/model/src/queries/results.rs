//! What boards and second entries say of a game's result.

use flagfall_proto::v1::Proposal;
use flagfall_rules::Award;

use crate::{Game, Records, convert};

impl Records {
    /// The result that a game's e-board gives, if it gives one.
    pub fn board_result(&self, game: &Game) -> Option<Award> {
        convert::award(self.readings.get(game.id)?.proposal.as_ref()?.result())
    }

    /// That result for an unfinished game, if no open incident speaks against it.
    pub fn clear_proposal(&self, game: &Game) -> Option<Award> {
        let result = self.board_result(game).filter(|_| !game.is_finished())?;
        self.open_incidents().all(|incident| incident.game != game.id.0).then_some(result)
    }

    /// Whether the second entry, or the e-board, has another result than the one entered.
    pub fn result_differs(&self, game: &Game) -> bool {
        let entered = game.rated_result();
        let board = self.board_result(game).filter(|_| game.is_finished());
        game.second_result.into_iter().chain(board).any(|other| Some(other) != entered)
    }

    /// The ending by the Laws that `result` would go against. Entering it then takes a reason.
    pub fn ending_against(&self, game: &Game, result: Award) -> Option<&Proposal> {
        let ending = self.readings.get(game.id)?.proposal.as_ref()?;
        (!ending.article.is_empty() && self.board_result(game)? != result).then_some(ending)
    }
}
