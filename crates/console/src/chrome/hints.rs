//! The keys that work now.

use crossterm::event::KeyCode::{self, Char, Enter, Esc};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::place;
use crate::app::{App, Target};
use crate::keymap::{self, Act, key_name};
use crate::screens::pairings::{self, ByNumber};

pub(super) fn hint<'a>(app: &App, key: &str, name: &str) -> Line<'a> {
    Line::from(vec![
        Span::styled(format!(" {key}"), app.theme.accent()),
        Span::raw(format!(" {name} ")),
    ])
}

pub(super) fn draw(app: &App, frame: &mut Frame, area: Rect) {
    let mut rows = area.rows();
    let mut rest = Rect::ZERO;
    for (key, name) in hints(app) {
        let line = hint(app, &key_name(key), name);
        while !place(app, frame, &mut rest, line.clone(), Some(Target::Key(key))) {
            let Some(row) = rows.next() else { return };
            rest = row;
        }
    }
}

fn hints(app: &App) -> Vec<(KeyCode, &'static str)> {
    if let Some(overlay) = &app.overlay {
        return overlay.hints();
    }
    let digits = app.preferences.result_keys;
    let hinted = keymap::available(app).filter(|binding| binding.in_hint_line);
    match pairings::by_number(app) {
        None => hinted.map(|binding| (binding.key(digits), binding.name)).collect(),
        Some(ByNumber { chosen: true, .. }) => {
            let results = hinted.filter(|binding| matches!(binding.act, Act::Result(_)));
            results.map(|it| (it.key(digits), it.name)).chain([(Esc, "another board")]).collect()
        }
        Some(_) => vec![
            (Char('+'), "1-0"),
            (Char('*'), "draw"),
            (Char('-'), "0-1"),
            (
                Enter,
                if app.shows_teams() { "then a digit a board" } else { "then any result's digit" },
            ),
            (Char('/'), "find"),
            (Char('u'), "undo"),
            (Char('M'), "missing only"),
            (Esc, "back to the cursor"),
        ],
    }
}
