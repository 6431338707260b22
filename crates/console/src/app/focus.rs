//! What the arbiter is looking at.

use flagfall_desk::Focus;
use flagfall_desk::words::{self, BoardState, Boards};
use flagfall_proto::v1::{Draft, Game, Incident, Player, Round, Section, Standings};

use super::{App, Screen};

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

    /// The hall's games: those with an alert first, then by table.
    pub(crate) fn hall_games(&self) -> Vec<&Game> {
        let (mut games, boards) = (words::current_games(&self.records), Boards::of(&self.records));
        games.sort_by_cached_key(|game| match boards.state(game) {
            BoardState::Alert(incident) => (false, Some(incident.priority())),
            _ => (true, None),
        });
        games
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
    pub(super) fn list_keys(&self) -> Vec<u32> {
        let numbered = |count: usize| (1..=count as u32).collect();
        match self.screen {
            Screen::Hall => self.hall_games().iter().map(|game| game.id).collect(),
            Screen::Pairings => {
                let boards = |round: &Round| {
                    round.draft.as_ref().map_or(round.games.len(), |draft| draft.pairings.len())
                };
                numbered(self.shown_round().map_or(0, boards))
            }
            Screen::Standings => {
                numbered(self.shown_standings().map_or(0, |standings| standings.rows.len()))
            }
            Screen::Players => {
                self.shown_section().map(|section| section.start_list.clone()).unwrap_or_default()
            }
            Screen::Alerts => self.alerts().iter().map(|incident| incident.id).collect(),
        }
    }

    pub(crate) fn focused_game(&self) -> Option<&Game> {
        let id = match (self.game, self.screen) {
            (Some(open), _) => open.id,
            (_, Screen::Hall) => self.cursor().key,
            (_, Screen::Pairings) => *self.shown_round()?.games.get(self.cursor().index)?,
            (_, Screen::Alerts) => self.records.incidents.get(self.cursor().key)?.game,
            _ => return None,
        };
        self.records.games.get(id)
    }

    pub(crate) fn focused_player(&self) -> Option<&Player> {
        let id = match self.screen {
            Screen::Players => self.cursor().key,
            Screen::Standings => self.shown_standings()?.rows.get(self.cursor().index)?.player,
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
