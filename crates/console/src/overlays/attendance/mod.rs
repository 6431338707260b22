//! Taking a club night's attendance: every member on one page, in the order of the alphabet.

mod drawing;
#[cfg(test)]
mod tests;

use std::cell::Cell;

use flagfall_commands::Search;
use flagfall_model::{Player, PlayerId};
use flagfall_proto::v1::{CheckIn, day_action};
use ratatui::crossterm::event::{KeyCode, KeyEvent};

use super::Hints;
use crate::app::{App, Task};
use crate::dialogues::club;

const NEWCOMER: KeyCode = KeyCode::Char('+');
const ABSENCE: KeyCode = KeyCode::Char('-');
const AS_LAST_TIME: KeyCode = KeyCode::Char('=');

#[derive(Default)]
pub(crate) struct Attendance {
    typed: String,
    /// Who is under the cursor. `None`: the first in the list.
    chosen: Option<PlayerId>,
    /// From the last frame: how many names a column has.
    column: Cell<usize>,
}

/// Whether a player is ticked, as far as that has been typed.
fn is_ticked(app: &App, member: &Player) -> bool {
    let typed = app.unanswered.iter().rev().find_map(|job| match job.task {
        Task::CheckIn { player, present, .. } if player == member.id => Some(present),
        _ => None,
    });
    typed.unwrap_or(member.checked_in)
}

impl Attendance {
    pub(crate) fn at(player: PlayerId) -> Self {
        Self { chosen: Some(player), ..Self::default() }
    }

    /// The members whom the typed letters find, surnames first. Those who have left are not listed.
    fn listed<'a>(&self, app: &'a App) -> Vec<&'a Player> {
        let search = Search::new(&self.typed);
        let members = app.shown_section().into_iter().flat_map(|it| app.records.players_of(it));
        let found = members.filter(|it| !it.withdrawn).filter_map(|player| {
            let place = if self.typed.is_empty() { 0 } else { search.place_in(player.name())? };
            Some(((place.min(1), Search::new(player.name()), player.id), player))
        });
        let mut found: Vec<_> = found.collect();
        found.sort_by(|a, b| a.0.cmp(&b.0));
        found.into_iter().map(|it| it.1).collect()
    }

    fn index_in(&self, listed: &[&Player]) -> usize {
        listed.iter().position(|it| Some(it.id) == self.chosen).unwrap_or(0)
    }

    pub(super) fn hints(&self) -> Hints {
        let typing = !self.typed.is_empty();
        vec![
            if typing {
                (KeyCode::Enter, "is here, or is new")
            } else {
                (KeyCode::Char(' '), "here, or not")
            },
            (NEWCOMER, "newcomer"),
            (ABSENCE, "absence"),
            (AS_LAST_TIME, "all who played last time"),
            (KeyCode::Esc, if typing { "everybody" } else { "done" }),
        ]
    }

    pub(super) fn click(&mut self, index: usize, app: &App) {
        self.chosen = self.listed(app).get(index).map(|player| player.id);
    }

    pub(super) fn press(mut self, key: KeyEvent, app: &mut App) -> Option<Self> {
        let listed = self.listed(app);
        let (index, column) = (self.index_in(&listed), self.column.get().max(1));
        let at = |index: usize| listed.get(index).or(listed.last()).map(|player| player.id);
        let here = listed.get(index).map(|&player| (player.id, is_ticked(app, player)));
        let tick = |app: &mut App, player, present| {
            app.send(app.job(Task::CheckIn { player, present, pay: false }))
        };
        match (key.code, here) {
            (KeyCode::Esc, _) if self.typed.is_empty() => return None,
            (KeyCode::Esc, _) => self.typed.clear(),
            // A name that is typed says that its owner has come, so it never takes a tick away.
            (KeyCode::Enter, Some((player, _))) if !self.typed.is_empty() => {
                tick(app, player, true);
                self = Self::at(player);
            }
            (KeyCode::Enter | KeyCode::Char(' '), Some((player, is_in)))
                if self.typed.is_empty() =>
            {
                self.chosen = at(index + 1);
                tick(app, player, !is_in);
            }
            (NEWCOMER, _) | (KeyCode::Enter, None) => {
                club::enter_newcomer(app, &self.typed);
                return None;
            }
            (ABSENCE, Some((player, _))) => {
                club::ask_why_absent(app, player, move |app| app.open(Self::at(player)));
                return None;
            }
            (AS_LAST_TIME, _) => tick_as_last_time(app),
            (KeyCode::Down | KeyCode::Tab, _) => self.chosen = at(index + 1),
            (KeyCode::Up | KeyCode::BackTab, _) => self.chosen = at(index.saturating_sub(1)),
            (KeyCode::Right | KeyCode::PageDown, _) => self.chosen = at(index + column),
            (KeyCode::Left | KeyCode::PageUp, _) => self.chosen = at(index.saturating_sub(column)),
            (KeyCode::Home, _) => self.chosen = None,
            (KeyCode::End, _) => self.chosen = at(usize::MAX),
            (KeyCode::Backspace, _) => (_, self.chosen) = (self.typed.pop(), None),
            (KeyCode::Char(letter), _) => {
                self.typed.push(letter);
                self.chosen = None;
            }
            _ => {}
        }
        Some(self)
    }
}

/// Ticks those who were paired in the latest round, unless they have left or given notice.
fn tick_as_last_time(app: &mut App) {
    let Some(last) = app.section.and_then(|it| app.records.published_rounds(it).next_back()) else {
        return app.notice = "No evening has been played yet.".into();
    };
    let players = app.records.players.iter().filter(|it| {
        last.has_paired(it.id) && !it.withdrawn && !it.byes.contains_key(&(last.number + 1))
    });
    let players = players.map(|player| player.id.0).collect();
    let check_in = CheckIn { players, present: true, pay: false };
    app.send(app.job(Task::Action(day_action::Action::CheckIn(check_in).into())));
}
