//! Commands that pair and check a TRF.

mod check;
mod engine;
mod next_round;

use std::path::Path;

use clap::{Subcommand, ValueEnum};
use flagfall_formats::ReadError;
use flagfall_formats::trf::{self, Trf};
use flagfall_pairing::{PairingError, System};

use crate::exit::{Exit, Failure, Outcome};
use crate::input;

pub(crate) use engine::run_as_engine;
pub(crate) use next_round::OpenGames;

#[derive(Subcommand)]
pub(crate) enum Command {
    Pair(next_round::Arguments),
    Check(check::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Pair(arguments) => arguments.run(),
            Self::Check(arguments) => arguments.run(),
        }
    }
}

/// A pairing system, as the command line spells it.
#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum SystemName {
    /// The FIDE Dutch system of February 2026
    Dutch,
    /// The Lim system
    Lim,
    /// All play all, by the Berger tables
    #[value(alias = "berger", alias = "rr")]
    RoundRobin,
    /// All play all twice, with the first cycle's last two rounds swapped
    #[value(alias = "drr")]
    DoubleRoundRobin,
    /// All play all twice, without that swap
    BergerDoubleRoundRobin,
}

impl From<SystemName> for System {
    fn from(name: SystemName) -> Self {
        match name {
            SystemName::Dutch => Self::Dutch,
            SystemName::Lim => Self::Lim,
            SystemName::RoundRobin => Self::RoundRobin,
            SystemName::DoubleRoundRobin => Self::DoubleRoundRobin,
            SystemName::BergerDoubleRoundRobin => Self::BergerDoubleRoundRobin,
        }
    }
}

/// Reads a TRF, and prints its warnings on stderr.
pub(crate) fn read_trf(path: &Path) -> Outcome<Trf> {
    let trf = trf::read(&input::read(path)?).map_err(|error| refusal(path, &error))?;
    tell_warnings(path, &trf.warnings);
    Ok(trf)
}

pub(crate) fn tell_warnings(path: &Path, warnings: &[flagfall_formats::Problem]) {
    for warning in warnings {
        tell!("warning: {}: {warning}", path.display());
    }
}

/// Reads a TRF to be paired by `system`, or by its own. A pairing by other rules or from other
/// scores than the event's would look right and be wrong, so such a file is refused.
pub(crate) fn read_for_pairing(path: &Path, system: Option<SystemName>) -> Outcome<Trf> {
    for_pairing(read_trf(path)?, path, system)
}

fn for_pairing(mut trf: Trf, path: &Path, system: Option<SystemName>) -> Outcome<Trf> {
    let refuse = |cause: &str| Err(Exit::BadInput.because(format!("{}: {cause}", path.display())));
    if trf.teams.is_some() {
        return refuse("it is a team event, and its players are not paired as individuals");
    }
    match (system, &trf.foreign_system) {
        (Some(system), _) => {
            trf.tournament.system = system.into();
            trf::check_schedule(system.into(), trf.tournament.players.len())
                .map_err(|error| refusal(path, &error))?;
        }
        (None, Some(foreign)) => {
            return refuse(&format!(
                "the event is paired by {foreign}, which Flagfall does not have; \
                 choose another system with --system"
            ));
        }
        (None, None) => {}
    }
    if trf.foreign_scoring.is_some() {
        return refuse("it cannot be paired, since not all of its points can be counted");
    }
    if trf.tournament.players.is_empty() {
        return refuse("it has no player lines (001)");
    }
    trf.restore_kept_results();
    Ok(trf)
}

/// Refuses to write an output over the file that it is made from.
pub(crate) fn keep_source(source: &Path, output: &Path) -> Outcome {
    if output.canonicalize().is_ok_and(|to| source.canonicalize().is_ok_and(|from| from == to)) {
        let message = format!("{} is also the input; name another file to write", output.display());
        return Err(Exit::BadInput.because(message));
    }
    Ok(())
}

/// The same, and no other file gives way unless `--replace` was given.
pub(crate) fn need_writable(source: &Path, output: &Path, replace: bool) -> Outcome {
    keep_source(source, output)?;
    if !replace {
        flagfall_commands::need_free(output)?;
    }
    Ok(())
}

/// How a command ends when a reader refuses its file.
pub(crate) fn refusal(path: &Path, error: &ReadError) -> Failure {
    let exit = if error.is_too_large() { Exit::TooLarge } else { Exit::BadInput };
    exit.because(format!("{}: {error}", path.display()))
}

/// How a command ends when a round of its file cannot be paired.
pub(crate) fn unpaired(path: &Path, error: &PairingError) -> Failure {
    let (exit, cure) = match error {
        PairingError::NoLegalPairing(_) => (Exit::No, ""),
        PairingError::Internal => (Exit::Internal, ""),
        PairingError::TooManyPlayers { .. } => (Exit::TooLarge, ""),
        PairingError::UnknownInitialColour => (Exit::BadInput, " (add the line 152 W or 152 B)"),
        PairingError::UnknownRoundCount => (Exit::BadInput, " (add a line like 142 9)"),
        _ => (Exit::BadInput, ""),
    };
    exit.because(format!("{}: {error}{cure}", path.display()))
}
