//! Filling in a verb.

mod drawing;
mod offers;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use flagfall_commands::{FieldKind, FieldName, Form, FormField, VerbName};
use tui_input::Input;

use self::offers::Offers;
use super::Hints;
use crate::app::{App, Job, Task};
use crate::widgets::input;

/// A form's cursor starts after these fields, if the screen has filled them in.
const FROM_THE_SCREEN: [FieldName; 7] = [
    FieldName::Alert,
    FieldName::Board,
    FieldName::Match,
    FieldName::Round,
    FieldName::Game,
    FieldName::Device,
    FieldName::Printout,
];

pub(crate) struct FormEditor {
    job: Job,
    field: usize,
    /// The text of the current field, with its cursor.
    typed: Input,
    /// Nothing has been typed since the field was entered, so typing replaces it.
    fresh: bool,
    offers: Offers,
    error: Option<String>,
    /// The fields that the error is about.
    faulty_fields: Vec<usize>,
    /// Which page of the text above the fields is shown, where that text does not fit.
    page: usize,
}

impl FormEditor {
    pub(crate) fn new(job: Job, error: Option<String>, app: &mut App) -> Self {
        let (typed, offers) = Default::default();
        let mut editor = Self {
            job,
            field: 0,
            typed,
            fresh: true,
            offers,
            error,
            faulty_fields: Vec::new(),
            page: 0,
        };
        let is_given = |field: &FormField| {
            !field.value.is_empty() && FROM_THE_SCREEN.iter().any(|&name| field.is(name))
        };
        let first_open = editor.fields().iter().position(|field| !is_given(field));
        let first = editor.first_needed().or(editor.faulty()).or(first_open);
        editor.go_to(first.unwrap_or(0), app);
        editor
    }

    fn form(&self) -> Option<&Form> {
        self.job.task.form()
    }

    fn fields(&self) -> &[FormField] {
        self.form().map_or(&[], |form| &form.fields)
    }

    fn current(&self) -> Option<&FormField> {
        self.fields().get(self.field)
    }

    fn first_needed(&self) -> Option<usize> {
        self.form()?.first_needed()
    }

    /// The field to open on after a refusal: the last whose value or label the refusal quotes. This
    /// is a guess, which moves only the cursor.
    fn faulty(&self) -> Option<usize> {
        let error = self.error.as_ref()?.to_lowercase();
        let named = self.fields().iter().enumerate().map(|(index, field)| {
            let [value, label] = [&field.value, &field.label].map(|it| place_of(it, &error));
            ((value.is_some(), label.is_some(), value.or(label)), index)
        });
        named.filter(|((.., place), _)| place.is_some()).max().map(|(_, index)| index)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.job.task.is(VerbName::Enter)
            && self.fields().iter().all(|field| field.value.is_empty())
    }

    fn set(&mut self, value: String) {
        if let Task::Form(form) = &mut self.job.task
            && let Some(field) = form.fields.get_mut(self.field)
        {
            field.value = value;
        }
    }

    fn follow_player(&mut self) {
        if let Task::Form(form) = &mut self.job.task {
            form.follow_player(&self.job.seen);
        }
    }

    fn go_to(&mut self, field: usize, app: &mut App) {
        self.follow_player();
        self.field = field.checked_rem(self.fields().len()).unwrap_or(0);
        self.typed = self.current().map(|field| field.value.as_str().into()).unwrap_or_default();
        self.fresh = true;
        self.look_for_offers(app);
    }

    /// Goes on to the next field, if the cursor is in the field `name`.
    pub(crate) fn pass(&mut self, name: FieldName, app: &mut App) {
        if self.current().is_some_and(|field| field.is(name)) {
            self.go_to(self.field + 1, app);
        }
    }

    /// Handles a click. `index` counts the fields, and after them the offers.
    pub(super) fn click(&mut self, index: usize, app: &mut App) {
        match index.checked_sub(self.fields().len()) {
            Some(offer) => self.take_offer(offer, app),
            None if index == self.field => self.choose(KeyCode::Right),
            None => self.go_to(index, app),
        }
    }

    pub(super) fn hints(&self) -> Hints {
        let is_entering = self.job.task.is(VerbName::Enter);
        let hints = [
            Some((KeyCode::Enter, if is_entering { "enter, and on to the next" } else { "do it" })),
            Some((
                KeyCode::Tab,
                if self.completion().is_some() { "complete" } else { "next field" },
            )),
            Some((KeyCode::Down, if self.has_choice_of_offers() { "pick one" } else { "move" })),
            self.current()
                .filter(|it| matches!(it.kind, FieldKind::Choice(_)))
                .map(|_| (KeyCode::Right, "choose")),
            Some((KeyCode::Esc, if self.is_blank() { "that is all" } else { "cancel" })),
        ];
        hints.into_iter().flatten().collect()
    }

