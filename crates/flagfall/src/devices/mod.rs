//! Commands for real boards, and for emulating them.

use clap::Subcommand;

use crate::exit::Outcome;

#[derive(Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {}
    }
}
