//! How a form looks.

use flagfall_commands::{BoardNumber, FieldKind, FieldName, FormField, VerbName};
use flagfall_rules::Color;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::FormEditor;
use crate::app::{App, Target};
use crate::overlays::{open_box, usual_inside};
use crate::screens::pairings::{self, Board};
use crate::theme::{FAINT, PLAIN, POINTER, REVERSED, STRONG};
use crate::widgets::game_state::versus;
use crate::widgets::list::window;
use crate::widgets::text::{fit, line_width, paragraph, put, put_lines};
use crate::widgets::{input, team_match};

const HELP_LINES: u16 = 2;
const OFFER_LINES: u16 = 4;
const FEWEST_FIELDS: u16 = 2;

impl FormEditor {
    /// Who plays on the board or in the match that a field names, so that a mistyped number shows.
    fn board_named(&self, app: &App, field: &FormField) -> Option<String> {
        let (form, records) = (self.form()?, &app.records);
        let names_a_match =
            field.is(FieldName::Match) || field.is(FieldName::Board) && form.verb.facts.takes_teams;
        let board: BoardNumber = field
            .value
            .trim()
            .parse()
            .ok()
            .filter(|_| names_a_match || field.is(FieldName::Board))?;
        let number =
            form.value(FieldName::Round).and_then(|round| round.trim().parse::<u32>().ok());
        let section = records.sections.get(self.job.section?)?;
        let round =
            records.rounds_of(section.id).rfind(|it| number.is_none_or(|n| n == it.number))?;
        if names_a_match && section.has_teams() {
            let (BoardNumber::Running(number) | BoardNumber::OfMatch(number, _)) = board;
            return Some(team_match::versus(records, pairings::matches::teams_in(round, number)?));
        }
        let running = board.running(section).ok()?;
        let leg = form.value(FieldName::Game).and_then(|leg| leg.trim().parse::<u32>().ok());
        let is_named = |it: &Board| {
            it.number == running && (leg.is_none() || it.game.and_then(|game| game.leg) == leg)
        };
        let Board { pairing, game, .. } =
            pairings::board_in_turn(app, pairings::boards_of(app, round).filter(is_named))?;
        // Of the verbs that take a board's result, only this one reads it from the first-named team's side.
        Some(match game.filter(|_| section.has_teams()) {
            Some(game) if form.verb == VerbName::ScoreBoard => team_match::players(records, game),
            Some(game) => team_match::players_from(records, game, Color::White),
            None => versus(app, pairing.white, pairing.black),
        })
    }

    pub(in crate::overlays) fn draw(&self, app: &App, frame: &mut Frame, area: Rect) {
        let Some(form) = self.form() else { return };
        let width = usual_inside(area);
        let about = paragraph(&form.about, PLAIN, width);
        let error = self
            .error
            .iter()
            .flat_map(|it| it.lines())
            .flat_map(|it| paragraph(&format!("! {it}"), app.theme.alarm(), width));
        let error: Vec<_> = error.take(usize::from(area.height) / 3).collect();
        let may_offer = self.looks_up()
            || form
                .fields
                .iter()
                .any(|it| matches!(it.kind, FieldKind::Player | FieldKind::Team | FieldKind::Path));
        let offer_lines = if may_offer { OFFER_LINES } else { 0 };
        let height = about.len()
            + form.fields.len()
            + 2
            + usize::from(HELP_LINES + offer_lines)
            + error.len();
        let section = self.job.seen_section();
        let title = match section
            .filter(|_| self.job.seen.sections.len() > 1 && form.verb != VerbName::AddSection)
        {
            Some(section) => format!("{} · {}", form.title, section.name()),
            None => form.title.clone(),
        };
        let inside = open_box(app, frame, area, &title, (width, height));
        let is_cramped = usize::from(inside.height) < height;
        let offer_lines =
            if is_cramped { offer_lines.min(self.offers.list.len() as u16) } else { offer_lines };
        let gap = Length(u16::from(!is_cramped));
        let below = FEWEST_FIELDS + 1 + HELP_LINES + offer_lines + error.len() as u16;
        let room = inside.height.saturating_sub(below).max(inside.height / 2);
        let about_lines = (about.len() as u16).min(room);
        let heights = [
            Length(about_lines),
            gap,
            Fill(1),
            Length(1),
            Length(HELP_LINES),
            Length(offer_lines),
            Length(error.len() as u16),
        ];
        let [top, _, fields, more, help, offers, bottom] = Layout::vertical(heights).areas(inside);
        put_lines(frame, top, page_of(about, self.page, top.height.into()));
        put_lines(frame, bottom, error);
        put_lines(
            frame,
            help,
            self.current().into_iter().flat_map(|it| paragraph(&it.help, FAINT, width)),
        );

        let shown = window(self.field, form.fields.len(), fields.height.into());
        if let hidden @ 1.. = form.fields.len() - shown.end {
            put(frame, more, Span::styled(format!(" ↓ {hidden} more"), FAINT));
        }
        for (index, row) in shown.zip(fields.rows()) {
            self.draw_field(app, index, frame, row);
            app.clickable(row, Target::Item(index));
        }
        let (list, picked) = (&self.offers.list, self.offers.picked);
        for (index, row) in
            window(picked.unwrap_or(0), list.len(), offers.height.into()).zip(offers.rows())
        {
            let (mark, style) =
                if picked == Some(index) { (POINTER, app.theme.selected()) } else { (" ", PLAIN) };
            put(
                frame,
                row,
                Span::styled(fit(&format!("{mark} {}", list[index].shown), width.into()), style),
            );
            app.clickable(row, Target::Item(form.fields.len() + index));
        }
    }

