//! A verb as a form: its arguments as fields, read from its clap declaration.

mod field;

use std::sync::LazyLock;

use clap::error::ContextKind;
use clap::{Arg, Command, FromArgMatches, Subcommand};
use flagfall_proto::Records;

pub use field::{Field, FieldKind};

use crate::{DeskError, Verb, find, verbs};

/// With one of these, a verb that shows something also changes it.
const CHANGING_SWITCHES: [&str; 2] = ["apply", "drop"];

static GRAMMAR: LazyLock<Command> = LazyLock::new(|| Verb::augment_subcommands(top()));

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

/// A verb that is being filled in.
#[derive(Clone, Debug)]
pub struct Form {
    /// The verb, as on the command line.
    pub verb: String,
    /// What it does.
    pub about: String,
    /// Its arguments.
    pub fields: Vec<Field>,
    focus: Focus,
}

/// A verb in the list of all.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed {
    /// The verb, as on the command line.
    pub verb: String,
    /// What it does.
    pub about: String,
    /// The names of its arguments and of their choices, to find it by.
    pub keywords: String,
    /// The choices for its first argument, each with what it is.
    pub choices: Vec<(String, String)>,
}

fn top() -> Command {
    Command::new("hall").no_binary_name(true).disable_help_subcommand(true)
}

impl Form {
    /// Every verb, with related ones together.
    pub fn catalogue() -> &'static [Listed] {
        static ALL: LazyLock<Vec<Listed>> = LazyLock::new(|| {
            let listed = |verb: &Command| {
                let words = verb.get_arguments().flat_map(|argument| {
                    let choices = argument.get_possible_values().into_iter();
                    choices
                        .map(|it| it.get_name().to_owned())
                        .chain([argument.get_id().to_string()])
                });
                let keywords = words.collect::<Vec<_>>().join(" ");
                let choices =
                    verb.get_arguments().take(1).flat_map(Arg::get_possible_values).map(|it| {
                        (
                            it.get_name().to_owned(),
                            it.get_help().map(ToString::to_string).unwrap_or_default(),
                        )
                    });
                Listed {
                    verb: verb.get_name().to_owned(),
                    about: about(verb),
                    keywords,
                    choices: choices.collect(),
                }
            };
            GRAMMAR.get_subcommands().filter(|verb| !verb.is_hide_set()).map(listed).collect()
        });
        &ALL
    }

    /// The form of `verb`, filled in from what is in focus.
    pub fn new(verb: &str, records: &Records, focus: Focus) -> Option<Self> {
        let command = GRAMMAR.find_subcommand(verb)?;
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
            Field::new(argument.clone(), value.or(default).unwrap_or_default(), records)
        };
        let fields =
            command.get_arguments().filter(|argument| !argument.is_hide_set()).map(field).collect();
        Some(Self { verb: verb.to_owned(), about: about(command), fields, focus })
    }

    /// Whether it can be shown at once: nothing has to be filled in, and nothing changes.
    pub fn only_shows(&self) -> bool {
        self.only_reads()
            && self.fields.iter().all(|field| field.optional || !field.value.is_empty())
    }

    /// Whether it may be carried out again and again, to keep its report up to date.
    pub fn only_reads(&self) -> bool {
        let is_a_report = self.about.starts_with("Show") && self.verb != "publish";
        is_a_report && !CHANGING_SWITCHES.iter().any(|label| self.value(label) == Some("yes"))
    }

    /// The value of the field with this label.
    pub fn value(&self, label: &str) -> Option<&str> {
        self.fields.iter().find(|field| field.label == label).map(|field| field.value.as_str())
    }

    /// Fills in the field with this label.
    #[must_use]
    pub fn with(mut self, label: &str, value: impl ToString) -> Self {
        if let Some(field) = self.fields.iter_mut().find(|field| field.label == label) {
            field.value = value.to_string();
        }
        self
    }

    /// If another player has been named, puts their details in place of those that it began with,
    /// so that one player's are never written over another's.
    pub fn follow_player(&mut self, records: &Records) {
        let named = self.value("player").zip(records.sections.get(self.focus.section));
        let player = named.and_then(|(typed, section)| match typed.trim().parse() {
            Ok(number) => find::player_by_number(records, section, number).ok(),
            Err(_) => find::player_by_name(records, [section].into_iter(), typed).ok(),
        });
        let focus = player
            .filter(|it| it.id != self.focus.player)
            .map(|it| Focus { player: it.id, ..self.focus });
        let Some(fresh) = focus.and_then(|focus| Self::new(&self.verb, records, focus)) else {
            return;
        };
        self.focus = fresh.focus;
        for (field, fresh) in self.fields.iter_mut().zip(fresh.fields) {
            if field.is_untouched() {
                *field = fresh;
            }
        }
    }

    /// What was filled in from the screen gives way to a choice that excludes it.
    fn is_overridden(&self, field: &Field) -> bool {
        let excludes = |other: &Field| {
            let conflicts = GRAMMAR
                .find_subcommand(&self.verb)
                .map(|it| it.get_arg_conflicts_with(&other.argument));
            conflicts.is_some_and(|it| it.iter().any(|it| it.get_id() == field.argument.get_id()))
        };
        field.is_untouched() && self.fields.iter().filter(|it| !it.is_untouched()).any(excludes)
    }

    /// The verb as filled in, or what is wrong with a field.
    pub fn verb(&self) -> Result<Verb, DeskError> {
        if let Some(empty) =
            self.fields.iter().find(|field| !field.optional && field.value.trim().is_empty())
        {
            return Err(DeskError::input(format!("{} is needed", empty.label)));
        }
        let is_no_choice = |field: &&Field| {
            // An argument with choices of its own knows their other spellings, and why it refuses.
            let is_typed = !field.is_untouched()
                && !field.value.is_empty()
                && field.argument.get_possible_values().is_empty();
            is_typed && matches!(&field.kind, FieldKind::Choice(all) if !all.contains(&field.value))
        };
        if let Some(Field { label, value, .. }) = self.fields.iter().find(is_no_choice) {
            return Err(DeskError::input(format!("{value:?} is not a choice for {label}")));
        }
        let (places, options): (Vec<_>, Vec<_>) = self
            .fields
            .iter()
            .filter(|it| !self.is_overridden(it))
            .partition(|field| field.argument.is_positional());
        let mut words = vec![self.verb.clone()];
        words.extend(options.into_iter().flat_map(Field::words));
        words.push("--".into());
        words.extend(places.into_iter().flat_map(Field::words));
        let parsed = top()
            .subcommands(GRAMMAR.find_subcommand(&self.verb).cloned())
            .try_get_matches_from(words)
            .and_then(|matches| Verb::from_arg_matches(&matches));
        parsed.map_err(|error| DeskError::input(self.complaint(&error)))
    }

    /// clap's first paragraph, with a field called by its label.
    fn complaint(&self, error: &clap::Error) -> String {
        let text = error.to_string();
        let first = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        let text = first.split_whitespace().collect::<Vec<_>>().join(" ");
        let text = text.replace("invalid digit found in string", "that is not a whole number");
        let usage = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
        let name = usage.split(' ').next().unwrap_or_default();
        let name = name.trim_matches(['-', '<', '>', '[', ']', '.']).to_lowercase();
        let is_named = |field: &&Field| {
            field.argument.get_long().unwrap_or(field.argument.get_id().as_str()) == name
        };
        match self.fields.iter().find(is_named) {
            Some(field) => text.replace(&format!("'{usage}'"), &field.label),
            None => text,
        }
    }
}

