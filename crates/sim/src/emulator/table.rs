//! The pieces and the clock on one table, whatever reads them.

use std::time::Duration;

use flagfall_proto::ms;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{ClockFace, ClockSide};
use shakmaty::{Board, Piece, Square};

/// Something that a board can notice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Touch {
    Square(Square, Option<Piece>),
    /// The lever was pressed on this side, which then showed this many milliseconds.
    Lever(ClockSide, u32),
    /// The clock was started, stopped or set.
    Clock,
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) serial: u16,
    pub(super) pieces: Board,
    pub(super) is_plugged: bool,
    /// The board's battery and the clock's are nearly flat.
    pub(super) is_drained: bool,
    /// LiveChess lists it as inactive, and reads it all the same.
    pub(super) is_idle: bool,
    /// What the clock shows, to the millisecond.
    pub(super) face: ClockFace,
    in_hand: Option<Piece>,
}

impl Table {
    pub(super) fn new(serial: u16) -> Self {
        Self {
            serial,
            pieces: Board::empty(),
            is_plugged: true,
            is_drained: false,
            is_idle: false,
            face: ClockFace::default(),
            in_hand: None,
        }
    }

    pub(super) fn battery_percent(&self) -> u8 {
        if self.is_drained { 9 } else { 84 }
    }

    /// Lifts the piece on a2, or puts back the one that was lifted.
    pub(super) fn lift(&mut self) -> Touch {
        let put = std::mem::replace(&mut self.in_hand, self.pieces.remove_piece_at(Square::A2));
        if let Some(piece) = put {
            self.pieces.set_piece_at(Square::A2, piece);
        }
        Touch::Square(Square::A2, put)
    }

    /// Lets the running clock fall. Only the players' script drops a flag.
    pub(super) fn wait(&mut self, time: Duration) {
        if let Some(Some(left)) = self.half(self.face.running()) {
            *left = left.saturating_sub(ms(time));
        }
    }

    /// Does what a script says was seen, and tells of each touch as it is made.
    pub(super) fn act(&mut self, seen: &Seen, mut notice: impl FnMut(&Self, Touch)) {
        let mut changes = Vec::new();
        match seen {
            Seen::Placement(text) => {
                let whole: Board = text.parse().unwrap_or_else(|_| self.pieces.clone());
                changes.extend(Square::ALL.map(|square| (square, whole.piece_at(square))));
            }
            Seen::Squares(seen) => changes.extend(seen.changes.iter().filter_map(|change| {
                let piece = change.piece.chars().next().and_then(Piece::from_char);
                Some((Square::try_from(change.square).ok()?, piece))
            })),
            // After a forgotten press, the other player finds the lever down already.
            Seen::Press(press) if self.face.running() == other(press.side()) => {}
            Seen::Press(press) => {
                let Some(Some(left)) = self.half(press.side()) else { return };
                *left = press.left_over_ms.unwrap_or(*left);
                let touch = Touch::Lever(press.side(), *left);
                self.face.set_running(other(press.side()));
                notice(self, touch);
            }
            Seen::Face(face) => {
                let ran = std::mem::replace(&mut self.face, *face).running();
                let touch = match self.half(ran) {
                    Some(&mut Some(left)) if face.running() == other(ran) => {
                        Touch::Lever(ran, left)
                    }
                    _ => Touch::Clock,
                };
                notice(self, touch);
            }
            _ => {}
        }
        for (square, piece) in changes {
            let before = self.pieces.remove_piece_at(square);
            if let Some(piece) = piece {
                self.pieces.set_piece_at(square, piece);
            }
            if before != piece {
                notice(self, Touch::Square(square, piece));
            }
        }
    }

    fn half(&mut self, side: ClockSide) -> Option<&mut Option<u32>> {
        match side {
            ClockSide::Left => Some(&mut self.face.left_ms),
            ClockSide::Right => Some(&mut self.face.right_ms),
            ClockSide::Unspecified => None,
        }
    }
}

fn other(side: ClockSide) -> ClockSide {
    if side == ClockSide::Left { ClockSide::Right } else { ClockSide::Left }
}
