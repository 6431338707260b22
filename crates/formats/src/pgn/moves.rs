//! The words of the move text.

use std::time::Duration;

use shakmaty::san::{San, SanError};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move};

use super::FaultKind;

/// A word without its move number and marks, or `None` if nothing else is in it.
pub(super) fn bare(word: &str) -> Option<&str> {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered =
        after_digits.starts_with(['.', '…']) || after_digits.is_empty() && word != "0000";
    let word = if numbered { after_digits.trim_start_matches(['.', '…']) } else { word };
    let word = word.trim_end_matches("e.p.").trim_end_matches(['!', '?', '+', '#']);
    let is_remark = word.starts_with('$')
        || matches!(word, "N" | "TN" | "ep" | "e.p")
        || !word.contains(char::is_alphanumeric) && !matches!(word, "--" | "*" | "@@@@");
    (!is_remark).then_some(word)
}

pub(super) fn find(word: &str, position: &Chess) -> Result<Move, FaultKind> {
    if matches!(word, "--" | "Z0" | "0000" | "@@@@") {
        return Err(FaultKind::Null);
    }
    if let Ok(Ok(found)) = word.parse::<San>().map(|san| san.to_move(position)) {
        return Ok(found);
    }
    let plain = plain_spelling(word);
    let by_squares = plain.parse::<UciMove>().ok().and_then(|uci| uci.to_move(position).ok());
    if let Some(found) = by_squares {
        return Ok(found);
    }
    let mut san = plain.parse::<San>().map_err(|_| FaultKind::Unreadable)?;
    let mut fault = FaultKind::Illegal;
    // Scoresheets leave out the mark of a capture, or put one where nothing is taken.
    for takes in [false, true] {
        if let San::Normal { capture, .. } = &mut san {
            *capture = takes;
        }
        match san.to_move(position) {
            Ok(found) => return Ok(found),
            Err(SanError::AmbiguousSan) => fault = FaultKind::Ambiguous,
            Err(SanError::IllegalSan) => {}
        }
    }
    Err(fault)
}

/// `0-0` with letters, figurines as letters, and no marks between the squares.
fn plain_spelling(word: &str) -> String {
    let word = word.replace(['–', '—', '‑'], "-");
    if word.starts_with(['0', 'o', 'O']) {
        return word.replace(['0', 'o'], "O");
    }
    let letter = |c| match c {
        '♔' | '♚' => Some('K'),
        '♕' | '♛' => Some('Q'),
        '♖' | '♜' => Some('R'),
        '♗' | '♝' => Some('B'),
        '♘' | '♞' => Some('N'),
        'x' | '×' | ':' | '-' | 'P' => None,
        other => Some(other),
    };
    word.chars().filter_map(letter).collect()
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
