//! A situation, to and from the journal's form.

use std::time::Duration;

use flagfall_model::convert;
use flagfall_proto::v1::{self, SituationKind as Kind};
use flagfall_rules::{
    ByColor, Color, Fault, Game, Ground, Language, Position, Request, SealedMove, Situation,
    Touched, UciMove,
};
use flagfall_text::message;
use shakmaty::Position as _;

use super::{all_parsed, all_written, parsed, parsed_if_any, side_name, terms};
use crate::Refusal;

pub(crate) fn of_kind(kind: Kind, side: Option<Color>) -> v1::Situation {
    let side = side.map(convert::side).unwrap_or_default();
    v1::Situation { kind: kind.into(), side: side.into(), ..Default::default() }
}

pub(crate) fn too_late(game: &Game) -> Refusal {
    Refusal::invalid(message!(
        "the record is not that long: it has {} half-moves",
        game.plies().len()
    ))
}

pub(crate) fn side_of(stored: &v1::Situation) -> Result<Color, Refusal> {
    convert::color(stored.side).ok_or_else(|| Refusal::invalid("say whether it is White or Black"))
}

/// One of the situations that a game notices by itself.
pub(crate) fn write(situation: Situation) -> Option<v1::Situation> {
    let timed = |kind, side, time| v1::Situation {
        time_ms: Some(convert::ms(time)),
        ..of_kind(kind, Some(side))
    };
    Some(match situation {
        Situation::Ending => of_kind(Kind::Ending, None),
        Situation::BothFlags { first } => of_kind(Kind::BothFlags, first),
        Situation::WrongClockSetting { shown: Some((side, left)) } => {
            timed(Kind::WrongClockSetting, side, left)
        }
        Situation::WrongIncrement { side, extra } => timed(Kind::WrongIncrement, side, extra),
        Situation::TimeGained { side, gained } => timed(Kind::TimeGained, side, gained),
        Situation::PeriodTimeEarly { side, gained } => timed(Kind::PeriodTimeEarly, side, gained),
        Situation::PeriodTimeLate { side, flag_fell } => {
            v1::Situation { qualified: flag_fell, ..of_kind(Kind::PeriodTimeLate, Some(side)) }
        }
        Situation::IllegalMove { by, ply, fault: Fault::Move(uci), claimed, .. } => v1::Situation {
            ply: Some(ply as u32),
            text: uci.to_string(),
            qualified: claimed,
            ..of_kind(Kind::IllegalMove, Some(by))
        },
        Situation::IllegalPosition => of_kind(Kind::IllegalPosition, None),
        Situation::BoardReport { text, why } => {
            v1::Situation { text, list: vec![why], ..of_kind(Kind::BoardReport, None) }
        }
        Situation::OtherMovePlayed { ply, allowed } => v1::Situation {
            ply: Some(ply as u32),
            list: all_written(&allowed),
            ..of_kind(Kind::OtherMovePlayed, None)
        },
        _ => return None,
    })
}

/// Whether it is judged by the position of one moment, which typed moves may yet bring the record to.
pub(crate) fn is_of_a_moment(kind: Kind) -> bool {
    use Kind::{Agreement, FiftyMoveClaim, Flag, RepetitionClaim, Resignation};
    matches!(kind, RepetitionClaim | FiftyMoveClaim | Agreement | Flag | Resignation)
}