fn about(verb: &Command) -> String {
    verb.get_about().map(ToString::to_string).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn form(verb: &str) -> Form {
        Form::new(verb, &Records::default(), Focus::default()).unwrap()
    }

    #[test]
    fn every_verb_and_field_says_what_it_is_for() {
        GRAMMAR.clone().debug_assert();
        for verb in GRAMMAR.get_subcommands() {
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
    fn a_file_dropped_on_the_terminal_loses_its_quotes() {
        for typed in ["'my list.csv' ", "\"my list.csv\"", "my list.csv"] {
            let file = form("import").with("file", typed).fields.swap_remove(0);
            assert_eq!((file.path().as_str(), file.kind), ("my list.csv", FieldKind::Path));
        }
    }

    /// With the first of two players in focus.
    fn form_on_a_player(verb: &str) -> (Form, Records) {
        use flagfall_proto::v1::{Player, PlayerDetails, Section};
        let mut records = Records::default();
        records.sections.put(Section { id: 1, start_list: vec![1, 2], ..Default::default() });
        for (id, name) in [(1, "Rookery, Ada"), (2, "Tempo, Cem")] {
            let details =
                Some(PlayerDetails { name: name.into(), rating: 2000 + id, ..Default::default() });
            records.players.put(Player { id, section: 1, details, ..Default::default() });
        }
        let focus = Focus { section: 1, player: 1, ..Focus::default() };
        (Form::new(verb, &records, focus).unwrap(), records)
    }

    #[test]
    fn naming_another_player_brings_their_details() {
        let (form, records) = form_on_a_player("change-player");
        let mut form = form.with("club", "Hilltop").with("player", "tem");
        form.follow_player(&records);
        let values = ["name", "rating", "club"].map(|label| form.value(label).unwrap());
        assert_eq!(values, ["Tempo, Cem", "2002", "Hilltop"]);
    }

    #[test]
    fn a_choice_overrides_what_the_screen_filled_in() {
        assert!(form_on_a_player("check-in").0.with("all", "yes").verb().is_ok());
    }

    #[test]
    fn a_bad_field_is_named() {
        let message = |form: Form| form.verb().err().unwrap().to_string();
        assert_eq!(message(form("enter")), "name is needed");
        let bad_rating = message(form("enter").with("name", "Rookery, Ada").with("rating", "21oo"));
        assert!(bad_rating.contains("'21oo' for rating: "), "{bad_rating}");
    }
}
