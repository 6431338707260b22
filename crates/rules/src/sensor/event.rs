//! What a board and its clock report.

use std::ops::Not;
use std::time::Duration;

use shakmaty::{Board, Piece, Square};

/// An event, with its time on the device's clock if that is known.
pub type Timed = (Event, Option<Duration>);

/// Something seen at a table. Squares are the device's own, whichever way round it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// What now stands on a square.
    Square(Square, Option<Piece>),
    /// The whole board, with no word on the order in which it changed.
    Placement(Board),
    /// The clock was pressed.
    Press(Press),
    /// The clock was started, stopped or set. `None`: it was taken away.
    Face(Option<Face>),
}

impl Event {
    /// Makes the change on `board`, and returns whether the event is about squares at all.
    pub fn change(&self, board: &mut Board) -> bool {
        match self {
            Self::Square(square, Some(piece)) => board.set_piece_at(*square, *piece),
            Self::Square(square, None) => board.discard_piece_at(*square),
            Self::Placement(whole) => board.clone_from(whole),
            Self::Press(_) | Self::Face(_) => return false,
        }
        true
    }
}

/// One half of a clock, as seen facing its display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    /// White's, in the usual set-up.
    Left,
    /// Black's, in the usual set-up.
    Right,
}

impl Not for Half {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

/// A press of the clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Press {
    /// Which half was stopped, if that is known.
    pub half: Option<Half>,
    /// What it then showed.
    pub left: Option<Duration>,
}

/// What a clock shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Face {
    /// The left time and the right.
    pub times: [Duration; 2],
    /// `None`: it is stopped.
    pub running: Option<Half>,
    /// Whether the left flag and the right are down.
    pub flags: [bool; 2],
}
