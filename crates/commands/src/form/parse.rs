//! From a filled-in form to its verb, by way of the words that a script would have typed.

use std::error::Error;
use std::num::{IntErrorKind, ParseIntError};

use clap::FromArgMatches;
use clap::error::ContextKind;

use super::catalogue::top;
use super::{FieldKind, Form, FormField};
use crate::{CommandError, Verb};

/// Why a form is no verb yet.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct FormError {
    /// The index of the field at fault, if one field is.
    pub field: Option<usize>,
    cause: String,
}

impl From<FormError> for CommandError {
    fn from(error: FormError) -> Self {
        Self::Input(error.cause)
    }
}

impl Form {
    /// The verb as it is filled in.
    pub fn parse(&self) -> Result<Verb, FormError> {
        let fault = |index, cause| Err(FormError { field: Some(index), cause });
        if let Some(index) = self.first_needed() {
            return fault(index, format!("{} is needed", self.fields[index].label));
        }
        if let Some(index) = self.fields.iter().position(is_no_choice) {
            let FormField { label, value, .. } = &self.fields[index];
            return fault(index, format!("{value:?} is not a choice for {label}"));
        }
        let given = self.fields.iter().filter(|field| !self.is_overridden(field));
        let (positional, options): (Vec<_>, Vec<_>) =
            given.partition(|field| field.argument.is_positional());
        let mut words = vec![self.verb.to_string()];
        words.extend(options.into_iter().flat_map(FormField::words));
        words.push("--".into());
        words.extend(positional.into_iter().flat_map(FormField::words));
        let matches = top().subcommand(self.verb.command().clone()).try_get_matches_from(words);
        let parsed = matches.and_then(|matches| Verb::from_arg_matches(&matches));
        parsed.map_err(|error| self.fault_of(&error))
    }

    /// The index of the first field that must be filled in, and is not.
    pub fn first_needed(&self) -> Option<usize> {
        self.fields.iter().position(|field| !field.optional && field.value.trim().is_empty())
    }

    /// What was filled in from the screen gives way to a choice that excludes it.
    fn is_overridden(&self, field: &FormField) -> bool {
        let excludes = |other: &FormField| {
            let conflicts = self.verb.command().get_arg_conflicts_with(&other.argument);
            conflicts.iter().any(|it| it.get_id() == field.argument.get_id())
        };
        field.is_untouched() && self.fields.iter().filter(|it| !it.is_untouched()).any(excludes)
    }

    /// clap's complaint, with the argument called by its field's label.
    fn fault_of(&self, error: &clap::Error) -> FormError {
        let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
        // Like `--rating <RATING>` or `<BOARD>`.
        let usage = context(ContextKind::InvalidArg);
        let name = usage.split(' ').next().unwrap_or_default();
        let name = name.trim_matches(['-', '<', '>', '[', ']', '.']).to_lowercase();
        let field = self.fields.iter().position(|field| {
            field.argument.get_long().unwrap_or(field.argument.get_id().as_str()) == name
        });
        let quoted = format!("'{usage}'");
        let label = field.map_or(&quoted, |index| &self.fields[index].label);
        let cause = if is_no_number(error) {
            let value = context(ContextKind::InvalidValue);
            format!("invalid value '{value}' for {label}: that is not a whole number")
        } else {
            first_paragraph(error).replace(&quoted, label)
        };
        FormError { field, cause }
    }
}

/// An argument with choices of its own is left to clap, which knows their other spellings.
fn is_no_choice(field: &FormField) -> bool {
    let is_typed = !field.is_untouched() && !field.value.is_empty();
    is_typed
        && field.argument.get_possible_values().is_empty()
        && matches!(&field.kind, FieldKind::Choice(all) if !all.contains(&field.value))
}

fn is_no_number(error: &clap::Error) -> bool {
    let cause = error.source().and_then(|it| it.downcast_ref::<ParseIntError>());
    cause.is_some_and(|it| *it.kind() == IntErrorKind::InvalidDigit)
}

/// On one line, and without the usage and the pointer to `--help` that follow it.
fn first_paragraph(error: &clap::Error) -> String {
    let text = error.to_string();
    let first = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    first.split_whitespace().collect::<Vec<_>>().join(" ")
}
