//! Looking players up.

use std::fs::{File, TryLockError};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use crate::listing::{ID_BYTES, IdKey, Packed, fold, fold_into, id_key};
use crate::{Error, Listing};

/// The file that names the current store.
pub(crate) const POINTER: &str = "current";
/// How a store's directory starts; the number is that of the layout.
pub(crate) const PREFIX: &str = "list1-";
/// The file that a program holds a shared lock on while it waits for the store.
const WAITING: &str = "waiting";
/// The file in a store that its readers hold a shared lock on, so that an import waits for them.
pub(crate) const READERS: &str = "readers";
const PATIENCE: Duration = Duration::from_secs(5);
const RETRY_AFTER: Duration = Duration::from_millis(5);
/// How many players a search by the first letters of several words looks through.
const LOOSE_SEARCH_ROWS: usize = 20_000;

pub(crate) enum Key<'a> {
    /// Players, in the order of their folded names.
    Block(u32),
    /// The folded name that a block starts with. It has no value.
    FirstName(&'a [u8], u32),
    /// From this id on: ids in order, each with its block.
    Ids(IdKey),
    /// The number of players and the file's name.
    Summary,
}

impl Key<'_> {
    pub(crate) fn bytes(self) -> Vec<u8> {
        match self {
            Self::Block(number) => [&b"b"[..], &number.to_be_bytes()].concat(),
            Self::FirstName(name, number) => [b"n", name, b"\0", &number.to_be_bytes()].concat(),
            Self::Ids(first) => [&b"i"[..], &first].concat(),
            Self::Summary => b"s".into(),
        }
    }
}

/// Where this user's list is kept: `FLAGFALL_RATING_LIST`, or the system's place for program data.
pub fn default_directory() -> Option<PathBuf> {
    let named = env::var_os("FLAGFALL_RATING_LIST").filter(|it| !it.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(dirs::data_local_dir()?.join("flagfall/rating-list")))
}

pub(crate) fn connect(path: &Path) -> sled::Result<sled::Db> {
    sled::Config::new().path(path).cache_capacity(16 << 20).flush_every_ms(None).open()
}

fn pointer(directory: &Path) -> Result<String, Error> {
    match fs::read_to_string(directory.join(POINTER)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Error::Missing),
        name => name.map_err(Error::file(directory)),
    }
}

pub(crate) fn current(directory: &Path) -> Result<PathBuf, Error> {
    loop {
        let name = pointer(directory)?;
        let is_ours =
            name.strip_prefix(PREFIX).is_some_and(|rest| rest.chars().all(char::is_alphanumeric));
        let path = directory.join(&name);
        if is_ours && path.is_dir() {
            return Ok(path);
        }
        // Otherwise an import has just replaced it.
        if pointer(directory)? == name {
            return Err(Error::Damaged("its files are gone".into()));
        }
    }
}

/// The current store, and a lock that keeps an import from removing it. sled must not be given a
/// store that is being removed, since it would make the directory anew.
fn hold_current(directory: &Path) -> Result<(PathBuf, Option<File>), Error> {
    loop {
        let path = current(directory)?;
        let lock = File::open(path.join(READERS)).ok().filter(|file| file.lock_shared().is_ok());
        if current(directory)? == path {
            return Ok((path, lock));
        }
    }
}

/// Removes a store that is no longer current, once its readers are done or have had their time.
pub(crate) fn retire(path: &Path) -> io::Result<()> {
    let deadline = Instant::now() + PATIENCE;
    while is_locked(&path.join(READERS)) && Instant::now() < deadline {
        thread::sleep(RETRY_AFTER);
    }
    fs::remove_dir_all(path)
}

/// Says that this program is waiting, until the file is dropped.
fn join_queue(directory: &Path) -> io::Result<File> {
    let file =
        File::options().read(true).append(true).create(true).open(directory.join(WAITING))?;
    file.lock_shared()?;
    Ok(file)
}

pub(crate) fn is_wanted(directory: &Path) -> bool {
    is_locked(&directory.join(WAITING))
}

fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
}

/// sled can answer a damaged file with a panic.
fn guarded<T>(read: impl FnOnce() -> sled::Result<T>) -> Result<T, Error> {
    match catch_unwind(AssertUnwindSafe(read)) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(error)) if error.to_string().contains("could not acquire lock") => Err(Error::Busy),
        Ok(Err(error)) => Err(Error::Damaged(error.to_string())),
        Err(_) => Err(Error::Damaged("it cannot be read".into())),
    }
}

/// An imported list. Only one program can have it open, so drop it between searches.
#[derive(Debug)]
pub struct RatingList {
    db: sled::Db,
    pub(crate) path: PathBuf,
    players: usize,
    source: String,
    /// Last, so that it is let go after the store has closed.
    _lock: Option<File>,
}

