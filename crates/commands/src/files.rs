//! Files in and out. They are read and written where the arbiter is, not where the hall is.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use flagfall_formats::{ReadError, file};
use flagfall_proto::v1::Receipt;

use crate::answer::Outcome;
use crate::{Answer, CommandError, Desk};

/// Past what any reader takes, so that the reader is the one to state its limit.
const MOST_BYTES_READ: u64 = 300 << 20;

/// Reads a file, or enough of it to show that it is too large.
pub fn read(path: &Path) -> Result<Vec<u8>, CommandError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES_READ).read_to_end(&mut bytes))
        .map_err(CommandError::file(path))?;
    Ok(bytes)
}

pub(crate) fn refusal(path: &Path) -> impl Fn(ReadError) -> CommandError {
    |error| match format!("{}: {error}", path.display()) {
        message if error.is_too_large() => CommandError::TooLarge(message),
        message => CommandError::Input(message),
    }
}

/// Refuses to write over a file.
pub fn need_free(path: &Path) -> Result<(), CommandError> {
    if path.exists() {
        let advice = "it exists; choose another name, or add --replace";
        return Err(CommandError::file(path)(io::Error::new(io::ErrorKind::AlreadyExists, advice)));
    }
    Ok(())
}

pub(crate) fn write(desk: &Desk, path: &Path, bytes: &[u8], replace: bool) -> Outcome {
    if !replace {
        need_free(path)?;
    }
    if desk.preview {
        return Ok(Answer::would(format!("It would write {}", path.display())));
    }
    file::write(path, bytes).map_err(CommandError::file(path))?;
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let (revision, summary) = (desk.records.revision, format!("Wrote {}", path.display()));
    Ok(Answer::Wrote { path, receipt: Receipt { revision, summary, ..Default::default() } })
}
