//! Commands that pair and check a TRF.

use clap::Subcommand;

use crate::exit::Outcome;

#[derive(Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {}
    }
}

/// Runs a bbpPairings or JaVaFo command line, or returns `None` if this is not one.
pub(crate) fn run_as_engine(_arguments: &[std::ffi::OsString]) -> Option<Outcome> {
    None
}
