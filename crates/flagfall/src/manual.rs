//! Shell completions and man pages, made from the command line's own definition.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{ArgAction, Subcommand};
use clap_complete::Shell;
use clap_mangen::Man;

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
                .and_then(|()| {
                    let mut program = program.disable_help_subcommand(true);
                    program.build();
                    write_pages(&program, &dir)
                })
                .map_err(|error| Failure::file(&dir, &error)),
        }
    }
}

fn write_pages(command: &clap::Command, dir: &Path) -> io::Result<()> {
    let page = Man::new(command.clone().override_usage(synopsis(command)))
        .source(concat!("flagfall ", env!("CARGO_PKG_VERSION")));
    let mut text = Vec::new();
    page.render(&mut text)?;
    // The generator would run the examples' lines together, under a heading that says nothing.
    let text = String::from_utf8_lossy(&text).replace(".SH EXTRA\n", ".SH EXAMPLES\n.nf\n");
    flagfall_formats::file::write(&dir.join(page.get_filename()), text)?;
    let mut commands = command.get_subcommands().filter(|command| !command.is_hide_set());
    commands.try_for_each(|command| write_pages(command, dir))
}

/// The usage that `--help` gives, with its options spelt out. The generator's own has no values.
fn synopsis(command: &clap::Command) -> String {
    let usage = command.clone().render_usage().to_string();
    let options = command.get_arguments().filter(|it| !it.is_positional() && !it.is_hide_set());
    let optional = options
        .filter(|option| !matches!(option.get_action(), ArgAction::Help | ArgAction::Version))
        .map(ToString::to_string)
        .filter(|option| !usage.contains(option));
    let optional: Vec<_> = optional.map(|option| format!("[{option}]")).collect();
    usage.trim_start_matches("Usage:").replace("[OPTIONS]", &optional.join(" "))
}
