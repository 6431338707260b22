//! The working store: the state as of one revision, in sled, so that start-up replays only the
//! journal's tail. It can be deleted at any time.
//!
//! A key is a table's name, a slash and a big-endian id; a game's log has its piece's number too.
//! sled's flush is no fsync and it can lose or garble rows, so the head row carries a checksum of
//! all the others.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use flagfall_event::recording::reading::Recording;
use flagfall_event::state::{LastIds, State, SteadyTime};
use flagfall_model::GameId;
use flagfall_proto::v1::Record;
use flagfall_proto::{Row, Table};
use prost::Message;

/// The release is part of it, since another release may derive other state from the same journal.
const LAYOUT: &str = concat!(env!("CARGO_PKG_VERSION"), "/8");
const HEAD: &[u8] = b"head";
/// The store is read once, at start-up, so a large cache would only cost memory.
const CACHE_BYTES: u64 = 8 << 20;

/// sled copies a whole page for each row of a batch, and frees none until the end. With whole logs
/// as rows, saving 2,000 long games took hundreds of megabytes.
const PIECE_BYTES: usize = 1024;
const PLAYS: &str = "plays";

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("{0}")]
    Sled(#[from] sled::Error),
    #[error("a row does not decode: {0}")]
    Row(#[from] prost::DecodeError),
    #[error("its rows do not match their checksum")]
    Checksum,
    #[error("another release wrote it")]
    Layout,
    #[error("the last attempt to open it did not finish")]
    Interrupted,
    #[error("it is damaged")]
    Panic,
}

/// Says which state the store holds. A restore reads the revision of any release's store, so its tag stays.
#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct StoreHead {
    /// The release and the layout that wrote it.
    #[prost(string, tag = 1)]
    layout: String,
    #[prost(uint64, tag = 2)]
    pub(crate) revision: u64,
    /// Identifies the journal's content up to that revision.
    #[prost(fixed32, tag = 3)]
    journal_digest: u32,
    /// The sum of every other row's checksum, which shows a row that sled lost or changed.
    #[prost(fixed64, tag = 4)]
    checksum: u64,
    #[prost(message, optional, tag = 5)]
    last_ids: Option<LastIds>,
    #[prost(message, optional, tag = 6)]
    steady_time: Option<SteadyTime>,
}

/// A state, and which journal content it was derived from.
#[derive(Clone, Default)]
pub(crate) struct Checkpoint {
    pub(crate) state: State,
    pub(crate) journal_digest: u32,
}

pub(crate) struct Store {
    db: sled::Db,
    held: Checkpoint,
    /// The sum of the checksums of all rows but the head.
    checksum: u64,
}

fn key(table: &str, id: u32) -> Vec<u8> {
    [table.as_bytes(), b"/", &id.to_be_bytes()].concat()
}

fn checksum(key: &[u8], value: &[u8]) -> u64 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(key);
    hasher.update(value);
    hasher.finalize().into()
}

/// sled panics on some damage.
fn guarded<T>(work: impl FnOnce() -> Result<T, StoreError>) -> Result<T, StoreError> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(StoreError::Panic))
}

/// sled frees the pages that a batch replaced a few at a time, on later calls. This store makes
/// none, so the pages of many saves would pile up.
fn free_old_pages(rows: usize) {
    (0..=rows / 8).for_each(|_| crossbeam_epoch::pin().flush());
}

impl Store {
    /// Opens the store and reads all of it. A new one holds the state before the first entry.
    pub(crate) fn open(path: &Path) -> Result<Self, StoreError> {
        guarded(|| {
            let db = sled::Config::new()
                .path(path)
                .cache_capacity(CACHE_BYTES)
                .flush_every_ms(None)
                .open()?;
            let mut store = Self { db, held: Checkpoint::default(), checksum: 0 };
            store.load()?;
            Ok(store)
        })
    }

    pub(crate) fn held(&self) -> &Checkpoint {
        &self.held
    }

    fn load(&mut self) -> Result<(), StoreError> {
        let head = self.db.get(HEAD)?.map(|head| StoreHead::decode(&*head)).transpose()?;
        if head.as_ref().is_some_and(|head| head.layout != LAYOUT) {
            return Err(StoreError::Layout);
        }
        let head = head.unwrap_or_default();
        let mut state = State::default();
        let mut logs = Logs::default();
        let mut sum = 0;
        for row in self.db.iter() {
            let (key, value) = row?;
            let Some((table, _)) = key.split_last_chunk::<4>().filter(|_| key != HEAD) else {
                continue;
            };
            match table {
                _ if let Some((b"plays/", game)) = table.split_last_chunk() => {
                    logs.add(u32::from_be_bytes(*game), &value)
                }
                b"scoresheets/" => state.scoresheets.put(Message::decode(&*value)?),
                b"timelines/" => state.timelines.put(Message::decode(&*value)?),
                b"device_logs/" => state.device_logs.put(Message::decode(&*value)?),
                b"secrets/" => state.secrets.put(Message::decode(&*value)?),
                b"history/" => state.history.push_back(Message::decode(&*value)?),
                // By their keys, rounds come after their games.
                _ => {
                    Record::decode(&*value)?.record.into_iter().for_each(|it| state.records.put(it))
                }
            }
            sum += checksum(&key, &value);
        }
        if sum != head.checksum {
            return Err(StoreError::Checksum);
        }
        state.recordings = logs.finish();
        (state.records.revision, self.checksum) = (head.revision, sum);
        state.last_ids = head.last_ids.unwrap_or_default();
        state.steady_time = head.steady_time.unwrap_or_default();
        state.reindex();
        self.held = Checkpoint { state, journal_digest: head.journal_digest };
        Ok(())
    }

