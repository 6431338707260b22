//! Backups and the standby.

use std::fs;
use std::io::Read;
use std::path::{self, Path, PathBuf};

use flagfall_formats::{backup, file, site_folder};
use flagfall_model::Records;
use flagfall_proto::v1::backup_service_client::BackupServiceClient;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{BackupRequest, KeepingAction, Receipt, keeping_action};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::values::YesNo;
use crate::{Answer, CommandError, Desk, Report, files};

verbs! {
    /// Show how the standby and the backups stand
    #[example("safety")]
    #[facts(Kind::Report, Scope::Hall)]
    Safety,
    /// Copy the whole event into one file, while play goes on
    #[example("backup riverside.zip")]
    #[facts(Kind::Change, Scope::Hall)]
    Backup {
        /// Where to write it
        file: PathBuf,
        /// Replace the file if it is an earlier backup
        #[arg(long)]
        replace: bool,
    },
    /// Copy the automatic backups to a second drive too
    #[example("backup-to /media/stick")]
    #[facts(Kind::Change, Scope::Hall)]
    BackupTo {
        /// A folder of the hall's machine; off to stop
        folder: PathBuf,
    },
    /// Always or never wait for the standby; unless set, commands wait while it is in step
    #[example("wait-for-standby yes")]
    #[facts(Kind::Change, Scope::Hall)]
    WaitForStandby {
        /// With yes, commands are refused while no standby follows
        wait: YesNo,
    },
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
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
                    .map(|it| path::absolute(&it).map_err(CommandError::file(&it)))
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

impl crate::Verb {
    /// For `backup`: the file, and whether it may be replaced.
    pub fn as_backup(&self) -> Option<(&Path, bool)> {
        match self {
            Self::Backup(Verb::Backup { file, replace }) => Some((file, *replace)),
            _ => None,
        }
    }
}

/// Fetches a backup of the event from its hall, and saves it.
pub async fn backup(desk: &Desk, path: &Path, replace: bool) -> Result<Answer, CommandError> {
    check_target(path, replace, &desk.records)?;
    if desk.preview {
        return Ok(Answer::would(format!("It would write {}", path.display())));
    }
    let mut client = BackupServiceClient::new(desk.session.connection());
    let (mut pieces, mut zip) = (client.backup(BackupRequest {}).await?.into_inner(), Vec::new());
    while let Some(piece) = pieces.message().await? {
        zip.extend(piece.data);
    }
    save_backup(&zip, &desk.records, path, replace)
}

/// Writes `zip` to `path`, whole or not at all, readable by this user alone.
pub fn save_backup(
    zip: &[u8],
    records: &Records,
    path: &Path,
    replace: bool,
) -> Result<Answer, CommandError> {
    check_target(path, replace, records)?;
    if backup::holds_more(path, zip) {
        return Err(CommandError::input(format!(
            "{} holds entries or a key that this backup lacks, or is damaged, so it is not replaced; choose another name",
            path.display()
        )));
    }
    file::write_backup(path, zip).map_err(CommandError::file(path))?;
    let summary =
        format!("Wrote {}. It holds the hall's key, so keep it to yourself", path.display());
    Ok(Answer::Done(Receipt { revision: records.revision, summary, ..Default::default() }))
}

fn check_target(path: &Path, replace: bool, records: &Records) -> Outcome<()> {
    let whole = path::absolute(path).map_err(CommandError::file(path))?;
    // If the file is a link, both where it is and where it leads.
    for place in whole.ancestors().take(2) {
        site_folder::need_unpublished(place, &records.broadcast.folder)
            .map_err(CommandError::input)?;
    }
    if !replace {
        files::need_free(path)?;
    }
    // A slip must not overwrite some other file.
    let mut start = [0; 2];
    if fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start != *b"PK"
    {
        return Err(CommandError::input(format!(
            "{} is no backup, so it is not replaced",
            path.display()
        )));
    }
    Ok(())
}
