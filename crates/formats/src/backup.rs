//! Telling a backup of an event from other files, and whether another holds all that it does.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;

use zip::ZipArchive;

const JOURNAL: &str = "journal";
const KEY: &str = "hall.pem";
const JOURNAL_MAGIC: &[u8] = b"FLAGFALL";
const JOURNAL_HEADER_BYTES: usize = 16;
/// Where a zip file gives the name of its first member.
const FIRST_NAME_AT: usize = 30;

/// Whether the file is a backup, sound or not, or a copy of a journal.
pub(crate) fn is_one(path: &Path) -> bool {
    let Ok(mut file) = File::open(path) else { return false };
    let mut start = Vec::new();
    file.by_ref().take((FIRST_NAME_AT + KEY.len()) as u64).read_to_end(&mut start).ok();
    if !start.starts_with(b"PK") {
        // The format's number follows, and no text has a zero byte.
        return start.starts_with(JOURNAL_MAGIC) && start.contains(&0);
    }
    let has_a_journal = |zip: ZipArchive<_>| {
        zip.index_for_name(JOURNAL).is_some() && zip.index_for_name(KEY).is_some()
    };
    start.ends_with(KEY.as_bytes())
        || ZipArchive::new(BufReader::new(file)).is_ok_and(has_a_journal)
}

/// Whether the file is a backup with entries or a key that the backup `new` lacks, as that of
/// another event always is. One that cannot be read may be, too.
pub fn holds_more(path: &Path, new: &[u8]) -> bool {
    let old = File::open(path).ok().and_then(|file| Contents::of(BufReader::new(file)));
    let covers =
        |new: Contents, old: &Contents| new.frames.starts_with(&old.frames) && new.key == old.key;
    match old {
        Some(old) => !Contents::of(Cursor::new(new)).is_some_and(|new| covers(new, &old)),
        None => is_one(path),
    }
}

struct Contents {
    /// The journal, without the header that names its format.
    frames: Vec<u8>,
    key: Vec<u8>,
}

impl Contents {
    fn of(backup: impl Read + Seek) -> Option<Self> {
        let mut zip = ZipArchive::new(backup).ok()?;
        let mut unpack = |name| {
            let mut bytes = Vec::new();
            zip.by_name(name).ok()?.read_to_end(&mut bytes).ok().map(|_| bytes)
        };
        let frames = unpack(JOURNAL)?.get(JOURNAL_HEADER_BYTES..)?.to_vec();
        Some(Self { frames, key: unpack(KEY)? })
    }
}
