//! The text list. Each heading stands where its column starts.

use std::borrow::Cow;
use std::io::{BufRead, Read};

use encoding_rs::WINDOWS_1252;

use super::{Draft, Field, Row, unreadable};
use crate::{Error, List};

const MAX_LINE: u64 = 4096;

/// Where each column starts, and what it holds if that is of use.
type Columns = Vec<(usize, Option<Field>)>;

pub(super) fn read(
    mut reader: impl BufRead,
    list: List,
    mut each: impl FnMut(Row, u64) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut bytes, mut position, mut columns) = (Vec::new(), 0, Columns::new());
    for number in 1.. {
        bytes.clear();
        match reader.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes).map_err(unreadable)? {
            0 => break,
            length => position += length as u64,
        }
        let line = match str::from_utf8(&bytes) {
            Ok(line) if line.trim().is_empty() => continue,
            Ok(line) => Cow::Borrowed(line),
            Err(_) => WINDOWS_1252.decode_without_bom_handling(&bytes).0,
        };
        if columns.is_empty() {
            columns = header(&line, list)?;
        } else {
            each(row(&line, &columns).finish(number), position)?;
        }
    }
    Ok(())
}

fn header(line: &str, list: List) -> Result<Columns, Error> {
    let line = line.to_ascii_lowercase().replace("id number", "id_number");
    let mut start = 0;
    let mut columns = Columns::new();
    for word in line.split(' ') {
        if !word.trim().is_empty() {
            columns.push((start, field(word.trim(), list)));
        }
        start += word.len() + 1;
    }
    let has = |field| columns.iter().any(|column| column.1 == Some(field));
    if !(has(Field::Id) && has(Field::Name) && has(Field::Federation)) {
        let message = "this is no FIDE rating list: it is not XML, and its first line lacks the \
                       headings ID Number, Name and Fed";
        return Err(Error::BadList(message.into()));
    }
    Ok(columns)
}

fn field(heading: &str, list: List) -> Option<Field> {
    Some(match heading {
        "id_number" => Field::Id,
        "name" => Field::Name,
        "fed" => Field::Federation,
        "sex" => Field::Sex,
        "tit" | "wtit" => Field::Title,
        "srtng" => Field::Rating(List::Standard),
        "rrtng" => Field::Rating(List::Rapid),
        "brtng" => Field::Rating(List::Blitz),
        "sk" => Field::K(List::Standard),
        "rk" => Field::K(List::Rapid),
        "bk" => Field::K(List::Blitz),
        "k" => Field::K(list),
        "b-day" | "born" => Field::Born,
        "flag" => Field::Flag,
        // A list of one rate of play heads its ratings with the month, like DEC26.
        _ if matches!(heading.as_bytes(), [b'a'..=b's', _, _, b'0'..=b'9', b'0'..=b'9']) => {
            Field::Rating(list)
        }
        _ => return None,
    })
}

fn row(line: &str, columns: &Columns) -> Draft {
    // An accented name is padded by characters or by bytes; the federation shows which.
    let federation = columns.iter().find(|column| column.1 == Some(Field::Federation));
    let code = federation.and_then(|&(start, _)| line.as_bytes().get(start..start + 3));
    let by_bytes =
        line.is_ascii() || code.is_some_and(|code| code.iter().all(u8::is_ascii_uppercase));
    let offset = |column: usize| match by_bytes {
        true => line.floor_char_boundary(column),
        false => line.char_indices().nth(column).map_or(line.len(), |(at, _)| at),
    };
    let ends = columns.iter().skip(1).map(|column| column.0).chain([usize::MAX]);
    let mut draft = Draft::default();
    for (&(start, field), end) in columns.iter().zip(ends) {
        if let Some(field) = field {
            draft.set(field, &line[offset(start)..offset(end)]);
        }
    }
    draft
}
