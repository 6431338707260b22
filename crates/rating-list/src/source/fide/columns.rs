//! The text list. Each heading stands where its column starts.

use std::io::{BufRead, Read};
use std::ops::Range;

use flagfall_formats::text;

use super::{Draft, Line, ListColumn, unreadable};
use crate::{Error, List};

const MAX_LINE: u64 = 4096;

/// Where each column starts, and what it holds if that is of use.
type Columns = Vec<(usize, Option<ListColumn>)>;

pub(super) fn read(
    mut reader: impl BufRead,
    list: List,
    mut each: impl FnMut(Line, u64) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut bytes, mut position, mut columns) = (Vec::new(), 0, Columns::new());
    for number in 1.. {
        bytes.clear();
        match reader.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes).map_err(unreadable)? {
            0 => break,
            length => position += length as u64,
        }
        if bytes.trim_ascii().is_empty() {
            continue;
        }
        if columns.is_empty() {
            columns = header(&String::from_utf8_lossy(&bytes), list)?;
        } else {
            each(row(&bytes, &columns).finish(number), position)?;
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
    if !(has(ListColumn::Id) && has(ListColumn::Name) && has(ListColumn::Federation)) {
        let message = "this is no FIDE rating list: it is not XML, and its first line lacks the \
                       headings ID Number, Name and Fed";
        return Err(Error::BadList(message.into()));
    }
    Ok(columns)
}

fn field(heading: &str, list: List) -> Option<ListColumn> {
    Some(match heading {
        "id_number" => ListColumn::Id,
        "name" => ListColumn::Name,
        "fed" => ListColumn::Federation,
        "sex" => ListColumn::Sex,
        "tit" | "wtit" => ListColumn::Title,
        "otit" => ListColumn::OtherTitles,
        "srtng" => ListColumn::Rating(List::Standard),
        "rrtng" => ListColumn::Rating(List::Rapid),
        "brtng" => ListColumn::Rating(List::Blitz),
        "sk" => ListColumn::K(List::Standard),
        "rk" => ListColumn::K(List::Rapid),
        "bk" => ListColumn::K(List::Blitz),
        "k" => ListColumn::K(list),
        "b-day" | "born" => ListColumn::Born,
        "flag" => ListColumn::Flag,
        // A list of one rate of play heads its ratings with the month, like DEC26.
        _ if matches!(heading.as_bytes(), [b'a'..=b's', _, _, b'0'..=b'9', b'0'..=b'9']) => {
            ListColumn::Rating(list)
        }
        _ => return None,
    })
}

fn row(line: &[u8], columns: &Columns) -> Draft {
    // An accented name is padded by bytes or by UTF-8's characters; the federation shows which.
    let federation = columns.iter().find(|column| column.1 == Some(ListColumn::Federation));
    let code = federation.and_then(|&(start, _)| line.get(start..start + 3));
    let by_bytes = code.is_some_and(|code| code.iter().all(u8::is_ascii_uppercase));
    let characters = str::from_utf8(line).ok().filter(|line| !by_bytes && !line.is_ascii());
    let offset = |column: usize| match characters {
        None => column.min(line.len()),
        Some(line) => line.char_indices().nth(column).map_or(line.len(), |(at, _)| at),
    };
    let ends = columns.iter().skip(1).map(|column| column.0).chain([MAX_LINE as usize]);
    let spans = columns.iter().zip(ends).map(|(&(start, field), end)| (start..end, field));
    let cell =
        |span: &Range<usize>, shift| &line[offset(span.start + shift)..offset(span.end + shift)];
    let (mut draft, mut shift) = (Draft::default(), 0);
    for (span, field) in spans.clone() {
        match field {
            Some(ListColumn::Name) => draft.set(ListColumn::Name, &text::decode(cell(&span, 0))),
            // A long list of arbiter's and trainer's titles pushes the rest of the line along.
            Some(ListColumn::OtherTitles)
                if cell(&span, 0).last().is_some_and(u8::is_ascii_graphic) =>
            {
                let later = spans.clone().filter(|it| it.0.start > span.start && it.1.is_some());
                let fits = |&shift: &usize| {
                    later.clone().all(|(span, field)| is_aligned(cell(&span, shift), field))
                };
                let titles = line[offset(span.end)..].iter();
                let most = titles.take_while(|it| it.is_ascii_uppercase() || **it == b',').count();
                match (0..=most).find(fits) {
                    Some(found) => shift = found,
                    None => draft.fault = Some("the other titles run over the columns".into()),
                }
            }
            Some(field) => draft.set(field, &String::from_utf8_lossy(cell(&span, shift))),
            None => {}
        }
    }
    draft
}

/// Whether a cell after the titles is blank, or starts with its value.
fn is_aligned(cell: &[u8], field: Option<ListColumn>) -> bool {
    let is_value =
        if field == Some(ListColumn::Flag) { u8::is_ascii_alphabetic } else { u8::is_ascii_digit };
    cell.trim_ascii_end().iter().all(is_value)
}
