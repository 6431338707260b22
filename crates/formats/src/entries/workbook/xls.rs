//! Opening an xls file, once it is certain that it fits in memory. The library reads every sheet at
//! once, and copies a shared string into each cell that uses it. Records are those of [MS-XLS].

use std::io::{Cursor, Read};

use calamine::{Sheets, Xls, XlsError, XlsOptions};

use super::{Budget, CELL_BYTES, Workbook, too_large, unreadable};
use crate::ReadError;

const CONTINUE: u16 = 0x3c;
const SHARED_STRINGS: u16 = 0xfc;
const SHARED_STRING_CELL: u16 = 0xfd;

pub(super) fn open(bytes: &[u8]) -> Result<Workbook<'_>, ReadError> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(unreadable)?;
    let stream = file.open_stream("Workbook").or_else(|_| file.open_stream("Book"));
    let mut content = Vec::new();
    stream.and_then(|mut it| it.read_to_end(&mut content)).map_err(unreadable)?;
    let mut memory = Budget::new();
    weigh_strings(&content, &mut memory)?;
    let mut options = XlsOptions::default();
    options.max_cells = (memory.0 / CELL_BYTES) as usize;
    match Xls::new_with_options(Cursor::new(bytes), options) {
        Ok(book) => Ok(Sheets::Xls(book)),
        Err(XlsError::CellLimitExceeded { .. }) => Err(too_large()),
        Err(error) => Err(unreadable(error)),
    }
}

/// Each record's type and data.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> + Clone {
    std::iter::from_fn(move || {
        let (&[a, b, c, d], rest) = stream.split_first_chunk()?;
        let data;
        (data, stream) = rest.split_at_checked(u16::from_le_bytes([c, d]).into())?;
        Some((u16::from_le_bytes([a, b]), data))
    })
}

fn weigh_strings(stream: &[u8], memory: &mut Budget) -> Result<(), ReadError> {
    let mut table = records(stream).skip_while(|record| record.0 != SHARED_STRINGS);
    let first = table.next().and_then(|record| record.1.get(8..)).unwrap_or_default();
    let more = table.take_while(|record| record.0 == CONTINUE).map(|record| record.1);
    let mut strings = SharedStrings { piece: first, more };
    let lengths: Vec<_> = std::iter::from_fn(|| strings.next_length()).collect();
    memory.spend(lengths.len() as u64, CELL_BYTES)?;
    for record in records(stream) {
        if let (SHARED_STRING_CELL, &[_, _, _, _, _, _, a, b, c, d, ..]) = record {
            let length = lengths.get(u32::from_le_bytes([a, b, c, d]) as usize);
            // A character of UTF-16 takes up to three bytes in UTF-8.
            memory.spend(3, length.copied().unwrap_or(0) as u64)?;
        }
    }
    Ok(())
}

/// The table of strings, which runs over several records.
struct SharedStrings<'a, More> {
    piece: &'a [u8],
    more: More,
}

impl<'a, More: Iterator<Item = &'a [u8]>> SharedStrings<'a, More> {
    /// Passes over a string (XLUnicodeRichExtendedString), and gives its number of characters.
    fn next_length(&mut self) -> Option<usize> {
        let (length, mut flags) = (self.number(2)?, self.number(1)?);
        let runs = if flags & 8 == 0 { 0 } else { self.number(2)? };
        let phonetics = if flags & 4 == 0 { 0 } else { self.number(4)? };
        let mut left = length;
        loop {
            let width = 1 + (flags & 1);
            let here = left.min(self.piece.len() / width);
            (self.piece, left) = (&self.piece[here * width..], left - here);
            if left == 0 {
                break;
            }
            // Characters that go on in the next record say again how wide they are.
            self.piece = self.more.next()?;
            flags = self.number(1)?;
        }
        (0..phonetics.saturating_add(4 * runs)).try_for_each(|_| self.number(1).map(drop))?;
        Some(length)
    }

    fn number(&mut self, bytes: usize) -> Option<usize> {
        (0..bytes).try_fold(0, |number, place| {
            while self.piece.is_empty() {
                self.piece = self.more.next()?;
            }
            Some(number | usize::from(*self.piece.split_off_first()?) << (8 * place))
        })
    }
}
