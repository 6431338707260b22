//! Putting an event back from a copy, and mending a damaged journal with one.

use std::fs;
use std::path::{Path, PathBuf};

use super::backup::{self, Copy};
use super::succession;
use crate::folder::{BACKUPS, CHIEF_CODE, Folder, IDENTITY, JOURNAL, REPLACED};
use crate::identity::Identity;
use crate::journal::{Position, Scanner};
use crate::{JournalError, OpenError};

/// Restores the event in `copy`, a backup or another folder of it, and says what was done.
///
/// An event that is in the folder already is mended if that loses nothing. Otherwise it gives way
/// only with `replace`, and its journal is kept beside the new one.
pub fn restore(copy: &Path, folder: &Folder, replace: bool) -> Result<Vec<String>, OpenError> {
    let copy = backup::read(copy)?;
    let _lock = folder.lock()?;
    let mut notices = Vec::new();
    let mut journal = copy.journal.clone();
    if folder.holds_event() {
        let own = fs::read(folder.file(JOURNAL)).map_err(folder.failure(JOURNAL))?;
        let plan = plan(&copy, &own, Identity::load(folder).ok());
        if let Some(loss) = plan.loss.as_ref().filter(|_| !replace) {
            return Err(OpenError::Refused(format!(
                "{}: {loss}; restore into an empty folder, or add --replace",
                folder.path().display()
            )));
        }
        let kept = folder.unused_name(&format!("{JOURNAL}.before-restore"));
        folder.write(&kept, &own)?;
        notices.push(format!("The journal that was there is kept in {kept}."));
        if plan.loss.is_none() {
            folder.write(JOURNAL, &plan.journal)?;
            folder.write(IDENTITY, &copy.identity.pem)?;
            notices.push("The event is mended, and nothing is lost.".into());
            return Ok(notices);
        }
        journal = plan.journal;
    }
    // Until the takeover is in the journal, the folder must not pass for the hall in charge.
    folder.write(REPLACED, format!("{}\n", copy.end.revision).as_bytes())?;
    folder.remove(CHIEF_CODE)?;
    folder.write(IDENTITY, &copy.identity.pem)?;
    folder.write(JOURNAL, &journal)?;
    let after = succession::take_over(folder, true, &mut notices)?;
    notices.push(format!(
        "The event is restored up to entry {after}. Enter again what came after that."
    ));
    Ok(notices)
}

struct Plan {
    journal: Vec<u8>,
    /// What it would cost.
    loss: Option<String>,
}

/// A copy of the same event is the beginning of the journal, byte for byte, so the journal's later
/// frames can follow on from it.
fn plan(copy: &Copy, own: &[u8], own_identity: Option<Identity>) -> Plan {
    let replacing = |loss: &str| Plan { journal: copy.journal.clone(), loss: Some(loss.into()) };
    if own_identity.as_ref().is_some_and(|it| it.fingerprint != copy.identity.fingerprint) {
        return replacing("it holds another event");
    }
    let (own_end, is_own_sound) = sound_part(own);
    let shared = own_end.bytes.min(copy.end.bytes) as usize;
    if own
        .get(Position::START.bytes as usize..shared)
        .is_some_and(|it| !copy.journal[..shared].ends_with(it))
    {
        return replacing("it has gone another way since this copy was made");
    }
    if is_own_sound && own_identity.is_some() && own_end.bytes >= copy.end.bytes {
        return replacing(
            "it holds this event already, undamaged and as far as the copy goes or further",
        );
    }
    let mut journal =
        [&copy.journal[..], own.get(copy.journal.len()..).unwrap_or_default()].concat();
    let (end, is_sound) = sound_part(&journal);
    journal.truncate(end.bytes as usize);
    let loss = format!(
        "the damage lies beyond the end of this copy, so all after entry {} would be lost",
        end.revision
    );
    Plan { journal, loss: (!is_sound).then_some(loss) }
}

/// How far the journal reads, and whether that is all of it but for a write that was cut short.
fn sound_part(journal: &[u8]) -> (Position, bool) {
    let Ok(mut scanner) = Scanner::new(journal) else { return (Position::START, false) };
    let mut end = Position::START;
    while let Ok(Some(position)) = scanner.advance() {
        if scanner.entries().is_err() {
            return (end, false);
        }
        end = position;
    }
    (end, scanner.end().is_ok_and(|end| !end.may_be_damage()))
}

/// What to do about a journal that does not read, to follow the cause in a message.
pub(crate) fn remedy(journal: &Path, cause: &JournalError) -> String {
    if !matches!(cause, JournalError::Damaged { .. } | JournalError::NotAJournal) {
        return String::new();
    }
    let folder = journal.parent().unwrap_or(journal);
    let latest = backups_in(folder).pop().unwrap_or_else(|| "COPY".into());
    format!(
        "; mend it from a backup or a standby's folder: flagfall restore {} {}",
        latest.display(),
        folder.display()
    )
}

/// A folder's automatic backups, oldest first.
pub(super) fn backups_in(folder: &Path) -> Vec<PathBuf> {
    let files = folder.join(BACKUPS).read_dir().into_iter().flatten().flatten();
    let mut files: Vec<_> = files
        .map(|file| file.path())
        .filter(|path| path.extension().is_some_and(|it| it == "zip"))
        .collect();
    files.sort_by_cached_key(|path| {
        (path.metadata().and_then(|it| it.modified()).ok(), path.clone())
    });
    files
}
