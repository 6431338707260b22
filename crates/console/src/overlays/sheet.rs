//! Something to read: a report, a join code, the help page.

use std::cell::Cell;

use crossterm::event::{KeyCode, KeyEvent};
use flagfall_desk::Report;
use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::Paragraph;
use unicode_width::UnicodeWidthStr;

use super::{FRAME_WIDTH, Overlay, open_box};
use crate::app::keys::BINDINGS;
use crate::theme::FAINT;
use crate::widgets::text::{fit, wrap};

const WIDEST_PROSE: usize = 100;
const SIDEWAYS_STEP: usize = 16;

pub(crate) struct Sheet {
    title: String,
    /// A table with its header first. It scrolls sideways.
    table: Vec<String>,
    /// Paragraphs under it. They wrap.
    notes: Vec<String>,
    top: usize,
    left: usize,
    /// From the last frame: the lines on a page, and how far it can scroll down and across.
    extent: Cell<(usize, usize, usize)>,
}

impl Sheet {
    pub(crate) fn prose(title: &str, notes: Vec<String>) -> Self {
        Self {
            title: title.to_owned(),
            table: Vec::new(),
            notes,
            top: 0,
            left: 0,
            extent: Cell::default(),
        }
    }

    pub(crate) fn of(report: &Report) -> Self {
        let mut sheet = Self::prose(&report.title, report.notes.clone());
        let mut text = Vec::new();
        match &report.table {
            Some(table) if table.is_empty() => sheet.notes.insert(0, "There are none.".into()),
            Some(table) => drop(table.write_text(&mut text)),
            None => {}
        }
        sheet.table = String::from_utf8_lossy(&text).lines().map(String::from).collect();
        sheet
    }

    pub(super) fn press(mut self, key: KeyEvent) -> Option<Self> {
        let (page, bottom, right) = self.extent.get();
        match key.code {
            KeyCode::Enter | KeyCode::Char('q') => return None,
            KeyCode::Down => self.top += 1,
            KeyCode::Up => self.top = self.top.saturating_sub(1),
            KeyCode::PageDown | KeyCode::Char(' ') => self.top += page,
            KeyCode::PageUp => self.top = self.top.saturating_sub(page),
            KeyCode::Right => self.left += SIDEWAYS_STEP,
            KeyCode::Left => self.left = self.left.saturating_sub(SIDEWAYS_STEP),
            KeyCode::Home => (self.top, self.left) = (0, 0),
            KeyCode::End => self.top = bottom,
            _ => {}
        }
        (self.top, self.left) = (self.top.min(bottom), self.left.min(right));
        Some(self)
    }

    pub(super) fn draw(&self, frame: &mut Frame, area: Rect) {
        let widest = |lines: &[String]| lines.iter().map(|line| line.width()).max().unwrap_or(0);
        let wanted = widest(&self.table)
            .max(widest(&self.notes).min(WIDEST_PROSE))
            .max(self.title.width() + 12);
        let room = Size::new(area.width - FRAME_WIDTH, area.height - 2);
        let width = wanted.min(room.width.into()) as u16;
        let notes: Vec<_> = self.notes.iter().flat_map(|note| wrap(note, width)).collect();
        let gap = (!self.table.is_empty() && !notes.is_empty()).then_some("");
        let header = self.table.first().map(|header| Line::styled(header.as_str(), FAINT));
        let body: Vec<&str> = self
            .table
            .iter()
            .skip(1)
            .map(String::as_str)
            .chain(gap)
            .chain(notes.iter().map(String::as_str))
            .collect();

        let page = usize::from(room.height) - header.iter().len();
        let bottom = body.len().saturating_sub(page);
        self.extent.set((page, bottom, widest(&self.table).saturating_sub(width.into())));
        let title = if self.top < bottom {
            format!("{} (↓ more)", self.title)
        } else {
            self.title.clone()
        };
        let inside = open_box(frame, area, &title, (width, body.len() + header.iter().len()));
        let lines =
            header.into_iter().chain(body.into_iter().skip(self.top).take(page).map(Line::raw));
        frame.render_widget(
            Paragraph::new(Text::from_iter(lines)).scroll((0, self.left as u16)),
            inside,
        );
    }
}

pub(crate) fn help() -> Overlay {
    let mut lines = Vec::new();
    let mut groups: Vec<_> =
        BINDINGS.chunk_by(|a, b| a.scope.heading() == b.scope.heading()).collect();
    groups.rotate_right(1);
    for group in groups {
        lines.push(group[0].scope.heading().to_owned());
        let described = group.iter().filter(|binding| !binding.help.is_empty());
        lines.extend(
            described.map(|binding| format!("  {} {}", fit(binding.shown_as, 6), binding.help)),
        );
        lines.push(String::new());
    }
    lines.pop();
    Overlay::Sheet(Sheet::prose("Keys", lines))
}
