//! How a figure was reached, in a form that a screen or a printout can show.

#[cfg(test)]
pub(crate) mod crosstable;
mod decimal;
#[cfg(test)]
pub(crate) mod fixtures;

use std::fmt;

use flagfall_text::{Cell, Table, printable};

use crate::words::who;
use crate::{Bye, Entry, Outcome, Tournament};

pub use decimal::Decimal;
pub(crate) use decimal::{half_up, round_hundredths};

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
    Table(Table),
}

impl Working {
    /// The steps in reading order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(crate) fn append(&mut self, more: Self) {
        self.steps.extend(more.steps);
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
        let cell = |text: String| match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Cell::Number(text),
            _ => Cell::Text(text),
        };
        let mut table = Table::new(headers);
        rows.into_iter().for_each(|row| table.push(row.map(cell)));
        let table = table.without_empty(&headers);
        if !table.columns().is_empty() {
            self.steps.push(Step::Table(table));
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
                Step::Table(table) => write_table(f, table)?,
            }
        }
        Ok(())
    }
}

/// Indented. A column with any words among its figures is set to the left.
fn write_table(f: &mut fmt::Formatter<'_>, table: &Table) -> fmt::Result {
    let is_figure =
        |cell: &Cell| cell.as_str().chars().all(|c| c.is_ascii_digit() || "+-.".contains(c));
    let lines = table.aligned(|column| table.cells(column).all(is_figure));
    lines.iter().try_for_each(|line| writeln!(f, "{}", format!("  {line}").trim_end()))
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
