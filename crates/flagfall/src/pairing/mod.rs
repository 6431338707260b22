//! Commands that pair and check a TRF.

use std::path::Path;

use clap::Subcommand;
use flagfall_formats::ReadError;
use flagfall_formats::trf::{self, Trf};

use crate::exit::{Exit, Failure, Outcome};
use crate::input;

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

/// Reads a TRF, and prints its warnings on stderr.
pub(crate) fn read_trf(path: &Path) -> Outcome<Trf> {
    let trf = trf::read(&input::read(path)?).map_err(|error| refusal(path, &error))?;
    for warning in &trf.warnings {
        eprintln!("warning: {}: {warning}", path.display());
    }
    Ok(trf)
}

/// How a command ends when a reader refuses its file.
pub(crate) fn refusal(path: &Path, error: &ReadError) -> Failure {
    let exit = if error.is_too_large() { Exit::TooLarge } else { Exit::BadInput };
    exit.because(format!("{}: {error}", path.display()))
}
