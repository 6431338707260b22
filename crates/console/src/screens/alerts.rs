//! Incidents, open ones first, with the evidence for the one under the cursor.

use flagfall_desk::words;
use flagfall_proto::v1::Incident;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span, Text};

use crate::app::App;
use crate::theme::{FAINT, PLAIN};
use crate::widgets::list::{Column, List, number};
use crate::widgets::text::{placeholder, wrap};

pub(super) fn draw(app: &App, frame: &mut Frame, area: Rect) {
    let alerts = app.alerts();
    let Some(selected) = alerts.get(app.cursor().index) else {
        return placeholder(
            frame,
            area,
            "Nothing needs an arbiter. Illegal moves, fallen flags and results that disagree will appear here.",
        );
    };
    let mut evidence = details(app, selected, area.width - 2);
    if let Some(game) = app.records.games.get(selected.game) {
        evidence.push_line(Line::styled(
            format!("{} - {}", app.records.name(game.white), app.records.name(game.black)),
            FAINT,
        ));
    }
    let height = (evidence.height() as u16).min(area.height * 2 / 3);
    let [list, below] = Layout::vertical([Fill(1), Length(height)]).spacing(1).areas(area);
    frame.render_widget(evidence, below.inner(Margin::new(1, 0)));

    let title = Line::raw(format!(" Alerts: {} open", app.records.open_incidents().count()));
    let columns = vec![
        Column::Text("Time", 8),
        Column::Number("Table", 5),
        Column::Text("Art.", 7),
        Column::Rest("What"),
    ];
    List { title, columns, rows: alerts.len() }.draw(app, frame, list, |index| {
        let incident = alerts[index];
        let what = match incident.closed_by.as_str() {
            "" => Span::styled(format!("! {}", incident.summary), app.theme.alarm()),
            arbiter => Span::styled(format!("{} (closed by {arbiter})", incident.summary), FAINT),
        };
        vec![
            Span::raw(words::time_of_day(incident.raised_at_ms)),
            number(incident.table),
            Span::raw(&incident.article),
            what,
        ]
    });
}

pub(super) fn details<'a>(app: &App, incident: &Incident, width: u16) -> Text<'a> {
    let article = if incident.article.is_empty() {
        String::new()
    } else {
        format!(" (Art. {})", incident.article)
    };
    let heading = (format!("! {}{article}", incident.summary), app.theme.alarm());
    let evidence = incident.evidence.iter().map(|sentence| (app.theme.halves(sentence), PLAIN));
    let paragraphs = std::iter::once(heading).chain(evidence);
    paragraphs
        .flat_map(|(text, style)| {
            wrap(&text, width).into_iter().map(move |line| Line::styled(line, style))
        })
        .collect()
}
