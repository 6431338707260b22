//! The subjects an arbiter rules on, and where each edition deals with them.

use strum::{Display, IntoStaticStr, VariantArray};

use super::Edition;

/// What an incident or a ruling is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum IncidentKind {
    /// Checkmate.
    #[strum(serialize = "checkmate")]
    Mate,
    /// Stalemate.
    Stalemate,
    /// Neither side can mate.
    DeadPosition,
    /// The fifth occurrence of a position.
    FiveFold,
    /// 75 moves each with no capture or pawn move.
    #[strum(serialize = "75-moves")]
    SeventyFiveMoves,
    /// A resignation.
    Resignation,
    /// A draw by agreement.
    Agreement,
    /// A flag fall.
    Flag,
    /// Both flags are down.
    BothFlags,
    /// A player is late or absent.
    Absence,
    /// A clock is set wrongly.
    ClockSetting,
    /// The next period's time came early or late.
    PeriodTime,
    /// A clock has to be replaced.
    DefectiveClock,
    /// Play is paused or goes on again.
    Pause,
    /// Something outside the game disturbed it.
    Disturbance,
    /// A claim of the third occurrence.
    RepetitionClaim,
    /// A claim of 50 moves.
    #[strum(serialize = "50-move-claim")]
    FiftyMoveClaim,
    /// A claim in a quickplay finish.
    QuickplayClaim,
    /// An illegal move of any kind.
    IllegalMove,
    /// Both kings in check, or a pawn on its last rank.
    IllegalPosition,
    /// The board reported something that is no move at all.
    BoardReport,
    /// A piece was touched.
    TouchMove,
    /// The pieces were set up wrongly.
    WrongSetUp,
    /// The board was turned.
    BoardTurned,
    /// The players have each other's colours.
    ColoursReversed,
    /// A piece stands on a wrong square.
    DisplacedPiece,
    /// A player's conduct.
    Misconduct,
    /// A player has forfeited several games.
    Forfeits,
    /// The game is adjourned.
    Adjournment,
    /// The sealed move is opened.
    SealedMove,
    /// A protest or an appeal.
    Dispute,
    /// Anything else the arbiter decides.
    #[default]
    Decision,
}

impl IncidentKind {
    /// The article, as `edition` numbers it.
    pub fn article(self, edition: Edition) -> &'static str {
        edition.cite(match self {
            Self::Mate => ["5.1.1", "5.1a", "5.1a"],
            Self::Resignation => ["5.1.2", "5.1b", "5.1b"],
            Self::Stalemate => ["5.2.1", "5.2a", "5.2a"],
            Self::DeadPosition => ["5.2.2", "5.2b", "5.2b"],
            Self::Agreement => ["5.2.3", "5.2c", "5.2c"],
            Self::FiveFold => ["9.6.1"; 3],
            Self::SeventyFiveMoves => ["9.6.2"; 3],
            Self::Flag => ["6.9", "6.9", "6.10"],
            Self::BothFlags => ["III.3.1", "6.11", "6.12"],
            Self::Absence => ["6.7.1", "6.6", "6.7"],
            Self::ClockSetting => ["6.10.2", "6.10", "6.11"],
            Self::PeriodTime => ["6.3", "6.2", "6.2"],
            Self::DefectiveClock => ["6.10.1", "6.10", "6.11"],
            Self::Pause => ["6.11", "6.12", "6.13"],
            Self::Disturbance => ["12.5", "13.5", "13.5"],
            Self::RepetitionClaim => ["9.2"; 3],
            Self::FiftyMoveClaim => ["9.3"; 3],
            Self::QuickplayClaim => ["III.5", "10.2", "10.2"],
            Self::IllegalMove => ["7.5.5", "7.4", "7.4"],
            Self::IllegalPosition => ["A.5.4", "A.4c", "7.4"],
            Self::BoardReport | Self::DisplacedPiece => ["7.6", "7.5", "7.5"],
            Self::TouchMove => ["4.3"; 3],
            Self::WrongSetUp => ["7.2.1", "7.1", "7.1"],
            Self::BoardTurned => ["7.2.2", "7.1", "7.1"],
            Self::ColoursReversed => ["7.3", "7.2", "7.2"],
            Self::Misconduct => ["12.9", "13.4", "13.4"],
            Self::Forfeits => ["Regulations"; 3],
            Self::Adjournment => ["I.1", "Adjournment 1", "Adjournment 1"],
            Self::SealedMove => ["I.8", "Adjournment 8", "Adjournment 8"],
            Self::Dispute => ["11.10", "Regulations", "Regulations"],
            Self::Decision => ["12.1", "13.1", "13.1"],
        })
    }
}
