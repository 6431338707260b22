//! The subjects an arbiter rules on, and where each edition deals with them.

use super::Edition;
use crate::named::named;

named! {
    /// What an incident or a ruling is about.
    #[derive(Default)]
    pub enum IncidentKind {
        /// Checkmate.
        Mate = "checkmate",
        /// Stalemate.
        Stalemate = "stalemate",
        /// Neither side can mate.
        DeadPosition = "dead-position",
        /// The fifth occurrence of a position.
        FiveFold = "five-fold",
        /// 75 moves each with no capture or pawn move.
        SeventyFiveMoves = "75-moves",
        /// A resignation.
        Resignation = "resignation",
        /// A draw by agreement.
        Agreement = "agreement",
        /// A flag fall.
        Flag = "flag",
        /// Both flags are down.
        BothFlags = "both-flags",
        /// A player is late or absent.
        Absence = "absence",
        /// A clock is set wrongly.
        ClockSetting = "clock-setting",
        /// The next period's time came early or late.
        PeriodTime = "period-time",
        /// A clock has to be replaced.
        DefectiveClock = "defective-clock",
        /// Play is paused or goes on again.
        Pause = "pause",
        /// Something outside the game disturbed it.
        Disturbance = "disturbance",
        /// A claim of the third occurrence.
        RepetitionClaim = "repetition-claim",
        /// A claim of 50 moves.
        FiftyMoveClaim = "50-move-claim",
        /// A claim in a quickplay finish.
        QuickplayClaim = "quickplay-claim",
        /// An illegal move of any kind.
        IllegalMove = "illegal-move",
        /// Both kings in check, or a pawn on its last rank.
        IllegalPosition = "illegal-position",
        /// The board reported something that is no move at all.
        BoardReport = "board-report",
        /// A piece was touched.
        TouchMove = "touch-move",
        /// The pieces were set up wrongly.
        WrongSetUp = "wrong-set-up",
        /// The board was turned.
        BoardTurned = "board-turned",
        /// The players have each other's colours.
        ColoursReversed = "colours-reversed",
        /// A piece stands on a wrong square.
        DisplacedPiece = "displaced-piece",
        /// A player's conduct.
        Misconduct = "misconduct",
        /// A player has forfeited several games.
        Forfeits = "forfeits",
        /// The game is adjourned.
        Adjournment = "adjournment",
        /// The sealed move is opened.
        SealedMove = "sealed-move",
        /// A protest or an appeal.
        Dispute = "dispute",
        /// Anything else the arbiter decides.
        #[default]
        Decision = "decision",
    }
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
