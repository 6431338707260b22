//! Who is present, what is owed, and which games are at their tables.

use std::collections::BTreeMap;

use crate::Records;
use crate::v1::{
    DayAction, DayChange, Game, GameResult, Player, Proposal, Round, RoundStage, Section, change,
    command, day_action, day_change,
};

impl From<day_action::Action> for command::Action {
    fn from(action: day_action::Action) -> Self {
        Self::Day(DayAction { action: Some(action) })
    }
}

impl From<day_change::Change> for change::Change {
    fn from(change: day_change::Change) -> Self {
        Self::Day(DayChange { change: Some(change) })
    }
}

impl Records {
    /// Whether anyone in the section is checked in, or was until the list was cleared for a later
    /// round. A Swiss then pairs only those who are.
    pub fn uses_check_in(&self, section: &Section) -> bool {
        section.keeps_check_in || self.players_of(section).any(|player| player.checked_in)
    }

    /// A player's entry fee, in hundredths.
    pub fn fee_due(&self, player: &Player) -> u64 {
        let section = self.sections.get(player.section);
        player.record().fee.or(section.map(|it| it.reckoning().rules().fee)).unwrap_or(0)
    }

    /// What is left of it to pay.
    pub fn fee_owed(&self, player: &Player) -> u64 {
        self.fee_due(player).saturating_sub(player.record().paid)
    }

    /// Who lost the latest published round by forfeit, and has not withdrawn.
    pub fn no_shows(&self, section: &Section) -> Vec<&Player> {
        let Some(round) = self.published_rounds(section.id).next_back() else { return Vec::new() };
        let last_games = self.games_of(round).filter(|game| game.leg != 1);
        let absent = last_games.flat_map(|game| match game.result() {
            GameResult::WhiteWinsByForfeit => [0, game.black],
            GameResult::BlackWinsByForfeit => [game.white, 0],
            GameResult::DoubleForfeit => [game.white, game.black],
            _ => [0, 0],
        });
        absent.filter_map(|id| self.players.get(id)).filter(|player| !player.withdrawn).collect()
    }

    /// The other game of a double round's board. Their ids are consecutive.
    pub fn other_leg(&self, game: &Game) -> Option<&Game> {
        match game.leg {
            1 => self.games.get(game.id + 1),
            2 => self.games.get(game.id - 1),
            _ => None,
        }
    }

    /// False for a postponed game. Of a double round's two games, true for the first until it has
    /// a result, and then for the second.
    pub fn is_at_table(&self, game: &Game) -> bool {
        !game.postponed
            && match game.leg {
                1 => !game.is_finished(),
                2 => self.other_leg(game).is_some_and(Game::is_finished),
                _ => true,
            }
    }

    /// By table, the id of the game that came to it last.
    pub fn seating(&self) -> BTreeMap<u32, u32> {
        let mut games: Vec<_> = self.games.iter().filter(|game| self.is_at_table(game)).collect();
        games.sort_by_key(|game| game.seated_revision);
        games.into_iter().map(|game| (game.table, game.id)).collect()
    }

    /// The result that a game's e-board gives, if it gives one.
    pub fn board_result(&self, game: &Game) -> Option<GameResult> {
        let result = self.readings.get(game.id)?.proposal.as_ref()?.result();
        (result != GameResult::Unspecified).then_some(result)
    }

    /// Whether the second entry, or the e-board, has another result than the one entered.
    pub fn result_differs(&self, game: &Game) -> bool {
        let second = Some(game.second_result()).filter(|&it| it != GameResult::Unspecified);
        let board = self.board_result(game).filter(|_| game.is_finished());
        second.into_iter().chain(board).any(|other| other != game.as_rated().0)
    }

    /// The first round of a section that has not begun. It may be past the last.
    pub fn next_to_start(&self, section: &Section) -> u32 {
        let latest = self.published_rounds(section.id).next_back();
        latest.map_or(1, |latest| latest.number + u32::from(self.has_begun(latest)))
    }

    /// That round, and when it is to start, if the schedule gives a time.
    pub fn next_start(&self, section: &Section) -> Option<(u32, i64)> {
        let round = self.next_to_start(section);
        let at_ms = *section.reckoning().rules().starts_at_ms.get(round as usize - 1)?;
        (at_ms != 0 && round <= section.planned_rounds()).then_some((round, at_ms))
    }

    /// The ending by the Laws that `result` would go against. Entering it then takes a reason.
    pub fn ending_against(&self, game: &Game, result: GameResult) -> Option<&Proposal> {
        let ending = self.readings.get(game.id)?.proposal.as_ref()?;
        let both_known = ![result, ending.result()].contains(&GameResult::Unspecified);
        (!ending.article.is_empty() && both_known && ending.result() != result).then_some(ending)
    }

    /// Whether a published round has been started, or has a played result all the same.
    pub fn has_begun(&self, round: &Round) -> bool {
        round.stage() != RoundStage::Published
            || self.games_of(round).any(|game| game.result().is_played())
    }
}

impl Game {
    /// Whether this player is one of its two.
    pub fn has_player(&self, player: u32) -> bool {
        [self.white, self.black].contains(&player)
    }

    /// The result in the rating report, and whether it is unrated there.
    pub fn as_rated(&self) -> (GameResult, bool) {
        match self.rating_result() {
            GameResult::Unspecified => (self.result(), self.unrated),
            corrected => (corrected, self.rating_unrated),
        }
    }
}

impl GameResult {
    /// The same result with the colours exchanged.
    #[must_use]
    pub fn mirrored(self) -> Self {
        match self {
            Self::WhiteWins => Self::BlackWins,
            Self::BlackWins => Self::WhiteWins,
            Self::WhiteWinsByForfeit => Self::BlackWinsByForfeit,
            Self::BlackWinsByForfeit => Self::WhiteWinsByForfeit,
            Self::HalfZero => Self::ZeroHalf,
            Self::ZeroHalf => Self::HalfZero,
            level => level,
        }
    }
}
