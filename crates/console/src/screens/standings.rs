//! A section's standings.

use flagfall_desk::words;
use flagfall_proto::v1::Section;
use flagfall_proto::{Step, points_text};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::app::App;
use crate::theme::{FAINT, STRONG};
use crate::widgets::list::{Column, List, number};

pub(super) fn draw(app: &App, section: &Section, frame: &mut Frame, area: Rect) {
    let Some(standings) = app.shown_standings() else { return };
    let is_final = app.records.next_step(section) == Step::Finished
        && standings.round == section.planned_rounds();
    let title = if is_final { "Final standings".into() } else { words::standings_title(standings) };
    let mut columns = vec![
        Column::Number("Rank", 4),
        Column::Number("No", 4),
        Column::Text("", 3),
        Column::Name("Name"),
        Column::Number("Elo", 4),
        Column::Text("Fed", 3),
        Column::Number("Pts", 5),
    ];
    columns.extend(standings.tie_breaks.iter().map(|name| Column::Number(name, name.len().max(6))));
    List { title: Line::raw(format!(" {title}")), columns, rows: standings.rows.len() }.draw(
        app,
        frame,
        area,
        |index| {
            let row = &standings.rows[index];
            // Halves stand to the right of the units, so that the units line up.
            let points = points_text(row.points)
                + if row.points % 100 == 0 && !app.theme.ascii { " " } else { "" };
            let mut cells = vec![
                number(row.rank).style(STRONG),
                number(row.start_number).style(FAINT),
                Span::raw(&row.title),
                Span::raw(&row.name),
                number(row.rating),
                Span::raw(&row.federation),
                Span::styled(app.theme.halves(points), STRONG),
            ];
            cells.extend(row.tie_breaks.iter().map(Span::raw));
            cells
        },
    );
}
