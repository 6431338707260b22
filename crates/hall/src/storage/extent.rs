//! How far a copy of an event goes, and whether a journal holds all that it does.

use std::collections::{BTreeSet, VecDeque};
use std::io::Read;
use std::path::{Path, PathBuf};

use flagfall_formats::site_folder::SITE_MARK;
use flagfall_proto::v1::change::Change;

use super::backup_file;
use super::folder::{BACKUPS, JOURNAL};
use super::journal::{JournalError, Position, Scanner};

/// How far the search for copies goes into the folders inside an event's. Every start makes it.
const SEARCHED_DEPTH: usize = 4;
const SEARCHED_FOLDERS: usize = 200;
const SEARCHED_FILES: usize = 2_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// The digest of the first frame, which every copy of an event shares. 0 if there is none.
    pub(crate) origin: u32,
    pub(crate) end: Position,
}

/// A backup, or a journal under any name.
pub(crate) type Found = (PathBuf, Extent);

impl Extent {
    /// As far as the frames are sound.
    pub(crate) fn of(journal: impl Read) -> Result<Self, JournalError> {
        let mut scanner = Scanner::new(journal)?;
        let Some(first) = scanner.advance()? else {
            return Ok(Self { origin: 0, end: Position::START });
        };
        Ok(Self { origin: first.digest, end: scanner.sound_part()? })
    }

    /// The extent of a backup or a journal, by reading all of it.
    pub(crate) fn of_file(file: &Path) -> Option<Self> {
        Self::of(&backup_file::journal_in(file)?[..]).ok()
    }

    /// Whether it is of the same event as `journal`, and no takeover there has given it up.
    pub(crate) fn counts_for(self, journal: Self) -> bool {
        [0, self.origin].contains(&journal.origin) && self.end.epoch >= journal.end.epoch
    }
}

/// Drops those of `copies` that are the beginning of `journal`, and says how far that goes.
pub(crate) fn drop_held(
    journal: impl Read,
    copies: &mut Vec<Found>,
) -> Result<Extent, JournalError> {
    let ends: BTreeSet<_> = copies.iter().map(|(_, copy)| copy.end.bytes).collect();
    let (mut scanner, mut origin) = (Scanner::new(journal)?, None);
    copies.retain(|(_, copy)| copy.end != Position::START);
    while let Some(position) = scanner.advance()? {
        origin.get_or_insert(position.digest);
        if ends.contains(&position.bytes) {
            copies.retain(|(_, copy)| copy.end != position);
        }
    }
    Ok(Extent { origin: origin.unwrap_or(0), end: scanner.end()?.position })
}

/// What arbiters and boards have put into a journal. A takeover or a restart adds nothing to it.
#[derive(Default)]
pub(crate) struct Work {
    /// By request id, which a command keeps when it is resent to another hall.
    commands: BTreeSet<String>,
    /// By entry and time.
    reports: BTreeSet<(u64, i64)>,
    /// The epoch and the entry of the last of them.
    progress: (u64, u64),
}

impl Work {
    /// As far as the journal reads.
    pub(crate) fn of(journal: &[u8]) -> Self {
        let mut work = Self::default();
        let Ok(mut scanner) = Scanner::new(journal) else { return work };
        while let Ok(Some(position)) = scanner.advance() {
            for entry in scanner.entries().unwrap_or_default() {
                let mut changes = entry.changes.iter();
                if changes.any(|it| matches!(it.change, Some(Change::Reported(_)))) {
                    work.reports.insert((entry.revision, entry.at_ms));
                } else if !entry.request_id.is_empty() {
                    work.commands.insert(entry.request_id);
                } else {
                    continue;
                }
                work.progress = (position.epoch, entry.revision);
            }
        }
        work
    }

    /// The work in a backup or a journal.
    pub(crate) fn of_file(file: &Path) -> Self {
        Self::of(&backup_file::journal_in(file).unwrap_or_default())
    }

    pub(crate) fn holds(&self, other: &Self) -> bool {
        self.commands.is_superset(&other.commands) && self.reports.is_superset(&other.reports)
    }

    /// What `other` lacks of it.
    pub(crate) fn without(mut self, other: &Self) -> Self {
        self.commands.retain(|command| !other.commands.contains(command));
        self.reports.retain(|report| !other.reports.contains(report));
        self
    }
}

/// The copy with the latest [`Work`]. The files' times say nothing once a folder is copied.
pub(crate) fn furthest(copies: impl IntoIterator<Item = Found>) -> Option<Found> {
    let progress = |(file, copy): &Found| (Work::of_file(file).progress, copy.end.progress());
    copies.into_iter().max_by_key(progress)
}

/// What is in a folder, by name. Nothing if it cannot be read.
pub(crate) fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The files that may be copies of an event's journal: [those beside it](files_beside_journal), and
/// those in any other folder inside the event's.
pub(crate) fn files_in_event(folder: &Path) -> Vec<PathBuf> {
    [files_beside_journal(folder), files_further_in(folder)].concat()
}

/// The files beside a folder's journal, and those in its backups.
pub(crate) fn files_beside_journal(folder: &Path) -> Vec<PathBuf> {
    let mut files = [paths_in(folder), paths_in(&folder.join(BACKUPS))].concat();
    files.retain(|file| file.is_file() && *file != folder.join(JOURNAL));
    files
}

/// Whether [`files_beside_journal`] would list it.
pub(crate) fn is_beside_journal(file: &Path, folder: &Path) -> bool {
    file.parent().is_some_and(|parent| parent == folder || parent == folder.join(BACKUPS))
}

/// Nearer folders are searched first, and links and a public site's folder not at all.
fn files_further_in(event: &Path) -> Vec<PathBuf> {
    let (mut files, mut folders) = (Vec::new(), VecDeque::from([(event.to_owned(), 0)]));
    for _ in 0..SEARCHED_FOLDERS {
        let Some((folder, depth)) = folders.pop_front() else { break };
        for entry in folder.read_dir().into_iter().flatten().flatten().take(SEARCHED_FILES) {
            let (path, Ok(kind)) = (entry.path(), entry.file_type()) else { continue };
            if kind.is_dir() && depth < SEARCHED_DEPTH && !path.join(SITE_MARK).exists() {
                folders.push_back((path, depth + 1));
            } else if kind.is_file() && !is_beside_journal(&path, event) {
                files.push(path);
            }
        }
    }
    let is_named_like_a_copy = |file: &Path| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(JOURNAL) || name.ends_with(".zip")
    };
    files.sort_by_cached_key(|file| (!is_named_like_a_copy(file), file.clone()));
    files.truncate(SEARCHED_FILES);
    files
}
