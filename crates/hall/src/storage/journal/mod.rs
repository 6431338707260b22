//! The record of an event: an append-only file of checksummed commits.

mod file;
mod frame;
mod replica;
mod scan;
#[cfg(test)]
mod tests;
mod unknown;

use std::io;

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{Commit, Entry};
use frame::Header;
use prost::Message;

pub(crate) use file::JournalFile;
pub(crate) use frame::FORMAT_VERSION;
pub(crate) use replica::Replica;
pub use scan::JournalError;
pub(crate) use scan::{End, Scanner};

/// Where the journal's bytes go.
pub(crate) trait Disk {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;
    /// Returns once everything appended would survive a power cut.
    fn sync(&mut self) -> io::Result<()>;
    /// Makes the file begin with `header`, durably, unless it does already.
    fn set_header(&mut self, header: &[u8]) -> io::Result<()>;
    /// Fails if the file that a restart would read is no longer this one, ending at `end`.
    fn check(&mut self, _end: Position) -> io::Result<()> {
        Ok(())
    }
}

/// Adds whole frames, which take the journal to `end`, and syncs them.
fn extend(disk: &mut impl Disk, frames: &[u8], end: Position) -> io::Result<()> {
    disk.append(frames)?;
    disk.sync()?;
    disk.check(end)
}

/// An earlier release would skip what it does not know, so the header must turn it away first.
fn raise_format(disk: &mut impl Disk) -> io::Result<()> {
    disk.set_header(&empty())
}

/// Whether it is what a hall writes merely by opening, which every format has.
fn is_an_opening(entry: &Entry) -> bool {
    let mut changes = entry.changes.iter().map(|change| &change.change);
    let bare = Entry { revision: entry.revision, at_ms: entry.at_ms, ..Entry::default() };
    changes
        .all(|it| matches!(it, Some(Change::DeviceDisconnected(_) | Change::CredentialIssued(_))))
        && *entry == Entry { changes: entry.changes.clone(), ..bare }
}

/// How far a journal goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) bytes: u64,
    pub(crate) revision: u64,
    /// Chained over every frame, so that a store made from another journal is not taken for ours.
    pub(crate) digest: u32,
    /// Goes up when a standby takes over.
    pub(crate) epoch: u64,
}

impl Position {
    pub(crate) const START: Self =
        Self { bytes: frame::FILE_HEADER_BYTES as u64, revision: 0, digest: 0, epoch: 1 };

    /// Orders the copies of one event. What an earlier epoch holds beyond a takeover was given up.
    pub(crate) fn progress(self) -> (u64, u64) {
        (self.epoch, self.revision)
    }

    /// Its [`progress`](Self::progress), as the text of a [`REACHED`](crate::storage::folder::REACHED) file.
    pub(crate) fn mark(self) -> String {
        format!("{} {}\n", self.epoch, self.revision)
    }

    fn past(self, header: Header) -> Self {
        let mut digest = crc32fast::Hasher::new_with_initial(self.digest);
        digest.update(&header.payload_crc.to_le_bytes());
        Self {
            bytes: self.bytes + frame::HEADER_BYTES as u64 + u64::from(header.length),
            revision: header.last_revision,
            digest: digest.finalize(),
            epoch: header.epoch,
        }
    }
}

/// The bytes of a journal with nothing in it.
pub(crate) fn empty() -> Vec<u8> {
    frame::file_header(frame::FORMAT_VERSION)
}

#[cfg(test)]
pub(crate) fn empty_in_format_1() -> Vec<u8> {
    frame::file_header(1)
}

/// The entries of every sound frame, also of those that lie beyond damage.
pub(crate) fn readable_entries(journal: &[u8]) -> impl Iterator<Item = Entry> {
    let commits = frame::sound_payloads(journal).filter_map(|payload| Commit::decode(payload).ok());
    commits.flat_map(|commit| commit.entries)
}

pub(crate) struct Journal<D> {
    disk: D,
    position: Position,
}

impl<D: Disk> Journal<D> {
    /// `disk` must end at `position`.
    pub(crate) fn resume(disk: D, position: Position) -> Self {
        Self { disk, position }
    }

    pub(crate) fn position(&self) -> Position {
        self.position
    }

    /// Marks the frames from here on as those of a new writer.
    pub(crate) fn enter_epoch(&mut self, epoch: u32) {
        self.position.epoch = epoch.into();
    }

    /// Writes the entries as one frame, so that all or none survive, and syncs.
    pub(crate) fn append(&mut self, entries: Vec<Entry>) -> io::Result<()> {
        let last_revision = entries.last().map_or(self.position.revision, |entry| entry.revision);
        self.check()?;
        if !entries.iter().all(is_an_opening) {
            raise_format(&mut self.disk)?;
        }
        let payload = Commit { entries }.encode_to_vec();
        let header = Header {
            length: u32::try_from(payload.len()).map_err(io::Error::other)?,
            epoch: self.position.epoch,
            last_revision,
            payload_crc: crc32fast::hash(&payload),
        };
        let end = self.position.past(header);
        extend(&mut self.disk, &[header.to_bytes(), payload].concat(), end)?;
        self.position = end;
        Ok(())
    }

    /// Fails if another program has replaced or changed the file.
    pub(crate) fn check(&mut self) -> io::Result<()> {
        self.disk.check(self.position)
    }
}
