//! Every verb, to be found by typing.

use crossterm::event::{KeyCode, KeyEvent};
use flagfall_desk::{Form, matches_name};
use ratatui::Frame;
use ratatui::layout::Rect;

use super::picker::Picker;
use crate::app::App;

pub(crate) struct Menu {
    picker: Picker,
    verbs: Vec<(String, String)>,
}

impl Menu {
    pub(crate) fn new() -> Self {
        Self { picker: Picker::default(), verbs: Form::catalogue() }
    }

    /// The verb typed, then those that it begins, then those whose name or description has it.
    fn rows(&self) -> Vec<(&str, &str)> {
        let typed = self.picker.typed.value().trim().to_lowercase();
        let all = self.verbs.iter().map(|(verb, about)| (verb.as_str(), about.as_str()));
        let mut rows: Vec<_> = all
            .filter(|(verb, about)| {
                typed.is_empty() || matches_name(&format!("{verb} {about}"), &typed)
            })
            .collect();
        rows.sort_by_key(|(verb, _)| {
            (*verb != typed, !verb.starts_with(&typed), !matches_name(verb, &typed))
        });
        rows
    }

    pub(super) fn press(mut self, key: KeyEvent, app: &mut App) -> Option<Self> {
        if let (KeyCode::Enter, Some((verb, _))) = (key.code, self.rows().get(self.picker.row)) {
            app.open_form(verb);
            return None;
        }
        self.picker.press(key, self.rows().len());
        Some(self)
    }

    pub(super) fn draw(&self, app: &App, frame: &mut Frame, area: Rect) {
        let widest = self.verbs.iter().map(|(verb, _)| verb.len()).max().unwrap_or(0);
        self.picker.draw(
            app,
            frame,
            area,
            ("Menu: type what you want to do", widest),
            &self.rows(),
        );
    }
}
