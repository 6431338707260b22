//! The bare cells of a text file or a spreadsheet whose layout is known, such as a national rating list.

use std::panic::UnwindSafe;

use super::{Options, decoded, delimited, workbook};
use crate::ReadError;

/// Hands over each line's number and cells, those above the header too, and returns whether any line near the top
/// is one that `is_header` takes. If none is, nothing is handed over.
pub fn read(
    bytes: &[u8],
    is_header: impl Fn(&[String]) -> bool + UnwindSafe,
    mut each: impl FnMut(usize, Vec<String>),
) -> Result<bool, ReadError> {
    let options = Options::default();
    if !workbook::is_one(bytes) {
        return of_text(&decoded(bytes, &options)?.0, is_header, each);
    }
    let rows = workbook::read_headed(bytes, &options, usize::MAX, is_header)?;
    let has_header = !rows.is_empty();
    rows.into_iter().for_each(|row| each(row.line, row.cells));
    Ok(has_header)
}

/// A download that broke off ends in mid-line, with fewer cells than any other line has.
fn of_text(
    text: &str,
    is_header: impl Fn(&[String]) -> bool,
    mut each: impl FnMut(usize, Vec<String>),
) -> Result<bool, ReadError> {
    let (mut fewest, mut last) = (usize::MAX, None);
    let has_header = delimited::each_line(text, is_header, |line, cells| {
        if let Some((_, count @ 2..)) = last.replace((line, cells.len())) {
            fewest = fewest.min(count);
        }
        each(line, cells);
    });
    match last {
        Some((line, count))
            if count < fewest && fewest != usize::MAX && !text.ends_with(['\n', '\r']) =>
        {
            Err(ReadError::general(format!("it breaks off in the middle of line {line}")))
        }
        _ => Ok(has_header),
    }
}

/// What two spellings of one heading share.
pub fn key(heading: &str) -> String {
    super::values::key(heading)
}

/// A whole number, however a spreadsheet has written it.
pub fn number(cell: &str) -> Option<u64> {
    super::values::whole(super::values::without_mark(cell).unwrap_or(cell)).ok()
}

/// The sex that a cell says.
pub fn sex(cell: &str) -> Option<flagfall_pairing::Sex> {
    super::values::sex(cell).filter(|_| !cell.is_empty())
}
