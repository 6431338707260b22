//! A line to type in, above a list that it narrows.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use tui_input::Input;

use super::{FRAME_WIDTH, open_box};
use crate::app::{App, Target};
use crate::theme::{FAINT, POINTER, STRONG};
use crate::widgets::input;
use crate::widgets::list::window;
use crate::widgets::text::{fit, paragraph, put, put_lines, width};

const WIDEST: u16 = 120;
const TALLEST: usize = 28;
const PAGE: usize = 10;

#[derive(Default)]
pub(super) struct Picker {
    pub(super) typed: Input,
    pub(super) row: usize,
}

/// How a picker's box looks.
pub(super) struct PickerLayout<'a> {
    pub(super) title: &'a str,
    /// Shown while nothing is typed.
    pub(super) invitation: &'a str,
    pub(super) name_width: usize,
    pub(super) key_width: usize,
    /// How many rows there are now, and at most.
    pub(super) rows: (usize, usize),
}

impl Picker {
    /// Handles a key, and returns whether the typed text has changed.
    pub(super) fn press(&mut self, key: KeyEvent, rows: usize) -> bool {
        let before = self.typed.value().to_owned();
        let row = match key.code {
            KeyCode::Down | KeyCode::Tab => self.row + 1,
            KeyCode::Up | KeyCode::BackTab => self.row.saturating_sub(1),
            KeyCode::PageDown => self.row + PAGE,
            KeyCode::PageUp => self.row.saturating_sub(PAGE),
            _ => {
                input::edit(&mut self.typed, key);
                0
            }
        };
        self.row = row.min(rows.saturating_sub(1));
        before != self.typed.value()
    }

    /// A row is a name, what it is, and its key.
    pub(super) fn draw(
        &self,
        app: &App,
        frame: &mut Frame,
        area: Rect,
        layout: PickerLayout,
        row: impl Fn(usize) -> [String; 3],
    ) {
        let ((rows, most), inner) = (layout.rows, WIDEST.min(area.width - FRAME_WIDTH));
        let inside = open_box(app, frame, area, layout.title, (inner, (most + 3).min(TALLEST)));
        let room = usize::from(inner).saturating_sub(layout.name_width + layout.key_width + 3);
        let [line, list, foot] = Layout::vertical([Length(1), Fill(1), Length(2)]).areas(inside);
        input::draw_after(Span::styled("> ", app.theme.accent()), &self.typed, frame, line);
        if self.typed.value().is_empty() {
            put(
                frame,
                Rect { x: line.x + 2, width: line.width - 2, ..line },
                Span::styled(layout.invitation, FAINT),
            );
        } else if rows == 0 {
            put(frame, list, Span::styled("  Nothing matches.", FAINT));
        }
        for (index, area) in window(self.row, rows, list.height.into()).zip(list.rows()) {
            let ([name, about, key], is_chosen) = (row(index), index == self.row);
            let mark = if is_chosen { POINTER } else { " " };
            let spans = vec![
                Span::styled(format!("{mark} {} ", fit(&name, layout.name_width)), STRONG),
                Span::raw(fit(&about, room)),
                Span::styled(format!("{key:>0$}", layout.key_width), app.theme.accent()),
            ];
            put(frame, area, Line::from(spans));
            app.clickable(area, Target::Item(index));
            if is_chosen {
                frame.buffer_mut().set_style(area, app.theme.selected());
            }
            if is_chosen && (width(&about) > room || width(&name) > layout.name_width) {
                put_lines(frame, foot, paragraph(&format!("{name}: {about}"), FAINT, foot.width));
            }
        }
    }
}
