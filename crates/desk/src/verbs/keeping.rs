//! Backups and the standby.

use std::fs::{self, OpenOptions};
use std::io::{Read, Write};
use std::path::{self, Path, PathBuf};

use clap::Subcommand;
use flagfall_proto::v1::backup_service_client::BackupServiceClient;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{BackupRequest, KeepingAction, Receipt, keeping_action};

use super::{example, files};
use crate::answer::Outcome;
use crate::values::YesNo;
use crate::{Answer, Desk, DeskError, Report};

#[derive(Clone, Subcommand)]
pub(crate) enum Verb {
    /// Show how the standby and the backups stand
    #[command(after_help = example!("safety"))]
    Safety,
    /// Copy the whole event into one file, while play goes on
    #[command(after_help = example!("backup riverside.zip"))]
    Backup {
        /// Where to write it
        file: PathBuf,
        /// Replace the file if it exists
        #[arg(long)]
        replace: bool,
    },
    /// Copy each round's automatic backup to a second drive too
    #[command(after_help = example!("backup-to /media/stick"))]
    BackupTo {
        /// A folder of the hall's machine; off to stop
        folder: PathBuf,
    },
    /// Answer arbiters' commands only once the standby has them too
    #[command(after_help = example!("wait-for-standby yes"))]
    WaitForStandby {
        /// Whether to wait
        wait: YesNo,
    },
}

impl Verb {
    pub(super) async fn run(self, desk: &Desk) -> Outcome {
        let mut unseen = None;
        let action = match self {
            Self::Safety => {
                let safety =
                    desk.session.watch().await?.latest().safety.clone().unwrap_or_default();
                return Ok(Report::prose("Safety", safety.details).into());
            }
            Self::Backup { file, replace } => return backup(desk, &file, replace).await,
            Self::BackupTo { folder } => {
                let whole = Some(folder)
                    .filter(|it| it.as_os_str() != "off")
                    .map(|it| path::absolute(&it).map_err(DeskError::file(&it)))
                    .transpose()?;
                unseen = whole.clone().filter(|it| !it.is_dir());
                keeping_action::Action::SecondFolder(
                    whole.unwrap_or_default().display().to_string(),
                )
            }
            Self::WaitForStandby { wait } => keeping_action::Action::WaitForStandby(wait.into()),
        };
        let mut answer =
            desk.execute(Action::Keeping(KeepingAction { action: Some(action) })).await?;
        if let (Answer::Done(receipt), Some(folder)) = (&mut answer, unseen) {
            receipt.summary += &format!(
                "\nThis machine has no folder {} at present. The hall makes none; `safety` says whether the copies arrive.",
                folder.display()
            );
        }
        Ok(answer)
    }
}

/// Writes a backup of the event to `path`, whole or not at all, readable by this user alone.
pub async fn backup(desk: &Desk, path: &Path, replace: bool) -> Result<Answer, DeskError> {
    if !replace {
        files::need_free(path)?;
    }
    // A slip must not overwrite the journal itself.
    let mut start = [0; 2];
    if fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start != *b"PK"
    {
        return Err(DeskError::input(format!(
            "{} is no backup, so it is not replaced",
            path.display()
        )));
    }
    if desk.preview {
        return Ok(Report::preview(format!("It would write {}", path.display())).into());
    }
    let draft = path.with_added_extension("partial");
    let fetched = fetch(desk, &draft, path).await;
    let written = fetched.and_then(|()| fs::rename(&draft, path).map_err(DeskError::file(path)));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))?;
    let summary =
        format!("Wrote {}. It holds the hall's key, so keep it to yourself", path.display());
    Ok(Answer::Done(Receipt { revision: desk.records.revision, summary, ..Default::default() }))
}

async fn fetch(desk: &Desk, draft: &Path, path: &Path) -> Outcome<()> {
    let mut client = BackupServiceClient::new(desk.session.connection());
    let mut pieces = client.backup(BackupRequest {}).await?.into_inner();
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    fs::remove_file(draft).ok();
    let mut file =
        options.write(true).create_new(true).open(draft).map_err(DeskError::file(path))?;
    while let Some(piece) = pieces.message().await? {
        file.write_all(&piece.data).map_err(DeskError::file(path))?;
    }
    file.sync_all().map_err(DeskError::file(path))
}
