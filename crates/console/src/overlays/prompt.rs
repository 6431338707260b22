//! One question of a dialogue: a few choices, or a line to type.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use tui_input::Input;

use super::{Hints, open_box, usual_inside};
use crate::app::{App, Target};
use crate::theme::{FAINT, PLAIN, POINTER, STRONG};
use crate::widgets::input;
use crate::widgets::list::window;
use crate::widgets::text::{fit, paragraph, put, put_lines, width};

const PAGE: usize = 10;
const FOOT_LINES: usize = 3;

/// What an answer leads to.
pub(crate) type Then = Box<dyn FnOnce(&mut App)>;
type WithText = Box<dyn FnOnce(&mut App, String)>;

pub(crate) struct Choice {
    name: String,
    about: String,
    is_alarming: bool,
    then: Then,
}

impl Choice {
    pub(crate) fn new(
        name: impl ToString,
        about: impl ToString,
        then: impl FnOnce(&mut App) + 'static,
    ) -> Self {
        Self {
            name: name.to_string(),
            about: about.to_string(),
            is_alarming: false,
            then: Box::new(then),
        }
    }

    pub(crate) fn alarming_if(self, is_alarming: bool) -> Self {
        Self { is_alarming, ..self }
    }
}

pub(crate) struct Prompt {
    title: String,
    about: String,
    choices: Vec<Choice>,
    pub(super) row: usize,
    /// What has been typed since the cursor was last moved, to find a choice by.
    sought: String,
    text: Option<(Input, WithText)>,
    /// Where Esc leads, if not out of the dialogue.
    back: Option<Then>,
}

impl Prompt {
    pub(crate) fn choose(
        title: impl ToString,
        about: impl ToString,
        choices: impl IntoIterator<Item = Choice>,
    ) -> Self {
        let choices = choices.into_iter().collect();
        Self {
            title: title.to_string(),
            about: about.to_string(),
            choices,
            row: 0,
            sought: String::new(),
            text: None,
            back: None,
        }
    }

    pub(crate) fn text(
        title: impl ToString,
        about: impl ToString,
        start: &str,
        then: impl FnOnce(&mut App, String) + 'static,
    ) -> Self {
        Self { text: Some((start.into(), Box::new(then))), ..Self::choose(title, about, []) }
    }

    pub(crate) fn at(self, row: usize) -> Self {
        Self { row: row.min(self.choices.len().saturating_sub(1)), ..self }
    }

    pub(crate) fn back_to(self, back: impl FnOnce(&mut App) + 'static) -> Self {
        Self { back: Some(Box::new(back)), ..self }
    }

    pub(super) fn takes_text(&self) -> bool {
        self.text.is_some()
    }

    pub(super) fn hints(&self) -> Hints {
        let leave = (KeyCode::Esc, if self.back.is_some() { "back" } else { "cancel" });
        match self.text {
            Some(_) => vec![(KeyCode::Enter, "go on"), leave],
            None => vec![(KeyCode::Enter, "choose"), (KeyCode::Down, "move"), leave],
        }
    }

    pub(super) fn press(mut self, key: KeyEvent, app: &mut App) -> Option<Self> {
        let sought = std::mem::take(&mut self.sought);
        let row = match (key.code, &mut self.text) {
            (KeyCode::Esc, _) => {
                self.back?(app);
                return None;
            }
            (KeyCode::Enter, _) => {
                match self.text {
                    Some((typed, then)) => then(app, typed.value().trim().to_owned()),
                    None => (self.choices.into_iter().nth(self.row)?.then)(app),
                }
                return None;
            }
            (_, Some((typed, _))) => {
                input::edit(typed, key);
                0
            }
            (KeyCode::Down | KeyCode::Tab, _) => self.row + 1,
            (KeyCode::Up | KeyCode::BackTab, _) => self.row.saturating_sub(1),
            (KeyCode::PageDown, _) => self.row + PAGE,
            (KeyCode::PageUp, _) => self.row.saturating_sub(PAGE),
            (KeyCode::Home, _) => 0,
            (KeyCode::End, _) => usize::MAX,
            (KeyCode::Char(letter), _) => self.seek(sought, letter).unwrap_or(self.row),
            _ => self.row,
        };
        Some(self.at(row))
    }

