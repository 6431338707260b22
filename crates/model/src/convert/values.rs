//! Single values. The schemas write none as 0, `Unspecified` or an empty text.

use std::time::Duration;

use flagfall_pairing::{Bye, Colour, System};
use flagfall_proto::v1::{self, ByeKind, GameResult, PairingSystem, Side};
use flagfall_rules::{Award, ByColor, Color, Ply};

use crate::{Day, Preset};

pub use flagfall_proto::ms;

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

/// A result, or none, for the schemas.
pub fn result(award: impl Into<Option<Award>>) -> GameResult {
    let award = award.into();
    RESULTS.iter().find(|pair| Some(pair.0) == award).map(|pair| pair.1).unwrap_or_default()
}

/// A result from the schemas.
pub fn award(result: GameResult) -> Option<Award> {
    RESULTS.iter().find(|pair| pair.1 == result).map(|pair| pair.0)
}

/// A side for the schemas.
pub fn side(color: Color) -> Side {
    color.fold_wb(Side::White, Side::Black)
}

/// A side from the schemas, as the Laws have it.
pub fn color(side: i32) -> Option<Color> {
    colour(side).map(|colour| Color::from_white(colour == Colour::White))
}

/// A side from the schemas, as a crosstable has it.
pub fn colour(side: i32) -> Option<Colour> {
    match Side::try_from(side).ok()? {
        Side::White => Some(Colour::White),
        Side::Black => Some(Colour::Black),
        Side::Unspecified => None,
    }
}

/// A requested bye from the schemas.
pub fn bye(kind: i32) -> Option<Bye> {
    match ByeKind::try_from(kind).ok()? {
        ByeKind::Full => Some(Bye::Full),
        ByeKind::Half => Some(Bye::Half),
        ByeKind::Zero => Some(Bye::Zero),
        ByeKind::Unspecified => None,
    }
}

/// A requested bye, or none, for the schemas.
pub fn bye_kind(bye: impl Into<Option<Bye>>) -> ByeKind {
    match bye.into() {
        Some(Bye::Full) => ByeKind::Full,
        Some(Bye::Half) => ByeKind::Half,
        Some(Bye::Zero) => ByeKind::Zero,
        _ => ByeKind::Unspecified,
    }
}

/// A pairing system from the schemas.
pub fn system(system: PairingSystem) -> System {
    match system {
        PairingSystem::Unspecified | PairingSystem::Dutch => System::Dutch,
        PairingSystem::Lim => System::Lim,
        PairingSystem::Dubov => System::Dubov,
        PairingSystem::Burstein => System::Burstein,
        PairingSystem::Keizer => System::Keizer,
        PairingSystem::Knockout => System::Knockout,
        PairingSystem::RoundRobin => System::RoundRobin,
        PairingSystem::DoubleRoundRobin => System::DoubleRoundRobin,
        // However teams are paired, their players meet only some of the field.
        PairingSystem::TeamSwiss
        | PairingSystem::Olympiad
        | PairingSystem::TeamRoundRobin
        | PairingSystem::Scheveningen => System::Dutch,
    }
}

/// A preset for the schemas.
pub fn written_preset(preset: Preset) -> v1::Preset {
    match preset {
        Preset::Classical => v1::Preset::Classical,
        Preset::RoundRobin => v1::Preset::RoundRobin,
        Preset::Rapid => v1::Preset::Rapid,
        Preset::Blitz => v1::Preset::Blitz,
        Preset::School => v1::Preset::School,
        Preset::TeamSwiss => v1::Preset::TeamSwiss,
        Preset::League => v1::Preset::League,
        Preset::Club => v1::Preset::Club,
        Preset::Knockout => v1::Preset::Knockout,
    }
}

/// A preset from the schemas.
pub fn preset(written: v1::Preset) -> Option<Preset> {
    Preset::ALL.into_iter().find(|&preset| written_preset(preset) == written)
}

/// A number from a field where 0 means none.
pub fn unless_zero<T: Default + PartialEq>(number: T) -> Option<T> {
    Some(number).filter(|number| *number != T::default())
}

/// A day from a field that holds `2027-01-09` or nothing.
pub fn day(text: &str) -> Option<Day> {
    text.parse().ok()
}

/// A value for a text field that is empty for none.
pub fn text_or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A time from one of the schemas' `_ms` fields.
pub fn duration(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}

/// Both sides' times for the schemas.
pub fn times(times: ByColor<Option<Duration>>) -> v1::Times {
    v1::Times { white_ms: times.white.map(ms), black_ms: times.black.map(ms) }
}

/// A ply for the schemas.
pub fn ply(ply: &Ply) -> v1::Ply {
    v1::Ply {
        san: ply.san.to_string(),
        uci: ply.uci.to_string(),
        clock_ms: ply.clock.map(ms),
        void: ply.void,
    }
}
