//! From a device's reports to the reader's events.

use std::time::Duration;

use flagfall_model::convert::duration;
use flagfall_proto::v1::reading_note::Note;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{ClockFace, ClockSide, ReadingNote, Report, SquareSeen};
use flagfall_rules::sensor::{Event, Face, Half, Press, Timed};
use shakmaty::{Board, Piece, Square};

use crate::recording::log::Item;

/// A scan cannot change more, and each change is work for the writer.
const CHANGES_IN_A_REPORT: usize = 64;

/// Whether it comes from a board that sees squares, or from that board's clock.
pub(crate) fn is_sensed(seen: &Seen) -> bool {
    matches!(seen, Seen::Squares(_) | Seen::Placement(_) | Seen::Press(_) | Seen::Face(_))
}

pub(crate) fn is_for_the_sensor(item: &Item) -> bool {
    match item {
        Item::Report(report) => report.seen.as_ref().is_some_and(is_sensed),
        Item::ReadingNote(note) => note.note.is_some(),
        _ => false,
    }
}

/// Everything readable that a game's boards have sensed, with a bare board between one and the next.
pub(crate) fn events(items: &[Item]) -> Vec<Timed> {
    let mut has_had_a_board = false;
    let of_item = |item: &Item| match item {
        Item::Report(report) => timed(report).ok(),
        Item::ReadingNote(ReadingNote { note: Some(Note::OtherDevice(_)), .. }) => {
            std::mem::replace(&mut has_had_a_board, true)
                .then(|| vec![(Event::Placement(Board::empty()), None)])
        }
        _ => None,
    };
    items.iter().filter_map(of_item).flatten().collect()
}

pub(crate) fn timed(report: &Report) -> Result<Vec<Timed>, String> {
    let at = Some(Duration::from_millis(report.device_time_ms));
    let events = report.seen.as_ref().map(read).transpose()?.unwrap_or_default();
    Ok(events.into_iter().map(|event| (event, at)).collect())
}

pub(crate) fn read(seen: &Seen) -> Result<Vec<Event>, String> {
    Ok(vec![match seen {
        Seen::Squares(seen) if seen.changes.len() > CHANGES_IN_A_REPORT => {
            return Err(format!("it has more than {CHANGES_IN_A_REPORT} changes of squares"));
        }
        Seen::Squares(seen) => return seen.changes.iter().map(square).collect(),
        Seen::Placement(text) => Event::Placement(
            text.parse().map_err(|_| "its placement is not the first field of a FEN")?,
        ),
        Seen::Press(press) => {
            Event::Press(Press { half: half(press.side()), left: press.left_over_ms.map(duration) })
        }
        Seen::Face(shown) => Event::Face(face(shown)),
        _ => return Ok(Vec::new()),
    }])
}

fn square(change: &SquareSeen) -> Result<Event, String> {
    let square = Square::try_from(change.square)
        .map_err(|_| format!("it names square {}, and they run from 0 to 63", change.square))?;
    let piece = match change.piece.parse().ok().and_then(Piece::from_char) {
        None if !change.piece.is_empty() => {
            return Err(format!("what it has on {square} is not a FEN's letter for a piece"));
        }
        piece => piece,
    };
    Ok(Event::Square(square, piece))
}

fn half(side: ClockSide) -> Option<Half> {
    match side {
        ClockSide::Left => Some(Half::Left),
        ClockSide::Right => Some(Half::Right),
        ClockSide::Unspecified => None,
    }
}

/// A clock that shows only zeros, and no flag, has been unplugged.
fn face(shown: &ClockFace) -> Option<Face> {
    let times = [shown.left_ms(), shown.right_ms()].map(duration);
    let flags = [shown.left_flag, shown.right_flag];
    let face = Face { times, running: half(shown.running()), flags };
    (times != [Duration::ZERO; 2] || flags != [false; 2]).then_some(face)
}
