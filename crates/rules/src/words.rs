//! The small words that sentences for arbiters are made of.

use std::time::Duration;

use shakmaty::{Color, Role};

pub(crate) fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

pub(crate) fn piece(role: Role) -> &'static str {
    match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    }
}

/// Somebody else's text, cut to a length that fits a message and free of control characters.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 100;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { '?' } else { c });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}

/// As a clock shows it: `1:30:00`.
pub(crate) fn reading(time: Duration) -> String {
    let seconds = time.as_secs();
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// As an arbiter says it: `2 minutes`, `90 seconds`.
pub(crate) fn spell(time: Duration) -> String {
    match time.as_secs() {
        seconds if seconds % 60 == 0 => counted(seconds / 60, "minute"),
        seconds if seconds < 120 => counted(seconds, "second"),
        seconds => format!("{} min {} s", seconds / 60, seconds % 60),
    }
}

pub(crate) fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a, b and c`, with `last` as the joining word.
pub(crate) fn list(items: impl IntoIterator<Item = String>, last: &str) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    match items.pop() {
        Some(end) if !items.is_empty() => format!("{} {last} {end}", items.join(", ")),
        end => end.unwrap_or_default(),
    }
}

/// A move with its number: `4.Ng1` or `4...Ng8`.
pub(crate) fn numbered(number: u32, by: Color, written: impl std::fmt::Display) -> String {
    format!("{number}{}{written}", by.fold_wb(".", "..."))
}

pub(crate) const fn minutes(count: u64) -> Duration {
    Duration::from_secs(count * 60)
}
