//! Commands that apply the Laws to files.

mod can_mate;
mod judge;
mod lines;
mod parallel;
mod reconstruct;

use clap::Subcommand;

use crate::exit::Outcome;

#[derive(Subcommand)]
pub(crate) enum Command {
    Judge(judge::Arguments),
    CanMate(can_mate::Arguments),
    Reconstruct(reconstruct::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Judge(arguments) => arguments.run(),
            Self::CanMate(arguments) => arguments.run(),
            Self::Reconstruct(arguments) => arguments.run(),
        }
    }
}
