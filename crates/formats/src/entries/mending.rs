//! Looking at a list as it is cut into cells, and skipping or mending its lines without changing the file.

use std::str::FromStr;

use super::column::Column;
use super::header::Header;
use super::{Field, MAX_MIB, Options, Row, Table, extras, values};
use crate::{Problem, ReadError};

/// A line as it should have been. It parses from `LINE=CELL | CELL | …`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mend {
    line: usize,
    cells: Vec<String>,
}

impl FromStr for Mend {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts =
            text.split_once('=').and_then(|(line, cells)| Some((line.trim().parse().ok()?, cells)));
        let (line, cells) =
            parts.ok_or("write the line's number and its cells, like 12=Example, Ada | 1850")?;
        Ok(Self { line, cells: cells.split('|').map(values::tidy).collect() })
    }
}

impl Options {
    pub(super) fn replaces(&self, line: usize) -> bool {
        self.skip.contains(&line) || self.mend.iter().any(|mend| mend.line == line)
    }
}

pub(super) fn apply(mut table: Table, options: &Options) -> Result<Table, ReadError> {
    let header_line = table.header.map_or(0, |index| table.rows[index].line);
    if let Some(mend) = options.mend.iter().find(|mend| mend.line <= header_line) {
        return Err(ReadError::new(vec![Problem::at(
            mend.line,
            "only a line under the headings can be mended",
        )]));
    }
    table.rows.retain(|row| row.line <= header_line || !options.replaces(row.line));
    for Mend { line, cells } in
        options.mend.iter().filter(|mend| !options.skip.contains(&mend.line))
    {
        table.rows.retain(|row| row.line != *line);
        table.rows.push(Row { line: *line, cells: cells.clone() });
    }
    table.rows.sort_by_key(|row| row.line);
    table
        .warnings
        .extend(options.skip.iter().map(|&line| Problem::at(line, "skipped, as you asked")));
    Ok(table)
}

/// A list as far as it can be seen, whether or not it can be read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    /// Every column's heading, and what it is or might be taken for. Empty for a list without a header.
    pub columns: Vec<(String, Option<Field>)>,
    /// The lines under the header, each with its number.
    pub lines: Vec<(usize, Vec<String>)>,
}

/// What a preview needs to let an arbiter put a list right. It is empty for a file that has no cells to show.
pub fn survey(bytes: &[u8], options: &Options) -> Survey {
    let table = ReadError::check_size(bytes, MAX_MIB).and_then(|()| super::table(bytes, options));
    let Ok(Table { rows, header, .. }) = table else { return Survey::default() };
    let body = &rows[header.map_or(0, |index| index + 1)..];
    let columns =
        header.map(|index| match Header::read(&rows[index], body, options, &mut Vec::new()) {
            Ok(header) => (0..header.headings.len())
                .map(|at| (header.label(at), header.field_in(at)))
                .collect(),
            Err(_) => Column::all(&rows[index], body).iter().map(|it| guess(it, options)).collect(),
        });
    Survey {
        columns: columns.unwrap_or_default(),
        lines: body.iter().map(|row| (row.line, row.cells.clone())).collect(),
    }
}

fn guess(column: &Column, options: &Options) -> (String, Option<Field>) {
    let chosen = options
        .columns
        .iter()
        .find(|it| it.is_headed(column.text) || it.place() == Some(column.index));
    let is_open = |field: &Field| options.columns.iter().all(|it| it.field != *field);
    let label = if column.text.is_empty() {
        format!("column {}", column.index + 1)
    } else {
        column.text.to_owned()
    };
    (
        label,
        chosen.map(|it| it.field).or(column.field().or(extras::field_of(column)).filter(is_open)),
    )
}
