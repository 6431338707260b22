//! Entry lists as people save or type them: CSV, TSV, a spreadsheet, or lines of names.
//!
//! ```
//! use flagfall_formats::entries::{self, Options};
//!
//! let file = "Riverside Open\n\nSurname;First name;Elo\nExample;Ada;2104.0\n";
//! let list = entries::read(file.as_bytes(), &Options::default())?;
//! assert_eq!(list.entrants[0].player.name, "Example, Ada");
//! # Ok::<(), flagfall_formats::ReadError>(())
//! ```

mod captions;
mod column;
mod delimited;
mod duplicates;
mod federations;
mod field;
mod header;
mod header_row;
mod heading;
mod name_columns;
mod persian;
mod preamble;
mod row;
mod rows;
#[cfg(test)]
mod tests;
mod titles;
mod typed;
mod values;
mod workbook;

use encoding_rs::Encoding;
use flagfall_pairing::Player;
use flagfall_pairing::rating::List;

use self::header::Header;
use crate::date::{Date, DateOrder};
use crate::{Problem, ReadError, text, trf};

pub use duplicates::name_key;
pub use field::{ColumnChoice, Field, ParseColumnError};

const MAX_ENTRANTS: usize = 20_000;
const MAX_MIB: usize = 32;
const MAX_COLUMNS: usize = 256;
/// Rows with anything in them: the players, and room for titles and notes.
const MAX_ROWS: usize = MAX_ENTRANTS + 1_000;

/// What to do where a file leaves it open. The default suits nearly every file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// How to read `01/02/2001`, if no other date in the column settles it.
    pub date_order: Option<DateOrder>,
    /// The encoding of a text file, like `windows-1250`, in place of a guess.
    pub encoding: Option<String>,
    /// The sheet of a workbook, in place of the first that holds a list.
    pub sheet: Option<String>,
    /// The columns to take for some fields, whatever the headings suggest.
    pub columns: Vec<ColumnChoice>,
    /// The heading of the column with the event's rating, like a choice in [`Self::columns`].
    pub rating_column: Option<String>,
    /// The event's rate of play. Its ratings are preferred, where a list has several.
    pub pace: List,
    /// Nobody was born after this day. It also settles the century of a year of two digits,
    /// which otherwise is this one up to 30.
    pub today: Option<Date>,
}

/// A list, with what a preview should show of how it was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EntryList {
    /// The players in the file's order. There is at least one.
    pub entrants: Vec<Entrant>,
    /// Each heading, and what its column was taken for. A column with no heading is called like
    /// `column 2`. Empty for a list without a header.
    pub columns: Vec<(String, Option<Field>)>,
    /// What was guessed, left out or odd.
    pub warnings: Vec<Problem>,
}

/// One row of a list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entrant {
    /// The player. The start number is the place in the file, from 1.
    pub player: Player,
    /// The section asked for, or empty.
    pub section: String,
    /// The line or row, from 1.
    pub line: usize,
}

/// A line of a table that has something in it.
struct Row {
    line: usize,
    cells: Vec<String>,
}

impl Row {
    fn text(&self) -> String {
        self.cells.join(" ").trim().to_owned()
    }

    fn filled_cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    fn taken_for_a_note(&self) -> Problem {
        Problem::at(self.line, format!("{:?} is taken for a note, not a player", self.text()))
    }
}

/// The rows of a file, and which of them is the header.
struct Table {
    rows: Vec<Row>,
    header: Option<usize>,
    warnings: Vec<Problem>,
}

/// Reads a whole list, or refuses it with every bad line. The kind of file is told from its bytes.
pub fn read(bytes: &[u8], options: &Options) -> Result<EntryList, ReadError> {
    ReadError::check_size(bytes, MAX_MIB)?;
    let mut options = options.clone();
    let rating = options.rating_column.take();
    options.columns.extend(rating.map(|heading| ColumnChoice { field: Field::Rating, heading }));
    read_list(bytes, &options).map_err(|error| {
        match !error.is_too_large() && trf::read(bytes).is_ok() {
            true => ReadError::general("this is a TRF, not an entry list; use import-trf"),
            false => error,
        }
    })
}

/// FIDE's code for a federation, given by any of its codes or names.
pub fn federation_code(name: &str) -> Option<&'static str> {
    federations::code(name)
}

fn read_list(bytes: &[u8], options: &Options) -> Result<EntryList, ReadError> {
    let table = if workbook::is_one(bytes) {
        workbook::read(bytes, options)?
    } else {
        read_text(bytes, options)?
    };
    let mut list = EntryList { warnings: table.warnings, ..EntryList::default() };
    let (mut body, mut problems) = (table.rows, Vec::new());
    let header = match table.header {
        Some(index) => {
            let header =
                Header::read(&body[index], &body[index + 1..], options, &mut list.warnings)?;
            // Under a lone heading, what stands above it may be players as well as a title.
            if body[index].filled_cells().count() == 1 {
                list.warnings.extend(body[..index].iter().map(Row::taken_for_a_note));
            }
            body.drain(..=index);
            header
        }
        None => {
            (body, problems) = typed::read(&body, options, &mut list.warnings);
            Header::of_fields(&typed::FIELDS, options)?
        }
    };
    problems.extend(rows::read(&header, &body, options, &mut list));
    if list.entrants.len() > MAX_ENTRANTS {
        return Err(too_many_rows());
    }
    problems.extend(duplicates::find(&list.entrants, &mut list.warnings));
    if !problems.is_empty() {
        return Err(ReadError::new(problems));
    }
    if list.entrants.is_empty() {
        return Err(ReadError::general("the list has no players"));
    }
    list.columns = header.columns(&body);
    list.warnings.sort_by_key(|warning| warning.line);
    Ok(list)
}

fn read_text(bytes: &[u8], options: &Options) -> Result<Table, ReadError> {
    let encoding = match &options.encoding {
        Some(label) => Encoding::for_label(label.replace("latin-", "latin").as_bytes())
            .ok_or_else(|| {
                let examples = "utf-8, windows-1250 or windows-1256";
                ReadError::general(format!("{label:?} is no encoding; name one like {examples}"))
            })?,
        None => text::guess_encoding(bytes),
    };
    let (text, encoding, damaged) = encoding.decode(bytes);
    if damaged || text.chars().take(1000).filter(|&c| c < '\t').count() > 1 {
        let encoding = encoding.name();
        let message = format!(
            "this is neither a spreadsheet nor text in {encoding}; if it is text, name its \
             encoding with --encoding, like utf-16le"
        );
        return Err(ReadError::general(message));
    }
    let mut table = delimited::read(&text, options)?;
    if options.encoding.is_none() && !encoding.name().starts_with("UTF") {
        table.warnings.push(Problem::general(format!(
            "read as {}; if a name looks wrong, save the file as UTF-8 or give --encoding",
            encoding.name()
        )));
    }
    Ok(table)
}

fn too_many_rows() -> ReadError {
    ReadError::past_limit(format!("more than the limit of {MAX_ENTRANTS} players"))
}
