//! Rows on standard output, as a table, CSV or JSON.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use clap::ValueEnum;
use serde_json::{Number, Value};
use unicode_width::UnicodeWidthStr;

use crate::exit::Outcome;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Table,
    Csv,
    Json,
}

#[derive(Clone, Debug)]
pub(crate) enum Cell {
    Empty,
    /// A name or other words that somebody typed, which must stay text in a spreadsheet.
    Text(String),
    /// A word or code of our own, such as `+/-`.
    Code(String),
    Number(String),
}

impl Cell {
    pub(crate) fn text(text: impl Display) -> Self {
        Self::Text(text.to_string())
    }

    pub(crate) fn code(code: impl Display) -> Self {
        Self::Code(code.to_string())
    }

    pub(crate) fn number(number: impl Display) -> Self {
        Self::Number(number.to_string())
    }

    pub(crate) fn optional_number(number: Option<impl Display>) -> Self {
        number.map_or(Self::Empty, Self::number)
    }

    fn as_str(&self) -> &str {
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

pub(crate) struct Rows {
    headers: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Rows {
    pub(crate) fn new(headers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { headers: headers.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.rows.push(row.into_iter().collect());
    }

    pub(crate) fn print(&self, format: Format) -> Outcome {
        let mut out = BufWriter::new(io::stdout().lock());
        self.write(format, &mut out)?;
        Ok(out.flush()?)
    }

    fn write(&self, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Table => self.write_table(out),
            Format::Csv => self.write_csv(out),
            Format::Json => self.write_json(out),
        }
    }

    fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        let mut columns: Vec<_> =
            self.headers.iter().map(|header| (header.width(), false)).collect();
        for row in &self.rows {
            for (cell, (width, numeric)) in row.iter().zip(&mut columns) {
                *width = cell.as_str().width().max(*width);
                *numeric |= matches!(cell, Cell::Number(_));
            }
        }
        let headers: Vec<_> = self.headers.iter().map(Cell::code).collect();
        for row in std::iter::once(&headers).chain(&self.rows) {
            let mut line = String::new();
            for (cell, &(width, numeric)) in row.iter().zip(&columns) {
                let text = cell.as_str().replace(char::is_control, " ");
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

    fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(&self.headers)?;
        for row in &self.rows {
            csv.write_record(row.iter().map(|cell| cell.for_csv().into_owned()))?;
        }
        out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }

    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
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

    fn written(format: Format) -> String {
        let mut rows = Rows::new(["name", "change", "result"]);
        rows.push([Cell::text("=SUM(A1)"), Cell::number("-3.5"), Cell::code("+/-")]);
        rows.push([Cell::text("王小明"), Cell::Empty, Cell::code("1-0")]);
        let mut out = Vec::new();
        rows.write(format, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_table_keeps_wide_names_straight() {
        let expected = "name      change  result\n=SUM(A1)    -3.5  +/-\n王小明            1-0\n";
        assert_eq!(written(Format::Table), expected);
    }

    #[test]
    fn a_name_stays_text_in_a_spreadsheet() {
        assert_eq!(written(Format::Csv), "name,change,result\n'=SUM(A1),-3.5,+/-\n王小明,,1-0\n");
    }

    #[test]
    fn json_has_real_numbers_and_nulls() {
        let json: Value = serde_json::from_str(&written(Format::Json)).unwrap();
        assert_eq!((&json[0]["change"], &json[1]["change"]), (&Value::from(-3.5), &Value::Null));
    }
}
