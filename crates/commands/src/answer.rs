//! What a verb gives back.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use flagfall_formats::table::Table;
use flagfall_proto::NEEDS_REASON;
use flagfall_proto::v1::Receipt;
use tonic::Status;

/// The outcome of a verb.
#[derive(Debug)]
#[non_exhaustive]
pub enum Answer {
    /// Something was done.
    Done(Receipt),
    /// Something to read.
    Report(Report),
}

/// Something to read: rows, sentences or both.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What it is.
    pub title: String,
    /// Its rows, if it has any columns.
    pub table: Option<Table>,
    /// What follows the rows: warnings, or the whole of a report in prose.
    pub notes: Vec<String>,
}

impl Report {
    /// What a verb would do outside the event.
    pub(crate) fn preview(line: String) -> Self {
        Self::prose("Preview", vec![line])
    }

    pub(crate) fn table(title: impl Into<String>, table: Table) -> Self {
        Self { title: title.into(), table: Some(table), notes: Vec::new() }
    }

    pub(crate) fn prose(title: impl Into<String>, notes: Vec<String>) -> Self {
        Self { title: title.into(), table: None, notes }
    }

    /// A line for each value, by its argument's id.
    pub(crate) fn settings(title: &str, values: Vec<(&str, String)>) -> Self {
        let line = |(id, value): (&str, String)| format!("{}: {value}", id.replace('_', " "));
        Self::prose(title, values.into_iter().map(line).collect())
    }

    pub(crate) fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }
}

impl From<Report> for Answer {
    fn from(report: Report) -> Self {
        Self::Report(report)
    }
}

/// Why a verb did nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DeskError {
    /// What was typed, or is in a file, does not make sense.
    #[error("{0}")]
    Input(String),
    /// There is nothing to do it to, as things stand.
    #[error("{0}")]
    NotNow(String),
    /// A file is past a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// A file cannot be read or written.
    #[error("{}", file_trouble(path, cause))]
    File {
        /// Which.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
    /// The hall said no, or could not be reached.
    #[error("{}", .0.message())]
    Hall(#[from] Status),
}

/// Which file cannot be used, why, and what to do.
pub fn file_trouble(path: &Path, cause: &io::Error) -> String {
    format!("{}: {cause}{}", path.display(), advice(cause))
}

/// What to do about an error that is in the system's words. One of our own says that itself.
fn advice(cause: &io::Error) -> &'static str {
    match cause.raw_os_error().map(|_| cause.kind()) {
        Some(io::ErrorKind::NotFound) => "; check the name, and the folder that you are in",
        Some(io::ErrorKind::IsADirectory) => "; name a file in it",
        Some(io::ErrorKind::AlreadyExists | io::ErrorKind::NotADirectory) => {
            "; a file stands where a folder is needed, so choose another name"
        }
        Some(io::ErrorKind::PermissionDenied) => {
            "; close any program that has it open, or choose another place"
        }
        Some(io::ErrorKind::StorageFull) => "; make room, or choose another drive",
        _ => "",
    }
}

impl DeskError {
    /// Whether the verb would have worked with a reason.
    pub fn needs_reason(&self) -> bool {
        matches!(self, Self::Hall(status) if status.metadata().contains_key(NEEDS_REASON))
    }

    pub(crate) fn input(cause: impl fmt::Display) -> Self {
        Self::Input(cause.to_string())
    }

    pub(crate) fn file(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::File { path: path.to_owned(), cause }
    }
}

pub(crate) type Outcome<T = Answer> = Result<T, DeskError>;
