//! The journal's file, watched for other programs that replace, rename or overwrite it.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::time::SystemTime;

use same_file::Handle;

use super::{Disk, Position, Scanner, frame};
use crate::storage::folder::{Folder, JOURNAL, REACHED};

pub(crate) struct JournalFile {
    folder: Folder,
    handle: Handle,
    header: [u8; frame::FILE_HEADER_BYTES],
    /// When the file was last written, as far as this process knows.
    modified: Option<SystemTime>,
}

impl JournalFile {
    /// Opens the folder's journal, to go on from `end`. What lies beyond that is cut off.
    pub(crate) fn open(folder: &Folder, end: Position) -> io::Result<Self> {
        let mut file = OpenOptions::new().read(true).write(true).open(folder.file(JOURNAL))?;
        let mut header = [0; frame::FILE_HEADER_BYTES];
        file.read_exact(&mut header)?;
        if file.metadata()?.len() > end.bytes {
            file.set_len(end.bytes)?;
        }
        // What a killed hall wrote but had not synced is about to be shown and acknowledged.
        file.sync_data()?;
        let modified = file.metadata()?.modified().ok();
        Ok(Self { folder: folder.clone(), handle: Handle::from_file(file)?, header, modified })
    }

    fn write_at(&mut self, place: SeekFrom, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.handle.as_file();
        file.seek(place)?;
        file.write_all(bytes)?;
        self.modified = file.metadata()?.modified().ok();
        Ok(())
    }

    fn has_its_name(&self) -> io::Result<bool> {
        match Handle::from_path(self.folder.file(JOURNAL)) {
            Ok(named) => Ok(named == self.handle),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
            // A hall that has used up its open files can still write, and looks again next time.
            Err(_) => self.folder.file(JOURNAL).try_exists(),
        }
    }

    /// A new time alone, as from `touch`, is no change, so the file is then read again.
    fn is_as_written(&mut self, end: Position) -> io::Result<bool> {
        let metadata = self.handle.as_file().metadata()?;
        let modified = metadata.modified().ok();
        if metadata.len() != end.bytes {
            return Ok(false);
        } else if modified == self.modified {
            return Ok(true);
        }
        let found = Scanner::new(BufReader::new(self.rewound()?)).and_then(Scanner::skim);
        let is_same = found.is_ok_and(|found| found.position.digest == end.digest);
        if is_same {
            let mut file = self.handle.as_file();
            file.rewind()?;
            file.read_exact(&mut self.header)?;
            self.modified = modified;
        }
        Ok(is_same)
    }

    fn rewound(&self) -> io::Result<&File> {
        let mut file = self.handle.as_file();
        file.rewind().map(|()| file)
    }

    /// Keeps a file that has lost its name, and would vanish with this process.
    fn rescue(&self) -> Option<String> {
        let name = self.folder.unused_name(&format!("{JOURNAL}.rescued"));
        let copy = |copy: &mut File| io::copy(&mut self.rewound()?, copy).map(drop);
        self.folder.write_with(&name, copy).ok().map(|()| name)
    }
}

impl Disk for JournalFile {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_at(SeekFrom::End(0), bytes)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.handle.as_file().sync_data()
    }

    /// The header lies within one sector, so a power cut leaves the old one or the new.
    fn set_header(&mut self, header: &[u8]) -> io::Result<()> {
        if self.header != header {
            self.write_at(SeekFrom::Start(0), header)?;
            self.sync()?;
            self.header.copy_from_slice(header);
        }
        Ok(())
    }

    fn check(&mut self, end: Position) -> io::Result<()> {
        let is_as_written = self.is_as_written(end)?;
        if is_as_written && self.has_its_name()? {
            return Ok(());
        }
        // Whatever is now called the journal must not pass for the whole event.
        self.folder.write(REACHED, end.mark().as_bytes()).ok();
        let kept = is_as_written.then(|| self.rescue()).flatten();
        let kept = kept.map(|name| format!("; what it held is kept in {name}")).unwrap_or_default();
        Err(io::Error::other(format!(
            "another program has replaced, moved or overwritten the file{kept}"
        )))
    }
}
