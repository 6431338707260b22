//! Between the rules crate's types and the schemas'.

use std::time::Duration;

use flagfall_proto::v1::{self, GameResult, Side};
use flagfall_rules::{Award, ByColor, Color, Ply};

pub use flagfall_proto::ms;

pub fn side(color: Color) -> Side {
    color.fold_wb(Side::White, Side::Black)
}

pub fn color(side: i32) -> Option<Color> {
    match Side::try_from(side).ok()? {
        Side::White => Some(Color::White),
        Side::Black => Some(Color::Black),
        Side::Unspecified => None,
    }
}

const RESULTS: [(Award, GameResult); 9] = [
    (Award::WhiteWins, GameResult::WhiteWins),
    (Award::Draw, GameResult::Draw),
    (Award::BlackWins, GameResult::BlackWins),
    (Award::HalfToWhite, GameResult::HalfZero),
    (Award::HalfToBlack, GameResult::ZeroHalf),
    (Award::BothLose, GameResult::ZeroZero),
    (Award::WhiteByForfeit, GameResult::WhiteWinsByForfeit),
    (Award::BlackByForfeit, GameResult::BlackWinsByForfeit),
    (Award::DoubleForfeit, GameResult::DoubleForfeit),
];

pub fn result(award: Award) -> GameResult {
    RESULTS.iter().find(|pair| pair.0 == award).map(|pair| pair.1).unwrap_or_default()
}

pub fn award(result: GameResult) -> Option<Award> {
    RESULTS.iter().find(|pair| pair.1 == result).map(|pair| pair.0)
}

pub fn times(times: ByColor<Option<Duration>>) -> v1::Times {
    v1::Times { white_ms: times.white.map(ms), black_ms: times.black.map(ms) }
}

pub fn duration(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}

pub fn ply(ply: &Ply) -> v1::Ply {
    v1::Ply {
        san: ply.san.to_string(),
        uci: ply.uci.to_string(),
        clock_ms: ply.clock.map(ms),
        void: ply.void,
    }
}
