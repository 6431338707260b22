//! What an arbiter is called to and no board can see. Each becomes an alert with a proposed ruling.

use clap::ValueEnum;
use flagfall_model::GameId;
use flagfall_proto::v1::{Side, Situation, SituationKind as Kind};
use flagfall_rules::Offence;

use super::values::{Colour, Colours, MoveNumber, move_number, time};
use super::{BoardRef, raise};
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::values::one_of;
use crate::{CommandError, Desk};

const OFFENCES: &[&str] = &[
    "distraction",
    "clock-handling",
    "clock-hand",
    "needless-pause",
    "knocked-pieces",
    "scoresheet",
    "leaving",
    "advice",
    "device",
    "refused-search",
    "refusal",
];

verbs! {
    /// Check a claim of repetition, of 50 moves, or in a quickplay finish
    #[example("claim 12 black repetition --intended Ng8")]
    #[facts(Kind::Change, Scope::Game)]
    Claim {
        #[command(flatten)]
        at: BoardRef,
        /// Who claims
        by: Colour,
        /// What is claimed
        ground: Ground,
        /// The move written down and declared, if the claim is not on the present position
        #[arg(long, value_name = "MOVE")]
        intended: Option<String>,
        /// The player had already touched a piece
        #[arg(long)]
        touched: bool,
    },
    /// List the moves that touch-move allows
    #[example("touch 12 e1 h1")]
    #[facts(Kind::Change, Scope::Game)]
    Touch {
        #[command(flatten)]
        at: BoardRef,
        /// The squares of the pieces touched, in order
        #[arg(required = true)]
        squares: Vec<String>,
        /// Where the player let go of their piece, if they did
        #[arg(long, value_name = "SQUARE")]
        released_on: Option<String>,
        /// Nobody can say what was touched first
        #[arg(long)]
        order_unknown: bool,
        /// The player has since made a move, which the record has
        #[arg(long)]
        moved: bool,
    },
    /// Rule on an illegal move that the board did not report, or that is claimed
    #[example("illegal-move 12 white --played e1-e3")]
    #[facts(Kind::Change, Scope::Game)]
    IllegalMove {
        #[command(flatten)]
        at: BoardRef,
        /// Who made it
        by: Colour,
        /// The move with both its squares, if it is known
        #[arg(long, value_name = "MOVE")]
        played: Option<String>,
        /// The fault is that the last move was made with two hands
        #[arg(long, conflicts_with = "played")]
        two_hands: bool,
        /// The fault is that the clock was pressed with no move
        #[arg(long, conflicts_with_all = ["played", "two_hands"])]
        no_move: bool,
        /// The opponent claims it
        #[arg(long)]
        claimed: bool,
        /// The opponent has made a move since
        #[arg(long)]
        answered: bool,
        /// Which move it was, like 12 or 12..., if not the next of the record
        #[arg(long, value_name = "MOVE", value_parser = move_number)]
        number: Option<MoveNumber>,
    },
    /// Rule on a fallen flag that no clock reported
    #[example("flag 12 white")]
    #[facts(Kind::Change, Scope::Game)]
    Flag {
        #[command(flatten)]
        at: BoardRef,
        /// Whose flag is down
        whose: Colours,
        /// Whose fell first, if both are down and that is known
        #[arg(long)]
        first: Option<Colour>,
        /// The opponent claims it, which unsupervised play needs under the older editions
        #[arg(long)]
        claimed: bool,
    },
    /// Rule on an agreed draw, which the regulations may forbid
    #[example("agree 12")]
    #[facts(Kind::Change, Scope::Game)]
    Agree {
        #[command(flatten)]
        at: BoardRef,
    },
    /// Rule on a resignation, which is a draw if the opponent cannot mate
    #[example("resign 12 black")]
    #[facts(Kind::Change, Scope::Game)]
    Resign {
        #[command(flatten)]
        at: BoardRef,
        /// Who resigned
        by: Colour,
    },
    /// Rule on a player who has not come
    #[example("absent 12 black")]
    #[facts(Kind::Change, Scope::Game)]
    Absent {
        #[command(flatten)]
        at: BoardRef,
        /// Who is missing
        who: Colours,
        /// How late, like 35m, if not counted from the start of the round
        #[arg(long, value_name = "TIME", value_parser = time)]
        late: Option<u32>,
    },
    /// Rule on a wrong set-up, colours, clock or position
    #[example("irregularity 12 colours-reversed")]
    #[facts(Kind::Change, Scope::Game)]
    Irregularity {
        #[command(flatten)]
        at: BoardRef,
        /// What is wrong
        what: Irregularity,
        /// The moves that both have completed, if the record does not show it
        #[arg(long)]
        moves: Option<u32>,
        /// For a displaced piece: the move before which all was right, like 12 or 12...
        #[arg(long, value_name = "MOVE", value_parser = move_number)]
        before: Option<MoveNumber>,
        /// For a wrong set-up: the position on the board now
        #[arg(long)]
        fen: Option<String>,
    },
    /// Give back time that something outside the game cost
    #[example("disturbance 12 both 3m")]
    #[facts(Kind::Change, Scope::Game)]
    Disturbance {
        #[command(flatten)]
        at: BoardRef,
        /// Who lost time
        who: Colours,
        /// How much, like 3m or 45s
        #[arg(value_parser = time)]
        time: u32,
    },
    /// Penalise a player's conduct
    #[example("misconduct 12 white distraction")]
    #[facts(Kind::Change, Scope::Game)]
    Misconduct {
        #[command(flatten)]
        at: BoardRef,
        /// Who offended; both only for a refusal to obey the Laws
        by: Colours,
        /// What they did
        #[arg(value_parser = one_of::<Offence>(OFFENCES))]
        offence: Offence,
        /// For leaving while on the move: for how long, like 8m
        #[arg(long, value_name = "TIME", value_parser = time)]
        away: Option<u32>,
    },
    /// Record a written protest, which suspends the game
    #[example("protest 12 white 'No check made' --against 7")]
    #[facts(Kind::Change, Scope::Game)]
    Protest {
        #[command(flatten)]
        at: BoardRef,
        /// Who protests
        by: Colour,
        /// What the protest says
        text: String,
        /// The number of the alert whose ruling is contested
        #[arg(long, value_name = "ALERT")]
        against: Option<u32>,
        /// How long after the event it was lodged, if not counted from that ruling
        #[arg(long, value_name = "TIME", value_parser = time)]
        after: Option<u32>,
    },
    /// Record a written appeal against the decision on a protest
    #[example("appeal 8 white 'It was a repetition'")]
    #[facts(Kind::Change, Scope::Section)]
    Appeal {
        /// The protest's alert number
        protest: u32,
        /// Who appeals
        by: Colour,
        /// What the appeal says
        text: String,
        /// How long after the decision it was lodged, if not just now
        #[arg(long, value_name = "TIME", value_parser = time)]
        after: Option<u32>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Ground {
    Repetition,
    #[value(name = "50-moves")]
    FiftyMoves,
    Quickplay,
    QuickplayWithoutArbiter,
    Increment,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Irregularity {
    WrongSetUp,
    BoardTurned,
    ColoursReversed,
    DisplacedPiece,
    IllegalPosition,
    ClockSetting,
    DefectiveClock,
}

fn of(kind: Kind, side: impl Into<Side>) -> Situation {
    Situation { kind: kind.into(), side: side.into().into(), ..Default::default() }
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let game = match &self {
            Self::Appeal { protest, .. } => GameId(super::rulings::alert(desk, *protest)?.game),
            Self::Claim { at, .. }
            | Self::Touch { at, .. }
            | Self::IllegalMove { at, .. }
            | Self::Flag { at, .. }
            | Self::Agree { at }
            | Self::Resign { at, .. }
            | Self::Absent { at, .. }
            | Self::Irregularity { at, .. }
            | Self::Disturbance { at, .. }
            | Self::Misconduct { at, .. }
            | Self::Protest { at, .. } => at.game(desk)?.id,
        };
        raise(desk, game, self.situation(desk, game)?).await
    }

    fn situation(self, desk: &Desk, game: GameId) -> Outcome<Situation> {
        let plies = desk.records.readings.get(game).map_or(0, |reading| reading.plies);
        Ok(match self {
            Self::Claim { by, ground, intended, touched, .. } => {
                claim(by, ground, intended, touched)
            }
            Self::Touch { squares, released_on, order_unknown, moved, .. } => Situation {
                list: squares
                    .join(" ")
                    .replace(',', " ")
                    .split_whitespace()
                    .map(From::from)
                    .collect(),
                text: released_on.unwrap_or_default(),
                qualified: order_unknown,
                ply: Some(plies.saturating_sub(moved.into())),
                ..of(Kind::TouchMove, Side::Unspecified)
            },
            Self::IllegalMove {
                by, played, two_hands, no_move, claimed, answered, number, ..
            } => Situation {
                answered,
                ply: number.map(|number| number.ply(desk, game)).transpose()?,
                text: if no_move { "0000".into() } else { played.unwrap_or_default() },
                qualified: claimed,
                ..of(if two_hands { Kind::TwoHands } else { Kind::IllegalMove }, by)
            },
            Self::Flag { whose: Colours::Both, first, .. } => {
                of(Kind::BothFlags, first.map_or(Side::Unspecified, Side::from))
            }
            Self::Flag { whose, claimed, .. } => {
                Situation { qualified: claimed, ..of(Kind::Flag, whose) }
            }
            Self::Agree { .. } => of(Kind::Agreement, Side::Unspecified),
            Self::Resign { by, .. } => of(Kind::Resignation, by),
            Self::Absent { who, late, .. } => Situation { time_ms: late, ..of(Kind::Absent, who) },
            Self::Irregularity { what, moves, before, fen, .. } => Situation {
                moves,
                ply: before.map(|number| number.ply(desk, game)).transpose()?,
                text: fen.unwrap_or_default(),
                ..of(what.into(), Side::Unspecified)
            },
            Self::Disturbance { who, time, .. } => {
                Situation { time_ms: Some(time), ..of(Kind::Disturbance, who) }
            }
            Self::Misconduct { by, offence, away: None, .. } => {
                Situation { text: offence.to_string(), ..of(Kind::Misconduct, by) }
            }
            Self::Misconduct { by, offence: Offence::Leaving, away, .. } => {
                Situation { time_ms: away, ..of(Kind::AwayOnMove, by) }
            }
            Self::Misconduct { .. } => {
                return Err(CommandError::input("a time away goes only with leaving"));
            }
            Self::Protest { by, text, against, after, .. } => Situation {
                text,
                against: against.unwrap_or(0),
                time_ms: after,
                ..of(Kind::Protest, by)
            },
            Self::Appeal { protest, by, text, after } => {
                Situation { text, against: protest, time_ms: after, ..of(Kind::Appeal, by) }
            }
        })
    }
}

fn claim(by: Colour, ground: Ground, intended: Option<String>, touched: bool) -> Situation {
    let (kind, qualified) = match ground {
        Ground::Repetition => (Kind::RepetitionClaim, touched),
        Ground::FiftyMoves => (Kind::FiftyMoveClaim, touched),
        Ground::Quickplay => (Kind::QuickplayClaim, false),
        Ground::QuickplayWithoutArbiter => (Kind::QuickplayClaim, true),
        Ground::Increment => (Kind::IncrementRequest, false),
    };
    Situation { text: intended.unwrap_or_default(), qualified, ..of(kind, by) }
}

impl From<Irregularity> for Kind {
    fn from(what: Irregularity) -> Self {
        match what {
            Irregularity::WrongSetUp => Self::WrongSetUp,
            Irregularity::BoardTurned => Self::BoardTurned,
            Irregularity::ColoursReversed => Self::ColoursReversed,
            Irregularity::DisplacedPiece => Self::DisplacedPiece,
            Irregularity::IllegalPosition => Self::IllegalPosition,
            Irregularity::ClockSetting => Self::WrongClockSetting,
            Irregularity::DefectiveClock => Self::DefectiveClock,
        }
    }
}
