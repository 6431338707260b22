//! Between the rules crate's types and the schemas'.

use std::time::Duration;

use flagfall_proto::v1::{self, GameResult, Side};
use flagfall_rules::{Color, Ply, Verdict};

pub(crate) fn side(color: Color) -> Side {
    color.fold_wb(Side::White, Side::Black)
}

pub(crate) fn color(side: i32) -> Option<Color> {
    match Side::try_from(side).ok()? {
        Side::White => Some(Color::White),
        Side::Black => Some(Color::Black),
        Side::Unspecified => None,
    }
}

pub(crate) fn result(verdict: Verdict) -> GameResult {
    match verdict {
        Verdict::Win(winner) => winner.fold_wb(GameResult::WhiteWins, GameResult::BlackWins),
        Verdict::Draw => GameResult::Draw,
    }
}

pub(crate) fn duration(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}

pub(crate) fn ms(duration: Duration) -> u32 {
    duration.as_millis().try_into().unwrap_or(u32::MAX)
}

pub(crate) fn ply(ply: &Ply) -> v1::Ply {
    v1::Ply {
        san: ply.san.to_string(),
        uci: ply.uci.to_string(),
        clock_ms: ply.clock.map(ms),
        void: ply.void,
    }
}
