//! What the arbiter is looking at.

use flagfall_commands::Focus;
use flagfall_proto::v1::{
    Draft, Game, HistoryEntry, Incident, Pairing, Player, Round, Section, Standings,
};

use super::{App, Screen};

/// A line of the pairings.
#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub(crate) number: u32,
    pub(crate) pairing: Pairing,
    /// `None` in a draft.
    pub(crate) game: Option<&'a Game>,
}

impl Board<'_> {
    pub(crate) fn key(&self) -> u32 {
        self.game.map_or(self.number, |game| game.id)
    }
}

impl App {
    pub(crate) fn shown_section(&self) -> Option<&Section> {
        self.records.sections.get(self.section)
    }

    pub(crate) fn shown_round(&self) -> Option<&Round> {
        self.records
            .rounds_of(self.section)
            .rfind(|round| self.round.is_none_or(|number| number == round.number))
    }

    pub(crate) fn shown_draft(&self) -> Option<&Draft> {
        self.shown_round().filter(|_| self.shows(Screen::Pairings))?.draft.as_ref()
    }

    pub(crate) fn shown_standings(&self) -> Option<&Standings> {
        self.standings.as_ref().filter(|standings| standings.section == self.section)
    }

    /// Whether `screen` is in view, with no game open over it.
    pub(crate) fn shows(&self, screen: Screen) -> bool {
        self.screen == screen && self.game.is_none()
    }

    pub(crate) fn boards_of<'a>(&'a self, round: &'a Round) -> impl Iterator<Item = Board<'a>> {
        let drafted = round.draft.iter().flat_map(|draft| &draft.pairings).zip(1..);
        let published = self.records.games_of(round).map(|game| {
            let pairing = Pairing { white: game.white, black: game.black, table: game.table };
            Board { number: game.board, pairing, game: Some(game) }
        });
        drafted.map(|(&pairing, number)| Board { number, pairing, game: None }).chain(published)
    }

    /// The lines that the pairings show. One whose result is on its way stays until it is there.
    pub(crate) fn shown_boards(&self) -> Vec<Board<'_>> {
        let is_shown = |game: &Game| {
            !self.entering.missing_only
                // Were it to go, the result in the arbiter's hand would land on the next board.
                || game.id == self.entering.awaited
                || self.is_missing(game)
                || self.result_under_way(game.id).is_some()
        };
        let boards = self.shown_round().into_iter().flat_map(|round| self.boards_of(round));
        boards.filter(|board| board.game.is_none_or(is_shown)).collect()
    }

    pub(crate) fn focused_entry(&self) -> Option<&HistoryEntry> {
        self.history.entries.get(self.cursor().index).filter(|_| self.shows(Screen::Log))
    }

    /// The open alerts, most urgent first, and then the closed ones, newest first.
    pub(crate) fn alerts(&self) -> Vec<&Incident> {
        let mut alerts = self.records.incident_queue();
        alerts.extend(
            self.records.incidents.iter().rev().filter(|incident| !incident.closed_by.is_empty()),
        );
        alerts
    }

    /// What identifies each row of the screen's list.
    pub(crate) fn list_keys(&self) -> Vec<u32> {
        match self.screen {
            Screen::Hall => self.floor.games.iter().map(|&(game, _)| game).collect(),
            Screen::Pairings => self.shown_boards().iter().map(Board::key).collect(),
            Screen::Standings => {
                self.shown_standings().iter().flat_map(|it| &it.rows).map(|it| it.player).collect()
            }
            Screen::Log => self.history.entries.iter().map(|it| it.revision as u32).collect(),
            Screen::Entries => {
                self.shown_section().map(|section| section.start_list.clone()).unwrap_or_default()
            }
            Screen::Tech => self.readiness.stations.iter().map(|station| station.key).collect(),
            Screen::Alerts => self.alerts().iter().map(|incident| incident.id).collect(),
        }
    }

    pub(crate) fn focused_game(&self) -> Option<&Game> {
        let id = match (self.game, self.screen) {
            (Some(open), _) => open.id,
            (_, Screen::Hall) => self.cursor().key,
            (_, Screen::Pairings) if self.shown_round()?.draft.is_none() => self.cursor().key,
            (_, Screen::Alerts) => self.records.incidents.get(self.cursor().key)?.game,
            _ => return None,
        };
        self.records.games.get(id)
    }

    pub(crate) fn focused_player(&self) -> Option<&Player> {
        let id = match self.screen {
            Screen::Entries | Screen::Standings => self.cursor().key,
            _ => match self.shown_draft() {
                Some(draft) => draft.pairings.get(self.cursor().index)?.white,
                None => self.focused_game()?.white,
            },
        };
        self.records.players.get(id)
    }

    /// An open alert: the one under the cursor, or that of the game in focus.
    pub(crate) fn focused_alert(&self) -> Option<&Incident> {
        if self.shows(Screen::Alerts) {
            return self.records.open_incidents().find(|incident| incident.id == self.cursor().key);
        }
        let game = self.focused_game()?.id;
        self.records.incident_queue().into_iter().find(|incident| incident.game == game)
    }

    pub(crate) fn focus(&self) -> Focus {
        let (section, round, board) = match (self.focused_game(), self.screen) {
            (Some(game), _) => (game.section, game.round, game.board),
            (None, Screen::Pairings) => (self.section, self.round.unwrap_or(0), self.cursor().key),
            (None, _) => (self.section, self.round.unwrap_or(0), 0),
        };
        let player = self.focused_player().map_or(0, |player| player.id);
        Focus {
            section,
            round,
            board,
            player,
            incident: self.focused_alert().map_or(0, |incident| incident.id),
        }
    }
}
