//! A backup: a zip file of the journal and the hall's identity.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{self, Path, PathBuf};

use flagfall_proto::Fingerprint;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::OpenError;
use super::extent::Extent;
use super::folder::{Folder, IDENTITY, JOURNAL};
use super::identity::Identity;
use super::journal::{JournalError, Position, Scanner};

/// The longest journal that is unpacked: two hundred times that of the largest event played.
const JOURNAL_BYTES: u64 = 8 << 30;
const IDENTITY_BYTES: u64 = 64 << 10;
const LABEL: &str = "Flagfall backup ";

/// What a backup says of itself in the zip file's comment, so that it need not be unpacked.
#[derive(Clone, Copy)]
pub(crate) struct Label {
    pub(crate) extent: Extent,
    /// For an automatic backup, stands for the pairings or results that it was written for.
    pub(crate) stamp: u64,
}

impl Label {
    /// `None` for a backup in format 1, or anything else that has none.
    pub(crate) fn of(file: &Path) -> Option<Self> {
        let zip = open_zip(file)?;
        let text = str::from_utf8(zip.comment()).ok()?.strip_prefix(LABEL)?;
        let numbers: Vec<u64> = text.split(' ').map(|it| it.parse().ok()).collect::<Option<_>>()?;
        let [origin, bytes, epoch, revision, digest, stamp] = numbers.try_into().ok()?;
        let end = Position { bytes, epoch, revision, digest: digest.try_into().ok()? };
        Some(Self { extent: Extent { origin: origin.try_into().ok()?, end }, stamp })
    }

    fn text(self) -> String {
        let Self { extent: Extent { origin, end }, stamp } = self;
        let Position { bytes, epoch, revision, digest } = end;
        format!("{LABEL}{origin} {bytes} {epoch} {revision} {digest} {stamp}")
    }
}

fn open_zip(file: &Path) -> Option<ZipArchive<BufReader<File>>> {
    // A search for a zip file's directory would read the whole of any other file.
    let (mut file, mut start) = (File::open(file).ok()?, [0; 2]);
    file.read_exact(&mut start).ok().filter(|()| start == *b"PK")?;
    ZipArchive::new(BufReader::new(file)).ok()
}

/// How long the journal in a backup is.
pub(crate) fn journal_length(file: &Path) -> Option<u64> {
    Some(open_zip(file)?.by_name(JOURNAL).ok()?.size())
}

/// The hall's certificate and key in a backup.
pub(crate) fn identity_in(file: &Path) -> Option<Vec<u8>> {
    unpack(&mut open_zip(file)?, IDENTITY, IDENTITY_BYTES).ok()
}

fn is_a_journal(file: &Path) -> bool {
    File::open(file).is_ok_and(|file| Scanner::new(file).is_ok())
}

/// The journal in a backup, or the file itself if it is one. It may be damaged.
pub(crate) fn journal_in(file: &Path) -> Option<Vec<u8>> {
    match open_zip(file) {
        Some(mut zip) => unpack(&mut zip, JOURNAL, JOURNAL_BYTES).ok(),
        None => is_a_journal(file).then(|| fs::read(file).ok())?,
    }
}

/// Copies the journal as far as `end`, having checked that it still reads as it was written.
pub(crate) fn write(folder: &Folder, end: Position, stamp: u64, out: impl Write) -> io::Result<()> {
    write_with_key(folder, &fs::read(folder.file(IDENTITY))?, end, stamp, out)
}

pub(crate) fn write_with_key(
    folder: &Folder,
    identity: &[u8],
    end: Position,
    stamp: u64,
    out: impl Write,
) -> io::Result<()> {
    let journal =
        || File::open(folder.file(JOURNAL)).map(|file| BufReader::new(file).take(end.bytes));
    let extent = match Extent::of(journal()?) {
        Ok(extent) => extent,
        Err(JournalError::Io(error)) => return Err(error),
        Err(_) => Extent { origin: 0, end: Position { bytes: 0, ..end } },
    };
    let offset = Some(extent.end.bytes).filter(|_| extent.end != end);
    if let Some(offset) = offset {
        return Err(io::Error::other(format!(
            "the journal on disk is damaged at byte {offset}; export the event now, before the hall stops"
        )));
    }
    let options = SimpleFileOptions::default().compression_level(Some(1)).unix_permissions(0o600);
    let mut zip = ZipWriter::new_stream(out);
    zip.set_comment(Label { extent, stamp }.text())?;
    zip.start_file(IDENTITY, options)?;
    zip.write_all(identity)?;
    zip.start_file(JOURNAL, options.large_file(end.bytes >= u64::from(u32::MAX)))?;
    io::copy(&mut journal()?, &mut zip)?;
    zip.finish()?.flush()
}

/// A copy of an event, checked.
pub(crate) struct EventCopy {
    /// Whole frames.
    pub(crate) journal: Vec<u8>,
    pub(crate) end: Position,
    pub(crate) identity: Identity,
}

/// From a backup, from another folder of the event, such as a standby's, or from a journal that
/// has the hall's key beside it or in a folder above. To `salvage` a folder is to take what comes before any damage.
pub(crate) fn read(path: &Path, salvage: bool) -> Result<EventCopy, OpenError> {
    let unsound = |cause: &dyn std::fmt::Display| {
        OpenError::Refused(format!("{} is no sound backup: {cause}", path.display()))
    };
    let read = |path: PathBuf| fs::read(&path).map_err(|cause| OpenError::File { path, cause });
    let (mut journal, pem) = if path.is_dir() {
        Folder::new(path).need_event()?;
        (read(path.join(JOURNAL))?, read(path.join(IDENTITY))?)
    } else if is_a_journal(path) {
        let whole = path::absolute(path).unwrap_or_default();
        let nearest =
            whole.ancestors().map(|it| it.with_file_name(IDENTITY)).find(|it| it.is_file());
        (read(path.into())?, read(nearest.unwrap_or_else(|| path.with_file_name(IDENTITY)))?)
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
    Ok(EventCopy { journal, end, identity })
}

fn unzip(file: File) -> io::Result<(Vec<u8>, Vec<u8>)> {
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(|_| {
        io::Error::other(
            "it is no whole zip file; try another, such as one from backups/ in the event's folder",
        )
    })?;
    Ok((unpack(&mut zip, JOURNAL, JOURNAL_BYTES)?, unpack(&mut zip, IDENTITY, IDENTITY_BYTES)?))
}

fn unpack(zip: &mut ZipArchive<BufReader<File>>, name: &str, longest: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if zip.by_name(name)?.take(longest).read_to_end(&mut bytes)? as u64 == longest {
        return Err(io::Error::other(format!("its {name} is longer than {longest} bytes")));
    }
    Ok(bytes)
}

/// The folder on a second drive that gets this event's backups. One drive may serve several events.
pub(crate) fn second_folder_name(hall: Fingerprint) -> String {
    format!("flagfall-{:.8}", hall.to_string())
}
