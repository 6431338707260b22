//! The top of the command line.

use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand};

use crate::exit::{Exit, Failure, Outcome};
use crate::{
    backup, devices, explain, files, hall, laws, manual, mistyped, pairing, results, season,
};

/// A chess tournament hall in one program: pairings, live boards, rulings, standings, broadcast.
#[derive(Parser)]
#[command(
    name = "flagfall",
    version,
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    arg_required_else_help = true,
    after_help = "Examples:\n  flagfall demo\n  flagfall riverside\n\nAs the engine of another program: flagfall --dutch --help"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Open the event in this folder, or begin one: serve it and show its console
    #[arg(required = true)]
    dir: Option<PathBuf>,
    #[command(flatten)]
    listen: hall::Listen,
    #[command(flatten)]
    look: hall::console::Look,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Hall(hall::Command),
    #[command(flatten)]
    Devices(devices::Command),
    #[command(flatten)]
    Backup(backup::Command),
    #[command(flatten)]
    Pairing(pairing::Command),
    Explain(explain::Arguments),
    #[command(flatten)]
    Results(results::Command),
    Season(season::Arguments),
    #[command(flatten)]
    Laws(laws::Command),
    #[command(flatten)]
    Files(files::Command),
    #[command(flatten)]
    Manual(manual::Command),
}

pub(crate) fn run() -> Outcome {
    let arguments: Vec<_> = std::env::args_os().collect();
    if let Some(outcome) = pairing::run_as_engine(&arguments) {
        return outcome;
    }
    let parsed = Cli::try_parse_from(&arguments);
    if !parsed.as_ref().is_ok_and(|cli| cli.command.is_some())
        && let Some(complaint) = mistyped::complaint(&Cli::command(), &arguments)
    {
        return Err(Exit::BadInput.because(complaint));
    }
    let cli = match parsed {
        Ok(cli) => cli,
        Err(error) => return Failure::from_usage(&error),
    };
    let Some(command) = cli.command else {
        return hall::console::open(&cli.dir.unwrap_or_default(), cli.listen, cli.look);
    };
    match command {
        Command::Hall(command) => command.run(),
        Command::Devices(command) => command.run(),
        Command::Backup(command) => command.run(),
        Command::Pairing(command) => command.run(),
        Command::Explain(arguments) => arguments.run(),
        Command::Results(command) => command.run(),
        Command::Season(arguments) => arguments.run(),
        Command::Laws(command) => command.run(),
        Command::Files(command) => command.run(),
        Command::Manual(command) => command.run(Cli::command()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line of its examples, as words.
    fn examples(command: &clap::Command) -> Vec<Vec<String>> {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let lines = help.lines().filter_map(|line| {
            let line = line.trim().rsplit("| ").next()?.strip_prefix("flagfall ")?;
            line.split(" > ").next()?.split(" < ").next()
        });
        lines.map(|line| shlex::split(&format!("flagfall {line}")).unwrap()).collect()
    }

    fn check(command: &clap::Command, faults: &mut Vec<String>) {
        let (name, examples) = (command.get_name(), examples(command));
        if !examples.iter().any(|words| words.iter().any(|word| word == name)) {
            faults.push(format!("{name} has no example"));
        }
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let wrapped = help.lines().filter(|line| line.contains("  flagfall ") && line.len() > 80);
        faults.extend(wrapped.map(|line| format!("wrapped, so it cannot be pasted: {line}")));
        let refusals = examples.iter().filter_map(|words| Cli::try_parse_from(words).err());
        faults.extend(refusals.map(|error| format!("{name}: {error}")));
        command.get_subcommands().for_each(|command| check(command, faults));
    }

    #[test]
    fn every_command_has_an_example_that_parses() {
        let mut faults = Vec::new();
        let mut program = Cli::command().disable_help_subcommand(true);
        program.build();
        assert!(program.find_subcommand("hall").unwrap().has_subcommands());
        check(&program, &mut faults);
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
