//! An event's folder: the files in it, and the lock that admits one hall.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use flagfall_proto::JoinCode;

use crate::OpenError;

pub(crate) const JOURNAL: &str = "journal";
pub(crate) const STORE: &str = "store";
/// The TLS certificate and its key.
pub(crate) const IDENTITY: &str = "hall.pem";
/// The join code of whoever can read the folder.
pub(crate) const CHIEF_CODE: &str = "chief.code";
/// Where the hall last listened for others.
pub(crate) const ADDRESS: &str = "address";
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
        let text = fs::read_to_string(self.file(CHIEF_CODE)).map_err(self.failure(CHIEF_CODE))?;
        text.parse().map_err(io::Error::other).map_err(self.failure(CHIEF_CODE))
    }

    pub(crate) fn last_address(&self) -> Option<SocketAddr> {
        fs::read_to_string(self.file(ADDRESS)).ok()?.trim().parse().ok()
    }

    pub(crate) fn need_event(&self) -> Result<(), OpenError> {
        if self.holds_event() { Ok(()) } else { Err(OpenError::NoEvent(self.0.clone())) }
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
        let draft = self.file(&format!("{name}.new"));
        let write = || {
            let mut file = private().truncate(true).open(&draft)?;
            file.write_all(bytes)?;
            file.sync_all()?;
            fs::rename(&draft, self.file(name))?;
            // Windows cannot open a folder, and its renames need no help.
            if cfg!(unix) { File::open(&self.0)?.sync_all() } else { Ok(()) }
        };
        write().map_err(self.failure(name))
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
