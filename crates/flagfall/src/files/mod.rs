//! Commands that look at the files an arbiter is brought, or has to send.

pub(crate) mod entries;
mod rating_list;
mod rating_report;

use clap::Subcommand;

use crate::exit::Outcome;

#[derive(Subcommand)]
pub(crate) enum Command {
    Entries(entries::Arguments),
    RatingList(rating_list::Arguments),
    RatingReport(rating_report::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Entries(arguments) => arguments.run(),
            Self::RatingList(arguments) => arguments.run(),
            Self::RatingReport(arguments) => arguments.run(),
        }
    }
}
