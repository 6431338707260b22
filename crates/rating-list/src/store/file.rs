//! One list's file: blocks of rows in the order of their folded names, an index of ids, a table of contents in JSON,
//! and that table's length.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use flagfall_formats::file::AtomicWrite;
use serde::{Deserialize, Serialize};

use super::About;
use crate::Error;
use crate::row::{Packed, Row, fold, fold_into};

const BLOCK_BYTES: usize = 32 << 10;
/// A key, and the number of its block.
const ID_BYTES: u64 = 12;

#[derive(Serialize, Deserialize)]
struct Contents {
    about: About,
    /// The folded name that each block starts with, and where it ends.
    blocks: Vec<(String, u64)>,
    ids: u64,
}

/// Rows on their way to a file, each as the length of its folded name, that name, and its stored form.
#[derive(Default)]
pub(crate) struct Rows {
    bytes: Vec<u8>,
    starts: Vec<u32>,
}

impl Rows {
    pub(crate) fn len(&self) -> usize {
        self.starts.len()
    }

    pub(crate) fn push(&mut self, row: &Row) -> Result<(), Error> {
        let mut key = fold(&row.name);
        key.truncate(usize::from(u8::MAX));
        self.starts.push(u32::try_from(self.bytes.len()).map_err(|_| Error::TooLarge)?);
        self.bytes.push(key.len() as u8);
        self.bytes.extend(key);
        Packed::append(row, &mut self.bytes);
        Ok(())
    }

    /// `progress` is told the thousandths that are done.
    pub(super) fn write(
        self,
        path: &Path,
        about: &About,
        mut progress: impl FnMut(u64),
    ) -> io::Result<()> {
        let Self { bytes, mut starts } = self;
        let at = |start: u32| bytes[start as usize + 1..].split_at(bytes[start as usize].into());
        starts.sort_unstable_by_key(|&start| (at(start).0, start));
        AtomicWrite::default().write(path, |file| {
            let mut out = BufWriter::new(file);
            let (mut blocks, mut ids) = (
                Vec::<(String, u64)>::new(),
                Vec::<([u8; 8], [u8; 4])>::with_capacity(starts.len()),
            );
            let (mut end, mut in_block) = (0, BLOCK_BYTES);
            for (index, (name, tail)) in starts.iter().map(|&start| at(start)).enumerate() {
                let Some((row, rest)) = Packed::split(tail) else { continue };
                if in_block >= BLOCK_BYTES {
                    blocks.push((String::from_utf8_lossy(name).into_owned(), 0));
                    progress((index * 900 / starts.len()) as u64);
                    in_block = 0;
                }
                let (stored, number) = (&tail[..tail.len() - rest.len()], blocks.len() - 1);
                out.write_all(stored)?;
                (end, in_block) = (end + stored.len() as u64, in_block + stored.len());
                blocks[number].1 = end;
                ids.extend(
                    row.keys().map(|key| (key.to_be_bytes(), (number as u32).to_be_bytes())),
                );
            }
            ids.sort_unstable();
            ids.iter().try_for_each(|(key, block)| {
                out.write_all(key).and_then(|()| out.write_all(block))
            })?;
            let contents = serde_json::to_vec(&Contents {
                about: about.clone(),
                blocks,
                ids: ids.len() as u64,
            })?;
            out.write_all(&contents)?;
            out.write_all(&(contents.len() as u64).to_be_bytes())?;
            out.flush()
        })
    }
}

#[derive(Debug)]
pub(crate) struct ListFile {
    pub(crate) about: About,
    path: PathBuf,
    file: File,
    size: u64,
    blocks: Vec<(String, u64)>,
    ids: u64,
}

impl ListFile {
    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(Error::file(path))?;
        let size = file.metadata().map_err(Error::file(path))?.len();
        let list = Self {
            about: About::default(),
            path: path.into(),
            file,
            size,
            blocks: Vec::new(),
            ids: 0,
        };
        let end = size.saturating_sub(8);
        let length = number(&list.read(end, 8)?);
        let contents = serde_json::from_slice(&list.read(end.saturating_sub(length), length)?);
        let Contents { about, blocks, ids } = contents.map_err(|_| list.damaged())?;
        Ok(Self { about, blocks, ids, ..list })
    }

    fn damaged(&self) -> Error {
        Error::Damaged(format!("{} is not whole", self.path.display()))
    }

    fn read(&self, start: u64, length: u64) -> Result<Vec<u8>, Error> {
        if start.saturating_add(length) > self.size {
            return Err(self.damaged());
        }
        let (mut bytes, mut file) = (vec![0; length as usize], &self.file);
        file.seek(SeekFrom::Start(start))
            .and_then(|_| file.read_exact(&mut bytes))
            .map_err(Error::file(&self.path))?;
        Ok(bytes)
    }

    fn start_of(&self, block: usize) -> u64 {
        block.checked_sub(1).and_then(|before| self.blocks.get(before)).map_or(0, |&(_, end)| end)
    }

    fn block(&self, block: usize) -> Result<Vec<u8>, Error> {
        let start = self.start_of(block);
        self.read(start, self.start_of(block + 1).saturating_sub(start))
    }

    /// The row with this key.
    pub(crate) fn get(&self, key: u64) -> Result<Option<Row>, Error> {
        let (index, mut range) = (self.start_of(self.blocks.len()), 0..self.ids);
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            let entry =
                self.read(index.saturating_add(middle.saturating_mul(ID_BYTES)), ID_BYTES)?;
            match number(&entry[..8]).cmp(&key) {
                std::cmp::Ordering::Less => range.start = middle + 1,
                std::cmp::Ordering::Greater => range.end = middle,
                std::cmp::Ordering::Equal => {
                    let block = self.block(number(&entry[8..]) as usize)?;
                    return Ok(Packed::all(&block)
                        .find(|row| row.keys().any(|it| it == key))
                        .map(Packed::unpack));
                }
            }
        }
        Ok(None)
    }

    /// Up to `limit` who fit, of the first `rows` whose folded names start with `prefix`.
    pub(crate) fn scan(
        &self,
        prefix: &[u8],
        mut rows: usize,
        fits: impl Fn(&[u8]) -> bool,
        limit: usize,
    ) -> Result<Vec<Row>, Error> {
        let first =
            self.blocks.partition_point(|(name, _)| name.as_bytes() < prefix).saturating_sub(1);
        let (mut found, mut name) = (Vec::new(), Vec::new());
        for number in first..self.blocks.len() {
            for row in Packed::all(&self.block(number)?) {
                fold_into(row.name(), &mut name);
                if found.len() >= limit || rows == 0 || !name.starts_with(prefix) && *name > *prefix
                {
                    return Ok(found);
                }
                rows -= usize::from(name.starts_with(prefix));
                found.extend((name.starts_with(prefix) && fits(&name)).then(|| row.unpack()));
            }
        }
        Ok(found)
    }
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
