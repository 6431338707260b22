//! The words of the move text.

use std::time::Duration;

use flagfall_rules::{Language, NotationError};
use shakmaty::san::San;
use shakmaty::{Chess, Move};

use super::FaultKind;

/// A word without its move number and marks, or `None` if nothing else is in it.
pub(super) fn bare(word: &str) -> Option<&str> {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered =
        after_digits.starts_with(['.', '…']) || after_digits.is_empty() && word != "0000";
    let word = if numbered { after_digits.trim_start_matches(['.', '…']) } else { word };
    let word = word.trim_end_matches("(=)").trim_end_matches(['!', '?', '+', '#']);
    let is_remark = word.starts_with('$')
        || matches!(word, "N" | "TN" | "ep" | "e.p" | "e.p.")
        || !word.contains(char::is_alphanumeric) && !matches!(word, "--" | "*" | "@@@@");
    (!is_remark).then_some(word)
}

/// The move that a word names, in any spelling that a scoresheet may have.
pub(super) fn find(word: &str, position: &Chess, language: Language) -> Result<Move, FaultKind> {
    if matches!(word, "--" | "Z0" | "0000" | "@@@@") {
        return Err(FaultKind::Null);
    }
    // Nearly every move of a file is in standard notation, which is much quicker to read.
    if language == Language::English
        && let Ok(Ok(found)) = word.parse::<San>().map(|san| san.to_move(position))
    {
        return Ok(found);
    }
    match language.read(word, &position.clone().into()) {
        Ok(uci) => uci.to_move(position).map_err(|_| FaultKind::Illegal),
        Err(NotationError::Illegal { .. }) => Err(FaultKind::Illegal),
        Err(NotationError::Ambiguous { .. }) => Err(FaultKind::Ambiguous),
        Err(_) => Err(FaultKind::Unreadable),
    }
}

/// The time in a comment's `[%clk h:mm:ss]`, which may be wrapped over two lines.
pub(super) fn clock(comment: &str) -> Option<Duration> {
    let (_, after) = comment.split_once("%clk")?;
    let time = after.split(']').next()?.trim();
    let (whole, fraction) = time.split_once('.').unwrap_or((time, ""));
    let mut seconds = 0;
    for field in whole.splitn(3, ':') {
        seconds = seconds * 60 + u64::from(field.parse::<u16>().ok()?);
    }
    let mut millis = 0;
    for (digit, place) in fraction.chars().zip([100, 10, 1]) {
        millis += u64::from(digit.to_digit(10)?) * place;
    }
    Some(Duration::from_millis(seconds * 1000 + millis))
}
