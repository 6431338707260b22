//! The Laws of Chess applied to what a board reports.

mod game;
mod mate;
mod position;
mod rulebook;
mod time;
mod words;

pub use game::{Ending, EndingKind, Finding, Game, Input, Ply, TakenBack, Verdict};
pub use mate::{CanMate, MateAnswer, MateQuestion, can_mate};
pub use position::{FenError, Position};
pub use rulebook::{Edition, Regime, Terms, UnknownName};
pub use shakmaty::san::SanPlus;
pub use shakmaty::uci::UciMove;
pub use shakmaty::{ByColor, Color};
pub use time::{Bonus, Clock, FlagFell, Period, TimeControl, TimeControlError};
