//! Frames from a board, and the numbering of squares and pieces in them.

use std::time::Duration;

use crate::event::{EMPTY, Placement, Step};

const HEADER: usize = 3;
/// Only a frame's first byte has its top bit set.
const FIRST: u8 = 0x80;
/// A bus reply with new events. Newer boards use the two in turn.
pub(super) const UPDATE_IDS: [u8; 2] = [0x85, 0x8B];
const HISTORY: u8 = 0x86;
pub(super) const MEMORY: u8 = 0x8F;
const BATTERY: u8 = 0xA0;
/// Memory that was never written. It is the one exception to the rule of the top bit.
const BLANK: u8 = 0xFF;
/// Three bytes' time.
const SETTLE: Duration = Duration::from_millis(3);
/// By piece code. The three result tokens are no pieces.
const LETTERS: &[u8; 16] = b"\0PRNBKQprnbkq\0\0\0";

/// A message from a board, header and all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Frame(Vec<u8>);

impl Frame {
    pub(super) fn id(&self) -> u8 {
        self.0[0]
    }

    pub(super) fn body(&self) -> &[u8] {
        &self.0[HEADER..]
    }

    /// The board's charge, if this is its answer about that.
    pub(super) fn battery_percent(&self) -> Option<u32> {
        let percent = self.body().first().filter(|&&it| self.id() == BATTERY && it <= 100)?;
        Some(u32::from(*percent))
    }

    /// The sender's address and the payload, if this is a bus reply with a good checksum.
    pub(super) fn on_bus(&self) -> Option<(u16, &[u8])> {
        let [high, low, payload @ .., sum] = self.body() else { return None };
        (checksum(&self.0[..self.0.len() - 1]) == *sum).then(|| (join(*high, *low), payload))
    }
}

/// Cuts a stream of bytes into frames. It never holds more than the 16 KiB that a length can name.
#[derive(Debug, Default)]
pub(super) struct Decoder {
    partial: Vec<u8>,
    /// A frame of events, and when it can be taken for whole. A damaged length cuts such a frame
    /// short, and one cut in 128 passes the checksum, but then more of it follows.
    unsettled: Option<(Frame, Duration)>,
}

impl Decoder {
    pub(super) fn deadline(&self) -> Option<Duration> {
        self.unsettled.as_ref().map(|&(_, settled_at)| settled_at)
    }

    pub(super) fn decode(&mut self, now: Duration, bytes: &[u8]) -> Vec<Frame> {
        let mut frames = Vec::new();
        for &byte in bytes {
            frames.extend(self.unsettled.take().filter(|_| byte >= FIRST).map(|(frame, _)| frame));
            match self.push(byte) {
                Some(frame) if UPDATE_IDS.contains(&frame.id()) || frame.id() == HISTORY => {
                    self.unsettled = Some((frame, now + SETTLE));
                }
                frame => frames.extend(frame),
            }
        }
        frames.extend(self.unsettled.take_if(|(_, at)| now >= *at).map(|(frame, _)| frame));
        frames
    }

    fn push(&mut self, byte: u8) -> Option<Frame> {
        let is_blank = byte == BLANK && matches!(self.partial[..], [HISTORY | MEMORY, _, _, ..]);
        if byte >= FIRST && !is_blank {
            self.partial.clear();
        } else if self.partial.is_empty() {
            return None;
        }
        self.partial.push(byte);
        let [_, high, low, ..] = self.partial[..] else { return None };
        let length = usize::from(join(high, low));
        let bytes = (self.partial.len() >= length).then(|| std::mem::take(&mut self.partial))?;
        (bytes.len() == length).then_some(Frame(bytes))
    }
}

fn join(high: u8, low: u8) -> u16 {
    u16::from(high) << 7 | u16::from(low)
}

fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum: u8, &byte| sum.wrapping_add(byte)) & 0x7F
}

pub(super) fn bus_command(code: u8, address: u16) -> [u8; 4] {
    let [high, low] = [address >> 7, address].map(|half| half as u8 & 0x7F);
    [code, high, low, checksum(&[code, high, low])]
}

/// The board counts from a8.
pub(super) fn change(square: u8, code: u8) -> Option<Step> {
    let piece = *LETTERS.get(usize::from(code))?;
    (square < 64).then_some(Step::Square { square: square ^ 56, piece })
}

pub(super) fn placement(codes: &[u8]) -> Option<Placement> {
    let mut placement = Placement([EMPTY; 64]);
    for (square, &code) in (0..).zip(<&[u8; 64]>::try_from(codes).ok()?) {
        placement.apply(&change(square, code)?);
    }
    Some(placement)
}
