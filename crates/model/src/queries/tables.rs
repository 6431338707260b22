//! Which games are at their tables.

use std::collections::BTreeMap;

use crate::{Game, GameId, Match, Records};

impl Records {
    /// The game that a match has come to: the first without a result, or else the last.
    pub fn game_in_turn<'a>(&'a self, of: &'a Match) -> Option<&'a Game> {
        self.games_in(of).find(|game| !game.is_finished()).or_else(|| self.games_in(of).next_back())
    }

    /// Whether a game has its table: it is not postponed, and its match has come to it.
    pub fn is_at_table(&self, game: &Game) -> bool {
        let in_turn = || Some(self.game_in_turn(self.match_of(game)?)?.id);
        !game.is_postponed() && (game.leg.is_none() || in_turn() == Some(game.id))
    }

    /// By table, the game that came to it last.
    pub fn seating(&self) -> BTreeMap<u32, GameId> {
        let mut games: Vec<_> = self.games.iter().filter(|game| self.is_at_table(game)).collect();
        games.sort_by_key(|game| game.seated_revision);
        games.into_iter().filter_map(|game| Some((game.table?, game.id))).collect()
    }
}
