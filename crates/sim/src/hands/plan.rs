//! What the hands are to play, taken from the script of a board that reports moves.

use std::time::Duration;

use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{GameResult, Side};
use flagfall_rules::{ByColor, Color, UciMove, Verdict};
use shakmaty::{Chess, Move, Position as _};

use crate::invented::position;
use crate::script::Script;

#[derive(Clone, Copy, Debug)]
pub(super) struct Planned {
    pub(super) m: Move,
    pub(super) by: Color,
    pub(super) thought: Duration,
    pub(super) clock: Option<Duration>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub(super) start: Chess,
    pub(super) times: ByColor<Duration>,
    pub(super) plies: Vec<Planned>,
    /// Whose flag falls, and how long after the last move.
    pub(super) flag: Option<(Color, Duration)>,
    /// `None` for a result that kings cannot show.
    pub(super) verdict: Option<Verdict>,
}

impl Plan {
    pub(super) fn of(script: &Script) -> Self {
        let (mut plan, mut now) = (Self::default(), Chess::default());
        let time = |ms: u32| Duration::from_millis(ms.into());
        for step in &script.0 {
            match &step.seen {
                Seen::StartPosition(fen) => {
                    now = position(fen);
                    plan.start = now.clone();
                }
                Seen::Clocks(clocks) if plan.plies.is_empty() => {
                    plan.times =
                        ByColor { white: time(clocks.white_ms()), black: time(clocks.black_ms()) };
                }
                Seen::Move(seen) => {
                    let legal =
                        seen.uci.parse::<UciMove>().ok().and_then(|uci| uci.to_move(&now).ok());
                    let Some(m) = legal else { continue };
                    let (by, clock) = (now.turn(), seen.clock_ms.map(time));
                    plan.plies.push(Planned { m, by, thought: step.after, clock });
                    now.play_unchecked(m);
                }
                &Seen::Flag(side) => {
                    plan.flag =
                        Some((Color::from_white(side == i32::from(Side::White)), step.after));
                }
                &Seen::Result(result) => {
                    plan.verdict = match GameResult::try_from(result) {
                        Ok(GameResult::WhiteWins) => Some(Verdict::Win(Color::White)),
                        Ok(GameResult::BlackWins) => Some(Verdict::Win(Color::Black)),
                        Ok(GameResult::Draw) => Some(Verdict::Draw),
                        _ => None,
                    };
                }
                _ => {}
            }
        }
        plan
    }
}
