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
pub mod crosstable;
mod delimited;
mod duplicates;
mod extras;
mod federations;
mod field;
pub mod fixtures;
pub mod grid;
mod header;
mod header_row;
mod heading;
mod mending;
mod name_columns;
mod persian;
mod preamble;
mod row;
mod rows;
mod squads;
#[cfg(test)]
mod tests;
mod titles;
mod typed;
mod values;
mod workbook;

use std::borrow::Cow;

use encoding_rs::Encoding;
use flagfall_pairing::Player;
use flagfall_pairing::rating::List;

use self::header::Header;
use crate::date::{Date, DateOrder};
use crate::{Problem, ReadError, text, trf};

pub use duplicates::name_key;
pub use extras::{Extras, Payment};
pub use field::{ColumnChoice, Field, ParseColumnError};
pub use mending::{Mend, Survey, survey};
pub use squads::{Squad, SquadList};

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
    /// A national rating never stands in for a FIDE rating that the list lacks.
    pub national_apart: bool,
    /// The lines to leave out.
    pub skip: Vec<usize>,
    /// The lines to read otherwise than the file has them.
    pub mend: Vec<Mend>,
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
    /// What else the line says.
    pub extras: Extras,
}

/// A line of a table that has something in it.
#[derive(Clone)]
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
    if let Some(choice) =
        options.columns.iter().find(|it| it.field.is_of_a_squad() && !it.heading.is_empty())
    {
        return Err(ReadError::general(format!(
            "only a list of squads has a {}, and this one is read as single players",
            choice.field
        )));
    }
    read_with(bytes, options, read_list)
}

/// Reads a list of teams with their players, from the same kinds of file as [`read()`].
///
/// The team has a column, filled on every line or on its first, or a line of its own above its players,
/// as on chess-results. A form with a line for each team and a column for each board is read too.
///
/// ```
/// use flagfall_formats::entries::{self, Options};
///
/// let file = "Team,Board,Name\nRooks,R,Bo Sample\nRooks,1,Ada Example\n";
/// let list = entries::squads(file.as_bytes(), &Options::default())?;
/// assert_eq!(list.squads[0].entrants[0].player.name, "Ada Example");
/// # Ok::<(), flagfall_formats::ReadError>(())
/// ```
pub fn squads(bytes: &[u8], options: &Options) -> Result<SquadList, ReadError> {
    read_with(bytes, options, squads::read)
}

fn read_with<T>(
    bytes: &[u8],
    options: &Options,
    read: fn(Table, &Options) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    ReadError::check_size(bytes, MAX_MIB)?;
    let mut options = options.clone();
    let rating = options.rating_column.take();
    options.columns.extend(rating.map(|heading| ColumnChoice { field: Field::Rating, heading }));
    table(bytes, &options).and_then(|table| read(table, &options)).map_err(|error| {
        match !error.is_too_large() && trf::read(bytes).is_ok() {
            true => ReadError::general("this is a TRF, not an entry list; use import-trf"),
            false => error,
        }
    })
}

fn table(bytes: &[u8], options: &Options) -> Result<Table, ReadError> {
    let table = if workbook::is_one(bytes) {
        workbook::read(bytes, options)
    } else {
        read_text(bytes, options)
    };
    mending::apply(table?, options)
}

/// FIDE's code for a federation, given by any of its codes or names.
pub fn federation_code(name: &str) -> Option<&'static str> {
    federations::code(name)
}

fn read_list(table: Table, options: &Options) -> Result<EntryList, ReadError> {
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
    problems.extend(rows::read(&header, &body, options, &mut list).1);
    if list.entrants.len() > MAX_ENTRANTS {
        return Err(too_many_rows());
    }
    duplicates::drop_resubmissions(&mut list);
    for twice in duplicates::find(&list.entrants, &mut list.warnings) {
        let [line, first] = [twice.index, twice.first].map(|index| list.entrants[index].line);
        let cause = format!("{} is already on line {first}; {}", twice.shared, duplicates::CURE);
        problems.push(Problem::at(line, cause));
    }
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

/// The text of a file, and the encoding that it was read in.
fn decoded<'a>(
    bytes: &'a [u8],
    options: &Options,
) -> Result<(Cow<'a, str>, &'static Encoding), ReadError> {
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
    Ok((text, encoding))
}

fn read_text(bytes: &[u8], options: &Options) -> Result<Table, ReadError> {
    let (text, encoding) = decoded(bytes, options)?;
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
