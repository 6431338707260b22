//! A list in columns, of which only the rows in view are built.

use std::ops::Range;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::text::{fit, left_and_right};
use crate::app::App;
use crate::theme::{FAINT, PLAIN, SELECTED, STRONG};

/// Wider than nearly every name, so that columns stay near each other on a large screen.
const WIDEST_NAME: usize = 36;

#[derive(Clone, Copy)]
pub(crate) enum Column<'a> {
    Number(&'a str, usize),
    Centred(&'a str, usize),
    Text(&'a str, usize),
    /// Shares what the others leave.
    Name(&'a str),
    /// Takes what is left after the names, and is the first to go.
    Rest(&'a str),
}

/// The rows in view when the cursor is kept near the middle.
pub(crate) fn window(cursor: usize, rows: usize, height: usize) -> Range<usize> {
    let first = cursor.saturating_sub(height / 2).min(rows.saturating_sub(height));
    first..rows.min(first + height)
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
        app.layout.set((1, height));
        let widths = self.widths(usize::from(area.width));
        let line = |mark: &'static str, cells: Vec<Span<'s>>| {
            let cells =
                self.columns.iter().zip(&widths).zip(cells).map(|((column, &width), cell)| {
                    let spare = width.saturating_sub(cell.content.width());
                    let before = match column {
                        Column::Number(..) => spare,
                        Column::Centred(..) => spare / 2,
                        _ => 0,
                    };
                    Span::styled(
                        format!("{}{} ", " ".repeat(before), fit(&cell.content, width - before)),
                        cell.style,
                    )
                });
            Line::from_iter(std::iter::once(Span::raw(mark)).chain(cells))
        };
        let headings =
            self.columns.iter().map(|column| Span::raw(column.heading().to_owned())).collect();
        frame.render_widget(line(" ", headings).style(FAINT), header);
        let shown = window(cursor, self.rows, height);
        for (index, row) in shown.clone().zip(body.rows()) {
            let (mark, style) =
                if index == cursor { (app.theme.pointer(), SELECTED) } else { (" ", PLAIN) };
            frame.render_widget(line(mark, cells(index)).style(style), row);
        }
        let more = if shown.len() < self.rows {
            format!("{}-{} of {} ", shown.start + 1, shown.end, self.rows)
        } else {
            String::new()
        };
        left_and_right(frame, title, self.title.patch_style(STRONG), Line::styled(more, FAINT));
    }

    fn widths(&self, total: usize) -> Vec<usize> {
        let fixed = |column: &Column| match *column {
            Column::Number(_, width) | Column::Centred(_, width) | Column::Text(_, width) => width,
            Column::Name(_) | Column::Rest(_) => 0,
        };
        let free = total
            .saturating_sub(1 + self.columns.iter().map(|column| fixed(column) + 1).sum::<usize>());
        let count = |wanted: fn(&Column) -> bool| {
            self.columns.iter().filter(|column| wanted(column)).count()
        };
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
    fn heading(&self) -> &str {
        let (Self::Number(heading, _)
        | Self::Centred(heading, _)
        | Self::Text(heading, _)
        | Self::Name(heading)
        | Self::Rest(heading)) = self;
        heading
    }
}

/// A number, or nothing for 0.
pub(crate) fn number<'a>(value: impl Into<u64>) -> Span<'a> {
    Span::raw(
        Some(value.into())
            .filter(|&value| value != 0)
            .map(|value| value.to_string())
            .unwrap_or_default(),
    )
}
