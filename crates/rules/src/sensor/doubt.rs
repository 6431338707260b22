//! What the reader has to ask the arbiter.

use std::fmt;

use flagfall_text::and_more;
use shakmaty::Square;

use super::reader::{IN_HAND, Stage};
use super::{Difference, Reader, differences};

/// A headline names at most this many squares.
const SQUARES_NAMED: usize = 6;
/// This many presses are play, and no tidying up.
const PLAYED_ON: u32 = 4;

/// Something that the squares cannot settle. It displays as a headline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// No moves lead to what the board shows. The game stays at the last good position.
    Differs(Vec<Difference>),
    /// More than one line leads to what the board shows.
    Ambiguous,
    /// The only line that leads there has a reply made well before the move.
    OutOfTurn,
    /// The board has gone back this many plies.
    TakenBack(usize),
    /// Moves are being made while the clock is stopped.
    StoppedClock,
    /// The last move may be a step of the result signal.
    LastMove {
        /// The move with its number.
        written: String,
        /// Whether it is in the game.
        kept: bool,
    },
    /// The pieces were set up again with no result.
    Cleared,
    /// A pawn was not exchanged on its last rank. The game is read on with it as a promoted piece.
    StandIn(Square),
    /// The pawn on this square was taken en passant. The game is read on without it.
    LeftStanding(Square),
    /// These moves are in the game, but were not pressed, and undo the ones before them.
    Retreats(String),
    /// These moves are in the game, but the board did not show them, and others may fit too.
    Guessed(String),
    /// These squares read wrongly, and the game is read on around them.
    Unread(Vec<Difference>),
    /// This square keeps losing its piece and finding it again.
    Flickers(Square),
}

impl Doubt {
    /// Whether moves are being held back.
    pub fn holds_the_game(&self) -> bool {
        matches!(
            self,
            Self::Differs(_)
                | Self::Ambiguous
                | Self::OutOfTurn
                | Self::TakenBack(_)
                | Self::StoppedClock
        )
    }

    /// Whether it is about moves that are in the game, which [`Reader::accept`] lets stand.
    pub fn questions_moves(&self) -> bool {
        matches!(self, Self::Retreats(_) | Self::Guessed(_))
    }

    /// The squares that do not show what the game has.
    pub fn differences(&self) -> &[Difference] {
        match self {
            Self::Differs(differences) | Self::Unread(differences) => differences,
            _ => &[],
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = self.differences().iter().take(SQUARES_NAMED).map(|it| it.square.to_string());
        let mut squares = named.collect::<Vec<_>>().join(", ");
        if let more @ 1.. = self.differences().len().saturating_sub(SQUARES_NAMED) {
            squares += &format!(" {}", and_more(more));
        }
        match self {
            Self::Differs(_) => write!(f, "the board differs from the game on {squares}"),
            Self::Ambiguous => f.write_str("more than one line leads to the position on the board"),
            Self::OutOfTurn => f.write_str("a piece was moved out of turn, or put back wrongly"),
            Self::TakenBack(1) => f.write_str("the board has gone back 1 ply"),
            Self::TakenBack(plies) => write!(f, "the board has gone back {plies} plies"),
            Self::StoppedClock => f.write_str("moves are being made while the clock is stopped"),
            Self::LastMove { written, kept: true } => {
                write!(f, "{written} is kept, but may be part of the result signal")
            }
            Self::LastMove { written, kept: false } => {
                write!(f, "{written} is left out, as part of the result signal")
            }
            Self::Cleared => {
                f.write_str("the pieces were set up again, and the game has no result")
            }
            Self::StandIn(square) => {
                write!(f, "the pawn on {square} was promoted, but not exchanged")
            }
            Self::LeftStanding(square) => {
                write!(f, "the pawn on {square} was taken en passant, but not removed")
            }
            Self::Retreats(written) => write!(f, "{written} is kept, but may be a takeback"),
            Self::Guessed(written) => write!(f, "{written} had to be guessed"),
            Self::Unread(_) => write!(f, "the board does not read {squares} rightly"),
            Self::Flickers(square) => write!(f, "{square} flickers"),
        }
    }
}

impl Reader {
    /// The most pressing doubt. It goes away by itself if the board comes right.
    pub fn doubt(&self) -> Option<Doubt> {
        // Moves that reach the hall after the result must not be lost in silence.
        let is_played_on = self.stage == Stage::Scored
            && self.unread_presses >= PLAYED_ON
            && self.end.is_none()
            && !self.cleared;
        if self.stage != Stage::InPlay && !is_played_on {
            return None;
        }
        let shown = &self.guesses.shown;
        let wrong = || differences(&shown.look, &self.observed.board);
        let held = self.confirmed.held.as_ref().map(|(_, doubt)| doubt.clone());
        let question = || self.confirmed.question();
        if let Some(end) = &self.end {
            let is_lost = self.unread_presses >= PLAYED_ON && !self.agrees() && !self.cleared;
            let lost = || is_lost.then(|| Doubt::Differs(wrong()));
            let pressing = end.doubt.clone().filter(Doubt::holds_the_game);
            return held.or_else(lost).or(pressing).or_else(question).or_else(|| end.doubt.clone());
        } else if self.cleared {
            return held.or_else(question).or(Some(Doubt::Cleared));
        } else if self.is_astray() && !self.signal_stands() {
            return Some(Doubt::Differs(wrong()));
        }
        let unread = if self.quiet >= IN_HAND { shown.mismatch.squares() } else { shown.lasting };
        let is_answered = shown.line.step.is_some_and(|step| !step.m.is_promotion());
        // A pawn that was taken en passant may still be removed while the reply is being made.
        let has_gone_on = [&self.confirmed.line, &shown.line]
            .iter()
            .all(|line| line.step.is_some_and(|step| !step.m.is_en_passant()));
        let is_overdue = self.quiet >= IN_HAND || has_gone_on;
        // Questions about moves come first, as the others may last all game.
        held.or_else(question)
            .or_else(|| shown.stand_in().filter(|_| is_answered).map(Doubt::StandIn))
            .or_else(|| shown.left_standing().filter(|_| is_overdue).map(Doubt::LeftStanding))
            .or_else(|| {
                let mut wrong = unread.any().then(wrong)?;
                wrong.retain(|difference| unread.contains(difference.square));
                Some(Doubt::Unread(wrong))
            })
            .or_else(|| self.observed.flickering().map(Doubt::Flickers))
    }
}
