//! The files that FIDE publishes: fixed columns or XML. Both are read as a stream.

mod columns;
mod xml;

use std::io::BufRead;

use flagfall_pairing::rating::List;
use flagfall_pairing::{Rating, Sex, Title};
use flagfall_text::printable;

use super::{Line, month_in, pace_in, unreadable};
use crate::Error;
use crate::row::{LARGEST_ID, Row};
use crate::store::{About, FIDE};

/// Whether a file that starts so is FIDE's.
pub(super) fn is_one(start: &[u8]) -> bool {
    let first = first_line(start);
    first.starts_with('<') || first.starts_with("id number ") && !first.contains([',', ';', '\t'])
}

fn first_line(start: &[u8]) -> String {
    let line = start.trim_ascii_start().split(|&byte| byte == b'\n').next();
    String::from_utf8_lossy(line.unwrap_or_default()).to_lowercase()
}

/// A list of one rate of play says which only in its `name`. `each` is also told how many bytes are read.
pub(super) fn read(
    mut reader: impl BufRead,
    name: &str,
    each: impl FnMut(Line, u64) -> Result<(), Error>,
) -> Result<About, Error> {
    let start = reader.fill_buf().map_err(unreadable)?;
    let (first, top) = (first_line(start), String::from_utf8_lossy(start).to_lowercase());
    let list = pace_in(name).unwrap_or(List::Standard);
    let is_combined = first.contains("rrtng") || top.contains("<rapid_rating");
    match first.starts_with('<') {
        true => xml::read(reader, list, each)?,
        false => columns::read(reader, list, each)?,
    }
    let date = month_in(&first).unwrap_or_default();
    Ok(About {
        name: FIDE.into(),
        pace: (!is_combined).then_some(list as usize),
        date,
        ..About::default()
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ListColumn {
    Id,
    Name,
    Federation,
    Sex,
    Title,
    OtherTitles,
    Rating(List),
    K(List),
    Born,
    Flag,
}

/// A row as far as it is read, with its first fault.
#[derive(Default)]
struct Draft {
    listing: Row,
    fault: Option<String>,
}

impl Draft {
    fn set(&mut self, field: ListColumn, text: &str) {
        let (listing, text) = (&mut self.listing, text.trim());
        let mut number = |what: &str, most: u64| {
            let number = text.parse().ok().filter(|&number| number <= most);
            if number.is_none() && !text.is_empty() {
                self.fault.get_or_insert_with(|| format!("{text:?} is no {what}"));
            }
            number.unwrap_or(0)
        };
        match field {
            _ if text.is_empty() => {}
            ListColumn::Id => listing.fide_id = number("FIDE id", u64::MAX),
            ListColumn::Name => listing.name = printable(text).trim().to_owned(),
            ListColumn::Federation => listing.federation = text.to_ascii_uppercase(),
            ListColumn::Sex if text.eq_ignore_ascii_case("m") => listing.sex = Some(Sex::Male),
            ListColumn::Sex if text.eq_ignore_ascii_case("f") => listing.sex = Some(Sex::Female),
            ListColumn::Sex | ListColumn::OtherTitles => {}
            ListColumn::Title => {
                listing.title = listing.title.into_iter().chain(Title::from_code(text)).min()
            }
            ListColumn::Rating(list) => {
                listing.ratings[list as usize] = Rating::new(number("rating", 3999) as u16);
            }
            ListColumn::K(list) => listing.k_factors[list as usize] = number("K factor", 255) as u8,
            ListColumn::Born => listing.birth_year = text.parse().ok().filter(|&year| year > 1800),
            ListColumn::Flag => listing.inactive = text.contains(['i', 'I']),
        }
    }

    fn finish(self, row: usize) -> Line {
        let listing = self.listing;
        match self.fault {
            Some(fault) => Err((row, fault)),
            None if !(1..=LARGEST_ID).contains(&listing.fide_id) => {
                Err((row, "there is no FIDE id".into()))
            }
            None if listing.name.is_empty() => Err((row, "there is no name".into())),
            None => Ok(listing),
        }
    }
}
