//! One line of typing.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Paragraph;
use tui_input::{Input, InputRequest};

use super::text::put;

pub(crate) fn edit(input: &mut Input, key: KeyEvent) {
    // AltGr arrives on Windows as Control with Alt, and types a character.
    let control =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    let request = match (key.code, control) {
        (KeyCode::Char('u'), true) => InputRequest::DeleteLine,
        (KeyCode::Char('w'), true) => InputRequest::DeletePrevWord,
        (KeyCode::Char('a'), true) | (KeyCode::Home, _) => InputRequest::GoToStart,
        (KeyCode::Char('e'), true) | (KeyCode::End, _) => InputRequest::GoToEnd,
        (KeyCode::Char('h'), true) | (KeyCode::Backspace, _) => InputRequest::DeletePrevChar,
        (KeyCode::Char(letter), false) => InputRequest::InsertChar(letter),
        (KeyCode::Delete, _) => InputRequest::DeleteNextChar,
        (KeyCode::Left, _) => InputRequest::GoToPrevChar,
        (KeyCode::Right, _) => InputRequest::GoToNextChar,
        _ => return,
    };
    input.handle(request);
}

/// Draws the line after a prompt.
pub(crate) fn draw_after(prompt: Span, input: &Input, frame: &mut Frame, area: Rect) {
    let taken = (prompt.width() as u16).min(area.width);
    put(frame, area, prompt);
    draw(input, frame, Rect { x: area.x + taken, width: area.width - taken, ..area });
}

/// Draws the line, scrolled to keep the terminal's cursor in it.
pub(crate) fn draw(input: &Input, frame: &mut Frame, area: Rect) {
    let scroll = input.visual_scroll(usize::from(area.width.saturating_sub(1)));
    frame.render_widget(Paragraph::new(input.value()).scroll((0, scroll as u16)), area);
    frame.set_cursor_position((
        area.x + input.visual_cursor().saturating_sub(scroll) as u16,
        area.y,
    ));
}