impl RatingList {
    /// Opens the list in `directory`, waiting a few seconds if another program has it.
    pub fn open(directory: &Path) -> Result<Self, Error> {
        let deadline = Instant::now() + PATIENCE;
        let mut waiting = None;
        let (db, path, lock) = loop {
            let (path, lock) = hold_current(directory)?;
            match guarded(|| connect(&path)) {
                Err(Error::Busy) if Instant::now() < deadline => {
                    waiting = waiting.or_else(|| join_queue(directory).ok());
                    thread::sleep(RETRY_AFTER);
                }
                opened => break (opened?, path, lock),
            }
        };
        let summary = guarded(|| db.get(Key::Summary.bytes()))?.unwrap_or_default();
        let summary = String::from_utf8_lossy(&summary);
        let (players, source) = summary.split_once(' ').unwrap_or_default();
        let players = players.parse().map_err(|_| Error::Damaged("it is not whole".into()))?;
        Ok(Self { db, path, players, source: source.into(), _lock: lock })
    }

    /// How many players it lists.
    pub fn players(&self) -> usize {
        self.players
    }

    /// The name of the file that it was imported from.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The player with this id.
    pub fn get(&self, fide_id: u64) -> Result<Option<Listing>, Error> {
        let Some(id) = id_key(fide_id) else { return Ok(None) };
        let keys = Key::Ids(IdKey::default()).bytes()..=Key::Ids(id).bytes();
        let Some((_, places)) = guarded(|| self.db.range(keys).next_back().transpose())? else {
            return Ok(None);
        };
        let (places, _) = places.as_chunks::<{ ID_BYTES + 4 }>();
        let Some(&[.., a, b, c, d]) = places.iter().find(|place| place.starts_with(&id)) else {
            return Ok(None);
        };
        let block = self.block(u32::from_be_bytes([a, b, c, d]))?.unwrap_or_default();
        Ok(Packed::all(&block).find(|record| record.id() == id).map(Packed::unpack))
    }

    /// Up to `limit` players, by id or by the first letters of a name. Accents, capitals and
    /// punctuation make no difference.
    ///
    /// Names that start as the query does come first, in alphabetical order; then those that do
    /// with its words the other way round; then those whose words start as the query's do, so
    /// that `mol an` finds `Møller, Anna`.
    pub fn search(&self, query: &str, limit: usize) -> Result<Vec<Listing>, Error> {
        if let Ok(id) = query.trim().parse() {
            return Ok(self.get(id)?.into_iter().take(limit).collect());
        }
        let query = fold(query);
        let mut words: Vec<_> = query.split(|&byte| byte == b' ').take(8).collect();
        let mut found = Vec::new();
        for _ in 0..if query.is_empty() { 0 } else { words.len() } {
            self.scan(&words.join(&b' '), usize::MAX, |_| true, limit, &mut found)?;
            words.rotate_right(1);
        }
        if let [first, others @ ..] = &words[..]
            && !others.is_empty()
        {
            let fits = |name: &[u8]| {
                let mut own = name.split(|&byte| byte == b' ').skip(1);
                others.iter().all(|word| own.any(|own| own.starts_with(word)))
            };
            self.scan(first, LOOSE_SEARCH_ROWS, fits, limit, &mut found)?;
        }
        Ok(found)
    }

    fn block(&self, number: u32) -> Result<Option<sled::IVec>, Error> {
        guarded(|| self.db.get(Key::Block(number).bytes()))
    }

    /// Adds those who fit, of the first `rows` whose folded names start with `prefix`.
    fn scan(
        &self,
        prefix: &[u8],
        mut rows: usize,
        fits: impl Fn(&[u8]) -> bool,
        limit: usize,
        found: &mut Vec<Listing>,
    ) -> Result<(), Error> {
        let before = Key::FirstName(b"", 0).bytes()..Key::FirstName(prefix, 0).bytes();
        let start = guarded(|| self.db.range(before).next_back().transpose())?;
        let mut number =
            start.and_then(|(key, _)| key.last_chunk().copied()).map_or(0, u32::from_be_bytes);
        let mut name = Vec::new();
        while let Some(block) = self.block(number)? {
            for record in Packed::all(&block) {
                fold_into(record.name(), &mut name);
                if found.len() >= limit || rows == 0 || !name.starts_with(prefix) && *name > *prefix
                {
                    return Ok(());
                }
                rows -= usize::from(name.starts_with(prefix));
                let is_new =
                    || found.iter().all(|other| id_key(other.fide_id) != Some(record.id()));
                if name.starts_with(prefix) && fits(&name) && is_new() {
                    found.push(record.unpack());
                }
            }
            number += 1;
        }
        Ok(())
    }
}
