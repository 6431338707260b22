//! Every verb with its help, for a menu.

use std::sync::LazyLock;

use clap::{Arg, Command, Subcommand};

use crate::{Verb, VerbName};

static GRAMMAR: LazyLock<Command> = LazyLock::new(|| Verb::augment_subcommands(top()));

/// The command of which the verbs are subcommands.
pub(super) fn top() -> Command {
    Command::new("hall").no_binary_name(true).disable_help_subcommand(true)
}

impl VerbName {
    /// Its declaration, as clap has it.
    pub(super) fn command(self) -> &'static Command {
        let Some(command) = GRAMMAR.find_subcommand(self.to_string()) else {
            unreachable!("`verbs!` declares a name together with its subcommand")
        };
        command
    }

    /// What it does, in a line.
    pub fn about(self) -> String {
        self.command().get_about().map(ToString::to_string).unwrap_or_default()
    }

    /// The names of its arguments and of their choices, to find it by.
    pub fn keywords(self) -> String {
        let words = self.command().get_arguments().flat_map(|argument| {
            let choices = argument.get_possible_values().into_iter();
            choices.map(|it| it.get_name().to_owned()).chain([argument.get_id().to_string()])
        });
        words.collect::<Vec<_>>().join(" ")
    }

    /// The choices for its first argument, each with what it is.
    pub fn choices(self) -> Vec<(String, String)> {
        let choices = self.command().get_arguments().take(1).flat_map(Arg::get_possible_values);
        let described = choices.map(|choice| {
            let about = choice.get_help().map(ToString::to_string).unwrap_or_default();
            (choice.get_name().to_owned(), about)
        });
        described.collect()
    }
}
