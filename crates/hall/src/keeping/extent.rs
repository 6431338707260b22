//! How far a copy of an event goes, and whether a journal holds all that it does.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::backup;
use crate::JournalError;
use crate::folder::{BACKUPS, JOURNAL};
use crate::journal::{Position, Scanner};

#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    /// The digest of the first frame, which every copy of an event shares. 0 if there is none.
    pub(super) origin: u32,
    pub(super) end: Position,
}

/// A backup, or a journal under any name.
pub(super) type Found = (PathBuf, Extent);

impl Extent {
    /// As far as the frames are sound.
    pub(super) fn of(journal: impl Read) -> Result<Self, JournalError> {
        let mut scanner = Scanner::new(journal)?;
        let Some(first) = scanner.advance()? else {
            return Ok(Self { origin: 0, end: Position::START });
        };
        Ok(Self { origin: first.digest, end: scanner.sound_part()? })
    }

    /// That of a backup or a journal, by reading all of it.
    pub(super) fn of_file(file: &Path) -> Option<Self> {
        Self::of(&backup::journal_in(file)?[..]).ok()
    }

    /// Whether it is of the same event as `journal`, and no takeover there has given it up.
    pub(super) fn counts_for(self, journal: Self) -> bool {
        [0, self.origin].contains(&journal.origin) && self.end.epoch >= journal.end.epoch
    }
}

/// Drops those of `copies` that are the beginning of `journal`, and says how far that goes.
pub(super) fn drop_held(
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

/// The one that goes furthest. The files' times say nothing once a folder is copied.
pub(super) fn furthest(copies: impl IntoIterator<Item = Found>) -> Option<Found> {
    copies.into_iter().max_by_key(|(_, copy)| copy.end.progress())
}

/// What is in a folder, by name. Nothing if it cannot be read.
pub(super) fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The files that may be copies of a folder's journal: those beside it, and those in its backups.
pub(super) fn files_beside_journal(folder: &Path) -> Vec<PathBuf> {
    let mut files = [paths_in(folder), paths_in(&folder.join(BACKUPS))].concat();
    files.retain(|file| file.is_file() && *file != folder.join(JOURNAL));
    files
}
