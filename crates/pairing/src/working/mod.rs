//! How a figure was reached, in a form that a screen or a printout can show.

#[cfg(test)]
pub(crate) mod crosstable;
mod decimal;

use std::fmt;

use unicode_width::UnicodeWidthStr;

pub use decimal::Decimal;
pub(crate) use decimal::{half_up, round_hundredths};

use crate::words::who;
use crate::{Bye, Entry, Outcome, Tournament};

/// The steps behind a figure. `Display` gives them as lines of plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Working {
    steps: Vec<Step>,
}

/// One part of a [`Working`]. The text may hold players' names as they were typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// What the next steps are about.
    Heading(String),
    /// A sentence or two.
    Sentence(String),
    /// A small table.
    Table {
        /// The columns' headings.
        headers: Vec<String>,
        /// The rows, each as long as `headers`.
        rows: Vec<Vec<String>>,
    },
}

impl Working {
    /// The steps in reading order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(crate) fn heading(&mut self, text: impl Into<String>) {
        self.steps.push(Step::Heading(text.into()));
    }

    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.steps.push(Step::Sentence(text.into()));
    }

    /// Adds a table without its empty columns, unless it has no rows.
    pub(crate) fn table<const N: usize>(
        &mut self,
        headers: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let rows: Vec<_> = rows.into_iter().collect();
        let used: Vec<_> = (0..N).filter(|&i| rows.iter().any(|row| !row[i].is_empty())).collect();
        if !used.is_empty() {
            self.steps.push(Step::Table {
                headers: used.iter().map(|&i| headers[i].to_owned()).collect(),
                rows: (rows.iter().map(|row| used.iter().map(|&i| row[i].clone()).collect()))
                    .collect(),
            });
        }
    }
}

impl fmt::Display for Working {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, step) in self.steps.iter().enumerate() {
            match step {
                Step::Heading(text) if index == 0 => writeln!(f, "{}", printable(text))?,
                Step::Heading(text) => writeln!(f, "\n{}", printable(text))?,
                Step::Sentence(text) => writeln!(f, "{}", printable(text))?,
                Step::Table { headers, rows } => write_table(f, headers, rows)?,
            }
        }
        Ok(())
    }
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn write_table(
    f: &mut fmt::Formatter<'_>,
    headers: &[String],
    rows: &[Vec<String>],
) -> fmt::Result {
    let is_number = |cell: &str| cell.chars().all(|c| c.is_ascii_digit() || "+-.".contains(c));
    let columns: Vec<_> = (0..headers.len())
        .map(|i| {
            let cells = || rows.iter().map(move |row| printable(&row[i]));
            let width = cells().map(|cell| cell.width()).fold(headers[i].width(), usize::max);
            (width, cells().all(|cell| is_number(&cell)))
        })
        .collect();
    for row in std::iter::once(headers).chain(rows.iter().map(Vec::as_slice)) {
        let mut line = String::new();
        for (cell, &(width, numeric)) in row.iter().zip(&columns) {
            let cell = printable(cell);
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            line.extend(if numeric { ["  ", &padding, &cell] } else { ["  ", &cell, &padding] });
        }
        writeln!(f, "{}", line.trim_end())?;
    }
    Ok(())
}

/// The opponent of a round, or nothing.
pub(crate) fn against(tournament: &Tournament, entry: Entry) -> String {
    entry.opponent().map(|opponent| who(tournament, opponent)).unwrap_or_default()
}

/// What happened in a round, in a word or two.
pub(crate) fn result(entry: Entry) -> String {
    match entry {
        Entry::Played { outcome: Outcome::Win, .. } => "win",
        Entry::Played { outcome: Outcome::Draw, .. } => "draw",
        Entry::Played { outcome: Outcome::Loss, .. } => "loss",
        Entry::Forfeit { won: true, .. } => "forfeit win",
        Entry::Forfeit { won: false, .. } => "forfeit loss",
        Entry::Pending { .. } => "no result yet",
        Entry::Bye(Bye::Pairing) => "pairing bye",
        Entry::Bye(Bye::Full) => "full-point bye",
        Entry::Bye(Bye::Half) => "half-point bye",
        Entry::Bye(Bye::Zero) => "no game",
    }
    .to_owned()
}

/// A table cell that may be empty.
pub(crate) fn cell(value: Option<impl fmt::Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
