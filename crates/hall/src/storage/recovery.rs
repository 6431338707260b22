//! Getting the state back: the working store, then the journal's tail.

use std::fs::{self, File};
use std::io::{BufReader, Read};

use flagfall_event::state::State;

use super::folder::{Folder, JOURNAL, STORE};
use super::journal::{self, End, Journal, JournalError, JournalFile, Scanner};
use super::store::{Checkpoint, Store, StoreError};
use super::{OpenError, behind};

const READ_BUFFER_BYTES: usize = 1 << 20;
/// In the store's folder while it is being opened.
pub(crate) const OPENING: &str = "opening";

pub(crate) struct Recovered {
    pub(crate) state: State,
    pub(crate) journal: Journal<JournalFile>,
    /// Absent when not even a new store can be opened. The hall runs without.
    pub(crate) store: Option<Store>,
    /// What was mended on the way, for the arbiter to read.
    pub(crate) notices: Vec<String>,
}

/// Refuses, and changes nothing, if the journal is behind anything else in the locked folder.
pub(crate) fn recover_whole(folder: &Folder) -> Result<Recovered, OpenError> {
    if folder.holds_event() {
        behind::need_whole(folder, None)?;
    }
    recover(folder, true)
}

/// For a takeover, which gives up whatever the journal lacks. The folder must be locked.
pub(crate) fn recover_as_it_is(folder: &Folder) -> Result<Recovered, OpenError> {
    recover(folder, false)
}

fn recover(folder: &Folder, must_be_whole: bool) -> Result<Recovered, OpenError> {
    folder.need_no_lost_journal()?;
    if !folder.holds_event() {
        folder.write(JOURNAL, &journal::empty())?;
    }
    // The journal's own faults come first, before the store is touched.
    scanner(folder)?;
    let mut notices = Vec::new();
    let opened = open_store(folder);
    let from_store =
        opened.as_ref().ok().map(|store| replay(folder, store.held())).transpose()?.flatten();
    let (state, end, store) = match from_store {
        Some((state, end)) => (state, end, opened.ok()),
        None => {
            if must_be_whole {
                let stored = match &opened {
                    Ok(store) => Some(store.held().state.records.revision),
                    Err(StoreError::Layout) => behind::stored_revision(folder),
                    Err(_) => None,
                };
                behind::need_whole(folder, stored)?;
            }
            let (state, end) = replay_all(folder)?;
            let store = replace_store(folder, opened, end.position.revision, &mut notices)?;
            (state, end, store)
        }
    };

    let file = open_at_end(folder, &end, &mut notices)?;
    Ok(Recovered { state, journal: Journal::resume(file, end.position), store, notices })
}

/// Opens the journal for appending, with any torn write cut off and kept.
pub(crate) fn open_at_end(
    folder: &Folder,
    end: &End,
    notices: &mut Vec<String>,
) -> Result<JournalFile, OpenError> {
    if !end.torn.is_empty() {
        let kept = folder.unused_name(&format!("{JOURNAL}.torn-at-{}", end.position.bytes));
        folder.write(&kept, &end.torn)?;
        notices.push(format!(
            "{} Its {} bytes were cut off and kept in {kept}.",
            torn_write(end),
            end.torn.len()
        ));
    }
    JournalFile::open(folder, end.position).map_err(folder.failure(JOURNAL))
}

pub(crate) fn torn_write(end: &End) -> String {
    match end.may_be_damage() {
        false => "The journal's last write was incomplete, as after a crash.".into(),
        true => format!(
            "The journal's last write, after entry {}, fails its checksum. Unless the power was cut, it \
             may have been acknowledged: check the latest change.",
            end.position.revision
        ),
    }
}

/// Reads the journal alone, with no lock, and changes nothing.
pub(crate) fn replay_all(folder: &Folder) -> Result<(State, End), OpenError> {
    let whole = replay(folder, &Checkpoint::default())?;
    whole.ok_or_else(|| journal_error(folder, JournalError::NotAJournal))
}

pub(crate) fn journal_error(folder: &Folder, cause: JournalError) -> OpenError {
    OpenError::Journal { path: folder.file(JOURNAL), cause }
}

pub(crate) fn scanner(folder: &Folder) -> Result<Scanner<BufReader<File>>, OpenError> {
    let file = File::open(folder.file(JOURNAL)).map_err(folder.failure(JOURNAL))?;
    Scanner::new(BufReader::with_capacity(READ_BUFFER_BYTES, file))
        .map_err(|cause| journal_error(folder, cause))
}

pub(crate) fn replay(
    folder: &Folder,
    checkpoint: &Checkpoint,
) -> Result<Option<(State, End)>, OpenError> {
    replay_from(scanner(folder)?, checkpoint).map_err(|cause| journal_error(folder, cause))
}

/// `None` if the journal does not pass through the checkpoint.
pub(crate) fn replay_from(
    mut scanner: Scanner<impl Read>,
    checkpoint: &Checkpoint,
) -> Result<Option<(State, End)>, JournalError> {
    let mut state = checkpoint.state.clone();
    let start = (state.records.revision, checkpoint.journal_digest);
    let mut reached = start == (0, 0);
    while let Some(position) = scanner.advance()? {
        if reached {
            scanner.entries()?.iter().for_each(|entry| drop(state.apply(entry)));
        }
        reached |= (position.revision, position.digest) == start;
    }
    let end = scanner.end()?;
    Ok(reached.then_some((state, end)))
}

/// Damage can make sled end the whole process, so a store that was being opened when the last
/// process ended is not tried again.
fn open_store(folder: &Folder) -> Result<Store, StoreError> {
    let path = folder.inner_folder(STORE).unwrap_or_else(|_| folder.file(STORE));
    let mark = path.join(OPENING);
    if mark.exists() {
        return Err(StoreError::Interrupted);
    }
    File::create(&mark).ok();
    let store = Store::open(&path);
    fs::remove_file(&mark).ok();
    store
}

fn replace_store(
    folder: &Folder,
    old: Result<Store, StoreError>,
    journal_revision: u64,
    notices: &mut Vec<String>,
) -> Result<Option<Store>, OpenError> {
    let path = folder.file(STORE);
    match old.map(|store| store.held().state.records.revision) {
        // The store is written after the sync, so it may be all that is left of those entries.
        Ok(revision) if revision > journal_revision => {
            let kept = folder.unused_name("store.ahead");
            fs::rename(&path, folder.file(&kept)).map_err(folder.failure(STORE))?;
            notices.push(format!(
                "The journal ends at entry {journal_revision}, but the hall had reached {revision}: changes that \
                 were acknowledged are missing. Check the latest results. The working store is kept in {kept}."
            ));
        }
        other => {
            let cause = other
                .map_or_else(|error| error.to_string(), |_| "it belongs to another journal".into());
            fs::remove_dir_all(&path)
                .or_else(|_| fs::remove_file(&path))
                .map_err(folder.failure(STORE))?;
            notices.push(format!(
                "The working store was rebuilt from the journal ({cause}). Nothing is lost."
            ));
        }
    }
    let store = open_store(folder);
    Ok(store
        .inspect_err(|error| {
            notices.push(format!("The hall runs without a working store: {error}."))
        })
        .ok())
}
