//! A verb as a form: its arguments as fields, read from its clap declaration.

use clap::{Arg, ArgAction, Command, FromArgMatches, Subcommand};
use flagfall_proto::Records;

use crate::{DeskError, Verb, verbs};

/// Between the values of a field that takes several. Names have commas and spaces in them.
const SEPARATOR: char = ';';

/// What the arbiter is looking at, with which a form starts filled in. Ids are 0 for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Focus {
    /// A section's id.
    pub section: u32,
    /// A round's number.
    pub round: u32,
    /// A board's number in that round.
    pub board: u32,
    /// A player's id.
    pub player: u32,
    /// An incident's id.
    pub incident: u32,
}

/// How a field is filled in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldKind {
    /// By typing.
    Text,
    /// By choosing. The empty choice leaves the argument out.
    Choice(Vec<String>),
}

/// One argument of a verb.
#[derive(Clone, Debug)]
pub struct Field {
    /// What it is called.
    pub label: String,
    /// What goes in it.
    pub help: String,
    /// How it is filled in.
    pub kind: FieldKind,
    /// What is in it.
    pub value: String,
    /// Whether it may be left empty.
    pub optional: bool,
    at_first: String,
    argument: Arg,
}

/// A verb that is being filled in.
#[derive(Clone, Debug)]
pub struct Form {
    /// The verb, as on the command line.
    pub verb: String,
    /// What it does.
    pub about: String,
    /// Its arguments.
    pub fields: Vec<Field>,
}

fn grammar() -> Command {
    Verb::augment_subcommands(
        Command::new("hall").no_binary_name(true).disable_help_subcommand(true),
    )
}

impl Form {
    /// Every verb, with what it does.
    pub fn catalogue() -> Vec<(String, String)> {
        grammar().get_subcommands().map(|verb| (verb.get_name().to_owned(), about(verb))).collect()
    }

    /// The form of `verb`, filled in from what is in focus.
    pub fn new(verb: &str, records: &Records, focus: Focus) -> Option<Self> {
        let command = grammar().find_subcommand(verb)?.clone();
        let known = verbs::prefill(verb, records, focus);
        let field = |argument: &Arg| {
            let value = known
                .iter()
                .find(|(id, _)| argument.get_id() == id)
                .map(|(_, value)| value.clone());
            let default = argument
                .get_default_values()
                .first()
                .map(|value| value.to_string_lossy().into_owned());
            Field::new(argument.clone(), value.or(default).unwrap_or_default())
        };
        let fields =
            command.get_arguments().filter(|argument| !argument.is_hide_set()).map(field).collect();
        Some(Self { verb: verb.to_owned(), about: about(&command), fields })
    }

    /// Whether there is nothing to fill in and nothing to confirm.
    pub fn only_shows(&self) -> bool {
        self.fields.is_empty() && self.about.starts_with("Show")
    }

    /// Fills in the field with this label.
    #[must_use]
    pub fn with(mut self, label: &str, value: impl ToString) -> Self {
        if let Some(field) = self.fields.iter_mut().find(|field| field.label == label) {
            field.value = value.to_string();
        }
        self
    }

    /// The verb as filled in, or what is wrong with a field.
    pub fn verb(&self) -> Result<Verb, DeskError> {
        if let Some(empty) =
            self.fields.iter().find(|field| !field.optional && field.value.trim().is_empty())
        {
            return Err(DeskError::input(format!("{} is needed", empty.label)));
        }
        let (places, options): (Vec<_>, Vec<_>) =
            self.fields.iter().partition(|field| field.argument.is_positional());
        let mut words = vec![self.verb.clone()];
        words.extend(options.into_iter().flat_map(Field::words));
        words.push("--".into());
        words.extend(places.into_iter().flat_map(Field::words));
        let parsed = grammar()
            .try_get_matches_from(words)
            .and_then(|matches| Verb::from_arg_matches(&matches));
        parsed.map_err(|error| {
            let text = error.to_string();
            DeskError::input(text.lines().next().unwrap_or_default().trim_start_matches("error: "))
        })
    }
}

fn about(verb: &Command) -> String {
    verb.get_about().map(ToString::to_string).unwrap_or_default()
}

impl Field {
    fn new(argument: Arg, value: String) -> Self {
        let optional = !argument.is_required_set();
        let mut choices: Vec<String> = match argument.get_action() {
            ArgAction::SetTrue => vec!["yes".into()],
            _ => argument
                .get_possible_values()
                .iter()
                .map(|choice| choice.get_name().to_owned())
                .collect(),
        };
        let kind = if choices.is_empty() {
            FieldKind::Text
        } else {
            choices.splice(..0, value.is_empty().then(String::new));
            FieldKind::Choice(choices)
        };
        let mut help = argument.get_help().map(ToString::to_string).unwrap_or_default();
        if matches!(argument.get_action(), ArgAction::Append) {
            help += &format!(" (with {SEPARATOR} between them)");
        }
        let label = argument.get_id().as_str().replace('_', " ");
        Self { label, help, kind, optional, at_first: value.clone(), value, argument }
    }

    fn words(&self) -> Vec<String> {
        let value = self.value.trim();
        // Emptying a field that held something says "none", which leaving it out would not.
        if value.is_empty() && (self.at_first.is_empty() || self.argument.get_id() == "round") {
            return Vec::new();
        }
        let values = match self.argument.get_action() {
            ArgAction::Append => value.split(SEPARATOR).map(str::trim).collect(),
            _ => vec![value],
        };
        let one_at_a_time =
            self.argument.get_num_args().is_none_or(|count| count.max_values() == 1);
        match (self.argument.get_long(), self.argument.get_action()) {
            (Some(long), ArgAction::SetTrue) => vec![format!("--{long}")],
            (Some(long), _) if one_at_a_time => {
                values.iter().map(|value| format!("--{long}={value}")).collect()
            }
            (long, _) => long
                .map(|long| format!("--{long}"))
                .into_iter()
                .chain(values.into_iter().map(String::from))
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn form(verb: &str) -> Form {
        Form::new(verb, &Records::default(), Focus::default()).unwrap()
    }

    #[test]
    fn every_verb_and_field_says_what_it_is_for() {
        grammar().debug_assert();
        for verb in grammar().get_subcommands() {
            let example = verb.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(
                example.contains(&format!(" {}", verb.get_name())),
                "{} has no example",
                verb.get_name()
            );
            let form = form(verb.get_name());
            assert!(
                !form.about.is_empty() && form.fields.iter().all(|field| !field.help.is_empty()),
                "{}",
                form.verb
            );
        }
    }

    #[test]
    fn a_value_that_looks_like_an_option_stays_a_value() {
        assert!(form("result").with("board", 3).with("result", "-/+").verb().is_ok());
        assert!(form("enter").with("name", "--help").with("club", "--x").verb().is_ok());
    }

    #[test]
    fn a_bad_field_is_named() {
        let message = |form: Form| form.verb().err().unwrap().to_string();
        assert_eq!(message(form("enter")), "name is needed");
        let bad_rating = message(form("enter").with("name", "Rookery, Ada").with("rating", "21oo"));
        assert!(bad_rating.contains("'21oo' for '--rating"), "{bad_rating}");
    }
}
