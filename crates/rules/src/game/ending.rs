//! How a game ends (Articles 5, 6.9 and 9.6).

use std::fmt;

use shakmaty::Color;

use crate::Edition;
use crate::rulebook::Topic;
use crate::words::side;

/// Who won. It displays as in PGN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// This side won.
    Win(Color),
    /// The game is drawn.
    Draw,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win(winner) => winner.fold_wb("1-0", "0-1"),
            Self::Draw => "1/2-1/2",
        })
    }
}

/// What ended a game. It displays in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EndingKind {
    /// The side to move is mated.
    Mate,
    /// The side to move has no move and is not in check.
    Stalemate,
    /// Neither side can mate by any series of legal moves.
    DeadPosition,
    /// The same position for the fifth time.
    FiveFold,
    /// 75 moves each with no capture or pawn move.
    SeventyFiveMoves,
    /// This side's flag fell.
    Flag(Color),
    /// This side resigned.
    Resignation(Color),
    /// The players agreed a draw.
    Agreement,
}

impl EndingKind {
    /// Whether the moves alone show it, with no word from a player, a clock or the arbiter.
    pub fn is_on_the_board(self) -> bool {
        matches!(
            self,
            Self::Mate
                | Self::Stalemate
                | Self::DeadPosition
                | Self::FiveFold
                | Self::SeventyFiveMoves
        )
    }
}

impl fmt::Display for EndingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Mate => f.pad("checkmate"),
            Self::Stalemate => f.pad("stalemate"),
            Self::DeadPosition => f.pad("dead position"),
            Self::FiveFold => f.pad("five-fold repetition"),
            Self::SeventyFiveMoves => f.pad("75-move rule"),
            Self::Flag(color) => f.pad(&format!("{}'s flag fell", side(color))),
            Self::Resignation(color) => f.pad(&format!("{} resigned", side(color))),
            Self::Agreement => f.pad("draw agreed"),
        }
    }
}

/// The end of a game. It displays as its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// What ended it.
    pub kind: EndingKind,
    /// How many plies count. Any after these are void.
    pub ply: usize,
    pub(super) edition: Edition,
    pub(super) result: Option<Verdict>,
}

impl Ending {
    /// The article, as the game's edition numbers it.
    pub fn article(&self) -> &'static str {
        let topic = match self.kind {
            EndingKind::Mate => Topic::Mate,
            EndingKind::Stalemate => Topic::Stalemate,
            EndingKind::DeadPosition => Topic::DeadPosition,
            EndingKind::FiveFold => Topic::FiveFold,
            EndingKind::SeventyFiveMoves => Topic::SeventyFiveMoves,
            EndingKind::Flag(_) => Topic::Flag,
            EndingKind::Resignation(_) => Topic::Resignation,
            EndingKind::Agreement => Topic::Agreement,
        };
        topic.article(self.edition)
    }

    /// The result the Laws give, or `None` while it hangs on [`crate::Game::mate_question`].
    pub fn result(&self) -> Option<Verdict> {
        self.result
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)
    }
}
