//! How a game ends (Articles 5, 6.9 and 9.6).

use std::fmt;

use shakmaty::Color;
use strum::{Display, IntoStaticStr, VariantArray};

use crate::words::side;
use crate::{Edition, IncidentKind};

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
        Award::from(*self).fmt(f)
    }
}

/// Every result an arbiter can give. The two scores never total more than a win (10.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray)]
pub enum Award {
    /// White wins.
    #[strum(serialize = "1-0")]
    WhiteWins,
    /// A draw.
    #[strum(serialize = "1/2-1/2")]
    Draw,
    /// Black wins.
    #[strum(serialize = "0-1")]
    BlackWins,
    /// Black loses, and White scores a draw.
    #[strum(serialize = "1/2-0")]
    HalfToWhite,
    /// White loses, and Black scores a draw.
    #[strum(serialize = "0-1/2")]
    HalfToBlack,
    /// Both lose a game that was played.
    #[strum(serialize = "0-0")]
    BothLose,
    /// White wins a game that was not played.
    #[strum(serialize = "+/-")]
    WhiteByForfeit,
    /// Black wins a game that was not played.
    #[strum(serialize = "-/+")]
    BlackByForfeit,
    /// Neither player came.
    #[strum(serialize = "-/-")]
    DoubleForfeit,
}

impl Award {
    /// The win or draw it amounts to. An odd score and a double loss are neither.
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::WhiteWins | Self::WhiteByForfeit => Some(Verdict::Win(Color::White)),
            Self::BlackWins | Self::BlackByForfeit => Some(Verdict::Win(Color::Black)),
            Self::Draw => Some(Verdict::Draw),
            _ => None,
        }
    }

    /// Whether the game was played over the board, and not forfeited.
    pub fn is_played(self) -> bool {
        !matches!(self, Self::WhiteByForfeit | Self::BlackByForfeit | Self::DoubleForfeit)
    }

    /// Whether `side` lost by forfeit.
    pub fn is_forfeit_of(self, side: Color) -> bool {
        [Self::DoubleForfeit, side.fold_wb(Self::BlackByForfeit, Self::WhiteByForfeit)]
            .contains(&self)
    }

    /// The same result with the colours exchanged.
    #[must_use]
    pub fn mirrored(self) -> Self {
        match self {
            Self::WhiteWins => Self::BlackWins,
            Self::BlackWins => Self::WhiteWins,
            Self::WhiteByForfeit => Self::BlackByForfeit,
            Self::BlackByForfeit => Self::WhiteByForfeit,
            Self::HalfToWhite => Self::HalfToBlack,
            Self::HalfToBlack => Self::HalfToWhite,
            Self::Draw | Self::BothLose | Self::DoubleForfeit => self,
        }
    }

    pub(crate) fn win(winner: Color) -> Self {
        winner.fold_wb(Self::WhiteWins, Self::BlackWins)
    }

    pub(crate) fn half_to(color: Color) -> Self {
        color.fold_wb(Self::HalfToWhite, Self::HalfToBlack)
    }
}

impl From<Verdict> for Award {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Win(winner) => Self::win(winner),
            Verdict::Draw => Self::Draw,
        }
    }
}

/// What ended a game. It displays in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// The arbiter ended it, by a ruling on this subject.
    Ruled(IncidentKind),
}

impl EndingKind {
    /// The subject of a ruling on it.
    pub fn subject(self) -> IncidentKind {
        match self {
            Self::Mate => IncidentKind::Mate,
            Self::Stalemate => IncidentKind::Stalemate,
            Self::DeadPosition => IncidentKind::DeadPosition,
            Self::FiveFold => IncidentKind::FiveFold,
            Self::SeventyFiveMoves => IncidentKind::SeventyFiveMoves,
            Self::Flag(_) => IncidentKind::Flag,
            Self::Resignation(_) => IncidentKind::Resignation,
            Self::Agreement => IncidentKind::Agreement,
            Self::Ruled(subject) => subject,
        }
    }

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
            Self::Ruled(subject) => f.pad(&format!("ruling: {}", subject.name().replace('-', " "))),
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
    pub(super) award: Option<Award>,
    pub(super) ruled: bool,
}

impl Ending {
    /// The article, as the game's edition numbers it.
    pub fn article(&self) -> &'static str {
        self.kind.subject().article(self.edition)
    }

    /// The result, or `None` while it hangs on [`crate::Game::mate_question`], and for the odd
    /// scores that only [`Self::award`] can hold.
    pub fn result(&self) -> Option<Verdict> {
        self.award?.verdict()
    }

    /// The result the Laws or the arbiter gave, or `None` while it is undecided.
    pub fn award(&self) -> Option<Award> {
        self.award
    }

    /// Whether a ruling gave or confirmed the result.
    pub fn is_ruled(&self) -> bool {
        self.ruled
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)
    }
}
