//! Keeping the list open between searches, for as long as nobody else wants it.
//!
//! Opening a sled store writes to it and waits for the drive, which takes far longer than a
//! search. But sled admits one program at a time, so the cache watches for others that wait.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::{Error, RatingList, store};

const WATCH_EVERY: Duration = Duration::from_millis(10);
const LONGEST_IDLE: Duration = Duration::from_secs(15 * 60);

/// Hands out the list, and keeps it open until another program waits for it, a new one is
/// imported, or it has not been asked for in a quarter of an hour.
#[derive(Debug, Default)]
pub struct ListCache {
    kept: Arc<Slot>,
}

type Slot = Mutex<Option<Kept>>;

#[derive(Debug)]
struct Kept {
    list: Arc<RatingList>,
    directory: PathBuf,
    asked_for: Instant,
}

impl ListCache {
    /// The list in `directory`. Others wait while it is held, so drop it after each search.
    pub fn list(&self, directory: &Path) -> Result<Arc<RatingList>, Error> {
        let mut slot = lock(&self.kept);
        if let Some(kept) = slot.as_mut().filter(|it| it.directory == directory && it.is_current())
        {
            kept.asked_for = Instant::now();
            return Ok(kept.list.clone());
        }
        *slot = None;
        let list = Arc::new(RatingList::open(directory)?);
        let (watched, own) = (Arc::downgrade(&self.kept), Arc::downgrade(&list));
        // With nobody to watch it, it is not kept.
        if thread::Builder::new().spawn(move || watch(&watched, &own)).is_ok() {
            let (list, directory) = (list.clone(), directory.into());
            *slot = Some(Kept { list, directory, asked_for: Instant::now() });
        }
        Ok(list)
    }
}

impl Kept {
    fn is_current(&self) -> bool {
        store::current(&self.directory).is_ok_and(|path| path == self.list.path)
    }

    fn should_go(&self) -> bool {
        self.asked_for.elapsed() > LONGEST_IDLE
            || store::is_wanted(&self.directory)
            || !self.is_current()
    }
}

fn lock(slot: &Slot) -> MutexGuard<'_, Option<Kept>> {
    slot.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch(slot: &Weak<Slot>, list: &Weak<RatingList>) {
    while list.strong_count() > 0 {
        if let Some(slot) = slot.upgrade() {
            lock(&slot).take_if(|kept| kept.should_go());
        }
        thread::sleep(WATCH_EVERY);
    }
}