/// Ties what a person reported to the game as it now stands, so that it means the same later.
pub(crate) fn pinned(
    reported: &v1::Situation,
    game: &Game,
    language: Language,
) -> Result<v1::Situation, Refusal> {
    let mut pinned = reported.clone();
    let plies = game.plies().len() as u32;
    if reported.ply.is_some_and(|ply| ply > plies) {
        return Err(too_late(game));
    }
    let last_by = |side| game.plies().iter().rposition(|ply| ply.by == side).map(|ply| ply as u32);
    match reported.kind() {
        Kind::TwoHands => pinned.ply = reported.ply.or(last_by(side_of(reported)?)).or(Some(plies)),
        Kind::IllegalMove | Kind::TouchMove | Kind::DisplacedPiece => {
            pinned.ply = reported.ply.or(Some(plies));
        }
        kind if is_of_a_moment(kind) => pinned.ply = Some(plies),
        _ => {}
    }
    if reported.kind() == Kind::IllegalMove
        && let Some(recorded) = reported.ply.and_then(|ply| game.plies().get(ply as usize))
    {
        if recorded.by != side_of(reported)? {
            let (number, by) = (recorded.number, recorded.by);
            let (other, dots) = by.fold_wb(("Black", "..."), ("White", ""));
            return Err(Refusal::invalid(message!(
                "that is not {other}'s move; write {number}{dots} for it"
            )));
        }
        // With supervision, a named move that the record lacks may have been replaced in time.
        let may_be_replaced = game.terms().regime.is_supervised() && !reported.text.is_empty();
        pinned.answered |= reported.ply() + 1 < plies && !may_be_replaced;
    }
    let names_a_move =
        matches!(reported.kind(), Kind::RepetitionClaim | Kind::FiftyMoveClaim | Kind::IllegalMove);
    if names_a_move && !reported.text.trim().is_empty() {
        let before = pinned.ply.and_then(|ply| game.position_at(ply as usize));
        let before = before.as_ref().unwrap_or(game.position());
        let uci = written_move(reported.text.trim(), before, language)?;
        if reported.kind() == Kind::IllegalMove {
            check_offence(uci, side_of(reported)?, before)?;
        }
        pinned.text = uci.to_string();
    }
    Ok(pinned)
}

/// A slip of the arbiter's must not put a player on the ladder.
pub(crate) fn check_offence(uci: UciMove, by: Color, before: &Position) -> Result<(), Refusal> {
    let (number, turn) = (before.fullmoves(), before.turn());
    let fault = if by != turn {
        let turn = side_name(turn);
        message!(
            "the record has {turn} to make move {number}; give the move's number, or type the missing moves"
        )
    } else if uci.to_move(before).is_ok() {
        message!(
            "{uci} is legal at move {number} of the record; if the board differed, type the missing moves"
        )
    } else if let Some(from) = uci.from().filter(|&from| before.board().piece_at(from).is_none()) {
        message!(
            "the record has no piece on {from} at move {number}; type the missing moves, or leave the move out"
        )
    } else {
        return Ok(());
    };
    Err(Refusal::invalid(fault))
}

/// An illegal move cannot be told from where it ends, so it needs both its squares.
fn written_move(text: &str, before: &Position, language: Language) -> Result<UciMove, Refusal> {
    let error = match language.read(text, before) {
        Ok(uci) => return Ok(uci),
        Err(error) => error,
    };
    let bare = text.trim_start_matches(char::is_uppercase);
    let squares = bare.replace(['-', 'x', ':', '='], "").to_lowercase();
    // A legal move between those squares, under another piece's letter, is not what was written.
    let named =
        squares.parse::<UciMove>().ok().filter(|uci| bare == text || uci.to_move(before).is_err());
    named.or_else(|| unfinished_promotion(&squares, before)).ok_or_else(|| {
        Refusal::invalid(message!(
            "{error}; if the player meant that, give both squares, like e1-e3"
        ))
    })
}

/// From the pawn's file, if it takes, and its square, as in `a8` or `ba8`.
fn unfinished_promotion(squares: &str, before: &Position) -> Option<UciMove> {
    let promotions = before.legal_moves().into_iter().filter(|it| it.is_promotion());
    let mut moves = promotions.filter_map(|it| Some((it.from()?, it.to())));
    let (from, to) = moves.find(|(from, to)| match from.file() == to.file() {
        true => squares == to.to_string(),
        false => squares == format!("{}{to}", from.file()),
    })?;
    Some(UciMove::Normal { from, to, promotion: None })
}

