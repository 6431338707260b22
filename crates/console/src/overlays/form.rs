//! Filling in a verb.

use crossterm::event::{KeyCode, KeyEvent};
use flagfall_desk::{Field, FieldKind, Form};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Text};
use tui_input::Input;

use super::{open_box, usual_inside};
use crate::app::{App, Job, Task};
use crate::theme::{FAINT, PLAIN};
use crate::widgets::input;
use crate::widgets::list::window;
use crate::widgets::text::wrap;

const HELP_LINES: u16 = 2;

pub(crate) struct Filling {
    job: Job,
    field: usize,
    /// The text of that field, with its cursor.
    typed: Input,
    /// Nothing has been typed since the field was entered, so typing replaces it.
    fresh: bool,
    error: Option<String>,
}

impl Filling {
    pub(super) fn new(job: Job, error: Option<String>) -> Self {
        let mut filling = Self { job, field: 0, typed: Input::default(), fresh: true, error };
        let fields = filling.fields();
        let first_needed =
            fields.iter().position(|field| !field.optional && field.value.is_empty());
        let first_open = fields.iter().position(|field| field.label != "alert");
        filling.go_to(first_needed.or(first_open).unwrap_or(0));
        filling
    }

    fn form(&self) -> Option<&Form> {
        let Task::Form(form) = &self.job.task else { return None };
        Some(form)
    }

    fn is_for(&self, verb: &str) -> bool {
        self.form().is_some_and(|form| form.verb == verb)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.is_for("enter") && self.fields().iter().all(|field| field.value.is_empty())
    }

    fn fields(&self) -> &[Field] {
        self.form().map_or(&[], |form| &form.fields)
    }

    fn go_to(&mut self, field: usize) {
        self.field = field.checked_rem(self.fields().len()).unwrap_or(0);
        self.typed = self
            .fields()
            .get(self.field)
            .map(|field| Input::new(field.value.clone()))
            .unwrap_or_default();
        self.fresh = true;
    }

    pub(super) fn press(mut self: Box<Self>, key: KeyEvent, app: &mut App) -> Option<Box<Self>> {
        match key.code {
            KeyCode::Enter => match self.form()?.verb() {
                Ok(_) => {
                    // Players are typed in one after another, and the next name must not be taken for keys.
                    let again = self.is_for("enter");
                    app.send(self.job);
                    if again {
                        app.open_form("enter");
                    }
                    return None;
                }
                Err(error) => self.error = Some(error.to_string()),
            },
            KeyCode::Tab | KeyCode::Down => self.go_to(self.field + 1),
            KeyCode::BackTab | KeyCode::Up => {
                self.go_to(self.field + self.fields().len().saturating_sub(1))
            }
            _ => self.edit(key),
        }
        Some(self)
    }

    fn edit(&mut self, key: KeyEvent) {
        let Task::Form(form) = &mut self.job.task else { return };
        let Some(field) = form.fields.get_mut(self.field) else { return };
        let FieldKind::Choice(choices) = &field.kind else {
            if std::mem::take(&mut self.fresh)
                && matches!(key.code, KeyCode::Char(_))
                && !key.modifiers.contains(crossterm::event::KeyModifiers::CONTROL)
            {
                self.typed.reset();
            }
            input::edit(&mut self.typed, key);
            field.value = self.typed.value().to_owned();
            return;
        };
        let now = choices.iter().position(|choice| *choice == field.value).unwrap_or(0);
        let mut onward = choices.iter().cycle().skip(now + 1).take(choices.len());
        let chosen = match key.code {
            KeyCode::Right | KeyCode::Char(' ') => onward.next(),
            KeyCode::Left => onward.nth(choices.len().saturating_sub(2)),
            KeyCode::Char(letter) => {
                if std::mem::take(&mut self.fresh) {
                    self.typed.reset();
                }
                self.typed =
                    Input::new(format!("{}{}", self.typed.value(), letter.to_ascii_lowercase()));
                let starting =
                    |start: &str| choices.iter().find(|choice| choice.starts_with(start));
                starting(self.typed.value()).or_else(|| {
                    self.typed = Input::new(letter.to_ascii_lowercase().into());
                    starting(self.typed.value())
                })
            }
            _ => None,
        };
        field.value = chosen.unwrap_or(&field.value).clone();
    }

    pub(super) fn draw(&self, app: &App, frame: &mut Frame, area: Rect) {
        let Some(form) = self.form() else { return };
        let width = usual_inside(area);
        let about = wrap(&form.about, width);
        let error =
            self.error.as_ref().map(|error| wrap(&format!("! {error}"), width)).unwrap_or_default();
        let help_lines = if form.fields.is_empty() { 0 } else { HELP_LINES + 1 };
        let height = about.len() + 1 + form.fields.len() + usize::from(help_lines) + error.len();
        let section = self
            .job
            .seen
            .sections
            .get(self.job.section)
            .filter(|_| self.job.seen.sections.len() > 1);
        let title = section.map_or(form.verb.clone(), |section| {
            format!("{} · {}", form.verb, section.settings().name)
        });
        let inside = open_box(frame, area, &title, (width, height));
        let error_lines = (error.len() as u16).min(inside.height / 2);
        let [top, fields, help, bottom] = Layout::vertical([
            Length(about.len() as u16 + 1),
            Fill(1),
            Length(help_lines),
            Length(error_lines),
        ])
        .areas(inside);
        frame.render_widget(Text::from_iter(about), top);
        frame.render_widget(Text::from_iter(error).style(app.theme.alarm()), bottom);

        let label_width =
            form.fields.iter().map(|field| field.label.len() as u16).max().unwrap_or(0) + 4;
        for (index, row) in
            window(self.field, form.fields.len(), fields.height.into()).zip(fields.rows())
        {
            let (field, current) = (&form.fields[index], index == self.field);
            let [label, value] = Layout::horizontal([Length(label_width), Fill(1)]).areas(row);
            let (mark, style) =
                if current { (app.theme.pointer(), app.theme.accent()) } else { (" ", PLAIN) };
            frame.render_widget(
                Line::styled(
                    format!("{mark}{}{}", field.label, if field.optional { "" } else { "*" }),
                    style,
                ),
                label,
            );
            match &field.kind {
                FieldKind::Choice(_) => {
                    frame.render_widget(
                        format!("< {} >", if field.value.is_empty() { "-" } else { &field.value }),
                        value,
                    );
                }
                FieldKind::Text if current => input::draw(&self.typed, frame, value),
                FieldKind::Text => frame.render_widget(field.value.as_str(), value),
            }
            if current {
                let choose = if field.kind == FieldKind::Text { "" } else { " (←→ to choose)" };
                frame.render_widget(
                    Text::from_iter(wrap(&format!("\n{}{choose}", field.help), width)).style(FAINT),
                    help,
                );
            }
        }
    }
}
