//! Spreadsheets: xlsx, and the older xls and ods.

mod ods;
#[cfg(test)]
mod tests;
mod xls;
mod zipped;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Cursor;
use std::panic::UnwindSafe;

use calamine::{Data, DataRef, Reader, SheetVisible, Sheets};

use super::header_row::{self, Candidate};
use super::{MAX_COLUMNS, MAX_ROWS, Options, Row, Table, too_many_rows, values};
use crate::{Problem, ReadError};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const MAX_SHEETS: usize = 200;
/// What a cell takes in memory beside its text, even if it is empty.
const CELL_BYTES: u64 = 32;
/// No field is this long, so the rest of a cell need not be kept.
const KEPT_BYTES: usize = 2_000;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// The memory that a workbook may still take. A file of a few kilobytes can repeat a cell or a text
/// a million times, and the spreadsheet library makes every copy.
struct Budget(u64);

impl Budget {
    const MIB: u64 = 128;

    fn new() -> Self {
        Self(Self::MIB << 20)
    }

    fn spend(&mut self, count: u64, bytes_each: u64) -> Result<(), ReadError> {
        self.0 = self.0.checked_sub(count.saturating_mul(bytes_each)).ok_or_else(too_large)?;
        Ok(())
    }
}

fn too_large() -> ReadError {
    ReadError::past_limit(format!(
        "the spreadsheet unpacks to more than the limit of {} MiB, perhaps for a cell far from the \
         others; copy the list alone into a new file, or save it as CSV",
        Budget::MIB
    ))
}

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub(super) fn read(bytes: &[u8], options: &Options) -> Result<Table, ReadError> {
    with_book(bytes, |book| choose_sheet(book, options))
}

/// The rows of the first sheet that has a row which `is_header` takes. None if no sheet has.
pub(super) fn read_headed(
    bytes: &[u8],
    options: &Options,
    most_rows: usize,
    is_header: impl Fn(&[String]) -> bool + UnwindSafe,
) -> Result<Vec<Row>, ReadError> {
    with_book(bytes, move |mut book| {
        let mut budget = Budget::new();
        for name in sheet_names(&book, options)? {
            let rows = rows(&mut book, &name, most_rows, &mut budget)?;
            if rows.iter().take(header_row::SEARCHED_ROWS).any(|row| is_header(&row.cells)) {
                return Ok(rows);
            }
        }
        Ok(Vec::new())
    })
}

fn with_book<T>(
    bytes: &[u8],
    read: impl FnOnce(Workbook) -> Result<T, ReadError> + UnwindSafe,
) -> Result<T, ReadError> {
    // The spreadsheet library indexes by numbers that it takes from the file.
    std::panic::catch_unwind(|| {
        read(if bytes.starts_with(ZIP) { zipped::open(bytes) } else { xls::open(bytes) }?)
    })
    .unwrap_or_else(|_| Err(unreadable("it is damaged")))
}

fn unreadable(cause: impl Display) -> ReadError {
    ReadError::general(format!(
        "the spreadsheet cannot be read ({cause}); save it again as xlsx or CSV, with no password"
    ))
}

/// The sheet that was asked for, or else all that can be seen.
fn sheet_names(book: &Workbook, options: &Options) -> Result<Vec<String>, ReadError> {
    let wanted = |sheet: &&calamine::Sheet| match &options.sheet {
        Some(name) => sheet.name.to_lowercase() == name.to_lowercase(),
        None => {
            sheet.visible == SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet
        }
    };
    let names: Vec<_> =
        book.sheets_metadata().iter().filter(wanted).map(|s| s.name.clone()).collect();
    if let (Some(name), []) = (&options.sheet, &names[..]) {
        let all = book.sheet_names().join(", ");
        return Err(ReadError::general(format!(
            "there is no sheet {name:?}; the sheets are {all}"
        )));
    }
    if names.len() > MAX_SHEETS {
        let message = format!("more than the limit of {MAX_SHEETS} sheets; name one with --sheet");
        return Err(ReadError::past_limit(message));
    }
    Ok(names)
}

