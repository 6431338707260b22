//! A list in columns, of which only the rows in view are built.

use std::ops::Range;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::text::{fit_sentence, left_and_right, put, width};
use crate::app::{App, Target};
use crate::theme::{FAINT, POINTER, STRONG};

/// Wider than nearly every name, so that columns stay near each other on a large screen.
const WIDEST_NAME: usize = 36;
/// How many rows stay in view beyond the cursor.
const SCROLL_MARGIN: usize = 2;

#[derive(Clone, Copy)]
pub(crate) enum Column<'a> {
    Number(&'a str, usize),
    Centred(&'a str, usize),
    Text(&'a str, usize),
    /// Shares what the others leave.
    Name(&'a str),
    /// Takes what is left after the names, and is the first to go.
    Rest(&'a str),
    /// Has no room on this screen, or nothing to say.
    Hidden,
}

/// The rows in view when the cursor is kept near the middle.
pub(crate) fn window(cursor: usize, rows: usize, height: usize) -> Range<usize> {
    let first = cursor.saturating_sub(height / 2).min(rows.saturating_sub(height));
    first..rows.min(first + height)
}

/// The rows of the screen's list that are in view. They move only when the cursor nears an end.
pub(crate) fn scrolled(app: &App, cursor: usize, rows: usize, height: usize) -> Range<usize> {
    let margin = SCROLL_MARGIN.min(height.saturating_sub(1) / 3);
    let first = (app.top().get().min(cursor.saturating_sub(margin)))
        .max((cursor + margin + 1).saturating_sub(height))
        .min(rows.saturating_sub(height));
    app.top().set(first);
    first..rows.min(first + height)
}

/// `21-40 of 300`, unless all are in view.
pub(crate) fn position(shown: &Range<usize>, all: usize) -> Line<'static> {
    if shown.len() >= all {
        return Line::default();
    }
    Line::styled(format!(" {}-{} of {all} ", shown.start + 1, shown.end), FAINT)
}

pub(crate) struct List<'a> {
    pub(crate) title: Line<'a>,
    pub(crate) columns: Vec<Column<'a>>,
    pub(crate) rows: usize,
}

impl List<'_> {
    pub(crate) fn draw<'s>(
        self,
        app: &App,
        frame: &mut Frame,
        area: Rect,
        cells: impl Fn(usize) -> Vec<Span<'s>>,
    ) {
        let [title, header, body] =
            Layout::vertical([Constraint::Length(1), Constraint::Length(1), Constraint::Fill(1)])
                .areas(area);
        let (cursor, height) = (app.cursor().index, usize::from(body.height));
        app.drawn.layout.set((1, height));
        let widths = self.widths(usize::from(area.width));
        let line = |mark: &'static str, cells: Vec<Span<'s>>| {
            let cells = self.columns.iter().zip(&widths).zip(cells);
            let cells = cells.filter_map(|((column, &room), cell)| column.lay_out(&cell, room));
            Line::from_iter(std::iter::once(Span::raw(mark)).chain(cells))
        };
        let headings =
            self.columns.iter().map(|column| Span::raw(column.heading().to_owned())).collect();
        put(frame, header, line(" ", headings).style(FAINT));
        let shown = scrolled(app, cursor, self.rows, height);
        for (index, row) in shown.clone().zip(body.rows()) {
            put(frame, row, line(if index == cursor { POINTER } else { " " }, cells(index)));
            if index == cursor {
                frame.buffer_mut().set_style(row, app.theme.selected());
            }
            app.clickable(row, Target::Item(index));
        }
        left_and_right(frame, title, self.title.patch_style(STRONG), position(&shown, self.rows));
    }

    fn widths(&self, total: usize) -> Vec<usize> {
        let fixed = |column: &Column| match *column {
            Column::Number(_, width) | Column::Centred(_, width) | Column::Text(_, width) => width,
            Column::Name(_) | Column::Rest(_) | Column::Hidden => 0,
        };
        let count = |wanted: fn(&Column) -> bool| {
            self.columns.iter().filter(|column| wanted(column)).count()
        };
        let gaps = 1 + count(|it| !matches!(it, Column::Hidden));
        let free = total.saturating_sub(gaps + self.columns.iter().map(fixed).sum::<usize>());
        let (names, rests) =
            (count(|c| matches!(c, Column::Name(_))), count(|c| matches!(c, Column::Rest(_))));
        let name = (3 * free / (3 * names + 2 * rests).max(1)).clamp(12, WIDEST_NAME);
        let width = |column: &Column| match column {
            Column::Name(_) => name,
            Column::Rest(_) => free.saturating_sub(name * names),
            _ => fixed(column),
        };
        self.columns.iter().map(width).collect()
    }
}

impl Column<'_> {
    #[must_use]
    pub(crate) fn only_if(self, wanted: bool) -> Self {
        if wanted { self } else { Self::Hidden }
    }

    fn heading(&self) -> &str {
        match self {
            Self::Number(heading, _)
            | Self::Centred(heading, _)
            | Self::Text(heading, _)
            | Self::Name(heading)
            | Self::Rest(heading) => heading,
            Self::Hidden => "",
        }
    }

    fn lay_out(&self, cell: &Span, room: usize) -> Option<Span<'static>> {
        let spare = room.saturating_sub(width(&cell.content));
        let before = match self {
            Self::Number(..) => spare,
            Self::Centred(..) => spare / 2,
            Self::Hidden => return None,
            _ => 0,
        };
        let text = format!("{}{} ", " ".repeat(before), fit_sentence(&cell.content, room - before));
        Some(Span::styled(text, cell.style))
    }
}

/// A number, or nothing for 0.
pub(crate) fn number<'a>(value: impl Into<u64>) -> Span<'a> {
    let value = Some(value.into()).filter(|&value| value != 0);
    Span::raw(value.map(|value| value.to_string()).unwrap_or_default())
}

/// A value, or nothing.
pub(crate) fn optional<'a>(value: Option<impl ToString>) -> Span<'a> {
    Span::raw(flagfall_model::convert::text_or_empty(value))
}