    fn draw_field(&self, app: &App, index: usize, frame: &mut Frame, row: Rect) {
        let (field, is_current) = (&self.fields()[index], index == self.field);
        let widest = self.fields().iter().map(|field| field.label.len() as u16).max().unwrap_or(0);
        let [label, value] = Layout::horizontal([Length(widest + 4), Fill(1)]).areas(row);
        let (mark, style) = if is_current { (POINTER, app.theme.accent()) } else { (" ", PLAIN) };
        let style = if self.faulty_fields.contains(&index) { app.theme.alarm() } else { style };
        let star = if field.optional { "" } else { "*" };
        put(frame, label, Span::styled(format!("{mark}{}{star}", field.label), style));
        if let Some(names) = self.board_named(app, field) {
            put(frame, value, Span::styled(format!("       {names}"), FAINT));
        }
        match &field.kind {
            FieldKind::Choice(choices) if is_current && choices.contains(&field.value) => {
                put(frame, value, choices_line(field, choices, value.width))
            }
            FieldKind::Choice(_) if field.value.is_empty() => {
                put(frame, value, Span::styled(field.when_empty(), FAINT))
            }
            _ if is_current => {
                input::draw(&self.typed, frame, value);
                let text = Rect {
                    width: line_width(&field.value.as_str().into()).min(value.width),
                    ..value
                };
                frame.buffer_mut().set_style(text, if self.fresh { REVERSED } else { PLAIN });
            }
            _ => put(frame, value, field.value.as_str()),
        }
    }
}

/// One page of `lines`. After the last page comes the first again.
fn page_of(lines: Vec<Line<'_>>, page: usize, height: usize) -> Vec<Line<'_>> {
    if lines.len() <= height || height < 2 {
        return lines;
    }
    let pages = lines.len().div_ceil(height - 1);
    let page = page % pages;
    let turn = Line::styled(format!("Page {} of {pages}: PgDn turns it", page + 1), STRONG);
    lines.into_iter().skip(page * (height - 1)).take(height - 1).chain([turn]).collect()
}

/// The choices in a row, from as early a one as leaves the chosen in view.
fn choices_line(field: &FormField, choices: &[String], width: u16) -> Line<'static> {
    let chosen = choices.iter().position(|choice| *choice == field.value).unwrap_or(0);
    let span = |index: usize| {
        let text =
            Some(choices[index].as_str()).filter(|it| !it.is_empty()).unwrap_or(field.when_empty());
        if index == chosen {
            Span::styled(format!("[{text}]"), REVERSED)
        } else {
            Span::raw(format!(" {text} "))
        }
    };
    let fits = |&first: &usize| line_width(&(first..=chosen).map(span).collect()) + 8 <= width;
    ((0..chosen).find(fits).unwrap_or(chosen)..choices.len()).map(span).collect()
}
