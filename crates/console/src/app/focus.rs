//! What the arbiter is looking at.

use flagfall_commands::Focus;
use flagfall_model::{Draft, Game, GameId, Player, PlayerId, Round, Section, convert};
use flagfall_proto::v1::Incident;

use super::App;
use crate::screens::pairings::{self, Board};
use crate::screens::{Screen, alerts, standings};

impl App {
    pub(crate) fn shown_section(&self) -> Option<&Section> {
        self.records.sections.get(self.section?)
    }

    pub(crate) fn shown_round(&self) -> Option<&Round> {
        self.records
            .rounds_of(self.section?)
            .rfind(|round| self.round.is_none_or(|number| number == round.number))
    }

    pub(crate) fn shown_draft(&self) -> Option<&Draft> {
        self.shown_round().filter(|_| self.shows(Screen::Pairings))?.draft()
    }

    /// Whether `screen` is in view, with no game open over it.
    pub(crate) fn shows(&self, screen: Screen) -> bool {
        self.screen == screen && self.game.is_none()
    }

    /// What identifies each row of the screen's list.
    pub(crate) fn list_keys(&self) -> Vec<u32> {
        match self.screen {
            Screen::Hall => self.screens.hall.games.iter().map(|&(game, _)| game.0).collect(),
            Screen::Pairings => pairings::shown_boards(self).iter().map(Board::key).collect(),
            Screen::Standings => {
                standings::shown(self).iter().flat_map(|it| &it.rows).map(|it| it.player).collect()
            }
            Screen::Log => {
                self.screens.log.history.entries.iter().map(|it| it.revision as u32).collect()
            }
            Screen::Entries => self
                .shown_section()
                .map(|section| PlayerId::numbers(&section.start_list))
                .unwrap_or_default(),
            Screen::Tech => self.screens.tech.stations.iter().map(|station| station.key).collect(),
            Screen::Alerts => alerts::in_order(self).iter().map(|incident| incident.id).collect(),
        }
    }

    pub(crate) fn focused_game(&self) -> Option<&Game> {
        let id = match (self.game, self.screen) {
            (Some(open), _) => open.id,
            (_, Screen::Hall) => GameId(self.cursor().key),
            (_, Screen::Pairings) if self.shown_round()?.is_published() => {
                GameId(self.cursor().key)
            }
            (_, Screen::Alerts) => GameId(self.records.incidents.get(self.cursor().key)?.game),
            _ => return None,
        };
        self.records.games.get(id)
    }

    pub(crate) fn focused_player(&self) -> Option<&Player> {
        let id = match self.screen {
            Screen::Entries | Screen::Standings => PlayerId(self.cursor().key),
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
        self.records.incident_queue().into_iter().find(|incident| incident.game == game.0)
    }

    pub(crate) fn focus(&self) -> Focus {
        let (section, round, board) = match (self.focused_game(), self.screen) {
            (Some(game), _) => (Some(game.section), Some(game.round), Some(game.board)),
            (None, Screen::Pairings) => {
                (self.section, self.round, convert::unless_zero(self.cursor().key))
            }
            (None, _) => (self.section, self.round, None),
        };
        let player = self.focused_player().map(|player| player.id);
        Focus {
            section,
            round,
            board,
            player,
            team: None,
            incident: self.focused_alert().map(|it| it.id),
        }
    }
}