fn choose_sheet(mut book: Workbook, options: &Options) -> Result<Table, ReadError> {
    let (mut sheets, mut budget) = (Vec::new(), Budget::new());
    for name in sheet_names(&book, options)? {
        let mut rows = rows(&mut book, &name, MAX_ROWS, &mut budget)?;
        let searched = rows.iter().take(header_row::SEARCHED_ROWS).enumerate();
        let header = header_row::choose(
            searched.filter_map(|(index, row)| Candidate::of(index, &row.cells, options, ())),
        );
        if let Some(header) = &header {
            // Cells cannot slip here, so one beyond the last heading is in a column without any.
            let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
            rows[header.index].cells.resize(width, String::new());
        }
        if !rows.is_empty() {
            let merit = header.as_ref().filter(|it| it.has_names).map_or(0, |it| it.known);
            let header = header.map(|it| it.index);
            sheets.push((merit, name, Table { rows, header, warnings: Vec::new() }));
        }
    }
    // A cover sheet may have a cell that says "Name"; the list has more headings than that.
    sheets.sort_by_key(|&(merit, ..)| std::cmp::Reverse(merit.min(2)));
    let mut sheets = sheets.into_iter();
    let (_, chosen, mut table) =
        sheets.next().ok_or_else(|| ReadError::general("the spreadsheet is empty"))?;
    for (_, other, _) in sheets.filter(|&(merit, ..)| merit > 0) {
        table.warnings.push(Problem::general(format!(
            "only the sheet {chosen:?} is read; for {other:?}, give its name with --sheet"
        )));
    }
    Ok(table)
}

fn rows(
    book: &mut Workbook,
    sheet: &str,
    most: usize,
    budget: &mut Budget,
) -> Result<Vec<Row>, ReadError> {
    let mut rows = BTreeMap::<usize, Vec<String>>::new();
    let mut put = |row: usize, column: usize, value: &Data| {
        let text = text(value);
        budget.spend(1, CELL_BYTES + text.len() as u64)?;
        let text = values::tidy(&text[..text.floor_char_boundary(KEPT_BYTES)]);
        if !text.is_empty() && column < MAX_COLUMNS {
            let cells = rows.entry(row).or_default();
            budget.spend(column.saturating_sub(cells.len()) as u64, CELL_BYTES)?;
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = text;
        }
        if rows.len() > most { Err(too_many_rows()) } else { Ok(()) }
    };
    let mut put_cell = |cell: calamine::Cell<DataRef>| {
        let (row, column) = cell.get_position();
        put(row as usize, column as usize, &cell.get_value().clone().into())
    };
    // Cell by cell where that can be done: one in a far corner would make a whole range enormous.
    match book {
        Sheets::Xlsx(book) => {
            let mut cells = book.worksheet_cells_reader(sheet).map_err(unreadable)?;
            while let Some(cell) = cells.next_cell().map_err(unreadable)? {
                put_cell(cell)?;
            }
        }
        Sheets::Xlsb(book) => {
            let mut cells = book.worksheet_cells_reader(sheet).map_err(unreadable)?;
            while let Some(cell) = cells.next_cell().map_err(unreadable)? {
                put_cell(cell)?;
            }
        }
        Sheets::Xls(_) | Sheets::Ods(_) => {
            let range = book.worksheet_range(sheet).map_err(unreadable)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                put(top as usize + row, left as usize + column, value)?;
            }
        }
    }
    Ok(rows.into_iter().map(|(row, cells)| Row { line: row + 1, cells }).collect())
}

fn text(value: &Data) -> String {
    match value {
        // A year typed into a cell that is formatted as a date shows as a day in 1905.
        Data::DateTime(date) if (1900.0..2200.0).contains(&date.as_f64()) => {
            date.as_f64().to_string()
        }
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}
