//! The small words that sentences for arbiters are made of.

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
