//! An outbox's file: a line that names the format, then entries, each after its length and CRC-32.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flagfall_proto::v1::{Assignment, Report};
use prost::{Message, Oneof};

const FORMAT: &[u8] = b"flagfall outbox 1\n";

/// What an outbox remembers beside its reports.
#[derive(Clone, PartialEq, Message)]
pub(super) struct Head {
    #[prost(fixed64, tag = "1")]
    pub(super) log: u64,
    /// How many reports were recorded under earlier logs.
    #[prost(uint64, tag = "2")]
    pub(super) before_log: u64,
    /// The serial of the file's first report.
    #[prost(uint64, tag = "3")]
    pub(super) first: u64,
    #[prost(uint32, tag = "4")]
    pub(super) epoch: u32,
    #[prost(message, optional, tag = "5")]
    pub(super) assignment: Option<Assignment>,
    /// From a restart until the next welcome: no hall has seen the reports from this serial on.
    #[prost(uint64, optional, tag = "6")]
    pub(super) unsent_from: Option<u64>,
    /// Where the hall or a standby may be, the likeliest first.
    #[prost(string, repeated, tag = "7")]
    pub(super) addresses: Vec<String>,
    /// The last games that the device was given, oldest first.
    #[prost(message, repeated, tag = "8")]
    pub(super) games: Vec<Assignment>,
}

#[derive(Clone, PartialEq, Oneof)]
pub(super) enum Entry {
    #[prost(message, boxed, tag = "1")]
    Head(Box<Head>),
    #[prost(message, tag = "2")]
    Report(Report),
    /// The serial of the first report that the hall lacks.
    #[prost(uint64, tag = "3")]
    Due(u64),
}

#[derive(Clone, PartialEq, Message)]
struct Frame {
    #[prost(oneof = "Entry", tags = "1, 2, 3")]
    entry: Option<Entry>,
}

#[derive(Debug)]
pub(super) struct Disk {
    path: PathBuf,
    /// `None` after a failure, until the whole file has been written again.
    file: Option<Arc<File>>,
    warned: bool,
}

impl Disk {
    /// Reads the entries up to the first that is torn or damaged. Nothing can be appended yet.
    pub(super) fn open(path: &Path) -> io::Result<(Self, Vec<Entry>)> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read?,
        };
        if let Some([b'2'..=b'9', ..]) = bytes.strip_prefix(&FORMAT[..FORMAT.len() - 2]) {
            return Err(io::Error::other("this outbox was written by a newer release"));
        }
        let (mut entries, mut rest) = (Vec::new(), &bytes[..]);
        if let Some(body) = bytes.strip_prefix(FORMAT) {
            rest = body;
            while let Some((entry, after)) = decode(rest) {
                entries.push(entry);
                rest = after;
            }
        }
        if !rest.is_empty() {
            let aside = path.with_added_extension("damaged");
            fs::write(&aside, &bytes)?;
            tracing::warn!(
                "{}: torn or damaged at byte {}; going on from there, with a copy in {}",
                path.display(),
                bytes.len() - rest.len(),
                aside.display()
            );
        }
        Ok((Self { path: path.to_owned(), file: None, warned: false }, entries))
    }

    /// The open file, to be synced without holding up the outbox.
    pub(super) fn file(&self) -> Option<Arc<File>> {
        self.file.clone()
    }

    /// Returns whether the entry was written. A head is synced too, as numbering depends on it.
    pub(super) fn append(&mut self, entry: &Entry) -> bool {
        let write = |mut file: &File| {
            file.write_all(&encode(entry))?;
            if matches!(entry, Entry::Head(_)) { file.sync_data() } else { Ok(()) }
        };
        self.file.take_if(|file| write(file).is_err());
        self.file.is_some()
    }

    /// Replaces the file in one step.
    pub(super) fn rewrite(&mut self, entries: impl Iterator<Item = Entry>) -> io::Result<()> {
        self.file = None;
        let draft = self.path.with_added_extension("new");
        let mut file = File::create(&draft)?;
        file.write_all(FORMAT)?;
        file.write_all(&entries.flat_map(|entry| encode(&entry)).collect::<Vec<_>>())?;
        file.sync_data()?;
        fs::rename(draft, &self.path)?;
        // Only Unix can sync a folder.
        if let Some(Ok(folder)) = self.path.parent().map(File::open) {
            folder.sync_all().ok();
        }
        self.file = Some(Arc::new(file));
        Ok(())
    }

    pub(super) fn rewrite_or_warn(&mut self, entries: impl Iterator<Item = Entry>) {
        let outcome = self.rewrite(entries);
        let path = self.path.display();
        match (&outcome, self.warned) {
            (Err(error), false) => tracing::warn!("{path}: {error}; reports wait in memory only"),
            (Ok(()), true) => tracing::info!("{path}: reports are on disk again"),
            _ => {}
        }
        self.warned = outcome.is_err();
    }
}

fn encode(entry: &Entry) -> Vec<u8> {
    let mut body = Vec::new();
    entry.encode(&mut body);
    [&(body.len() as u32).to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body[..]].concat()
}

fn decode(bytes: &[u8]) -> Option<(Entry, &[u8])> {
    let (length, bytes) = bytes.split_first_chunk()?;
    let (checksum, bytes) = bytes.split_first_chunk()?;
    let (body, rest) = bytes.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    let body = Some(body).filter(|body| crc32fast::hash(body) == u32::from_le_bytes(*checksum))?;
    Some((Frame::decode(body).ok()?.entry?, rest))
}
