//! The frame around every screen: where we are, what comes next, what happened, which keys work.

use flagfall_proto::Step;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use crate::app::{App, Screen, keys};
use crate::screens;
use crate::theme::{FAINT, PLAIN, SELECTED, STRONG};
use crate::widgets::text::{fit, left_and_right, wrap};

const SMALLEST: (u16, u16) = (60, 16);
const FAILURE_LINES: usize = 4;

pub(crate) fn draw(app: &App, frame: &mut Frame) {
    let area = frame.area();
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        let advice = format!("Make the window at least {} by {}.", SMALLEST.0, SMALLEST.1);
        return frame.render_widget(Paragraph::new(wrap(&advice, area.width).join("\n")), area);
    }
    let trouble = trouble(app, area.width);
    let [top, body, warnings, bottom] =
        Layout::vertical([Length(2), Fill(1), Length(trouble.len() as u16), Length(3)]).areas(area);
    let [title, tabs] = Layout::vertical([1, 1]).areas(top);
    let [notice, step, hints] = Layout::vertical([1, 1, 1]).areas(bottom);
    draw_title(app, frame, title);
    draw_tabs(app, frame, tabs);
    screens::draw(app, frame, body);
    frame.render_widget(Paragraph::new(trouble), warnings);
    frame.render_widget(
        Line::styled(fit(&format!(" {}", app.theme.halves(&app.notice)), area.width.into()), FAINT),
        notice,
    );
    frame.render_widget(next_step(app), step);
    draw_hints(app, frame, hints);
    if let Some(overlay) = &app.overlay {
        overlay.draw(
            app,
            frame,
            if overlay.takes_text() {
                body
            } else {
                body.union(warnings).union(notice).union(step)
            },
        );
    }
}

fn draw_title(app: &App, frame: &mut Frame, area: Rect) {
    let records = &app.records;
    let event =
        Some(records.event().name.as_str()).filter(|name| !name.is_empty()).unwrap_or("Flagfall");
    let mut place = format!(" {event}");
    if let Some(section) = app.shown_section() {
        let (published, planned) =
            (records.published_rounds(section.id).count(), section.planned_rounds());
        let name = &section.settings().name;
        place += &if records.sections.len() > 1 {
            format!(" · [{name}]")
        } else {
            format!(" · {name}")
        };
        place += &if published == 0 {
            format!(" · {planned} rounds")
        } else {
            format!(" · round {published} of {planned}")
        };
    }
    let me = records.credentials.get(app.hall.credential).map_or("", |credential| &credential.name);
    let status = match records.devices.iter().filter(|device| device.connected).count() {
        _ if app.lost.is_some() => "OFFLINE ".to_owned(),
        _ if records.devices.is_empty() => format!("{me} "),
        connected => format!("{connected}/{} e-boards · {me} ", records.devices.len()),
    };
    frame.buffer_mut().set_style(area, SELECTED);
    left_and_right(frame, area, Line::styled(place, STRONG), Line::raw(status));
}

fn draw_tabs(app: &App, frame: &mut Frame, area: Rect) {
    let alerts = app.records.open_incidents().count();
    let mut spans = Vec::new();
    for screen in Screen::ALL {
        let name = match screen {
            Screen::Hall => "Hall",
            Screen::Pairings => "Pairings",
            Screen::Standings => "Standings",
            Screen::Players => "Entries",
            Screen::Alerts => "Alerts",
        };
        let (initial, rest) = name.split_at(1);
        let (style, [open, close]) = if screen == app.screen {
            (app.theme.accent(), ["[", "]"])
        } else {
            (PLAIN, [" ", " "])
        };
        spans.extend([
            Span::styled(open, style),
            Span::styled(initial, style.underlined()),
            Span::styled(rest, style),
        ]);
        if screen == Screen::Alerts && alerts > 0 {
            spans.push(Span::styled(format!(" {alerts}!"), app.theme.alarm()));
        }
        spans.extend([Span::styled(close, style), Span::raw(" ")]);
    }
    let always = [("m", "menu"), ("?", "help"), ("q", "quit")]
        .into_iter()
        .flat_map(|(key, hint)| hint_spans(app, key, hint));
    left_and_right(frame, area, Line::from(spans), Line::from_iter(always));
}

fn trouble(app: &App, width: u16) -> Vec<Line<'static>> {
    let lost = app.lost.iter().map(|cause| format!("What you see may be old: {cause}."));
    let fault = Some(&app.hall.fault).filter(|fault| !fault.is_empty()).cloned();
    let failure = app.failures.last().map(|last| match app.failures.len() {
        1 => format!("{last} (Esc clears)"),
        count => format!("{count} things were not done (Esc shows them). The last: {last}"),
    });
    let lines =
        lost.chain(fault).chain(failure).flat_map(|text| wrap(&format!("! {text}"), width - 1));
    lines
        .take(FAILURE_LINES)
        .map(|line| Line::styled(format!(" {line}"), app.theme.alarm()))
        .collect()
}

fn next_step(app: &App) -> Line<'static> {
    let records = &app.records;
    let step = app.shown_section().map(|section| (section, records.next_step(section)));
    let (state, action) = match step {
        None => (String::new(), "add a section".to_owned()),
        Some((_, Step::Finished)) => {
            ("Finished: the standings are final.".to_owned(), "show them".to_owned())
        }
        Some((section, step @ Step::EnterResults(_))) => {
            let clear = records
                .unfinished_games(section.id)
                .filter_map(|game| records.clear_proposal(game))
                .count();
            let action = match clear {
                0 => "go to the first".to_owned(),
                1 => "confirm the 1 clear result".to_owned(),
                clear => format!("confirm the {clear} clear results"),
            };
            (format!("{step}."), action)
        }
        Some((_, step)) => (String::new(), step.to_string()),
    };
    let state = if state.is_empty() { " Next: ".to_owned() } else { format!(" {state}  ") };
    Line::from(vec![
        Span::raw(state),
        Span::styled("n", app.theme.accent()),
        Span::styled(format!(" {action}"), STRONG),
    ])
}

fn hint_spans<'a>(app: &App, key: &'a str, hint: &'a str) -> [Span<'a>; 2] {
    [Span::styled(format!(" {key}"), app.theme.accent()), Span::raw(format!(" {hint} "))]
}

fn draw_hints(app: &App, frame: &mut Frame, area: Rect) {
    let hints: Vec<_> = match &app.overlay {
        Some(overlay) => overlay.hints().to_vec(),
        None => keys::available(app)
            .filter(|binding| !binding.hint.is_empty())
            .map(|b| (b.shown_as, b.hint))
            .collect(),
    };
    let mut line = Line::default();
    for spans in hints.into_iter().map(|(key, hint)| hint_spans(app, key, hint)) {
        if line.width() + spans.iter().map(Span::width).sum::<usize>() <= usize::from(area.width) {
            line.extend(spans);
        }
    }
    frame.render_widget(line, area);
}
