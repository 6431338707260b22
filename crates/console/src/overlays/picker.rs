//! A line to type in, above a list that it narrows.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use tui_input::Input;

use super::{FRAME_WIDTH, open_box};
use crate::app::App;
use crate::theme::{PLAIN, SELECTED, STRONG};
use crate::widgets::input;
use crate::widgets::list::window;
use crate::widgets::text::fit;

const WIDEST: u16 = 104;
const TALLEST: usize = 28;
const PAGE: usize = 10;

#[derive(Default)]
pub(super) struct Picker {
    pub(super) typed: Input,
    pub(super) row: usize,
}

impl Picker {
    pub(super) fn press(&mut self, key: KeyEvent, rows: usize) {
        self.row = match key.code {
            KeyCode::Down | KeyCode::Tab => self.row + 1,
            KeyCode::Up | KeyCode::BackTab => self.row.saturating_sub(1),
            KeyCode::PageDown => self.row + PAGE,
            KeyCode::PageUp => self.row.saturating_sub(PAGE),
            _ => {
                input::edit(&mut self.typed, key);
                0
            }
        }
        .min(rows.saturating_sub(1));
    }

    pub(super) fn draw(
        &self,
        app: &App,
        frame: &mut Frame,
        area: Rect,
        (title, first_width): (&str, usize),
        rows: &[(&str, &str)],
    ) {
        let inside = open_box(frame, area, title, (WIDEST.min(area.width - FRAME_WIDTH), TALLEST));
        let [line, list] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
        let [prompt, typed] = Layout::horizontal([Length(2), Fill(1)]).areas(line);
        frame.render_widget(Span::styled(">", app.theme.accent()), prompt);
        input::draw(&self.typed, frame, typed);
        for (index, area) in window(self.row, rows.len(), list.height.into()).zip(list.rows()) {
            let (first, second) = rows[index];
            let (mark, style) =
                if index == self.row { (app.theme.pointer(), SELECTED) } else { (" ", PLAIN) };
            let second = fit(second, usize::from(area.width).saturating_sub(first_width + 3));
            let spans = vec![
                Span::styled(format!("{mark} {} ", fit(first, first_width)), STRONG),
                Span::raw(second),
            ];
            frame.render_widget(Line::from(spans).style(style), area);
        }
    }
}
