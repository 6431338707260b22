//! What the board shows, and in what order it came to show it.

use std::fmt;

use shakmaty::{Bitboard, Board, Move, Piece, Square};

use super::signal::signalled;
use crate::words::{piece, side};

/// The count of arrivals is halved after this many changes, so that old ones fade.
const FADING: u32 = 64;
/// No exchange puts this many pieces on one square in so short a time.
const FLICKERING: u8 = 12;

#[derive(Clone, Debug)]
pub(super) struct Observations {
    /// With White's first rank as rank 1.
    pub(super) board: Board,
    /// How many changes there have been. It serves as the time.
    pub(super) now: u32,
    /// When the kings last stood in the centre.
    pub(super) signalled_at: u32,
    /// For each square, the value of `now` when it last changed.
    changed: [u32; 64],
    /// For each square, how many pieces have landed on it lately.
    arrivals: [u8; 64],
    /// Bit `n` is set if the hands paused after the change `n` before the last.
    pauses: u128,
}

impl Observations {
    pub(super) fn new(board: Board) -> Self {
        Self { board, now: 0, signalled_at: 0, changed: [0; 64], arrivals: [0; 64], pauses: 0 }
    }

    /// Starts again from another board. The time goes on, since the moves so far are stamped with it.
    pub(super) fn reset(&mut self, board: Board) {
        *self = Self { now: self.now, ..Self::new(board) };
    }

    /// Takes in what the board now shows, and returns the squares that changed.
    pub(super) fn show(&mut self, board: Board) -> Bitboard {
        let changed = differing(&self.board, &board);
        self.now = self.now.saturating_add(1);
        self.pauses <<= 1;
        if self.now.is_multiple_of(FADING) {
            self.arrivals = self.arrivals.map(|count| count / 2);
        }
        for square in changed {
            self.changed[square as usize] = self.now;
            self.arrivals[square as usize] += u8::from(board.occupied().contains(square));
        }
        if signalled(&board).is_some() {
            self.signalled_at = self.now;
        }
        self.board = board;
        changed
    }

    /// Notes a pause: the clock was pressed, or the hands have rested.
    pub(super) fn pause(&mut self) {
        self.pauses |= 1;
    }

    /// Whether there has been a pause since the last change.
    pub(super) fn has_paused(&self) -> bool {
        self.pauses & 1 == 1
    }

    /// Whether there has been a pause lately. With neither a clock nor times, there never is.
    pub(super) fn shows_pauses(&self) -> bool {
        self.pauses != 0
    }

    /// Whether there was a pause after the change `earlier` and before the change `later`.
    pub(super) fn paused_between(&self, earlier: u32, later: u32) -> bool {
        let before_later = self.pauses.checked_shr(self.now.saturating_sub(later) + 1).unwrap_or(1);
        earlier < later && before_later.trailing_zeros() < later - earlier
    }

    /// When the piece that makes a move left its square. Either of the two can begin castling.
    pub(super) fn began(&self, m: Move) -> u32 {
        let left = self.changed_at(m.from().unwrap_or(m.to()));
        if m.is_castle() { left.min(self.changed_at(m.to())) } else { left }
    }

    /// When the last of these squares changed.
    pub(super) fn changed_at(&self, squares: impl Into<Bitboard>) -> u32 {
        squares.into().into_iter().map(|square| self.changed[square as usize]).max().unwrap_or(0)
    }

    pub(super) fn changed_since(&self, then: u32, among: Bitboard) -> Bitboard {
        among.into_iter().filter(|&square| self.changed[square as usize] > then).collect()
    }

    pub(super) fn flickering(&self) -> Option<Square> {
        Square::ALL.into_iter().find(|&square| self.arrivals[square as usize] >= FLICKERING)
    }

    pub(super) fn against(&self, expected: &Board) -> Mismatch {
        let (wrong, occupied) = (differing(expected, &self.board), self.board.occupied());
        Mismatch { surplus: wrong & occupied, missing: wrong & !occupied }
    }
}

/// How the board departs from what is expected of it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mismatch {
    /// Squares with a piece that should not be there.
    pub(super) surplus: Bitboard,
    /// Empty squares that should have a piece, which may only be in somebody's hand.
    pub(super) missing: Bitboard,
}

impl Mismatch {
    pub(super) fn squares(self) -> Bitboard {
        self.surplus | self.missing
    }
}

pub(super) fn differing(a: &Board, b: &Board) -> Bitboard {
    (a.white() ^ b.white())
        | (a.pawns() ^ b.pawns())
        | (a.knights() ^ b.knights())
        | (a.bishops() ^ b.bishops())
        | (a.rooks() ^ b.rooks())
        | (a.queens() ^ b.queens())
        | (a.kings() ^ b.kings())
}

pub(super) fn turned(board: &Board) -> Board {
    let mut board = board.clone();
    board.rotate_180();
    board
}

/// A square that does not show what it should. It displays as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The square.
    pub square: Square,
    /// What the game has there.
    pub expected: Option<Piece>,
    /// What the board shows.
    pub seen: Option<Piece>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |it: Piece| format!("{}'s {}", side(it.color), piece(it.role));
        match (self.square, self.expected.map(name), self.seen.map(name)) {
            (square, Some(expected), Some(seen)) => write!(f, "{square} has {seen} for {expected}"),
            (square, Some(expected), None) => write!(f, "{square} lacks {expected}"),
            (square, None, seen) => write!(f, "{square} has {}", seen.unwrap_or_default()),
        }
    }
}

/// The squares on which two boards differ, from a1 on.
pub fn differences(expected: &Board, seen: &Board) -> Vec<Difference> {
    let difference = |square| Difference {
        square,
        expected: expected.piece_at(square),
        seen: seen.piece_at(square),
    };
    differing(expected, seen).into_iter().map(difference).collect()
}
