//! The files that FIDE publishes: fixed columns or XML, zipped or not. All are read as a stream.

mod columns;
mod xml;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use flagfall_formats::text::decode_stream;
use flagfall_pairing::{Rating, Sex, Title};
use flagfall_text::printable;

use crate::listing::id_key;
use crate::{Error, List, Listing};

const MAX_UNPACKED_BYTES: u64 = 4 << 30;

/// A player, or the row's number and what is wrong with it.
pub(crate) type Row = Result<Listing, (usize, String)>;

/// Hands over every row with the share of the file that is read, in thousandths.
pub(crate) fn read(
    path: &Path,
    each: impl FnMut(Row, u64) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut file = File::open(path).map_err(Error::file(path))?;
    let mut magic = Vec::new();
    (file.by_ref().take(4).read_to_end(&mut magic).and_then(|_| file.rewind()))
        .map_err(Error::file(path))?;
    if magic != b"PK\x03\x04" {
        let size = file.metadata().map_err(Error::file(path))?.len();
        return stream(file, size, &path.file_name().unwrap_or_default().to_string_lossy(), each);
    }
    let damaged = |error| Error::BadList(format!("the zip file is damaged or cut short ({error})"));
    let mut archive = zip::ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
    let parts = 0..archive.len();
    let size = |&index: &usize| archive.by_index_raw(index).map_or(0, |part| part.size());
    let largest = parts.max_by_key(size).unwrap_or(0);
    let part = archive.by_index(largest).map_err(damaged)?;
    let (size, name) = (part.size(), String::from_utf8_lossy(part.name_raw()).into_owned());
    stream(part, size, &name, each)
}

fn stream(
    source: impl Read,
    size: u64,
    name: &str,
    mut each: impl FnMut(Row, u64) -> Result<(), Error>,
) -> Result<(), Error> {
    if size > MAX_UNPACKED_BYTES {
        return Err(Error::TooLarge);
    }
    // A list of one rate of play says which only in its name.
    let lists = [("rapid", List::Rapid), ("blitz", List::Blitz)];
    let named = lists.into_iter().find(|(word, _)| name.to_lowercase().contains(word));
    let list = named.map_or(List::Standard, |(_, list)| list);
    let source = decode_stream(source.take(size.saturating_add(1)));
    let mut reader = BufReader::with_capacity(1 << 16, source);
    let each = |row, position: u64| each(row, position.min(size) * 1000 / size.max(1));
    if reader.fill_buf().map_err(unreadable)?.trim_ascii_start().starts_with(b"<") {
        xml::read(reader, list, each)
    } else {
        columns::read(reader, list, each)
    }
}

fn unreadable(error: io::Error) -> Error {
    Error::BadList(format!("the file cannot be read to its end ({error})"))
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
    listing: Listing,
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

    fn finish(self, row: usize) -> Row {
        let listing = self.listing;
        match self.fault {
            Some(fault) => Err((row, fault)),
            None if listing.fide_id == 0 || id_key(listing.fide_id).is_none() => {
                Err((row, "there is no FIDE id".into()))
            }
            None if listing.name.is_empty() => Err((row, "there is no name".into())),
            None => Ok(listing),
        }
    }
}
