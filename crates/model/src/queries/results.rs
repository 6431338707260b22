//! What boards and second entries say of a game's result.

use flagfall_proto::v1::{Proposal, Ruling};
use flagfall_rules::Award;
use flagfall_rules::Order;

use crate::{Game, Records, convert};

impl Records {
    /// The result that a game's e-board gives, if it gives one.
    pub fn board_result(&self, game: &Game) -> Option<Award> {
        convert::award(self.readings.get(game.id)?.proposal.as_ref()?.result())
    }

    /// The result that waits for an arbiter: the e-board's, or else the one that both players report.
    pub fn proposed_result(&self, game: &Game) -> Option<Award> {
        match self.readings.get(game.id).and_then(|reading| reading.proposal.as_ref()) {
            _ if game.is_finished() => None,
            Some(_) => self.board_result(game),
            None => self.agreed_report(game),
        }
    }

    /// That result, if no open incident, no upheld dispute and no player's report speaks against it.
    pub fn clear_proposal(&self, game: &Game) -> Option<Award> {
        let result = self.proposed_result(game)?;
        // An upheld protest or appeal may go against what the board shows.
        let upholds = |it: &Ruling| it.orders.iter().any(|order| order == Order::Uphold.name());
        let mut incidents = self.incidents.iter().filter(|incident| incident.game == game.id.0);
        let is_contested = incidents
            .any(|it| it.is_open() || it.ruling.as_ref().is_some_and(upholds))
            || self.reports_of(game).into_iter().flatten().any(|report| report != result);
        (!is_contested).then_some(result)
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
