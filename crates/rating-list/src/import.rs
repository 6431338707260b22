//! From a file to a new store. Rows are sorted in memory and stored in blocks, since sled takes a
//! few thousand large values far sooner than millions of small ones.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use flagfall_formats::file::AtomicWrite;

use crate::listing::{IdKey, Packed, fold};
use crate::store::{self, Key};
use crate::{Error, source};

/// The most players that a list may hold; FIDE's has about 1.9 million.
pub const MAX_PLAYERS: usize = 6_000_000;
const BLOCK_BYTES: usize = 16 << 10;
const FAULTS_KEPT: usize = 20;

/// How far an import has come, in thousandths of each stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Reading the file.
    Reading(u64),
    /// Sorting the players and storing them.
    Storing(u64),
}

/// What an import has done.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// How many players the store now holds.
    pub players: usize,
    /// How many rows could not be read. Real lists have a few.
    pub skipped: usize,
    /// The first of those, each as its row and its fault.
    pub faults: Vec<String>,
}

/// Replaces the list in `directory` with the one in `file`: TXT or XML, zipped or not.
///
/// The old list stays in use until the new one is whole and on disk. A file in which more than
/// one row in twenty is unreadable is refused.
pub fn import(
    file: &Path,
    directory: &Path,
    mut progress: impl FnMut(Progress),
) -> Result<Imported, Error> {
    let (mut rows, imported) = Rows::read(file, &mut progress)?;
    progress(Progress::Storing(0));
    rows.sort();
    fs::create_dir_all(directory).map_err(Error::file(directory))?;
    let new = tempfile::Builder::new().prefix(store::PREFIX).tempdir_in(directory);
    let new = new.map_err(Error::file(directory))?;
    let source = file.file_name().unwrap_or_default().to_string_lossy();
    let stored = store::connect(new.path()).and_then(|db| {
        rows.store(&db, &mut progress)?;
        db.insert(Key::Summary.bytes(), format!("{} {source}", imported.players).as_bytes())?;
        db.flush()
    });
    stored
        .map_err(io::Error::from)
        .and_then(|_| fs::write(new.path().join(store::READERS), ""))
        .and_then(|()| sync(new.path()))
        .map_err(Error::file(directory))?;
    switch(directory, &new.keep()).map_err(Error::file(directory))?;
    progress(Progress::Storing(1000));
    Ok(imported)
}

/// Each row as the length of its folded name, that name, and its stored form.
struct Rows {
    bytes: Vec<u8>,
    starts: Vec<u32>,
}

impl Rows {
    fn read(file: &Path, progress: &mut impl FnMut(Progress)) -> Result<(Self, Imported), Error> {
        let mut rows = Self { bytes: Vec::new(), starts: Vec::new() };
        let (mut imported, mut shown) = (Imported::default(), None);
        source::read(file, |row, done| {
            if shown.replace(done) != Some(done) {
                progress(Progress::Reading(done));
            }
            match row {
                _ if rows.starts.len() + imported.skipped >= MAX_PLAYERS => {
                    return Err(Error::TooLarge);
                }
                Ok(listing) => {
                    let mut key = fold(&listing.name);
                    key.truncate(usize::from(u8::MAX));
                    rows.starts.push(u32::try_from(rows.bytes.len()).map_err(|_| Error::TooLarge)?);
                    rows.bytes.push(key.len() as u8);
                    rows.bytes.extend(key);
                    Packed::append(&listing, &mut rows.bytes);
                }
                Err((row, fault)) => {
                    imported.skipped += 1;
                    if imported.faults.len() < FAULTS_KEPT {
                        imported.faults.push(format!("row {row}: {fault}"));
                    }
                }
            }
            Ok(())
        })?;
        imported.players = rows.starts.len();
        match imported.faults.first() {
            Some(first) if imported.skipped * 19 > imported.players => {
                Err(Error::BadList(format!(
                    "{} of {} rows are unreadable, starting with {first}",
                    imported.skipped,
                    imported.skipped + imported.players
                )))
            }
            _ if imported.players == 0 => Err(Error::BadList("the file lists no players".into())),
            _ => Ok((rows, imported)),
        }
    }

    /// The folded name, and all bytes from the stored form on.
    fn at(bytes: &[u8], start: u32) -> (&[u8], &[u8]) {
        let start = start as usize;
        bytes[start + 1..].split_at(usize::from(bytes[start]))
    }

    fn sort(&mut self) {
        let bytes = &self.bytes;
        self.starts.sort_unstable_by_key(|&start| (Self::at(bytes, start).0, start));
    }

    fn store(self, db: &sled::Db, progress: &mut impl FnMut(Progress)) -> sled::Result<()> {
        let mut places: Vec<(IdKey, [u8; 4])> = Vec::with_capacity(self.starts.len());
        let (mut block, mut number) = (Vec::new(), 0_u32);
        for (index, &start) in self.starts.iter().enumerate() {
            let (name, tail) = Self::at(&self.bytes, start);
            let Some((record, rest)) = Packed::split(tail) else { continue };
            if block.is_empty() {
                db.insert(Key::FirstName(name, number).bytes(), &[])?;
            }
            block.extend(&tail[..tail.len() - rest.len()]);
            places.push((record.id(), number.to_be_bytes()));
            if block.len() >= BLOCK_BYTES || index + 1 == self.starts.len() {
                db.insert(Key::Block(number).bytes(), std::mem::take(&mut block))?;
                number += 1;
                progress(Progress::Storing((index * 900 / self.starts.len()) as u64));
            }
        }
        drop(self);
        places.sort_unstable();
        for chunk in places.chunks(BLOCK_BYTES / size_of::<(IdKey, [u8; 4])>()) {
            let value: Vec<_> =
                chunk.iter().flat_map(|(id, block)| id.iter().chain(block)).copied().collect();
            db.insert(Key::Ids(chunk[0].0).bytes(), value)?;
        }
        Ok(())
    }
}

/// sled's own flush reaches neither its large values nor the drive.
fn sync(directory: &Path) -> io::Result<()> {
    for entry in fs::read_dir(directory)? {
        let path = entry?.path();
        let synced = if path.is_dir() {
            sync(&path)
        } else {
            File::options().append(true).open(&path).and_then(|file| file.sync_all())
        };
        // sled may still be removing values that it has replaced.
        synced.or_else(|error| {
            if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) }
        })?;
    }
    Ok(())
}

/// Names `new` as the current store in one step, then removes the one before.
fn switch(directory: &Path, new: &Path) -> io::Result<()> {
    let old = store::current(directory).ok();
    let name = new.file_name().unwrap_or_default().as_encoded_bytes();
    AtomicWrite::default().write(&directory.join(store::POINTER), |file| file.write_all(name))?;
    if let Some(old) = old {
        // Where an open store cannot be removed, it only wastes space.
        store::retire(&old).ok();
    }
    Ok(())
}
