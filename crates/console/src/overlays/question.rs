//! Asking before going on.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Text;
use tui_input::Input;

use super::{open_box, usual_inside};
use crate::app::{App, Job};
use crate::widgets::input;
use crate::widgets::text::wrap;

pub(crate) enum Question {
    /// Why a correction or an override is made.
    Reason {
        job: Box<Job>,
        cause: String,
        typed: Input,
    },
    Quit,
}

impl Question {
    pub(super) fn press(self, key: KeyEvent, app: &mut App) -> Option<Self> {
        match self {
            Self::Quit if matches!(key.code, KeyCode::Char('y' | 'q') | KeyCode::Enter) => {
                app.quit()
            }
            Self::Quit => {}
            Self::Reason { job, typed, .. }
                if key.code == KeyCode::Enter && !typed.value().trim().is_empty() =>
            {
                app.send(Job { reason: typed.value().to_owned(), ..*job });
            }
            Self::Reason { job, cause, mut typed } => {
                input::edit(&mut typed, key);
                return Some(Self::Reason { job, cause, typed });
            }
        }
        None
    }

    pub(super) fn draw(&self, frame: &mut Frame, area: Rect) {
        let width = usual_inside(area);
        let Self::Reason { cause, typed, .. } = self else {
            let lines = wrap(
                "Leaving also stops the hall, and boards lose their link until it is back. Leave?",
                width,
            );
            let inside = open_box(frame, area, "Leave", (width, lines.len()));
            return frame.render_widget(Text::from_iter(lines), inside);
        };
        let lines = wrap(cause, width);
        let inside = open_box(frame, area, "Reason, for the history", (width, lines.len() + 2));
        let [text, line] = Layout::vertical([Fill(1), Length(1)]).areas(inside);
        let [label, field] = Layout::horizontal([Length(8), Fill(1)]).areas(line);
        frame.render_widget(Text::from_iter(lines), text);
        frame.render_widget("Reason:", label);
        input::draw(typed, frame, field);
    }
}
