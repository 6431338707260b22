//! The top of the command line.

use clap::{Parser, Subcommand};

use crate::exit::{Failure, Outcome};
use crate::{explain, files, laws, pairing, results};

/// A chess tournament hall in one program: pairings, live boards, rulings, standings, broadcast.
#[derive(Parser)]
#[command(name = "flagfall", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Pairing(pairing::Command),
    Explain(explain::Arguments),
    #[command(flatten)]
    Results(results::Command),
    #[command(flatten)]
    Laws(laws::Command),
    #[command(flatten)]
    Files(files::Command),
}

pub(crate) fn run() -> Outcome {
    let arguments: Vec<_> = std::env::args_os().collect();
    if let Some(outcome) = pairing::run_as_engine(&arguments) {
        return outcome;
    }
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => return Failure::from_usage(&error),
    };
    match cli.command {
        Command::Pairing(command) => command.run(),
        Command::Explain(arguments) => arguments.run(),
        Command::Results(command) => command.run(),
        Command::Laws(command) => command.run(),
        Command::Files(command) => command.run(),
    }
}
