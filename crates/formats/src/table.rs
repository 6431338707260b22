//! Rows of results, as aligned text, CSV or JSON.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use serde_json::{Number, Value};
use unicode_width::UnicodeWidthStr;

use crate::text::printable;

/// One value of a table.
#[derive(Clone, Debug)]
pub enum Cell {
    /// No value.
    Empty,
    /// A name or other words that somebody typed, which must stay text in a spreadsheet.
    Text(String),
    /// A word or code of our own, such as `+/-`.
    Code(String),
    /// A number, written out exactly.
    Number(String),
}

impl Cell {
    /// A [`Cell::Text`].
    pub fn text(text: impl Display) -> Self {
        Self::Text(text.to_string())
    }

    /// A [`Cell::Code`].
    pub fn code(code: impl Display) -> Self {
        Self::Code(code.to_string())
    }

    /// A [`Cell::Number`].
    pub fn number(number: impl Display) -> Self {
        Self::Number(number.to_string())
    }

    /// A number, or an empty cell.
    pub fn optional_number(number: Option<impl Display>) -> Self {
        number.map_or(Self::Empty, Self::number)
    }

    /// The value as it is shown.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Empty => "",
            Self::Text(text) | Self::Code(text) | Self::Number(text) => text,
        }
    }

    /// A spreadsheet would run text that starts like a formula; a leading apostrophe stops it.
    fn for_csv(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
                format!("'{text}").into()
            }
            _ => self.as_str().into(),
        }
    }

    fn for_json(&self) -> Value {
        match self {
            Self::Empty => Value::Null,
            Self::Text(text) | Self::Code(text) => text.as_str().into(),
            Self::Number(digits) => (digits.trim_start_matches('+').parse::<Number>())
                .map_or_else(|_| digits.as_str().into(), Value::Number),
        }
    }
}

/// Rows under headers.
#[derive(Clone, Debug)]
pub struct Table {
    headers: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// The columns' names.
    pub fn headers(&self) -> &[String] {
        &self.headers
    }

    /// The rows, in order.
    pub fn rows(&self) -> &[Vec<Cell>] {
        &self.rows
    }

    /// A table with no rows yet.
    pub fn new(headers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { headers: headers.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Adds a row, with a cell for each header.
    pub fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.rows.push(row.into_iter().collect());
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Writes aligned columns for a person to read.
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let mut columns: Vec<_> =
            self.headers.iter().map(|header| (header.width(), false)).collect();
        for row in &self.rows {
            for (cell, (width, numeric)) in row.iter().zip(&mut columns) {
                *width = printable(cell.as_str()).width().max(*width);
                *numeric |= matches!(cell, Cell::Number(_));
            }
        }
        let headers: Vec<_> = self.headers.iter().map(Cell::code).collect();
        for row in std::iter::once(&headers).chain(&self.rows) {
            let mut line = String::new();
            for (cell, &(width, numeric)) in row.iter().zip(&columns) {
                let text = printable(cell.as_str());
                let padding = " ".repeat(width.saturating_sub(text.width()));
                line.extend(if numeric {
                    [&*padding, &text, "  "]
                } else {
                    [&*text, &padding, "  "]
                });
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }

    /// Writes CSV in which no text can turn into a formula.
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(&self.headers)?;
        for row in &self.rows {
            csv.write_record(row.iter().map(|cell| cell.for_csv().into_owned()))?;
        }
        out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }

    /// Writes an array with an object for each row.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let object = |row: &Vec<Cell>| -> Value {
            self.headers.iter().cloned().zip(row.iter().map(Cell::for_json)).collect()
        };
        serde_json::to_writer_pretty(&mut *out, &self.rows.iter().map(object).collect::<Value>())?;
        writeln!(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(write: fn(&Table, &mut Vec<u8>) -> io::Result<()>) -> String {
        let mut rows = Table::new(["name", "change", "result"]);
        rows.push([Cell::text("=SUM(A1)"), Cell::number("-3.5"), Cell::code("+/-")]);
        rows.push([Cell::text("王小明"), Cell::Empty, Cell::code("1-0")]);
        let mut out = Vec::new();
        write(&rows, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_table_keeps_wide_names_straight() {
        let expected = "name      change  result\n=SUM(A1)    -3.5  +/-\n王小明            1-0\n";
        assert_eq!(written(Table::write_text), expected);
    }

    #[test]
    fn a_name_stays_text_in_a_spreadsheet() {
        assert_eq!(
            written(Table::write_csv),
            "name,change,result\n'=SUM(A1),-3.5,+/-\n王小明,,1-0\n"
        );
    }

    #[test]
    fn json_has_real_numbers_and_nulls() {
        let json: Value = serde_json::from_str(&written(Table::write_json)).unwrap();
        assert_eq!((&json[0]["change"], &json[1]["change"]), (&Value::from(-3.5), &Value::Null));
    }
}
