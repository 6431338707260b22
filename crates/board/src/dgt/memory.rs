//! The records of a board's event memory, which are also what the bus is polled for.

use flagfall_proto::v1::{ClockPress, ClockSide};

use super::{clock, frame};
use crate::event::{EMPTY, Placement, Step};

pub(super) const POWER_UP: u8 = 0x6A;
const BARE: u8 = 0x6D;
const START: u8 = 0x6F;
const START_TURNED: u8 = 0x7A;
const MARK: u8 = 0x7B;

/// The records from the first that fixes the whole position. What comes before it may begin in
/// mid-record, but no square or time can look like one of these tags.
pub(super) fn anchored(bytes: &[u8]) -> Option<&[u8]> {
    let fixes = |byte: &u8| [POWER_UP, BARE, START, START_TURNED, MARK].contains(byte);
    bytes.get(bytes.iter().position(fixes)?..)
}

/// Turns records into steps.
#[derive(Debug, Default)]
pub(super) struct Records {
    /// After a power-up or a mark the board lists its pieces, and those are no moves.
    listing: Option<Placement>,
}

impl Records {
    /// A list of pieces may go on in the next bytes. Reading none ends it.
    ///
    /// Newer boards also write delays, the clock's state and their address, at lengths that DGT
    /// does not publish. So whatever is no square, time or position is passed over a byte at a time.
    pub(super) fn read(&mut self, mut bytes: &[u8], steps: &mut Vec<Step>) {
        if bytes.is_empty() {
            self.end_listing(steps);
        }
        loop {
            let (step, rest) = match *bytes {
                [] => return,
                [kind @ 0x40..=0x5F, square @ ..0x40, ref rest @ ..] => {
                    (frame::change(square, kind & 0x0F), rest)
                }
                [
                    kind @ (0x60..=0x69 | 0x70..=0x79),
                    minutes @ ..0x60,
                    seconds @ ..0x60,
                    ref rest @ ..,
                ] => {
                    let side = if kind < 0x70 { ClockSide::Right } else { ClockSide::Left };
                    let left_over_ms = clock::ms(kind, minutes, seconds);
                    (Some(Step::Press(ClockPress { side: side.into(), left_over_ms })), rest)
                }
                [POWER_UP | MARK, ref rest @ ..] => {
                    self.end_listing(steps);
                    self.listing = Some(Placement::BARE);
                    (None, rest)
                }
                [BARE, ref rest @ ..] => (Some(Step::Whole(Placement::BARE)), rest),
                [START, ref rest @ ..] => (Some(Step::Whole(Placement::START)), rest),
                [START_TURNED, ref rest @ ..] => {
                    (Some(Step::Whole(Placement::START.turned())), rest)
                }
                [_, ref rest @ ..] => (None, rest),
            };
            bytes = rest;
            match (step, &mut self.listing) {
                (None, _) => {}
                (Some(step @ Step::Square { square, piece }), Some(listing))
                    if piece != EMPTY && listing.0[usize::from(square)] == EMPTY =>
                {
                    listing.apply(&step);
                }
                (Some(step), _) => {
                    self.end_listing(steps);
                    steps.push(step);
                }
            }
        }
    }

    fn end_listing(&mut self, steps: &mut Vec<Step>) {
        steps.extend(self.listing.take().map(Step::Whole));
    }
}