    pub(super) fn press(mut self: Box<Self>, key: KeyEvent, app: &mut App) -> Option<Box<Self>> {
        let last = self.fields().len().saturating_sub(1);
        match (key.code, self.offers.picked) {
            (KeyCode::Enter | KeyCode::Tab, Some(offer)) => {
                self.take_offer(offer, app);
                let goes_on = self.typed.value().trim_end().ends_with(['/', FormField::SEPARATOR]);
                return if goes_on { Some(self) } else { self.press(key, app) };
            }
            (KeyCode::Enter, None) => return self.finish(app),
            (KeyCode::Down, picked) if self.has_choice_of_offers() => {
                self.offers.picked =
                    Some(picked.map_or(0, |it| it + 1).min(self.offers.list.len() - 1));
            }
            (KeyCode::Up, Some(picked)) => self.offers.picked = picked.checked_sub(1),
            (KeyCode::Tab, None) if self.completion().is_some() => self.complete(app),
            (KeyCode::PageDown, _) => self.page += 1,
            (KeyCode::PageUp, _) => self.page = self.page.saturating_sub(1),
            (KeyCode::Tab | KeyCode::Down, _) => self.go_to(self.field + 1, app),
            (KeyCode::BackTab | KeyCode::Up, _) => self.go_to(self.field + last, app),
            _ if matches!(self.current()?.kind, FieldKind::Choice(_)) => self.choose(key.code),
            _ => self.edit(key, app),
        }
        Some(self)
    }

    fn finish(mut self: Box<Self>, app: &mut App) -> Option<Box<Self>> {
        self.follow_player();
        match (self.first_needed(), self.form()?.parse()) {
            (Some(needed), _) if needed != self.field => self.go_to(needed, app),
            (_, Err(error)) => {
                self.error = Some(error.to_string());
                self.go_to(error.fields.first().copied().unwrap_or(self.field), app);
                self.faulty_fields = error.fields;
            }
            (_, Ok(_)) => {
                // Players are typed in one after another, and the next name must not be taken for keys.
                let again = self.job.task.is(VerbName::Enter);
                app.submit(self.job);
                if again && app.overlay.is_none() {
                    app.open_form(VerbName::Enter);
                }
                return None;
            }
        }
        Some(self)
    }

    fn edit(&mut self, key: KeyEvent, app: &mut App) {
        // A space begins no value, so it carries on the one that is there.
        let is_letter = matches!(key.code, KeyCode::Char(letter) if letter != ' ')
            && key.modifiers != KeyModifiers::CONTROL;
        if std::mem::take(&mut self.fresh) && is_letter {
            self.typed.reset();
        }
        input::edit(&mut self.typed, key);
        // The other errors stay in view while one is put right.
        self.faulty_fields.retain(|&field| field != self.field);
        self.error.take_if(|_| self.faulty_fields.is_empty());
        self.set(self.typed.value().to_owned());
        self.look_for_offers(app);
    }

    /// Arrows step through the choices, and letters go to the first that they begin.
    fn choose(&mut self, key: KeyCode) {
        let Some(FormField { kind: FieldKind::Choice(choices), value, .. }) = self.current() else {
            return;
        };
        let now = choices.iter().position(|choice| choice == value).unwrap_or(0);
        let starting = |start: String| {
            let choice =
                choices.iter().find(|it| it.to_lowercase().starts_with(&start.to_lowercase()))?;
            Some((choice.clone(), start))
        };
        let step = |by: usize| Some((choices[(now + by) % choices.len()].clone(), String::new()));
        let so_far = if self.fresh { "" } else { self.typed.value() };
        let chosen = match key {
            KeyCode::Right | KeyCode::Char(' ') => step(1),
            KeyCode::Left => step(choices.len() - 1),
            KeyCode::Backspace | KeyCode::Delete => Some((choices[0].clone(), String::new())),
            // What begins no choice stays as typed, to be refused: 1-1/2 must not become a draw.
            KeyCode::Char(letter) => {
                let typed = format!("{so_far}{letter}");
                starting(typed.clone()).or(Some((typed.clone(), typed)))
            }
            _ => None,
        };
        if let Some((choice, typed)) = chosen {
            (self.typed, self.fresh) = (typed.into(), false);
            self.set(choice);
        }
    }
}

/// Where `text`, which is in lower case, has these words whole.
fn place_of(words: &str, text: &str) -> Option<usize> {
    let words = Some(words.trim().to_lowercase()).filter(|it| !it.is_empty())?;
    text.match_indices(&words).map(|(at, _)| at).find(|&at| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + words.len()..].starts_with(char::is_alphanumeric)
    })
}
