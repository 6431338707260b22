//! The frame around every screen: where we are, what happened, what comes next, which keys work.

mod heading;
mod hints;
mod next_step;
#[cfg(test)]
mod tests;

use flagfall_commands::words;
use flagfall_text::plural;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;

use crate::app::{App, Remark, Target};
use crate::keymap::Act;
use crate::screens;
use crate::theme::PLAIN;
use crate::widgets::text::{fit, wrap};
use crate::widgets::text::{fit_sentence, line_width, paragraph, put, put_lines};

const SMALLEST: (u16, u16) = (60, 16);
const TROUBLE_LINES: usize = 4;
const NOTE_LINES: usize = 1;
const FAILURE_LINES: usize = 3;
const SEE_ALL: &str = " (! shows all)";
const BAR_WIDTH: usize = 25;

pub(crate) fn draw(app: &App, frame: &mut Frame) {
    let area = frame.area();
    app.drawn.targets.borrow_mut().clear();
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        let advice = format!("Make the window at least {} by {}.", SMALLEST.0, SMALLEST.1);
        return put_lines(frame, area, paragraph(&advice, PLAIN, area.width));
    }
    let trouble = trouble(app, area.width - 2);
    let hint_lines = if area.height >= 24 && area.width < 180 { 2 } else { 1 };
    let heights = [
        Length(2),
        Fill(1),
        Length(trouble.len() as u16),
        Length(1),
        Length(1),
        Length(hint_lines),
    ];
    let [top, body, warnings, notice, step, keys] = Layout::vertical(heights).areas(area);
    heading::draw(app, frame, top);
    screens::draw(app, frame, body);
    put_lines(frame, warnings.inner(Margin::new(1, 0)), trouble);
    app.clickable(warnings, Target::Act(Act::Review));
    put(frame, notice, self::notice(app, area.width));
    next_step::draw(app, frame, step);
    if let Some(overlay) = &app.overlay {
        app.drawn.targets.borrow_mut().clear();
        overlay.draw(app, frame, body);
    }
    hints::draw(app, frame, keys);
    app.theme.finish(frame.buffer_mut());
}

/// Draws `line` at the start of `area` if it fits, and leaves `area` what comes after it.
fn place(
    app: &App,
    frame: &mut Frame,
    area: &mut Rect,
    line: Line,
    target: Option<Target>,
) -> bool {
    let width = line_width(&line);
    let fits = width <= area.width;
    if fits {
        put(frame, *area, line);
        target.into_iter().for_each(|target| app.clickable(Rect { width, ..*area }, target));
        (area.x, area.width) = (area.x + width, area.width - width);
    }
    fits
}

fn notice(app: &App, width: u16) -> Line<'static> {
    if let Some((stage, percent)) = app.progress {
        let bar = "#".repeat(usize::from(percent) * BAR_WIDTH / 100);
        return Line::styled(
            format!(" {stage} [{bar:BAR_WIDTH$}] {percent}%"),
            app.theme.attention(),
        );
    }
    if app.has_waited_long() {
        let waiting = " Working… Keys that you type are kept for afterwards; Esc stops waiting.";
        return Line::styled(waiting, app.theme.attention());
    }
    Line::raw(fit_sentence(&format!(" {}", app.theme.halves(&app.notice)), width.into()))
}

fn trouble(app: &App, width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    let mut say =
        |text: String, style| lines.extend(paragraph(&app.theme.halves(text), style, width));
    if let Some((cause, since)) = &app.lost {
        let kept = match app.unanswered.len() {
            0 => String::new(),
            count => plural!(
                count,
                " 1 change will be sent when it is back.",
                " {count} changes will be sent when it is back."
            )
            .to_string(),
        };
        let since = words::time_of_day(*since);
        say(format!("Offline. What you see is from {since}: {cause}.{kept}"), app.theme.alarm());
    }
    if !app.hall.fault.is_empty() {
        say(format!("! {}", app.hall.fault), app.theme.alarm());
    }
    let weight = |remark: &&Remark| (remark.is_stopped(), matches!(remark, Remark::Failure(_)));
    if let Some(remark) = app.remarks.iter().max_by_key(weight) {
        let (lead, style) = match remark {
            Remark::Stopped(..) | Remark::LeftOver(..) => {
                ("! Stopped (press !):", app.theme.alarm())
            }
            Remark::Failure(_) => ("!", app.theme.alarm()),
            Remark::Note(_) => ("Note:", app.theme.attention()),
        };
        let tail = match app.remarks.len() - 1 {
            0 if remark.is_stopped() => String::new(),
            0 => " (Esc clears)".into(),
            more => format!(" ({more} more: press !)"),
        };
        let most = if matches!(remark, Remark::Note(_)) { NOTE_LINES } else { FAILURE_LINES };
        let mut rows = wrap(&format!("{lead} {}{tail}", remark.text()), width);
        if rows.len() > most {
            let cut = fit(&rows[most - 1..].join(" "), usize::from(width) - SEE_ALL.len());
            rows.splice(most - 1.., [cut + SEE_ALL]);
        }
        say(rows.join("\n"), style);
    }
    if lines.len() > TROUBLE_LINES {
        lines.truncate(TROUBLE_LINES - 1);
        lines.push(Line::styled("… press ! for the rest", app.theme.alarm()));
    }
    lines
}