/// `count` is how often the player concerned has done the same in this event.
pub(crate) fn read(stored: &v1::Situation, count: u32) -> Result<Situation, Refusal> {
    let (side, by) = (convert::color(stored.side), || side_of(stored));
    let time = convert::duration(stored.time_ms());
    let (ply, moves, qualified) = (stored.ply() as usize, stored.moves, stored.qualified);
    let concerned = ByColor::new_with(|color| side.is_none_or(|side| side == color));
    let uci = || parsed_if_any::<UciMove>("the move", &stored.text);
    let claim = |ground| -> Result<_, Refusal> {
        Ok(Situation::DrawClaim { by: by()?, ground, intended: uci()?, touched: qualified })
    };
    let quickplay = |request| by().map(|by| Situation::Quickplay { by, request });
    let illegal = |fault| {
        by().map(|by| Situation::IllegalMove {
            by,
            ply,
            fault,
            claimed: qualified,
            answered: stored.answered,
        })
    };
    Ok(match stored.kind() {
        Kind::Ending | Kind::Flag | Kind::Resignation | Kind::Agreement => Situation::Ending,
        Kind::BothFlags => Situation::BothFlags { first: side },
        Kind::Absent => Situation::Absent { absent: concerned, after: time },
        Kind::WrongClockSetting => {
            Situation::WrongClockSetting { shown: side.zip(stored.time_ms.map(convert::duration)) }
        }
        Kind::WrongIncrement => Situation::WrongIncrement { side: by()?, extra: time },
        Kind::TimeGained => Situation::TimeGained { side: by()?, gained: time },
        Kind::PeriodTimeEarly => Situation::PeriodTimeEarly { side: by()?, gained: time },
        Kind::PeriodTimeLate => Situation::PeriodTimeLate { side: by()?, flag_fell: qualified },
        Kind::DefectiveClock => Situation::DefectiveClock,
        Kind::Pause => Situation::Pause,
        Kind::Resume => Situation::Resume,
        Kind::Disturbance => Situation::Disturbance {
            lost: concerned.map(|lost| if lost { time } else { Duration::ZERO }),
        },
        Kind::RepetitionClaim => claim(Ground::Repetition)?,
        Kind::FiftyMoveClaim => claim(Ground::FiftyMoves)?,
        Kind::QuickplayClaim if qualified => quickplay(Request::DrawWithoutArbiter)?,
        Kind::QuickplayClaim => quickplay(Request::Draw)?,
        Kind::IncrementRequest => quickplay(Request::Increment)?,
        Kind::IllegalMove => illegal(uci()?.map_or(Fault::Unrecorded, Fault::Move))?,
        Kind::TwoHands => illegal(Fault::TwoHands)?,
        Kind::IllegalPosition => Situation::IllegalPosition,
        Kind::BoardReport => {
            Situation::BoardReport { text: stored.text.clone(), why: stored.list.concat() }
        }
        Kind::TouchMove => Situation::TouchMove { touched: touched(stored)?, ply },
        Kind::OtherMovePlayed => {
            Situation::OtherMovePlayed { ply, allowed: all_parsed("a move", &stored.list)? }
        }
        Kind::WrongSetUp => {
            Situation::WrongSetUp { moves, found: parsed_if_any("the position", &stored.text)? }
        }
        Kind::BoardTurned => Situation::BoardTurned { moves },
        Kind::ColoursReversed => Situation::ColoursReversed { moves },
        Kind::DisplacedPiece => Situation::DisplacedPiece { ply },
        Kind::Misconduct => misconduct(stored, count)?,
        Kind::AwayOnMove => Situation::AwayOnMove { by: by()?, time },
        Kind::Forfeits => Situation::Forfeits { by: by()?, count },
        Kind::Adjournment => Situation::Adjournment { early_by: time },
        Kind::EnvelopeOpened => Situation::EnvelopeOpened(SealedMove::new(
            &stored.text,
            terms::language(&stored.language)?,
        )),
        Kind::Unspecified | Kind::Protest | Kind::Appeal => {
            return Err(Refusal::invalid("it is no situation that this hall knows"));
        }
    })
}

fn misconduct(stored: &v1::Situation, earlier: u32) -> Result<Situation, Refusal> {
    let offence = parsed("the offence", &stored.text)?;
    Ok(match side_of(stored) {
        Err(_) if offence == flagfall_rules::Offence::Refusal => Situation::BothRefuse,
        by => Situation::Misconduct { by: by?, offence, earlier },
    })
}

fn touched(stored: &v1::Situation) -> Result<Touched, Refusal> {
    let square = |text: &str| parsed(format!("{text:?}"), &text.to_lowercase());
    if stored.list.is_empty() {
        return Err(Refusal::invalid("name the squares of the pieces that were touched"));
    }
    let squares = stored.list.iter().map(|text| square(text));
    let mut touched = Touched::new(squares.collect::<Result<Vec<_>, _>>()?);
    touched.order_known = !stored.qualified;
    touched.released_on = (!stored.text.is_empty()).then(|| square(&stored.text)).transpose()?;
    Ok(touched)
}
