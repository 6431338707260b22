//! Commands for real boards, and for emulating them.

mod bridge;
mod emulate;

use clap::Subcommand;
use flagfall_board::LinkError;
use flagfall_proto::JoinCode;
use flagfall_sim::SimError;

use crate::exit::{Failure, Outcome};
use crate::hall::address::{HallAddress, Place};
use crate::hall::{Logs, block_on};

#[derive(Subcommand)]
pub(crate) enum Command {
    Bridge(bridge::Arguments),
    /// Emulate electronic boards, to try a bridge or a hall without hardware
    #[command(subcommand, after_help = "Example:\n  flagfall emulate dgt --boards 12 --link row-1")]
    Emulate(emulate::Command),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Bridge(arguments) => block_on(Logs::Running, arguments.run()),
            Self::Emulate(command) => block_on(Logs::Off, command.run()),
        }
    }
}

/// A device's way in. Its hall need not be running yet.
fn join_code(hall: HallAddress) -> Outcome<JoinCode> {
    match hall.place()? {
        Place::Code(code) => Ok(code),
        Place::Folder(folder) => Ok(folder.chief_code()?),
    }
}

/// A device that the hall turns away ends alike, whether it is real or simulated.
fn turned_away(error: LinkError) -> Failure {
    SimError::Link(error).into()
}
