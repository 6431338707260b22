//! Getting the state back: the working store, then the journal's tail.

use std::fs::{self, File, OpenOptions};
use std::io::BufReader;

use crate::OpenError;
use crate::folder::{Folder, JOURNAL, STORE};
use crate::journal::{self, End, Journal, JournalError, Scanner};
use crate::state::State;
use crate::store::{Checkpoint, Store, StoreError};

const READ_BUFFER_BYTES: usize = 1 << 20;

pub(crate) struct Recovered {
    pub(crate) state: State,
    pub(crate) journal: Journal<File>,
    /// Absent when not even a new store can be opened. The hall runs without.
    pub(crate) store: Option<Store>,
    /// What was mended on the way, for the arbiter to read.
    pub(crate) notices: Vec<String>,
}

/// The folder must be locked.
pub(crate) fn recover(folder: &Folder) -> Result<Recovered, OpenError> {
    if !folder.holds_event() && !folder.file(STORE).exists() {
        folder.write(JOURNAL, &journal::empty())?;
    }
    // The journal's own faults come first, before the store is touched.
    scanner(folder)?;
    let mut notices = Vec::new();
    let opened = Store::open(&folder.file(STORE));
    let from_store =
        opened.as_ref().ok().map(|store| replay(folder, store.held())).transpose()?.flatten();
    let (state, end, store) = match from_store {
        Some((state, end)) => (state, end, opened.ok()),
        None => {
            let (state, end) = replay_all(folder)?;
            let store = replace_store(folder, opened, end.position.revision, &mut notices)?;
            (state, end, store)
        }
    };

    let file = OpenOptions::new()
        .append(true)
        .open(folder.file(JOURNAL))
        .map_err(folder.failure(JOURNAL))?;
    if !end.torn.is_empty() {
        let kept = folder.unused_name(&format!("{JOURNAL}.torn-at-{}", end.position.bytes));
        folder.write(&kept, &end.torn)?;
        let cut = OpenOptions::new().write(true).open(folder.file(JOURNAL));
        cut.and_then(|file| file.set_len(end.position.bytes)).map_err(folder.failure(JOURNAL))?;
        notices.push(format!(
            "The journal's last write was incomplete, as after a crash. Its {} bytes were cut off and kept in {kept}.",
            end.torn.len()
        ));
    }
    // What a killed hall wrote but had not synced is about to be shown and acknowledged.
    file.sync_data().map_err(folder.failure(JOURNAL))?;
    Ok(Recovered { state, journal: Journal::resume(file, end.position), store, notices })
}

/// Reads the journal alone, with no lock, and changes nothing.
pub(crate) fn replay_all(folder: &Folder) -> Result<(State, End), OpenError> {
    let whole = replay(folder, &Checkpoint::default())?;
    whole.ok_or_else(|| journal_error(folder, JournalError::NotAJournal))
}

fn journal_error(folder: &Folder, cause: JournalError) -> OpenError {
    OpenError::Journal { path: folder.file(JOURNAL), cause }
}

fn scanner(folder: &Folder) -> Result<Scanner<BufReader<File>>, OpenError> {
    let file = File::open(folder.file(JOURNAL)).map_err(folder.failure(JOURNAL))?;
    Scanner::new(BufReader::with_capacity(READ_BUFFER_BYTES, file))
        .map_err(|cause| journal_error(folder, cause))
}

/// `None` if the journal does not pass through the checkpoint.
fn replay(folder: &Folder, checkpoint: &Checkpoint) -> Result<Option<(State, End)>, OpenError> {
    let mut scanner = scanner(folder)?;
    let mut state = checkpoint.state.clone();
    let start = (state.records.revision, checkpoint.journal_digest);
    let replay = || {
        let mut reached = start == (0, 0);
        while let Some(position) = scanner.advance()? {
            if reached {
                scanner.entries()?.iter().for_each(|entry| drop(state.apply(entry)));
            }
            reached |= (position.revision, position.digest) == start;
        }
        let end = scanner.end()?;
        Ok(reached.then_some((state, end)))
    };
    replay().map_err(|cause| journal_error(folder, cause))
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
    let store = Store::open(&path);
    Ok(store
        .inspect_err(|error| {
            notices.push(format!("The hall runs without a working store: {error}."))
        })
        .ok())
}
