//! The machinery: e-boards, the broadcast, and how safe the event is.

use flagfall_desk::words;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use crate::app::App;
use crate::app::tech::outlet_state;
use crate::theme::{FAINT, PLAIN, STRONG};
use crate::widgets::list::{Column, List, number};
use crate::widgets::text::{paragraph, placeholder, put_lines};

/// From this width on, the services stand beside the boards and not above them.
const WIDE: u16 = 150;

pub(super) fn draw(app: &App, frame: &mut Frame, area: Rect) {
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
    let devices = app.devices();
    if devices.is_empty() {
        let how = "No e-board has been heard from. They appear here once a bridge connects them.";
        return placeholder(frame, area, how);
    }
    let connected = devices.iter().filter(|device| device.connected).count();
    let title = Line::raw(format!(" E-boards: {connected} of {} connected", devices.len()));
    let columns = vec![Column::Number("Table", 5), Column::Text("Name", 18), Column::Rest("State")];
    List { title, columns, rows: devices.len() }.draw(app, frame, area, |index| {
        let device = devices[index];
        let state = match (device.connected, device.table) {
            (false, _) => {
                let since = words::time_of_day(device.since_at_ms);
                Span::styled(format!("~ stale since {since}"), app.theme.attention())
            }
            (_, 0) => Span::styled("! new: Enter gives it a table", app.theme.attention()),
            _ => Span::styled("connected", FAINT),
        };
        vec![number(device.table).style(STRONG), Span::raw(&device.name), state]
    });
}

fn services(app: &App, width: u16) -> Vec<Line<'static>> {
    let delay = app.delay().unwrap_or_else(|| "no delay".into());
    let mut lines = vec![Line::styled(format!("Broadcast: {delay}"), STRONG)];
    for outlet in &app.outlets.outlets {
        let is_failing = app.failing_outlets().any(|it| it == outlet);
        let (mark, style) = if is_failing { ("! ", app.theme.alarm()) } else { ("", PLAIN) };
        let (name, state, lag) =
            (&outlet.name, outlet_state(outlet), f64::from(outlet.lag_ms) / 1000.0);
        lines.extend(paragraph(
            &format!("{mark}{name}: {state}, lag {lag:.1} s. {}", outlet.detail),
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
