//! A board's ring of event records.

use std::collections::VecDeque;
use std::ops::Range;

use flagfall_proto::v1::ClockSide;
use shakmaty::{Board, Square};

use super::Model;
use super::bytes::{code, index, time};
use crate::emulator::table::Touch;

const SIZE: usize = 7936;
pub(super) const POWER_UP: &[u8] = &[0x7F, 0x7F, 0x7F, 0x6A];
const MARK: &[u8] = &[0x7B];
const BLANK: u8 = 0xFF;
/// The records that only newer boards write. Their contents are not published, so each is one byte
/// here, and the delays take all their values in turn.
const DELAYS: Range<usize> = 0x10..0x40;
const CLOCK_STATE: u8 = 0x7D;
const BUS_ADDRESS: u8 = 0x7E;
/// Square changes since a start position was noted, before it is noted again: three pieces' worth.
const CHANGES_BETWEEN_TAGS: usize = 5;

/// Places in it count every byte ever written.
#[derive(Debug, Default)]
pub(super) struct Memory {
    is_newer: bool,
    ring: VecDeque<u8>,
    end: usize,
    polled: usize,
    /// Where the last download ended, on a board that gives each record only once.
    downloaded: Option<usize>,
    mark: Option<usize>,
    /// The square of the last records, and how many in a row it has had.
    flicker: Option<(Square, u32)>,
    changes_since_tag: usize,
}

impl Memory {
    pub(super) fn new(model: Model) -> Self {
        let mut memory = Self { is_newer: model == Model::Newer, ..Self::default() };
        memory.write_if_newer(BUS_ADDRESS);
        memory
    }

    pub(super) fn note(&mut self, pieces: &Board, touch: Touch) {
        match touch {
            Touch::Square(square, piece) => {
                let in_a_row = self.flicker.filter(|it| it.0 == square).map_or(1, |it| it.1 + 1);
                let sent = self.polled.max(self.downloaded.unwrap_or(0));
                if in_a_row > 2 && self.end >= sent + 2 {
                    self.ring.truncate(self.ring.len() - 2);
                    self.end -= 2;
                }
                self.write(&[0x40 | code(piece), index(square)]);
                self.flicker = Some((square, in_a_row));
                self.changes_since_tag += 1;
                if self.changes_since_tag >= CHANGES_BETWEEN_TAGS {
                    self.tag(pieces);
                }
            }
            Touch::Lever(side, ms) => {
                let [hours, minutes, seconds] = time(ms);
                let kind = if side == ClockSide::Left { 0x70 } else { 0x60 };
                self.write_if_newer((DELAYS.start + self.end % DELAYS.len()) as u8);
                self.write(&[kind | hours, minutes, seconds]);
            }
            Touch::Clock => self.write_if_newer(CLOCK_STATE),
        }
    }

    /// Writes a tag, and then every piece.
    pub(super) fn list(&mut self, tag: &[u8], pieces: &Board) {
        self.write(tag);
        for (square, piece) in pieces {
            self.write(&[0x40 | code(Some(piece)), index(square)]);
        }
        self.tag(pieces);
    }

    pub(super) fn mark(&mut self, pieces: &Board) {
        self.mark = Some(self.end);
        self.list(MARK, pieces);
    }

    /// The records since the last poll, which this uses up.
    pub(super) fn poll(&mut self) -> Vec<u8> {
        let from = std::mem::replace(&mut self.polled, self.end);
        self.between(from, self.end)
    }

    /// What is known of a real board leaves open whether a power cut does this, so assume the worst.
    pub(super) fn lose_place(&mut self) {
        self.polled = self.end;
    }

    /// The records from the mark that have been polled.
    pub(super) fn history(&self) -> Vec<u8> {
        self.between(self.mark.unwrap_or(self.polled), self.polled)
    }

    /// The whole ring, oldest first; or from a newer board, what it has not given before.
    pub(super) fn dump(&mut self) -> Vec<u8> {
        let mut bytes = match self.downloaded {
            Some(from) => self.between(from, self.end),
            None => [vec![BLANK; SIZE], self.between(0, self.end)].concat(),
        };
        bytes.push(0x6B);
        self.downloaded = self.is_newer.then_some(self.end);
        self.write(&[0x6E]);
        bytes.split_off(bytes.len().saturating_sub(SIZE))
    }

    fn between(&self, from: usize, to: usize) -> Vec<u8> {
        let [from, to] = [from, to].map(|it| it.saturating_sub(self.end - self.ring.len()));
        self.ring.iter().take(to).skip(from).copied().collect()
    }

    fn tag(&mut self, pieces: &Board) {
        let mut turned = Board::new();
        turned.rotate_180();
        let tags = [(Board::new(), 0x6F), (turned, 0x7A), (Board::empty(), 0x6D)];
        if let Some((_, tag)) = tags.into_iter().find(|(board, _)| board == pieces) {
            self.write(&[tag]);
            self.changes_since_tag = 0;
        }
    }

    fn write_if_newer(&mut self, record: u8) {
        if self.is_newer {
            self.write(&[record]);
        }
    }

    fn write(&mut self, bytes: &[u8]) {
        self.ring.extend(bytes);
        self.ring.drain(..self.ring.len().saturating_sub(SIZE));
        (self.end, self.flicker) = (self.end + bytes.len(), None);
    }
}