    /// The choice that begins with what is typed, or else has a word that does. The same letter again goes to the next.
    fn seek(&mut self, before: String, letter: char) -> Option<usize> {
        let letter = letter.to_lowercase().to_string();
        let is_again = before == letter && letter.chars().all(char::is_alphabetic);
        let from = if before.is_empty() || is_again { self.row + 1 } else { 0 };
        self.sought = if is_again { letter } else { before + &letter };
        let count = self.choices.len();
        let first_with = |start: &dyn Fn(String) -> bool| {
            (from..from + count)
                .map(|row| row % count)
                .find(|&row| start(self.choices[row].name.to_lowercase()))
        };
        first_with(&|name| name.starts_with(&self.sought))
            .or_else(|| first_with(&|name| name.contains(&format!(" {}", self.sought))))
    }

    pub(super) fn draw(&self, app: &App, frame: &mut Frame, area: Rect) {
        let room = usual_inside(area);
        let mut about = if self.about.is_empty() {
            Vec::new()
        } else {
            paragraph(&(app.theme.halves(&self.about) + "\n"), PLAIN, room)
        };
        about.truncate(usize::from(area.height) / 2);
        let widest =
            self.choices.iter().filter(|it| !it.about.is_empty()).map(|it| width(&it.name)).max();
        let name_width = widest.unwrap_or(0).min(usize::from(room) * 2 / 5);
        let is_cut = |it: &Choice| match it.about.is_empty() {
            true => width(&it.name) + 2 > room.into(),
            false => {
                width(&it.name) > name_width || name_width + width(&it.about) + 4 > room.into()
            }
        };
        let foot = if self.choices.iter().any(is_cut) { FOOT_LINES } else { 0 };
        let rows = self.choices.len().max(1);
        let inside = open_box(app, frame, area, &self.title, (room, about.len() + rows + foot));
        let more = u16::from(about.len() + rows + foot > inside.height.into());
        let [top, list, rest, bottom] = Layout::vertical([
            Length(about.len() as u16),
            Fill(1),
            Length(more),
            Length(foot as u16),
        ])
        .areas(inside);
        put_lines(frame, top, about);
        if let Some((typed, _)) = &self.text {
            input::draw_after(
                Span::styled("> ", app.theme.accent()),
                typed,
                frame,
                Rect { height: 1, ..list },
            );
        }
        let shown = window(self.row, self.choices.len(), list.height.into());
        if let hidden @ 1.. = self.choices.len() - shown.end {
            put(frame, rest, Span::styled(format!("  ↓ {hidden} more"), FAINT));
        }
        for (index, row) in shown.zip(list.rows()) {
            let choice = &self.choices[index];
            let [name, about] = [&choice.name, &choice.about].map(|it| app.theme.halves(it));
            let own_width = if about.is_empty() { usize::from(room) - 2 } else { name_width };
            let (mark, style) = (
                if index == self.row { POINTER } else { " " },
                if choice.is_alarming { app.theme.alarm() } else { STRONG },
            );
            let rest = fit(&about, usize::from(room).saturating_sub(own_width + 4));
            put(
                frame,
                row,
                Line::from(vec![
                    Span::styled(format!("{mark} {}  ", fit(&name, own_width)), style),
                    Span::raw(rest),
                ]),
            );
            app.clickable(row, Target::Item(index));
            if index == self.row {
                frame.buffer_mut().set_style(row, app.theme.selected());
                let whole = if about.is_empty() { name } else { format!("{name}: {about}") };
                put_lines(
                    frame,
                    bottom,
                    paragraph(&whole, FAINT, room).into_iter().filter(|_| is_cut(choice)),
                );
            }
        }
    }
}
