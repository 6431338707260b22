//! The working store: the state as of one revision, in sled, so that start-up replays only the
//! journal's tail. It can be deleted at any time.
//!
//! A key is a table's name, a slash and a big-endian id. sled's flush is no fsync and it can lose
//! or garble rows, so the head row carries a checksum of all the others.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use flagfall_proto::v1::{Record, StoreHead, Update};
use flagfall_proto::{Row, Table};
use prost::Message;

use crate::state::{Play, State};

/// The release is part of it, since another release may derive other state from the same journal.
const LAYOUT: &str = concat!(env!("CARGO_PKG_VERSION"), "/3");
const HEAD: &[u8] = b"head";
/// The store is read once, at start-up, so a large cache would only cost memory.
const CACHE_BYTES: u64 = 8 << 20;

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

/// A state, and which journal content it was derived from.
#[derive(Clone, Default)]
pub(crate) struct Checkpoint {
    pub(crate) state: State,
    pub(crate) journal_digest: u32,
}

pub(crate) struct Store {
    db: sled::Db,
    held: Checkpoint,
    checksums: HashMap<Vec<u8>, u32>,
}

fn key(table: &str, id: u32) -> Vec<u8> {
    [table.as_bytes(), b"/", &id.to_be_bytes()].concat()
}

fn checksum(key: &[u8], value: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(key);
    hasher.update(value);
    hasher.finalize()
}

/// sled panics on some damage.
fn guarded<T>(work: impl FnOnce() -> Result<T, StoreError>) -> Result<T, StoreError> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(StoreError::Panic))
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
            let mut store = Self { db, held: Checkpoint::default(), checksums: HashMap::new() };
            store.load()?;
            Ok(store)
        })
    }

    pub(crate) fn held(&self) -> &Checkpoint {
        &self.held
    }

    fn total_checksum(&self) -> u64 {
        self.checksums.values().map(|&checksum| u64::from(checksum)).sum()
    }

    fn load(&mut self) -> Result<(), StoreError> {
        let head = self.db.get(HEAD)?.map(|head| StoreHead::decode(&*head)).transpose()?;
        if head.as_ref().is_some_and(|head| head.layout != LAYOUT) {
            return Err(StoreError::Layout);
        }
        let head = head.unwrap_or_default();
        let mut state = State::default();
        let mut records = Update { revision: head.revision, ..Default::default() };
        for row in self.db.iter() {
            let (key, value) = row?;
            let Some((table, id)) = key.split_last_chunk().filter(|_| key != HEAD) else {
                continue;
            };
            match table {
                b"plays/" => {
                    state.plays.put(Play::from_log(u32::from_be_bytes(*id), value.to_vec()))
                }
                b"timelines/" => state.timelines.put(Message::decode(&*value)?),
                b"device_logs/" => state.device_logs.put(Message::decode(&*value)?),
                b"secrets/" => state.secrets.put(Message::decode(&*value)?),
                b"history/" => state.history.push_back(Message::decode(&*value)?),
                _ => records.changed.push(Record::decode(&*value)?),
            }
            self.checksums.insert(key.to_vec(), checksum(&key, &value));
        }
        if self.total_checksum() != head.checksum {
            return Err(StoreError::Checksum);
        }
        state.records.merge(records);
        state.last_ids = head.last_ids.unwrap_or_default();
        state.reindex();
        self.held = Checkpoint { state, journal_digest: head.journal_digest };
        Ok(())
    }

    /// Writes what has changed since the last checkpoint, in one batch with the new head.
    pub(crate) fn save(&mut self, checkpoint: Checkpoint) -> Result<(), StoreError> {
        let mut batch = sled::Batch::default();
        for (key, value) in changed_rows(&checkpoint.state, &self.held.state) {
            match value {
                Some(value) => {
                    self.checksums.insert(key.clone(), checksum(&key, &value));
                    batch.insert(key, value);
                }
                None => {
                    self.checksums.remove(&key);
                    batch.remove(key);
                }
            }
        }
        let head = StoreHead {
            layout: LAYOUT.into(),
            revision: checkpoint.state.records.revision,
            journal_digest: checkpoint.journal_digest,
            checksum: self.total_checksum(),
            last_ids: Some(checkpoint.state.last_ids),
        };
        batch.insert(HEAD, head.encode_to_vec());
        self.held = checkpoint;
        guarded(|| {
            self.db.apply_batch(batch)?;
            self.db.flush()?;
            Ok(())
        })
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
    add_table(&mut rows, "plays", (&new.plays, &old.plays), Play::log);
    add_table(
        &mut rows,
        "device_logs",
        (&new.device_logs, &old.device_logs),
        Message::encode_to_vec,
    );
    add_table(&mut rows, "timelines", (&new.timelines, &old.timelines), Message::encode_to_vec);
    add_table(&mut rows, "secrets", (&new.secrets, &old.secrets), Message::encode_to_vec);
    let history = new.history.iter().zip(0..).skip(old.history.len());
    rows.extend(history.map(|(entry, index)| (key("history", index), Some(entry.encode_to_vec()))));
    rows
}

fn add_table<T: Row>(
    rows: &mut Vec<RowChange>,
    name: &str,
    (new, old): (&Table<T>, &Table<T>),
    encode: fn(&T) -> Vec<u8>,
) {
    rows.extend(new.changed_since(old).map(|row| (key(name, row.id()), Some(encode(row)))));
    rows.extend(new.removed_since(old).map(|id| (key(name, id), None)));
}
