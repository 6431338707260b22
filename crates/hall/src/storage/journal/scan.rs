//! Reading a journal back, and telling a torn last write from damage.

use std::io::{self, Read};

use flagfall_proto::v1::{Commit, Entry};
use prost::Message;

use super::frame::{self, Header};
use super::{Position, unknown};

/// A journal that cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    /// The rest of the event's folder is there without it.
    #[error("the event's journal is missing")]
    Missing,
    /// The file does not start as a journal does.
    #[error("it is not a Flagfall journal, or its first bytes are damaged")]
    NotAJournal,
    /// A later release wrote it.
    #[error("it is in format {0}, and this release reads up to format {known}; use a newer Flagfall", known = frame::FORMAT_VERSION)]
    NewerFormat(u32),
    /// A later release wrote an entry of a kind that this one does not know.
    #[error("entry {0} is of a kind that this release does not know; use a newer Flagfall")]
    NewerEntry(u64),
    /// A later release wrote a field or a value, at any depth, that this one does not know.
    #[error(
        "entry {revision} is of a kind that this release does not know ({what}); use a newer Flagfall"
    )]
    NewerContent {
        /// The entry.
        revision: u64,
        /// Where in it, and which field or value.
        what: String,
    },
    /// Something in the middle is wrong. Skipping it would silently lose acknowledged changes.
    #[error("it is damaged at byte {offset}, after entry {revision}, and goes on beyond that")]
    Damaged {
        /// Where the first bad frame starts.
        offset: u64,
        /// The last good entry.
        revision: u64,
    },
    /// The disk would not give it up.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl JournalError {
    /// Whether the journal is sound, and only too new.
    pub(crate) fn is_newer(&self) -> bool {
        matches!(self, Self::NewerFormat(_) | Self::NewerEntry(_) | Self::NewerContent { .. })
    }
}

/// How a journal ended.
pub(crate) struct End {
    pub(crate) position: Position,
    /// What follows the last whole frame: a write that was cut short.
    pub(crate) torn: Vec<u8>,
}

impl End {
    /// Whether what was cut off is as long as a whole frame, and so may have been acknowledged.
    pub(crate) fn may_be_damage(&self) -> bool {
        let length = Header::parse(&self.torn).map_or(0, |header| header.length as usize);
        self.torn.len() >= frame::HEADER_BYTES + length
    }
}

/// Checks every frame, and decodes those it is asked to.
pub(crate) struct Scanner<R> {
    reader: R,
    before: Position,
    position: Position,
    /// The current frame, header included.
    frame: Vec<u8>,
}

impl<R: Read> Scanner<R> {
    pub(crate) fn new(mut reader: R) -> Result<Self, JournalError> {
        let mut header = Vec::new();
        reader.by_ref().take(frame::FILE_HEADER_BYTES as u64).read_to_end(&mut header)?;
        match frame::format_version(&header) {
            Some(1..=frame::FORMAT_VERSION) => Ok(Self {
                reader,
                before: Position::START,
                position: Position::START,
                frame: Vec::new(),
            }),
            Some(newer) => Err(JournalError::NewerFormat(newer)),
            None => Err(JournalError::NotAJournal),
        }
    }

    /// Moves to the next frame and returns the position after it, or `None` if no sound one follows.
    pub(crate) fn advance(&mut self) -> io::Result<Option<Position>> {
        self.frame.clear();
        self.read(frame::HEADER_BYTES as u64)?;
        let Some(header) = Header::parse(&self.frame) else { return Ok(None) };
        self.read(header.length.into())?;
        if !header.fits(&self.frame[frame::HEADER_BYTES..]) {
            return Ok(None);
        }
        (self.before, self.position) = (self.position, self.position.past(header));
        Ok(Some(self.position))
    }

    /// How far the frames are sound, whatever follows.
    pub(crate) fn sound_part(&mut self) -> io::Result<Position> {
        while self.advance()?.is_some() {}
        Ok(self.position)
    }

    /// Checks every frame that is left, and how the journal ends.
    pub(crate) fn skim(mut self) -> Result<End, JournalError> {
        self.sound_part()?;
        self.end()
    }

    /// The entries of the frame that [`Self::advance`] moved to.
    pub(crate) fn entries(&self) -> Result<Vec<Entry>, JournalError> {
        let damaged =
            || JournalError::Damaged { offset: self.before.bytes, revision: self.before.revision };
        let payload = &self.frame[frame::HEADER_BYTES..];
        let entries = Commit::decode(payload).map_err(|_| damaged())?.entries;
        if !entries
            .iter()
            .map(|entry| entry.revision)
            .eq(self.before.revision + 1..=self.position.revision)
        {
            return Err(damaged());
        }
        if let Some(found) = unknown::in_commit(payload) {
            let revision = self.before.revision + 1 + found.entries_before;
            return Err(JournalError::NewerContent { revision, what: found.to_string() });
        }
        match entries
            .iter()
            .find(|entry| entry.changes.iter().any(|change| change.change.is_none()))
        {
            Some(entry) => Err(JournalError::NewerEntry(entry.revision)),
            None => Ok(entries),
        }
    }

    /// Judges what is left once [`Self::advance`] has returned `None`.
    pub(crate) fn end(mut self) -> Result<End, JournalError> {
        // A frame that was cut short by the end of the file may be one that a hall is writing now.
        let wanted = Header::parse(&self.frame).map_or(0, |header| header.length as usize);
        if self.frame.len() >= frame::HEADER_BYTES + wanted {
            self.read(u64::MAX)?;
            if frame::sound_payloads(&self.frame).next().is_some() {
                return Err(JournalError::Damaged {
                    offset: self.position.bytes,
                    revision: self.position.revision,
                });
            }
        }
        Ok(End { position: self.position, torn: self.frame })
    }

    fn read(&mut self, bytes: u64) -> io::Result<usize> {
        self.reader.by_ref().take(bytes).read_to_end(&mut self.frame)
    }
}
