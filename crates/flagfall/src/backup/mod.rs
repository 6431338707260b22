//! Commands that keep an event safe.

mod standby;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Subcommand;
use flagfall_commands::{Answer, Desk};
use flagfall_hall::{Archive, Folder};
use flagfall_model::Records;

use crate::exit::{Exit, Outcome};
use crate::hall::address::{HallAddress, Place};
use crate::hall::{Logs, block_on};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Check an event's folder or a backup for damage, and change nothing
    #[command(after_help = "Example:\n  flagfall verify riverside")]
    Verify {
        /// The event's folder, or a backup
        dir: PathBuf,
        /// Also list the commands after this entry, which a standby that took over there lacks
        #[arg(long, value_name = "ENTRY")]
        after: Option<u64>,
    },
    /// Copy the whole event into one file, also while the hall runs
    #[command(after_help = "Example:\n  flagfall backup --data riverside riverside.zip")]
    Backup {
        #[command(flatten)]
        hall: HallAddress,
        /// Where to write it
        file: PathBuf,
        /// Replace the file if it is an earlier backup
        #[arg(long)]
        replace: bool,
    },
    /// Put an event back from a backup, or mend its damaged journal with one
    #[command(after_help = "Example:\n  flagfall restore riverside.zip riverside")]
    Restore {
        /// A backup, a kept journal, or another folder of the event, such as a standby's
        file: PathBuf,
        /// The event's folder
        dir: PathBuf,
        /// Go ahead although entries in the folder are lost by it; its journal is kept aside
        #[arg(long)]
        replace: bool,
    },
    Standby(standby::Arguments),
    /// Put a standby in charge, when the hall is lost; run it on the standby's machine
    #[command(after_help = "Example:\n  flagfall promote riverside-standby")]
    Promote {
        /// The standby's folder
        dir: PathBuf,
        /// Even though the hall still answers, and it then stops by itself; or for a hall's own folder,
        /// to take the event back from a copy that was tried out
        #[arg(long)]
        force: bool,
    },
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Verify { dir, after } => block_on(Logs::Warnings, async {
                let findings = flagfall_hall::verify(&dir, after)?;
                print(findings.notes)?;
                print(findings.faults.iter().map(|fault| format!("Fault: {fault}")))?;
                if findings.faults.is_empty() {
                    Ok(())
                } else {
                    Err(Exit::No.because(format!("{} is not sound", dir.display())))
                }
            }),
            Self::Backup { hall, file, replace } => block_on(Logs::Warnings, async {
                let answer = match hall.place()? {
                    Place::Folder(folder) => back_up_folder(&folder, &file, replace)?,
                    remote @ Place::Code(_) => {
                        let (_, session) = remote.connect().await?;
                        let records = session.watch_into::<Records>().await?.records().clone();
                        let desk = Desk::new(session, records, None, String::new());
                        flagfall_commands::backup(&desk, &file, replace).await?
                    }
                };
                match answer {
                    Answer::Done(receipt) => print([receipt.summary]),
                    _ => Ok(()),
                }
            }),
            Self::Restore { file, dir, replace } => block_on(Logs::Warnings, async {
                print(flagfall_hall::restore(&file, &Folder::new(dir), replace)?)
            }),
            Self::Standby(arguments) => arguments.run(),
            Self::Promote { dir, force } => block_on(Logs::Warnings, async {
                print(flagfall_hall::promote(&Folder::new(dir), force).await?)
            }),
        }
    }
}

/// It only reads the folder, which may be read-only, full or in use.
pub(crate) fn back_up_folder(folder: &Folder, file: &Path, replace: bool) -> Outcome<Answer> {
    let archive = Archive::read(folder)?;
    archive.notice().into_iter().for_each(|notice| tell!("warning: {notice}"));
    Ok(flagfall_commands::save_backup(&archive.backup()?, archive.records(), file, replace)?)
}

fn print(lines: impl IntoIterator<Item = String>) -> Outcome {
    Ok(lines.into_iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))?)
}
