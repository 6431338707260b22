//! A standby's copy of the journal, which grows by whole, sound frames.

use super::frame::{HEADER_BYTES, Header};
use super::{Disk, JournalError, Position, extend, raise_format};

pub(crate) struct Replica<D> {
    disk: D,
    position: Position,
    /// The beginning of the next frame.
    partial: Vec<u8>,
}

impl<D: Disk> Replica<D> {
    /// `disk` must end at `position`.
    pub(crate) fn resume(disk: D, position: Position) -> Self {
        Self { disk, position, partial: Vec::new() }
    }

    /// Where a new stream must begin.
    pub(crate) fn rewind(&mut self) -> Position {
        self.partial.clear();
        self.position
    }

    /// Fails if another program has replaced or changed the file.
    pub(crate) fn check(&mut self) -> std::io::Result<()> {
        self.disk.check(self.position)
    }

    /// Takes the hall's next bytes, syncs the frames that they complete, and returns how far it goes.
    pub(crate) fn take(&mut self, bytes: &[u8]) -> Result<Position, JournalError> {
        self.partial.extend_from_slice(bytes);
        let (mut position, mut rest) = (self.position, &self.partial[..]);
        while let Some((header, after)) = rest.split_at_checked(HEADER_BYTES) {
            let damaged =
                || JournalError::Damaged { offset: position.bytes, revision: position.revision };
            let header = Header::parse(header).ok_or_else(damaged)?;
            let Some((payload, after)) = after.split_at_checked(header.length as usize) else {
                break;
            };
            if !header.fits(payload) || header.last_revision <= position.revision {
                return Err(damaged());
            }
            (position, rest) = (position.past(header), after);
        }
        let whole = self.partial.len() - rest.len();
        if whole > 0 {
            self.check()?;
            raise_format(&mut self.disk)?;
            extend(&mut self.disk, &self.partial[..whole], position)?;
            self.partial.drain(..whole);
            self.position = position;
        }
        Ok(self.position)
    }
}
