//! Shell completions and man pages, made from the command line's own definition.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Subcommand;
use clap_complete::Shell;

use crate::exit::{Failure, Outcome};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Print the script with which a shell completes these commands
    #[command(after_help = "Example:\n  flagfall completions bash > flagfall.bash")]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Write a man page for each command
    #[command(after_help = "Example:\n  flagfall man-pages man1")]
    ManPages {
        /// The folder for them, which is made if need be
        dir: PathBuf,
    },
}

impl Command {
    pub(crate) fn run(self, mut program: clap::Command) -> Outcome {
        match self {
            Self::Completions { shell } => {
                // The generator would panic on a closed pipe.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut program, "flagfall", &mut script);
                Ok(io::stdout().write_all(&script)?)
            }
            Self::ManPages { dir } => std::fs::create_dir_all(&dir)
                .and_then(|()| clap_mangen::generate_to(program, &dir))
                .map_err(|error| Failure::file(&dir, &error)),
        }
    }
}
