//! What goes into a game, and what comes out.

use std::time::Duration;

use shakmaty::{ByColor, Color};

use super::{Ending, Transcript};
use crate::{MateAnswer, Position, Ruling, Situation};

/// Something a board reported or the arbiter did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input<'a> {
    /// A completed move.
    Move {
        /// The move in UCI, or whatever the board sent. `0000` is a press with no move.
        uci: &'a str,
        /// The mover's time left, if it was read.
        clock: Option<Duration>,
    },
    /// What the clock shows. A zero is not a flag fall.
    ClockReading {
        /// Each side's time.
        left: ByColor<Duration>,
        /// The side that is running, or `None` if the clock is stopped.
        running: Option<Color>,
    },
    /// What a clock shows that took its times from the game's terms and its rulings, so that no
    /// setting of it can be wrong.
    TableClock {
        /// Each side's time.
        left: ByColor<Duration>,
        /// The side that is running, or `None` if the clock is stopped.
        running: Option<Color>,
        /// How often each side has pressed it.
        presses: ByColor<u32>,
    },
    /// A recorded move's clock time came late, or was read from the wrong side of the clock.
    Retime {
        /// How many plies come before it.
        ply: usize,
        /// The mover's time left, if it is known.
        clock: Option<Duration>,
    },
    /// This side's flag fell.
    Flag(Color),
    /// This side resigned.
    Resignation(Color),
    /// The players agreed a draw.
    Agreement,
    /// This side offered a draw. The offer lapses when the opponent moves (9.1.2.1).
    DrawOffer(Color),
    /// The standing offer was refused.
    OfferRefused,
    /// The arbiter goes back. A later ending is undone, and the old line is kept as void in
    /// [`super::Game::taken_back`].
    TakeBack {
        /// How many plies stay.
        to_ply: usize,
    },
    /// The arbiter has play go on from this position, legal or not.
    SetPosition(Position),
    /// The answer to a [`crate::MateQuestion`]. A mating line that does not mate is ignored.
    MateAnswer(&'a MateAnswer),
    /// What the arbiter ruled. It is carried out as it stands, and nothing is decided again.
    Ruling(&'a Ruling),
    /// The line that was put on record. It replaces whatever the inputs so far have given.
    Transcript(&'a Transcript),
}

/// Something an input brought to light.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// A move that was not played: the position stays as it was.
    IllegalMove {
        /// The side that had the move.
        by: Color,
        /// The move as it was reported.
        text: String,
        /// What is wrong with it, as a clause such as "there is no piece on e3".
        why: String,
    },
    /// The game ended, or the result of its ending became known.
    Ended(Ending),
    /// Something else for the arbiter to look at, with [`super::Game::assess`].
    Noticed(Situation),
}