    /// Writes what has changed since the last checkpoint, in one batch with the new head.
    pub(crate) fn save(&mut self, checkpoint: Checkpoint) -> Result<(), StoreError> {
        guarded(|| self.write(checkpoint))
    }

    fn write(&mut self, checkpoint: Checkpoint) -> Result<(), StoreError> {
        let mut batch = sled::Batch::default();
        let rows = changed_rows(&checkpoint.state, &self.held.state);
        let count = rows.len();
        for (key, value) in rows {
            // If sled has garbled the old row, the sum is wrong from here on, and the next start rebuilds.
            let old = self.db.get(&key)?.map_or(0, |old| checksum(&key, &old));
            let new = value.as_ref().map_or(0, |new| checksum(&key, new));
            self.checksum = self.checksum.wrapping_sub(old).wrapping_add(new);
            match value {
                Some(value) => batch.insert(key, value),
                None => batch.remove(key),
            }
        }
        let head = StoreHead {
            layout: LAYOUT.into(),
            revision: checkpoint.state.records.revision,
            journal_digest: checkpoint.journal_digest,
            checksum: self.checksum,
            last_ids: Some(checkpoint.state.last_ids),
            steady_time: Some(checkpoint.state.steady_time),
        };
        batch.insert(HEAD, head.encode_to_vec());
        self.held = checkpoint;
        self.db.apply_batch(batch)?;
        self.db.flush()?;
        free_old_pages(count);
        Ok(())
    }
}

/// Joins the pieces of games' logs, which come in order.
#[derive(Default)]
struct Logs {
    recordings: Table<Recording, GameId>,
    game: u32,
    bytes: Vec<u8>,
}

impl Logs {
    fn add(&mut self, game: u32, piece: &[u8]) {
        if game != self.game {
            self.end_game();
            self.game = game;
        }
        self.bytes.extend_from_slice(piece);
    }

    fn end_game(&mut self) {
        if !self.bytes.is_empty() {
            self.recordings.put(Recording::from_log(GameId(self.game), &self.bytes));
            self.bytes.clear();
        }
    }

    fn finish(mut self) -> Table<Recording, GameId> {
        self.end_game();
        self.recordings
    }
}

/// A key with its new value, or with `None` if the row has gone.
type RowChange = (Vec<u8>, Option<Vec<u8>>);

fn changed_rows(new: &State, old: &State) -> Vec<RowChange> {
    let update = new.records.update_since(&old.records);
    let record_key = |record: &Record| record.key().map(|(table, id)| key(table, id));
    let mut rows: Vec<RowChange> = Vec::new();
    rows.extend(
        update.changed.iter().filter_map(|row| Some((record_key(row)?, Some(row.encode_to_vec())))),
    );
    rows.extend(update.removed.iter().filter_map(|row| Some((record_key(row)?, None))));
    for game in new.recordings.touched_since(&old.recordings) {
        let [new, old] = [new, old]
            .map(|state| state.recordings.get(game).map(Recording::log).unwrap_or_default());
        rows.extend(changed_pieces(game.0, &new, &old));
    }
    add_table(
        &mut rows,
        "device_logs",
        (&new.device_logs, &old.device_logs),
        Message::encode_to_vec,
    );
    add_table(
        &mut rows,
        "scoresheets",
        (&new.scoresheets, &old.scoresheets),
        Message::encode_to_vec,
    );
    add_table(&mut rows, "timelines", (&new.timelines, &old.timelines), Message::encode_to_vec);
    add_table(&mut rows, "secrets", (&new.secrets, &old.secrets), Message::encode_to_vec);
    let history = new.history.iter().zip(0..).skip(old.history.len());
    rows.extend(history.map(|(entry, index)| (key("history", index), Some(entry.encode_to_vec()))));
    rows
}

fn changed_pieces(game: u32, new: &[u8], old: &[u8]) -> Vec<RowChange> {
    let (mut new, mut old) = (new.chunks(PIECE_BYTES), old.chunks(PIECE_BYTES));
    let pairs =
        std::iter::from_fn(|| Some((new.next(), old.next())).filter(|it| *it != (None, None)));
    let changed = pairs.zip(0u32..).filter(|((new, old), _)| new != old);
    let key = |piece: u32| [key(PLAYS, game), piece.to_be_bytes().to_vec()].concat();
    changed.map(|((new, _), piece)| (key(piece), new.map(<[u8]>::to_vec))).collect()
}

fn add_table<T: Row, Id: From<u32> + Into<u32>>(
    rows: &mut Vec<RowChange>,
    name: &str,
    (new, old): (&Table<T, Id>, &Table<T, Id>),
    encode: fn(&T) -> Vec<u8>,
) {
    rows.extend(new.changed_since(old).map(|row| (key(name, row.id()), Some(encode(row)))));
    rows.extend(new.removed_since(old).map(|id| (key(name, id.into()), None)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_that_grows_shrinks_and_goes_comes_back_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let (mut store, mut state) = (Store::open(folder.path()).unwrap(), State::default());
        for length in [10, 3_000, 3_072, 300_000, 1_500, 0] {
            let log: Vec<u8> = (0..length).map(|at: u32| (at % 251) as u8).collect();
            match length {
                0 => state.recordings.remove(GameId(7)),
                _ => state.recordings.put(Recording::from_log(GameId(7), &log)),
            }
            store.save(Checkpoint { state: state.clone(), journal_digest: 0 }).unwrap();
            store.load().unwrap();
            assert_eq!(
                store
                    .held()
                    .state
                    .recordings
                    .get(GameId(7))
                    .map(Recording::log)
                    .unwrap_or_default(),
                log
            );
        }
    }
}
