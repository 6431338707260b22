//! A report of some of an event's games, as a long event sends each month.

use flagfall_pairing::teams::{Board, BoardResult, TeamTournament};
use flagfall_pairing::{Bye, Colour, Entry, PlayerIndex, Tournament};

use super::Trf;

impl Trf {
    /// Leaves the games for which `keep` holds, given the round and White, and nothing else that scores.
    /// Players and rounds keep their numbers.
    pub fn keep_games(&mut self, keep: impl Fn(usize, PlayerIndex) -> bool) {
        let games = self.teams.as_ref().map_or(&self.tournament, |teams| &teams.games);
        self.tournament = kept(games, keep);
        if let Some(teams) = &mut self.teams {
            keep_matches(teams, self.tournament.clone());
        }
        let is_kept =
            |round, player: PlayerIndex| self.tournament[player].entry(round).opponent().is_some();
        self.decisions.kept_results.retain(|game| is_kept(game.round, game.sides[0].0));
        self.decisions.moved_games.retain(|game| is_kept(game.round, game.players[0]));
        self.standings.clear();
        self.team_ranks.clear();
        self.later_byes.clear();
        self.left_early.clear();
    }
}

fn kept(games: &Tournament, keep: impl Fn(usize, PlayerIndex) -> bool) -> Tournament {
    let mut kept = Tournament { adjustments: Vec::new(), ..games.clone() };
    for (own, player) in games.indices().zip(&mut kept.players) {
        for (round, entry) in (1..).zip(&mut player.rounds) {
            let white = entry.opponent().map(|opponent| match entry.colour() {
                Some(Colour::White) => own,
                Some(Colour::Black) => opponent,
                None => own.min(opponent),
            });
            if !white.is_some_and(|white| keep(round, white)) {
                *entry = Entry::Bye(Bye::Zero);
            }
        }
    }
    let last = kept.paired_rounds();
    kept.players.iter_mut().for_each(|player| player.rounds.resize(last, Entry::Bye(Bye::Zero)));
    kept
}

/// A match stays if one of its games does. If not all do, its other boards are left empty.
fn keep_matches(event: &mut TeamTournament, games: Tournament) {
    event.rounds.truncate(games.paired_rounds());
    for (number, round) in (1..).zip(&mut event.rounds) {
        let has_game = |games: &Tournament, board: &Board| {
            board.players[0].is_some_and(|player| games[player].entry(number).opponent().is_some())
        };
        round.bye = None;
        round.matches.retain(|of| of.boards.iter().any(|board| has_game(&games, board)));
        for of in &mut round.matches {
            let is_whole =
                of.boards.iter().all(|it| has_game(&games, it) == has_game(&event.games, it));
            for board in of.boards.iter_mut().filter(|board| !is_whole && !has_game(&games, board))
            {
                (board.players, board.result) = ([None; 2], Some([BoardResult::ForfeitLoss; 2]));
            }
        }
    }
    event.teams.iter_mut().for_each(|team| team.byes.clear());
    event.adjustments.clear();
    event.games = games;
}
