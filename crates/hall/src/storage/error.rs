//! Why an event could not be opened, and what to do about it.

use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use super::extent::{self, Extent};
use super::journal::JournalError;

/// An event that could not be opened. Nothing in its folder was lost.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// The folder holds no event.
    #[error("there is no event in {}", .0.display())]
    NoEvent(PathBuf),
    /// A hall has the folder.
    #[error("another hall is already running on {}; stop it first, or join it with a console", .0.display())]
    InUse(PathBuf),
    /// The folder is a standby's.
    #[error("{0} is a standby's copy; to put it in charge, run `flagfall promote {0}`")]
    Standby(PathBuf),
    /// Another hall has taken over from this one.
    #[error(
        "another hall has taken over from the one in {0}; use that one, and `flagfall verify {0}` to list what only this one holds"
    )]
    Replaced(PathBuf),
    /// It would overwrite or give up something, and was not told to.
    #[error("{0}")]
    Refused(String),
    /// A file cannot be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// Which.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
    /// The journal cannot be replayed.
    #[error("{}: {cause}{}", path.display(), remedy(path, cause))]
    Journal {
        /// Where it is.
        path: PathBuf,
        /// What is wrong with it.
        cause: JournalError,
    },
    /// The address cannot be had.
    #[error("cannot listen on {address}: {cause}")]
    Listen {
        /// Which.
        address: SocketAddr,
        /// Why not.
        cause: io::Error,
    },
}

/// What to do about a journal that does not read, to follow the cause in a message.
fn remedy(journal: &Path, cause: &JournalError) -> String {
    use JournalError::{Damaged, Missing, NotAJournal};
    let folder = journal.parent().unwrap_or(journal);
    let files = extent::files_in_event(folder).into_iter();
    let latest = extent::furthest(files.filter_map(|it| Extent::of_file(&it).map(|end| (it, end))));
    let (dir, copy) = (quoted(folder), latest.map_or("COPY".into(), |(file, _)| quoted(&file)));
    let mending =
        format!("; mend it from a backup or a standby's folder: flagfall restore {copy} {dir}");
    match cause {
        Damaged { .. } => {
            format!(
                "{mending}; if no copy reaches past the damage, keep what comes before it: flagfall restore --replace {dir} {dir}"
            )
        }
        Missing | NotAJournal => mending,
        _ => String::new(),
    }
}

/// For a command that is to be pasted, into any system's shell.
pub(crate) fn quoted(path: &Path) -> String {
    let path = path.display().to_string();
    if path.contains([' ', '\'', '(', '&']) { format!("\"{path}\"") } else { path }
}
