//! The event as JSON, in Flagfall's own shape and in LiveChess's. The hall writes the PGN.

pub(crate) mod json;
pub(crate) mod livechess;

/// An empty text or a zero becomes `null`.
fn known<T: Default + PartialEq>(value: T) -> Option<T> {
    Some(value).filter(|value| *value != T::default())
}
