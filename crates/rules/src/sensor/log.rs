//! A board's events as text.

use std::time::Duration;

use shakmaty::{Piece, Square};

use super::{Event, Press, Timed};
use crate::words::excerpt;

/// A word of a log that is no event.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "word {number}, “{word}”, is no event; write -e2 for an emptied square, Pe4 or pe5 for a piece, | for a press, @1500 for the time in ms"
)]
pub struct LogError {
    number: usize,
    word: String,
}

/// Reads events such as `-e2 Pe4 |`, each with the time in milliseconds that the last `@` gave.
pub fn read_log(text: &str) -> Result<Vec<Timed>, LogError> {
    let (mut events, mut at) = (Vec::new(), None);
    for (word, number) in text.replace('|', " | ").split_whitespace().zip(1..) {
        let error = || LogError { number, word: excerpt(word) };
        match word.strip_prefix('@') {
            Some(ms) => at = Some(Duration::from_millis(ms.parse().map_err(|_| error())?)),
            None => events.push((event(word).ok_or_else(error)?, at)),
        }
    }
    Ok(events)
}

fn event(word: &str) -> Option<Event> {
    let mut letters = word.chars();
    let piece = match letters.next()? {
        '|' => return Some(Event::Press(Press::default())),
        // A word processor turns the hyphen into a dash.
        '-' | '–' | '−' => None,
        letter => Some(Piece::from_char(letter)?),
    };
    let square: Square = letters.as_str().to_ascii_lowercase().parse().ok()?;
    Some(Event::Square(square, piece))
}
