//! What an arbiter can be called to a board for.

use std::time::Duration;

use shakmaty::uci::UciMove;
use shakmaty::{ByColor, Color};

use crate::{Offence, Position, SealedMove, Touched};

/// What makes a move illegal (7.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// This move breaks Article 3, or leaves a pawn on the last rank. `0000` is a bare press.
    Move(UciMove),
    /// The move was made with two hands.
    TwoHands,
    /// The arbiter saw an illegal move that the record does not have.
    Unrecorded,
}

/// The ground of a draw claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// The third occurrence of a position (9.2).
    Repetition,
    /// 50 moves each with no capture or pawn move (9.3).
    FiftyMoves,
}

/// What a player asks for in a quickplay finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// A draw, because the opponent cannot win by normal means or is not trying to (III.5).
    Draw,
    /// A claim of a draw in a quickplay finish with no arbiter present, which stops the game
    /// (III.6).
    DrawWithoutArbiter,
    /// Five seconds a move for both (III.4).
    Increment,
}

/// Something to rule on, noticed by a game or reported by the arbiter.
///
/// A `ply` counts the plies before the move in question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Situation {
    /// The game's ending waits to be confirmed.
    Ending,
    /// The opponent claims the flag that fell, which the older editions need without supervision.
    FlagClaim,
    /// Both flags are down.
    BothFlags {
        /// The one that fell first, if that is known.
        first: Option<Color>,
    },
    /// One player or both have not come.
    Absent {
        /// Who is missing.
        absent: ByColor<bool>,
        /// The time since the start of the session.
        after: Duration,
    },
    /// The clock was set wrongly.
    WrongClockSetting {
        /// The reading that shows it, if one does.
        shown: Option<(Color, Duration)>,
    },
    /// A side keeps gaining more than the increment.
    WrongIncrement {
        /// The side in question.
        side: Color,
        /// The last such gain, over the increment.
        extra: Duration,
    },
    /// A side gained time that nothing explains, as when a clock is reset or exchanged.
    TimeGained {
        /// The side in question.
        side: Color,
        /// How much, at least.
        gained: Duration,
    },
    /// The next period's time came before the moves were complete.
    PeriodTimeEarly {
        /// The side that got it.
        side: Color,
        /// How much, at least.
        gained: Duration,
    },
    /// A period's moves are complete and its time has not come.
    PeriodTimeLate {
        /// The side that is owed it.
        side: Color,
        /// Whether the clock shows a flag because of it.
        flag_fell: bool,
    },
    /// The clock is defective and is replaced.
    DefectiveClock,
    /// The arbiter stops play, at this board or in the whole hall.
    Pause,
    /// The arbiter restarts play after a pause.
    Resume,
    /// Something outside the game cost the players time.
    Disturbance {
        /// The time each lost.
        lost: ByColor<Duration>,
    },
    /// A claim under 9.2 or 9.3.
    DrawClaim {
        /// The claimant.
        by: Color,
        /// What is claimed.
        ground: Ground,
        /// The move written down and declared, if the claim is not on the present position.
        intended: Option<UciMove>,
        /// Whether the claimant had already touched a piece (9.4).
        touched: bool,
    },
    /// A request in a quickplay finish, or the decision on a postponed one.
    Quickplay {
        /// The claimant.
        by: Color,
        /// What is asked for.
        request: Request,
    },
    /// An illegal move was completed.
    IllegalMove {
        /// The offender.
        by: Color,
        /// Where in the game.
        ply: usize,
        /// What was wrong.
        fault: Fault,
        /// Whether the opponent claimed it, which the older editions need without supervision.
        claimed: bool,
        /// Whether the opponent has moved since, though the record does not show it.
        answered: bool,
    },
    /// Both kings are in check, or a pawn stands on its last rank.
    IllegalPosition,
    /// The board reported something that no hand could have played.
    BoardReport {
        /// What it reported.
        text: String,
        /// What is wrong with that.
        why: String,
    },
    /// The side to move touched pieces.
    TouchMove {
        /// What was touched.
        touched: Touched,
        /// Where in the game: one less than the plies played if another move has been made.
        ply: usize,
    },
    /// A player who was bound to certain moves made another.
    OtherMovePlayed {
        /// Where in the game.
        ply: usize,
        /// The moves that were allowed.
        allowed: Vec<UciMove>,
    },
    /// The pieces were set up wrongly.
    WrongSetUp {
        /// The moves both have completed, if the record does not know.
        moves: Option<u32>,
        /// The position on the board now, to go on from if the set-up stands.
        found: Option<Position>,
    },
    /// The board has a dark square at each player's right hand.
    BoardTurned {
        /// The moves both have completed, if the record does not know.
        moves: Option<u32>,
    },
    /// Each player has the other's colour.
    ColoursReversed {
        /// The moves both have completed, if the record does not know.
        moves: Option<u32>,
    },
    /// A piece is found on a wrong square.
    DisplacedPiece {
        /// The plies played in the last position known to be right.
        ply: usize,
    },
    /// An offence against the rules of conduct.
    Misconduct {
        /// The offender.
        by: Color,
        /// The offence.
        offence: Offence,
        /// How often the player was penalised for it before, from [`crate::Conduct::count`].
        earlier: u32,
    },
    /// Both players persistently refuse to obey the Laws.
    BothRefuse,
    /// The player with the move was away without leave.
    AwayOnMove {
        /// The player in question.
        by: Color,
        /// For how long.
        time: Duration,
    },
    /// A player has just lost this game by forfeit.
    Forfeits {
        /// The player in question.
        by: Color,
        /// Their forfeits in the event, this one included.
        count: u32,
    },
    /// The side to move has sealed a move. The move itself stays out of the game.
    Adjournment {
        /// How long before the end of the session.
        early_by: Duration,
    },
    /// The envelope is opened, or it is lost and the sealer states the move (I.12).
    EnvelopeOpened(SealedMove),
}
