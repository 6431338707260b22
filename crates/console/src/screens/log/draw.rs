//! Who changed what, newest first, with the whole of the entry under the cursor.

use flagfall_commands::words;
use flagfall_proto::v1::HistoryEntry;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::focused_entry;
use crate::app::App;
use crate::theme::{FAINT, PLAIN, STRONG};
use crate::widgets::list::{Column, List, number};
use crate::widgets::text::{paragraph, placeholder, put_lines};

pub(crate) fn draw(app: &App, frame: &mut Frame, area: Rect) {
    let (entries, search) = (&app.screens.log.history.entries, &app.screens.log.search);
    let Some(selected) = focused_entry(app) else {
        let nothing = match search.as_str() {
            "" => "Nothing has been changed yet.".into(),
            _ => format!("No change mentions “{search}”. Esc shows them all."),
        };
        return placeholder(frame, area, &nothing);
    };
    let [list, below] = Layout::vertical([Fill(1), Length(area.height / 4)]).spacing(1).areas(area);
    let below = below.inner(Margin::new(1, 0));
    put_lines(frame, below, in_full(app, selected, below));

    let title = match search.as_str() {
        "" => Line::raw(" Log: the latest changes; / searches all"),
        _ => Line::raw(format!(" Log: changes that mention “{search}”")),
    };
    let columns = vec![
        Column::Number("No.", 7),
        Column::Text("Time", 8),
        Column::Text("Who", if area.width >= 120 { 20 } else { 9 }),
        Column::Rest("What"),
    ];
    List { title, columns, rows: entries.len() }.draw(app, frame, list, |index| {
        let entry = &entries[index];
        let first = app.theme.halves(entry.lines.first().map_or("", String::as_str));
        let what = match (entry.undone_by, entry.lines.len()) {
            (1.., _) => Span::styled(format!("(undone) {first}"), FAINT),
            (_, lines @ 2..) => Span::raw(format!("{first} (and {} more)", lines - 1)),
            _ => Span::raw(first),
        };
        let time = Span::raw(words::time_of_day(entry.at_ms));
        vec![number(entry.revision).style(FAINT), time, Span::raw(&entry.actor), what]
    });
}

fn in_full(app: &App, entry: &HistoryEntry, area: Rect) -> Vec<Line<'static>> {
    let mut heading = format!("{} · {}", words::date_and_time(entry.at_ms), entry.actor);
    if !entry.reason.is_empty() {
        heading += &format!(" · reason: “{}”", entry.reason);
    }
    if entry.undone_by != 0 {
        heading += &format!(" · undone by no. {}", entry.undone_by);
    }
    let said = entry.lines.iter().chain(&entry.notes).take(area.height.into());
    let mut lines = paragraph(&heading, STRONG, area.width);
    lines.extend(said.flat_map(|line| paragraph(&app.theme.halves(line), PLAIN, area.width)));
    lines
}
