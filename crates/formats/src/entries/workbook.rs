//! Spreadsheets: xlsx, and the older xls and ods.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, SheetVisible, Sheets};

use super::{MAX_COLUMNS, MAX_ROWS, Options, Row, Table, header, too_many_rows, values};
use crate::{Problem, ReadError};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const MAX_UNPACKED_MIB: u64 = 128;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub(super) fn read(bytes: &[u8], options: &Options) -> Result<Table, ReadError> {
    if bytes.starts_with(ZIP) {
        check_unpacked_size(bytes)?;
    }
    // The spreadsheet library indexes by numbers that it takes from the file.
    std::panic::catch_unwind(|| choose_sheet(bytes, options))
        .unwrap_or_else(|_| Err(unreadable("it is damaged")))
}

fn unreadable(cause: impl Display) -> ReadError {
    ReadError::general(format!(
        "the spreadsheet cannot be read ({cause}); save it again as xlsx or CSV, with no password"
    ))
}

/// By unpacking, since the sizes that an archive states may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), ReadError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut room = MAX_UNPACKED_MIB << 20;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        room -= io::copy(&mut part.take(room), &mut io::sink()).map_err(unreadable)?;
        if room == 0 {
            let message = format!("unpacks to more than the limit of {MAX_UNPACKED_MIB} MiB");
            return Err(ReadError::past_limit(message));
        }
    }
    Ok(())
}

fn choose_sheet(bytes: &[u8], options: &Options) -> Result<Table, ReadError> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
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
    let mut sheets = Vec::new();
    for name in names {
        let mut rows = rows(&mut book, &name)?;
        let searched = rows.iter().take(header::SEARCHED_ROWS).enumerate();
        let best = searched.map(|(index, row)| (header::merit(&row.cells), index)).max();
        if let Some((merit, index)) = best {
            // Cells cannot slip here, so one beyond the last heading is in a column without any.
            let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
            rows[index].cells.resize(width, String::new());
            let header = (merit > 0).then_some(index);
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

fn rows(book: &mut Workbook, sheet: &str) -> Result<Vec<Row>, ReadError> {
    let mut rows = BTreeMap::<usize, Vec<String>>::new();
    let mut put = |row: usize, column: usize, value: &Data| {
        let text = values::tidy(&text(value));
        if !text.is_empty() && column < MAX_COLUMNS {
            let cells = rows.entry(row).or_default();
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = text;
        }
        if rows.len() > MAX_ROWS { Err(too_many_rows()) } else { Ok(()) }
    };
    if let Sheets::Xlsx(book) = book {
        // Cell by cell: one stray cell in a far corner would make a whole range enormous.
        let mut cells = book.worksheet_cells_reader(sheet).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            put(row as usize, column as usize, &cell.get_value().clone().into())?;
        }
    } else {
        let range = book.worksheet_range(sheet).map_err(unreadable)?;
        let top = range.start().map_or(0, |(row, _)| row as usize);
        range.used_cells().try_for_each(|(row, column, value)| put(top + row, column, value))?;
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
