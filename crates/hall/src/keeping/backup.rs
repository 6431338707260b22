//! A backup: a zip file of the journal and the hall's identity.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::folder::{Folder, IDENTITY, JOURNAL};
use crate::identity::Identity;
use crate::journal::{Position, Scanner};
use crate::{JournalError, OpenError};

/// Two hundred times the largest event that has been played.
const JOURNAL_BYTES: u64 = 8 << 30;
const IDENTITY_BYTES: u64 = 64 << 10;

/// Copies the journal as far as `end`, having checked that it still reads as it was written.
pub(crate) fn write(folder: &Folder, end: Position, out: impl Write) -> io::Result<()> {
    let journal =
        || File::open(folder.file(JOURNAL)).map(|file| BufReader::new(file).take(end.bytes));
    let found = Scanner::new(journal()?).and_then(Scanner::skim).map(|found| found.position);
    let offset = match found {
        Ok(position) => Some(position.bytes).filter(|_| position != end),
        Err(JournalError::Io(error)) => return Err(error),
        Err(JournalError::Damaged { offset, .. }) => Some(offset),
        Err(_) => Some(0),
    };
    if let Some(offset) = offset {
        return Err(io::Error::other(format!(
            "the journal on disk is damaged at byte {offset}; export the event now, before the hall stops"
        )));
    }
    let options = SimpleFileOptions::default().compression_level(Some(1)).unix_permissions(0o600);
    let mut zip = ZipWriter::new_stream(out);
    zip.start_file(IDENTITY, options)?;
    zip.write_all(&fs::read(folder.file(IDENTITY))?)?;
    zip.start_file(JOURNAL, options.large_file(end.bytes >= u64::from(u32::MAX)))?;
    io::copy(&mut journal()?, &mut zip)?;
    zip.finish()?.flush()
}

/// A copy of an event, checked.
pub(super) struct Copy {
    /// Whole frames.
    pub(super) journal: Vec<u8>,
    pub(super) end: Position,
    pub(super) identity: Identity,
}

/// From a backup, or from another folder of the event, such as a standby's. To `salvage` a
/// folder is to take what comes before any damage.
pub(super) fn read(path: &Path, salvage: bool) -> Result<Copy, OpenError> {
    let unsound = |cause: &dyn std::fmt::Display| {
        OpenError::Refused(format!("{} is no sound backup: {cause}", path.display()))
    };
    let (mut journal, pem) = if path.is_dir() {
        let folder = Folder::new(path);
        folder.need_event()?;
        let read = |name| fs::read(folder.file(name)).map_err(folder.failure(name));
        (read(JOURNAL)?, read(IDENTITY)?)
    } else {
        let file =
            File::open(path).map_err(|cause| OpenError::File { path: path.into(), cause })?;
        unzip(file).map_err(|error| unsound(&error))?
    };
    let end = Scanner::new(&journal[..]).and_then(|mut scanner| match salvage && path.is_dir() {
        true => Ok(scanner.sound_part()?),
        false => Ok(scanner.skim()?.position),
    });
    let end = end.map_err(|error| unsound(&error))?;
    journal.truncate(end.bytes as usize);
    let identity = Identity::from_pem(pem).ok_or_else(|| unsound(&"its certificate is damaged"))?;
    Ok(Copy { journal, end, identity })
}

fn unzip(file: File) -> io::Result<(Vec<u8>, Vec<u8>)> {
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(|_| {
        io::Error::other(
            "it is no whole zip file; try another, such as one from backups/ in the event's folder",
        )
    })?;
    let mut read = |name, longest| {
        let mut bytes = Vec::new();
        if zip.by_name(name)?.take(longest).read_to_end(&mut bytes)? as u64 == longest {
            return Err(io::Error::other(format!("its {name} is longer than {longest} bytes")));
        }
        Ok(bytes)
    };
    Ok((read(JOURNAL, JOURNAL_BYTES)?, read(IDENTITY, IDENTITY_BYTES)?))
}
