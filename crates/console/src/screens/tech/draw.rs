//! The machinery: e-boards, the broadcast, and how safe the event is.

use flagfall_commands::words;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::{delay, failing_outlets, outlet_state, unready_boards};
use crate::app::App;
use crate::theme::{FAINT, PLAIN, STRONG};
use crate::widgets::list::{Column, List, optional};
use crate::widgets::text::{paragraph, placeholder, put_lines};

/// From this width on, the services stand beside the boards and not above them.
const WIDE: u16 = 150;
/// Lifting a piece shows which board is which, for long enough to walk back to the screen.
const LIFTED_FOR_MS: i64 = 10_000;

pub(crate) fn draw(app: &App, frame: &mut Frame, area: Rect) {
    let [list, rest] = if area.width >= WIDE {
        Layout::horizontal([Fill(3), Fill(2)]).areas(area)
    } else {
        let height = (services(app, area.width - 2).len() as u16).min(area.height * 3 / 5);
        Layout::vertical([Fill(1), Length(height)]).spacing(1).areas(area)
    };
    let rest = rest.inner(Margin::new(1, 0));
    put_lines(frame, rest, services(app, rest.width));
    boards(app, frame, list);
}

fn boards(app: &App, frame: &mut Frame, area: Rect) {
    let stations = &app.screens.tech.stations;
    if stations.is_empty() {
        let how = "No e-board has been heard from. They appear here once a bridge connects them.";
        return placeholder(frame, area, how);
    }
    let ready = stations.len() - unready_boards(app);
    let title = Line::raw(format!(" E-boards: {ready} of {} ready", stations.len()));
    let columns = vec![
        Column::Number("Table", 5),
        Column::Text("Name", 16),
        Column::Text("Port", 14).only_if(area.width >= 100),
        Column::Text("", 6),
        Column::Rest("State"),
    ];
    List { title, columns, rows: stations.len() }.draw(app, frame, area, |index| {
        let station = &stations[index];
        let device = app.records.devices.get(station.key);
        let sight = device.and_then(|device| device.sight.as_ref());
        let is_lifted = sight.is_some_and(|it| app.now_ms - it.lifted_at_ms < LIFTED_FOR_MS);
        let state = match station.problems.as_str() {
            "" => Span::styled("✓ ready", app.theme.good()),
            problems if station.table.is_none() => {
                Span::styled(format!("! new: {problems}"), app.theme.attention())
            }
            problems => Span::styled(format!("! {problems}"), app.theme.attention()),
        };
        vec![
            optional(station.table).style(STRONG),
            Span::raw(device.map_or("", |device| &device.name)),
            Span::styled(sight.and_then(|it| it.health.as_ref()).map_or("", |it| &it.port), FAINT),
            Span::styled(if is_lifted { "lifted" } else { "" }, app.theme.accent()),
            state,
        ]
    });
}

fn services(app: &App, width: u16) -> Vec<Line<'static>> {
    let delay = delay(app).unwrap_or_else(|| "no delay".into());
    let mut lines = vec![Line::styled(format!("Broadcast: {delay}"), STRONG)];
    for outlet in &app.screens.tech.outlets.outlets {
        let is_failing = failing_outlets(app).any(|it| it == outlet);
        let (mark, style) = if is_failing { ("! ", app.theme.alarm()) } else { ("", PLAIN) };
        let (name, state, lag) =
            (&outlet.name, outlet_state(outlet), f64::from(outlet.lag_ms) / 1000.0);
        lines.extend(paragraph(
            &format!("{mark}{name}: {state}, {lag:.1} s behind. {}", outlet.detail),
            style,
            width,
        ));
        if !outlet.last_error.is_empty() {
            let time = words::time_of_day(outlet.last_error_at_ms);
            lines.extend(paragraph(
                &format!("  Last error, at {time}: {}", outlet.last_error),
                FAINT,
                width,
            ));
        }
    }
    if let Some(safety) = app.hall.safety.as_ref().filter(|it| !it.details.is_empty()) {
        lines.push(Line::styled("Safety", if safety.warning { app.theme.alarm() } else { STRONG }));
        lines.extend(safety.details.iter().flat_map(|it| paragraph(it, PLAIN, width)));
    }
    lines
}
