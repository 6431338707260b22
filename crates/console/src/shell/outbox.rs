//! What the hall does not have yet, on disk: a file for each console, locked while it runs.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::mpsc::Sender;

use crate::app::Message;

/// A hall in reach answers sooner, so the usual result is never written here.
const GRACE: Duration = Duration::from_millis(200);

/// A list that a thread keeps on disk. Dropping the outbox waits for the last write.
pub(super) struct Outbox<T> {
    kept: Option<Vec<T>>,
    writer: Option<(mpsc::Sender<Vec<T>>, JoinHandle<()>)>,
}

/// One console's file, while nobody else has it.
struct LockedFile {
    path: PathBuf,
    lock: File,
}

impl Drop for LockedFile {
    /// Closing would leave it locked for as long as a child process that is starting has a copy.
    fn drop(&mut self) {
        self.lock.unlock().ok();
    }
}

impl LockedFile {
    fn on(path: &Path) -> io::Result<Self> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path: path.to_owned(), lock })
    }

    fn read<T: DeserializeOwned>(&self) -> io::Result<Vec<T>> {
        Ok(serde_json::from_slice(&fs::read(&self.path)?)?)
    }

    fn write(&self, changes: &[impl Serialize]) -> io::Result<()> {
        flagfall_formats::file::write_private(&self.path, serde_json::to_vec_pretty(changes)?)
    }

    fn remove(self) {
        fs::remove_file(&self.path).ok();
        fs::remove_file(self.path.with_extension("lock")).ok();
    }
}

impl<T: Clone + PartialEq + Send + Serialize + DeserializeOwned + 'static> Outbox<T> {
    /// Opens this console's outbox, and returns with it what the hall's ended consoles left behind.
    pub(super) fn open(
        folder: &Path,
        hall: &str,
        console: &str,
        messages: Sender<Message>,
    ) -> (Self, Vec<T>) {
        let (mut inherited, mut left_over) = (Vec::new(), Vec::new());
        for file in files_of(hall, folder).iter().filter_map(|path| LockedFile::on(path).ok()) {
            match file.read::<T>() {
                Ok(changes) => {
                    left_over.extend(changes);
                    inherited.push(file);
                }
                Err(error) if error.kind() == ErrorKind::NotFound => file.remove(),
                Err(error) => {
                    let path = file.path.display();
                    let cause = format!("Unsent results cannot be read from {path}: {error}");
                    messages.try_send(Message::Local(Err(cause))).ok();
                }
            }
        }
        let (path, (sender, receiver)) =
            (folder.join(format!("{hall}-{console}.json")), mpsc::channel());
        let writer = thread::spawn(move || write_latest(&path, inherited, &receiver, &messages));
        (Self { kept: None, writer: Some((sender, writer)) }, left_over)
    }

    pub(super) fn keep(&mut self, changes: Vec<T>) {
        if let Some((sender, _)) = &self.writer
            && self.kept.as_ref() != Some(&changes)
        {
            sender.send(changes.clone()).ok();
            self.kept = Some(changes);
        }
    }
}

impl<T> Drop for Outbox<T> {
    fn drop(&mut self) {
        if let Some((sender, writer)) = self.writer.take() {
            drop(sender);
            writer.join().ok();
        }
    }
}

/// Oldest first.
fn files_of(hall: &str, folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_its = |name: &str| name.starts_with(hall) && name.ends_with(".json");
    let mut paths: Vec<_> =
        paths.filter(|it| it.file_name().and_then(|it| it.to_str()).is_some_and(is_its)).collect();
    paths.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
    paths
}

/// The inherited files go only once what they held is in this console's own, or is settled.
fn write_latest<T: Serialize>(
    path: &Path,
    mut inherited: Vec<LockedFile>,
    versions: &Receiver<Vec<T>>,
    messages: &Sender<Message>,
) {
    let mut own: Option<LockedFile> = None;
    while let Ok(mut changes) = versions.recv() {
        let due = Instant::now() + GRACE;
        while let Ok(later) = versions.recv_timeout(due.saturating_duration_since(Instant::now())) {
            changes = later;
        }
        let written = if changes.is_empty() {
            own.take().into_iter().for_each(LockedFile::remove);
            Ok(())
        } else {
            let file = own.take().map_or_else(|| LockedFile::on(path), Ok);
            file.and_then(|file| own.insert(file).write(&changes))
        };
        match written {
            Ok(()) => inherited.drain(..).for_each(LockedFile::remove),
            Err(error) => {
                let path = path.display();
                let cause = format!("Do not leave until your results are sent. {path}: {error}");
                messages.try_send(Message::Local(Err(cause))).ok();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::offline::Unsent;

    #[test]
    fn a_file_is_inherited_once_its_console_has_ended_and_only_for_its_hall() {
        let (folder, (messages, _)) = (tempfile::tempdir().unwrap(), tokio::sync::mpsc::channel(1));
        let open = |hall, console| Outbox::open(folder.path(), hall, console, messages.clone());
        let stored = r#"[{"change": {"result": {"game": 2, "result": 1}},
            "words": "board 2: 1-0", "seen_revision": 7, "reason": ""}]"#;
        let changes: Vec<Unsent> = serde_json::from_str(stored).unwrap();
        open("hall", "first").0.keep(changes.clone());
        assert_eq!(open("other", "second").1, []);

        let (mut heir, left_over) = open("hall", "third");
        assert_eq!((left_over, open("hall", "fourth").1), (changes, Vec::new()));
        heir.keep(Vec::new());
        drop(heir);
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
