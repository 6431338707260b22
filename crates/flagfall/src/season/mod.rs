//! `flagfall season`.

mod results;

use clap::Args;
use flagfall_commands::SeasonCommand;

use crate::exit::Outcome;
use crate::output::Format;

pub(crate) use results::read_results;

/// Keep a season's or Grand Prix table over several events
#[derive(Args)]
#[command(after_help = "Examples:
  flagfall season add cup.season riverside
  flagfall season rules cup.season --points 25,18,15,12,10 --best 4
  flagfall season table cup.season")]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: SeasonCommand,
    /// How to print the answer
    #[arg(long, global = true, value_enum, default_value_t)]
    format: Format,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        crate::hall::print_answer(self.command.run(read_results)?, self.format)
    }
}
