//! Incidents, the most urgent first, with the evidence and the rulings for the one under the cursor.

use flagfall_commands::words;
use flagfall_model::Section;
use flagfall_proto::v1::{Incident, Urgency};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use super::in_order;
use crate::app::App;
use crate::theme::{FAINT, PLAIN, STRONG};
use crate::widgets::list::{Column, List, number, optional};
use crate::widgets::team_match;
use crate::widgets::text::{paragraph, placeholder};

/// The list's title and headings, and three alerts.
const SHORTEST_LIST: u16 = 6;

pub(crate) fn draw(app: &App, frame: &mut Frame, area: Rect) {
    let alerts = in_order(app);
    let Some(selected) = alerts.get(app.cursor().index) else {
        return placeholder(
            frame,
            area,
            "Nothing needs an arbiter. Illegal moves, fallen flags and claims will appear here, each with its article, the evidence and a proposed ruling.",
        );
    };
    let mut evidence = Text::default();
    if let Some(game) = app.records.game_of(selected) {
        let headline = team_match::headline(app, game, usize::from(area.width) - 2);
        evidence.extend(headline.map(|it| Line::styled(it, STRONG)));
        let players = team_match::players(&app.records, game);
        evidence.push_line(Line::styled(
            format!("Table {}: {players}", game.table.unwrap_or(0)),
            FAINT,
        ));
    }
    evidence.extend(details(app, selected, area.width - 2));
    evidence.extend(alternatives(app, selected, area.width - 2));
    let height = (evidence.height() as u16).min(area.height.saturating_sub(SHORTEST_LIST));
    let [list, below] = Layout::vertical([Fill(1), Length(height)]).spacing(1).areas(area);
    frame.render_widget(evidence, below.inner(Margin::new(1, 0)));

    let title = Line::raw(format!(" Alerts: {} open", app.records.open_incidents().count()));
    let columns = vec![
        Column::Number("No.", 4),
        Column::Text("Time", 8),
        Column::Number("Table", 5),
        Column::Text("Board", 5).only_if(app.records.sections.iter().any(Section::has_teams)),
        Column::Text("Go", 5),
        Column::Text("Art.", 8),
        Column::Rest("What"),
    ];
    List { title, columns, rows: alerts.len() }.draw(app, frame, list, |index| {
        let incident = alerts[index];
        let (when, what) = match (incident.closed_by.as_str(), incident.priority()) {
            ("", Urgency::Now) => ("now", format!("! {}", incident.summary)),
            ("", Urgency::Routine) => ("later", format!("! {}", incident.summary)),
            ("", _) => ("soon", format!("! {}", incident.summary)),
            (arbiter, _) => ("", format!("{} (closed by {arbiter})", incident.summary)),
        };
        vec![
            number(incident.id),
            Span::raw(words::time_of_day(incident.raised_at_ms)),
            number(incident.table),
            optional(app.records.game_of(incident).map(|it| app.records.board_name(it))),
            Span::raw(when),
            Span::raw(&incident.article),
            Span::styled(app.theme.halves(what), style(app, incident)),
        ]
    });
}

fn style(app: &App, incident: &Incident) -> Style {
    match incident.priority() {
        _ if !incident.is_open() => FAINT,
        Urgency::Now => app.theme.alarm(),
        _ => app.theme.attention(),
    }
}

fn paragraphs<'a>(app: &App, all: impl Iterator<Item = (String, Style)>, width: u16) -> Text<'a> {
    all.flat_map(|(text, style)| paragraph(&app.theme.halves(text), style, width)).collect()
}

/// The proposal stands above the evidence, so that a small screen never cuts off what one key does.
pub(crate) fn details<'a>(app: &App, incident: &Incident, width: u16) -> Text<'a> {
    let heading = (format!("! {}", words::headline(incident)), style(app, incident));
    let ruling = match (words::outcome(incident), &incident.proposed) {
        (Some(outcome), _) => Some((outcome, STRONG)),
        (_, Some(proposed)) => Some((format!("y: {}", proposed.sentence), app.theme.accent())),
        _ if incident.searching => Some(("Undecided: searching for a mate.".into(), STRONG)),
        _ if incident.alternatives.is_empty() => None,
        _ => Some(("o: only you can judge this.".into(), app.theme.accent())),
    };
    let evidence = incident.evidence.iter().map(|sentence| (sentence.clone(), PLAIN));
    paragraphs(app, [heading].into_iter().chain(ruling).chain(evidence), width)
}

fn alternatives<'a>(app: &App, incident: &Incident, width: u16) -> Text<'a> {
    let open = incident.alternatives.iter().zip(1..).filter(|_| incident.is_open());
    paragraphs(app, open.map(|(ruling, n)| (format!("o {n}: {}", ruling.sentence), FAINT)), width)
}
