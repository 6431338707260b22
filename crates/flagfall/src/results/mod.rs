//! Commands that rank and rate a TRF.

mod categories;
mod event;
mod norms;
mod order;
mod prizes;
mod rate;
mod standings;

use std::fmt::Display;

use clap::Subcommand;

use crate::exit::Outcome;

#[derive(Subcommand)]
pub(crate) enum Command {
    Standings(standings::Arguments),
    Rate(rate::Arguments),
    Norms(norms::Arguments),
    Categories(categories::Arguments),
    Prizes(prizes::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Standings(arguments) => arguments.run(),
            Self::Rate(arguments) => arguments.run(),
            Self::Norms(arguments) => arguments.run(),
            Self::Categories(arguments) => arguments.run(),
            Self::Prizes(arguments) => arguments.run(),
        }
    }
}

fn print(text: impl Display) -> Outcome {
    use std::io::Write;
    Ok(std::io::stdout().lock().write_all(text.to_string().as_bytes())?)
}

fn warn(warning: impl Display) {
    eprintln!("warning: {}", warning.to_string().replace(char::is_control, " "));
}
