//! Portable Game Notation, with the clock times that electronic boards record.
//!
//! ```
//! use std::time::Duration;
//! use flagfall_formats::pgn::{self, GameResult};
//!
//! let mut text = String::new();
//! let moves = [("e4", Some(Duration::from_secs(5424))), ("c5", None)];
//! pgn::write_game(&mut text, [("White", "Example, Ada")], moves, GameResult::Draw);
//! assert!(text.ends_with("\n\n1. e4 {[%clk 1:30:24]} c5 1/2-1/2\n\n"));
//! assert_eq!(pgn::read(text.as_bytes())?[0].moves.len(), 2);
//! # Ok::<(), flagfall_formats::ReadError>(())
//! ```

mod moves;
mod read;
mod teams;
#[cfg(test)]
mod tests;
mod tokens;
mod write;

use std::fmt;
use std::time::Duration;

use shakmaty::{Chess, Color, Move};

pub use read::{read, read_in};
pub use teams::{MatchBoard, match_boards};
pub use write::write_game;

/// One game of a file.
#[derive(Clone, Debug, Default)]
pub struct Game {
    /// The line it starts on, from 1.
    pub line: usize,
    /// Names and values, in the file's order, without escapes or outer spaces.
    pub tags: Vec<(String, String)>,
    /// The position before the first move. Its castling mode says whether this is Chess960.
    pub start: Chess,
    /// The main line, as far as it is legal.
    pub moves: Vec<Ply>,
    /// The result as recorded, whatever the moves say.
    pub result: GameResult,
    /// Set if the `Result` tag and the end of the moves disagree.
    pub result_conflict: Option<ResultConflict>,
    /// Why the main line stops early, if it does.
    pub fault: Option<Fault>,
}

impl Game {
    /// The value of a tag, unless it is missing, empty or `?`. Letter case does not matter.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name))?;
        Some(value.as_str()).filter(|value| !matches!(*value, "" | "?"))
    }
}

/// One player's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    /// The move, legal in the position it is played in.
    pub played: Move,
    /// The mover's time left after it (`%clk`).
    pub clock: Option<Duration>,
}

/// What the `Result` tag can say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `*`: in play, or not known.
    #[default]
    Unknown,
    /// `1-0`.
    WhiteWins,
    /// `0-1`.
    BlackWins,
    /// `1/2-1/2`.
    Draw,
    /// `0-0`, which is not standard PGN.
    BothLose,
    /// `1/2-0`, which is not standard PGN.
    HalfToWhite,
    /// `0-1/2`, which is not standard PGN.
    HalfToBlack,
}

impl GameResult {
    /// The result as a strict reader needs it: unknown, unless standard PGN has it.
    pub fn standard(self) -> Self {
        match self {
            Self::BothLose | Self::HalfToWhite | Self::HalfToBlack => Self::Unknown,
            standard => standard,
        }
    }

    /// Reads `1-0`, `½–½`, `0.5:0.5`, `+/-`, `1-0F` and the like.
    pub fn read(text: &str) -> Option<Self> {
        let mut plain = text.replace(' ', "").replace(['–', '—', '−', ':', '_'], "-");
        for half in ["1/2", "0.5", "0,5", "="] {
            plain = plain.replace(half, "½");
        }
        Some(match &*plain.replace(['F', 'f'], "") {
            "*" => Self::Unknown,
            "1-0" | "+--" | "+/-" => Self::WhiteWins,
            "0-1" | "--+" | "-/+" => Self::BlackWins,
            "½-½" | "½" => Self::Draw,
            "0-0" | "---" | "-/-" => Self::BothLose,
            "½-0" => Self::HalfToWhite,
            "0-½" => Self::HalfToBlack,
            _ => return None,
        })
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["*", "1-0", "0-1", "1/2-1/2", "0-0", "1/2-0", "0-1/2"][*self as usize])
    }
}

/// Two results for one game. The tag's counts, unless it is `*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResultConflict {
    /// The line on which the moves end, from 1.
    pub line: usize,
    /// What the `Result` tag says.
    pub in_tag: GameResult,
    /// What stands after the last move.
    pub after_moves: GameResult,
}

impl ResultConflict {
    /// Whether both name a result, so that one of them is wrong and not merely missing.
    pub fn is_contradiction(self) -> bool {
        ![self.in_tag, self.after_moves].contains(&GameResult::Unknown)
    }
}

impl fmt::Display for ResultConflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, in_tag, after_moves } = self;
        write!(
            f,
            "line {line}: the Result tag ({in_tag}) and the end of the moves ({after_moves}) disagree"
        )
    }
}

/// Where a game can be followed no further.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The line of the file, from 1.
    pub line: usize,
    /// The number of the move that was due.
    pub move_number: u32,
    /// Whose move it was.
    pub side: Color,
    /// What the file has there.
    pub text: String,
    /// What is wrong with it.
    pub kind: FaultKind,
}

/// What stops a game from being followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// A move that the position does not allow.
    Illegal,
    /// A move that two pieces could make.
    Ambiguous,
    /// A pass, written `--` or `Z0`.
    Null,
    /// Text that is no move.
    Unreadable,
    /// A comment or variation that never ends.
    Unclosed,
    /// A `FEN` tag that is no legal position.
    StartPosition,
    /// A `Variant` tag for a game other than chess and Chess960.
    Variant,
}

/// `line 12: 89. Kd4 is illegal`.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, text, .. } = self;
        let at = format!("{}{}", self.move_number, self.side.fold_wb(".", "..."));
        write!(f, "line {line}: ")?;
        match self.kind {
            FaultKind::Illegal => write!(f, "{at} {text} is illegal"),
            FaultKind::Ambiguous => write!(f, "{at} {text} could be either of two moves"),
            FaultKind::Null => write!(f, "{at} {text} is a null move"),
            FaultKind::Unreadable => write!(f, "{at} {text:?} is not a move"),
            FaultKind::Unclosed => write!(f, "the {text:?} before move {at} is never closed"),
            FaultKind::StartPosition => write!(f, "the FEN {text:?} is not a legal position"),
            FaultKind::Variant => write!(f, "the variant {text:?} is neither chess nor Chess960"),
        }
    }
}
