//! An event's folder: the files in it, and the lock that admits one hall.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use flagfall_formats::file::{AtomicWrite, Durability, PRIVATE};
use flagfall_formats::site_folder;
use flagfall_model::Records;
use flagfall_proto::JoinCode;

use super::OpenError;
use super::journal::JournalError;

pub(crate) const JOURNAL: &str = "journal";
pub(crate) const STORE: &str = "store";
/// The TLS certificate and its key.
pub(crate) const IDENTITY: &str = "hall.pem";
/// The join code of whoever can read the folder.
pub(crate) const CHIEF_CODE: &str = "chief.code";
/// Where the hall last listened for others.
pub(crate) const ADDRESS: &str = "address";
/// The automatic backups.
pub(crate) const BACKUPS: &str = "backups";
/// In a standby's folder, until it is promoted: the join code that it follows with.
pub(crate) const STANDBY_CODE: &str = "standby.code";
/// Once another hall has taken over: the last entry that the two share.
pub(crate) const REPLACED: &str = "replaced";
/// An epoch and an entry that the hall is known to have reached. It is kept beside the store's
/// files, and beside a journal that was changed under its writer.
pub(crate) const REACHED: &str = "reached";
const LOGS: &str = "logs";
const LOCK: &str = "lock";

/// The folder that holds one event.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The folder at `path`, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Whether an event has been begun in it.
    pub fn holds_event(&self) -> bool {
        self.file(JOURNAL).exists()
    }

    /// Whether a hall has it open.
    pub fn is_in_use(&self) -> bool {
        File::open(self.file(LOCK))
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// The join code for the hall that runs, or last ran, on this folder.
    pub fn chief_code(&self) -> Result<JoinCode, OpenError> {
        self.need_event()?;
        if self.file(STANDBY_CODE).exists() {
            return Err(OpenError::Standby(self.0.clone()));
        }
        let text = fs::read_to_string(self.file(CHIEF_CODE)).map_err(self.failure(CHIEF_CODE))?;
        text.parse().map_err(io::Error::other).map_err(self.failure(CHIEF_CODE))
    }

    /// The folder for the hall's logs, which is made if need be.
    pub fn logs(&self) -> Result<PathBuf, OpenError> {
        self.inner_folder(LOGS)
    }

    /// Makes a folder inside it that only this user can enter.
    pub(crate) fn inner_folder(&self, name: &str) -> Result<PathBuf, OpenError> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let path = self.file(name);
        builder.recursive(true).create(&path).map(|()| path).map_err(self.failure(name))
    }

    /// The last entry shared with the hall that replaced this one, if one has.
    pub(crate) fn replaced_after(&self) -> Option<u64> {
        Some(fs::read_to_string(self.file(REPLACED)).ok()?.trim().parse().unwrap_or(0))
    }

    /// Two halls must never both be in charge.
    pub(crate) fn need_in_charge(&self) -> Result<(), OpenError> {
        match self.replaced_after() {
            _ if self.file(STANDBY_CODE).exists() => Err(OpenError::Standby(self.0.clone())),
            Some(_) => Err(OpenError::Replaced(self.0.clone())),
            None => Ok(()),
        }
    }

    pub(crate) fn remove(&self, name: &str) -> Result<(), OpenError> {
        match fs::remove_file(self.file(name)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(self.failure(name)(error)),
            _ => Ok(()),
        }
    }

    pub(crate) fn last_address(&self) -> Option<SocketAddr> {
        fs::read_to_string(self.file(ADDRESS)).ok()?.trim().parse().ok()
    }

    pub(crate) fn need_event(&self) -> Result<(), OpenError> {
        self.need_no_lost_journal()?;
        if self.holds_event() { Ok(()) } else { Err(OpenError::NoEvent(self.0.clone())) }
    }

    /// A new event must not be begun over what is left of one.
    pub fn need_no_lost_journal(&self) -> Result<(), OpenError> {
        // The journal is made before any of these, so it is looked for after them.
        let has_remains =
            [STORE, CHIEF_CODE, BACKUPS, REACHED].iter().any(|name| self.file(name).exists());
        if has_remains && !self.holds_event() {
            return Err(OpenError::Journal {
                path: self.file(JOURNAL),
                cause: JournalError::Missing,
            });
        }
        Ok(())
    }

    /// What an event keeps must not be written where a public site is.
    pub(crate) fn need_unpublished(&self, records: &Records) -> Result<(), OpenError> {
        site_folder::need_unpublished(&self.0, &records.broadcast.folder)
            .map_err(OpenError::Refused)
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub(crate) fn failure(&self, name: &str) -> impl Fn(io::Error) -> OpenError + use<> {
        let path = self.file(name);
        move |cause| OpenError::File { path: path.clone(), cause }
    }

    /// Creates the folder if need be. The operating system lets go of the lock however we end.
    pub(crate) fn lock(&self) -> Result<File, OpenError> {
        if self.0.is_file() {
            let cause = io::Error::new(
                io::ErrorKind::NotADirectory,
                "this is a file, and an event needs a folder",
            );
            return Err(OpenError::File { path: self.0.clone(), cause });
        }
        if !self.holds_event() {
            self.need_unpublished(&Records::default())?;
        }
        fs::create_dir_all(&self.0).map_err(self.failure(""))?;
        let lock = private().truncate(false).open(self.file(LOCK)).map_err(self.failure(LOCK))?;
        match lock.try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::WouldBlock) => Err(OpenError::InUse(self.0.clone())),
            Err(TryLockError::Error(cause)) => Err(self.failure(LOCK)(cause)),
        }
    }

    /// Replaces a file whole or not at all, readable by this user alone.
    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> Result<(), OpenError> {
        self.write_with(name, |file| file.write_all(bytes))
    }

    pub(crate) fn write_with(
        &self,
        name: &str,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<(), OpenError> {
        let draft = self.file(&format!("{name}.new"));
        let write = AtomicWrite {
            draft: Some(&draft),
            mode: Some(PRIVATE),
            durability: Durability::ContentsAndName,
        };
        write.write(&self.file(name), fill).map_err(self.failure(name))
    }

    /// `stem`, or `stem-2` and so on: a name that nothing has yet.
    pub(crate) fn unused_name(&self, stem: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let mut names = std::iter::once(stem.to_owned()).chain(numbered);
        names.find(|name| !self.file(name).exists()).unwrap_or_default()
    }
}

fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true).create(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
