//! Changing a published round's matches, and making their games follow.

use flagfall_model::{Game, GameId, Pairing, Round, Section, TeamBoard, TeamMatch};
use flagfall_pairing::Colour;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{MatchesSet, RoundStage, teams_change};

use crate::Refusal;
use crate::corrections::played::{need_unplayed, reseated};
use crate::rounds::stages;
use crate::state::State;

/// Collects the changes to one round's matches.
pub(super) struct MatchEdit<'a> {
    state: &'a State,
    section: &'a Section,
    round: &'a Round,
    last_game: u32,
    /// The games that are new, or have other players.
    games: Vec<Game>,
    pub(super) set: MatchesSet,
}

impl<'a> MatchEdit<'a> {
    pub(super) fn of(state: &'a State, round: &'a Round) -> Result<Self, Refusal> {
        Ok(Self {
            state,
            section: state.section(round.section)?,
            round,
            last_game: state.last_ids.game,
            games: Vec::new(),
            set: MatchesSet { round: round.id.0, ..Default::default() },
        })
    }

    /// Adds a match, or replaces the one with its number. A board keeps its game, with the moves and a
    /// played result, for as long as it has two players.
    pub(super) fn put(&mut self, new: TeamMatch) -> Result<(), Refusal> {
        let old = self.round.team_match(new.number);
        if old == Some(&new) {
            return Ok(());
        }
        let were = old.map(|old| self.state.records.boards_of(self.round, old)).unwrap_or_default();
        let keeps_colours = old.is_some_and(|old| old.teams == new.teams);
        for (index, usual) in self.section.board_colours(self.round.number).into_iter().enumerate()
        {
            let was = were.get(index);
            let colour = was.filter(|_| keeps_colours).map_or(usual, |was| was.colour);
            match (was.and_then(|was| was.game), new.boards.get(index)) {
                (game, Some(&TeamBoard { players: [Some(first), Some(second)], .. })) => {
                    let players =
                        if colour == Colour::White { [first, second] } else { [second, first] };
                    match game {
                        Some(game) if game.players() == players => {}
                        Some(game) => self.games.push(reseated(game, players)),
                        None => self.add_game(&new, index as u32, Pairing::unseated(players)),
                    }
                }
                (Some(game), _) => {
                    need_unplayed(self.state, game)?;
                    self.set.removed_games.push(game.id.0);
                }
                (None, _) => {}
            }
        }
        self.set.matches.push((&new).into());
        Ok(())
    }

    fn add_game(&mut self, of: &TeamMatch, index: u32, pairing: Pairing) {
        self.last_game += 1;
        let pairing = Pairing { table: of.first_table.map(|first| first + index), ..pairing };
        let place = (self.section.id, self.round.number);
        let game =
            Game::new(GameId(self.last_game), place, of.running_number(index + 1), pairing, None);
        self.games.push(Game { date: of.date, ..game });
    }

    /// Takes away a match that has not begun.
    pub(super) fn remove(&mut self, old: &TeamMatch) -> Result<(), Refusal> {
        for game in
            self.state.records.boards_of(self.round, old).iter().filter_map(|board| board.game)
        {
            need_unplayed(self.state, game)?;
            self.set.removed_games.push(game.id.0);
        }
        self.set.removed_matches.push(old.number);
        Ok(())
    }

    /// The changes, if there are any. A closed round is opened again if it now lacks a result.
    pub(super) fn finish(mut self) -> Vec<Change> {
        self.set.games = self.games.iter().map(Into::into).collect();
        if self.set
            == (MatchesSet { round: self.set.round, amends: self.set.amends, ..Default::default() })
        {
            return Vec::new();
        }
        let mut changes = vec![teams_change::Change::MatchesSet(self.set).into()];
        let after = self.state.after(&changes).records;
        let is_open = after
            .rounds
            .get(self.round.id)
            .is_some_and(|round| round.is_closed() && !after.is_complete(round));
        changes.extend(is_open.then(|| stages::stage_set(self.round, RoundStage::Started)));
        changes
    }
}
