//! Moving among screens, sections, rounds, rows and moves.

use flagfall_model::{GameId, Records};
use std::cell::Cell;

use crossterm::event::KeyCode;
use flagfall_model::{Game, SectionId};

use super::{App, Cursor};
use crate::keymap::{Act, Motion};
use crate::screens::regulations;
use crate::screens::{Screen, game, hall, pairings, standings};

/// A key this soon after the list changed was aimed at what was there before.
const REACTION_MS: i64 = 600;

impl App {
    pub(crate) fn cursor(&self) -> Cursor {
        self.cursors[self.screen as usize]
    }

    /// The first row in view.
    pub(crate) fn top(&self) -> &Cell<usize> {
        &self.drawn.tops[self.screen as usize]
    }

    pub(crate) fn show(&mut self, screen: Screen) {
        (self.screen, self.game, self.round) = (screen, None, None);
        self.cursors[screen as usize].slipped_at_ms = None;
        let is_on_a_closed_alert = screen == Screen::Alerts && self.focused_alert().is_none();
        if !self.cursor().placed
            || is_on_a_closed_alert && self.records.open_incidents().next().is_some()
        {
            self.rest_cursor();
        }
    }

    pub(crate) fn show_section(&mut self, section: SectionId) {
        if Some(section) != self.section {
            (self.section, self.round, self.game) = (Some(section), None, None);
            (self.screens.standings.view, self.screens.standings.first_round) = (0, None);
            for screen in [Screen::Pairings, Screen::Standings, Screen::Entries] {
                self.cursors[screen as usize] = Cursor::default();
            }
        }
    }

    /// Puts the cursor on the row with this key, if the list has it.
    pub(crate) fn point_at(&mut self, key: impl Into<u32>) {
        self.cursors[self.screen as usize] =
            Cursor { index: self.cursor().index, ..Cursor::on(key.into()) };
    }

    /// Lets the cursor rest on whatever is first.
    pub(crate) fn rest_cursor(&mut self) {
        self.cursors[self.screen as usize] = Cursor::default();
    }

    pub(super) fn settle_cursor(&mut self) {
        if self.screen == Screen::Hall {
            hall::survey(self);
        }
        if self.screen == Screen::Standings
            && standings::shown(self).is_none()
            && !standings::shows_the_bracket(self)
        {
            return;
        }
        let keys = self.list_keys();
        self.cursors[self.screen as usize].settle(&keys, self.now_ms);
        let is_awaited = |it: &&Game| {
            Some(it.id) == self.screens.pairings.awaited || pairings::is_missing(self, it)
        };
        self.screens.pairings.awaited =
            pairings::game_for_result(self).filter(is_awaited).map(|game| game.id);
    }

    /// Whether another game or alert has only just come under the cursor, by no key of the arbiter's.
    pub(super) fn has_just_slipped(&self) -> bool {
        (self.shows(Screen::Hall) || self.shows(Screen::Alerts))
            && self.cursor().slipped_at_ms.is_some_and(|at_ms| self.now_ms - at_ms < REACTION_MS)
    }

    pub(super) fn note_new_games(&mut self, records: &Records, now_ms: i64) {
        self.new_games.retain(|&(_, at_ms)| self.pressed_at_ms - at_ms < REACTION_MS);
        let changed = records.games.changed_since(&self.records.games);
        let later = changed.filter(|game| game.stage.is_some() && !game.opens_match());
        let new = later.filter(|game| self.records.games.get(game.id).is_none());
        self.new_games.extend(new.map(|game| (game.id, now_ms)));
    }

    /// Whether the last key was pressed before this game of a match can have been seen.
    pub(crate) fn has_just_appeared(&self, game: GameId) -> bool {
        self.new_games
            .iter()
            .any(|&(id, at_ms)| id == game && self.pressed_at_ms - at_ms < REACTION_MS)
    }

    pub(super) fn click_row(&mut self, index: usize) {
        let cursor = self.cursor();
        self.cursors[self.screen as usize] = Cursor::at(index, &self.list_keys());
        if pairings::by_number(self).is_some() {
            pairings::choose_by_cursor(self);
        } else if cursor.placed && cursor.index == index {
            self.press(KeyCode::Enter.into());
        }
    }

    pub(crate) fn go(&mut self, motion: Motion) {
        if let Some(open) = self.game.filter(|_| !matches!(motion, Motion::Up | Motion::Down)) {
            return game::step_through(self, open, motion);
        }
        let (across, page) = self.drawn.layout.get();
        let is_grid = self.shows(Screen::Hall);
        let (across, index) = (if is_grid { across.max(1) } else { 1 }, self.cursor().index);
        let index = match motion {
            Motion::Left | Motion::Right if standings::shows_the_bracket(self) => {
                return standings::bracket::turn(self, motion == Motion::Right);
            }
            Motion::Left | Motion::Right
                if matches!(self.screen, Screen::Pairings | Screen::Standings) =>
            {
                return self.turn_round(matches!(motion, Motion::Right));
            }
            Motion::Left | Motion::Right if self.screen == Screen::Regulations => {
                return regulations::turn_page(self, if motion == Motion::Right { 1 } else { -1 });
            }
            Motion::First if is_grid => return self.rest_cursor(),
            Motion::Left => index.saturating_sub(1),
            Motion::Right => index + 1,
            Motion::Up => index.checked_sub(across).unwrap_or(index),
            Motion::Down => index + across,
            Motion::PageUp => index.saturating_sub(across * page),
            Motion::PageDown => index + across * page,
            Motion::First => 0,
            Motion::Last => usize::MAX,
        };
        self.cursors[self.screen as usize] = Cursor::at(index, &self.list_keys());
        if self.game.take().is_some() {
            self.act(Act::OpenGame);
        }
    }

    fn turn_round(&mut self, forward: bool) {
        let Some(section) = self.section else { return };
        let (latest, shown) = match self.screen {
            Screen::Standings => (
                self.records.rounds_published(section),
                self.round.or(standings::shown(self).map(|standings| standings.round)),
            ),
            _ => (self.records.rounds_of(section).count() as u32, self.round),
        };
        let shown = shown.unwrap_or(latest);
        let number = if forward { shown + 1 } else { shown.saturating_sub(1).max(1) };
        self.round = Some(number).filter(|&number| number < latest);
    }
}
