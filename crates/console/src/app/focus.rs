//! What the arbiter is looking at.

use flagfall_commands::Focus;
use flagfall_model::{
    Draft, Game, GameId, Player, PlayerId, Round, Section, Team, TeamId, convert,
};
use flagfall_proto::v1::Incident;

use super::{App, RowKey};
use crate::screens::{Screen, alerts, entries, pairings, requests, standings};
use crate::widgets::team_match;

impl App {
    pub(crate) fn shown_section(&self) -> Option<&Section> {
        self.records.sections.get(self.section?)
    }

    /// Whether teams play in the section in view.
    pub(crate) fn shows_teams(&self) -> bool {
        self.shown_section().is_some_and(Section::has_teams)
    }

    pub(crate) fn shows_a_knockout(&self) -> bool {
        self.shown_section().is_some_and(|it| it.traits().eliminates)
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
            Screen::Pairings => pairings::row_keys(self),
            Screen::Standings => standings::row_keys(self),
            Screen::Log => {
                self.screens.log.history.entries.iter().map(|it| it.revision as u32).collect()
            }
            Screen::Entries => entries::row_keys(self),
            Screen::Regulations => {
                (1..=crate::screens::regulations::rows(self).len() as u32).collect()
            }
            Screen::Tech => self.screens.tech.stations.iter().map(|station| station.key).collect(),
            Screen::Requests => requests::in_order(self).into_iter().map(|it| it.key()).collect(),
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
                None => {
                    let game = self.focused_game()?;
                    game.player(team_match::first_side(&self.records, game))
                }
            },
        };
        self.records.players.get(id)
    }

    /// The team under the cursor, that of the player there, or the first-named of the match there.
    pub(crate) fn focused_team(&self) -> Option<&Team> {
        let id = match (RowKey::of(self.cursor().key).filter(|_| self.game.is_none()), self.screen)
        {
            (Some(RowKey::Team(id)), Screen::Entries | Screen::Standings) => id,
            (_, Screen::Entries | Screen::Standings) => {
                self.records.team_of(self.focused_player()?.id)?.id
            }
            _ => self.focused_teams()?[0],
        };
        self.records.teams.get(id)
    }

    /// The teams of the match in focus, which may be a draft's.
    fn focused_teams(&self) -> Option<[TeamId; 2]> {
        if let Some(game) = self.focused_game() {
            return Some(self.records.team_match_of(game)?.0.teams);
        }
        pairings::matches::teams_in(self.shown_round()?, pairings::matches::focused_place(self)?.0)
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
            (None, Screen::Pairings) if self.shows_teams() => {
                let empty = match RowKey::of(self.cursor().key) {
                    Some(RowKey::EmptyBoard(running)) => Some(running),
                    _ => None,
                };
                (self.section, self.shown_round().map(|round| round.number), empty)
            }
            (None, Screen::Pairings) => {
                (self.section, self.round, convert::unless_zero(self.cursor().key))
            }
            (None, _) => (self.section, self.round, None),
        };
        let player = self.focused_player().map(|player| player.id);
        let team = self.focused_team().map(|team| team.id);
        Focus {
            section,
            round,
            board,
            player,
            team,
            incident: self.focused_alert().map(|it| it.id),
        }
    }
}
