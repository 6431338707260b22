//! From a filled-in form to its verb, by way of the words that a script would have typed.

use clap::FromArgMatches;
use clap::error::ContextKind;

use super::catalogue::top;
use super::{Form, FormField};
use crate::{CommandError, Verb};

/// Why a form is no verb yet.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct FormError {
    /// The indices of the fields at fault. The cause has a line for each.
    pub fields: Vec<usize>,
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
        let faults = self
            .fields
            .iter()
            .enumerate()
            .filter_map(|(index, field)| Some((index, field.fault()?)));
        let (fields, causes): (Vec<_>, Vec<_>) = faults.unzip();
        if !fields.is_empty() {
            return Err(FormError { fields, cause: causes.join("\n") });
        }
        let declared =
            self.verb.command().get_arguments().filter_map(|it| self.field(it.get_id().as_str()));
        let given = declared.filter(|field| !self.is_overridden(field));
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

    /// What is wrong with that field by itself, if anything is.
    pub fn fault_in(&self, name: crate::FieldName) -> Option<String> {
        self.field(name.id())?.fault()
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
        FormError {
            fields: Vec::from_iter(field),
            cause: first_paragraph(error).replace(&quoted, label),
        }
    }
}

/// On one line, and without the usage and the pointer to `--help` that follow it.
fn first_paragraph(error: &clap::Error) -> String {
    let text = error.to_string();
    let first = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    first.split_whitespace().collect::<Vec<_>>().join(" ")
}
