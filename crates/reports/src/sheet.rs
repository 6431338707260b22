//! What a printout says, apart from how it looks.

use std::fmt::Display;

use flagfall_formats::table::{Cell, Table};
use flagfall_pairing::working::{Step, Working};

/// A part of a printout that begins a page.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// What it is.
    pub title: String,
    /// Reasons to doubt what the sheet says.
    pub warnings: Vec<String>,
    pub(crate) round: Option<usize>,
    pub(crate) blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub(crate) enum Block {
    Heading(String),
    Text(String),
    Grid(Grid),
    /// Labels with values. An empty value is left to be written by hand.
    Facts(Vec<(String, String)>),
    Working(Working),
    /// A FEN. Empty for a diagram to be filled in by hand.
    Diagram(String),
    /// Room to write in, under a label.
    Space(&'static str),
    /// Who is to sign.
    Signatures(Vec<String>),
    /// Pieces that no page break may cut.
    Slips(Vec<Vec<Block>>),
    /// A name, and a line under it, for each card.
    PlaceCards(Vec<(String, String)>),
}

impl Block {
    pub(crate) fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, String)>) -> Self {
        Self::Facts(facts.into_iter().map(|(label, value)| (label.to_owned(), value)).collect())
    }

    /// Without the facts that are not known.
    pub(crate) fn known<'a>(facts: impl IntoIterator<Item = (&'a str, String)>) -> Self {
        Self::facts(facts.into_iter().filter(|(_, value)| !value.is_empty()))
    }

    pub(crate) fn signatures(who: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::Signatures(who.into_iter().map(Into::into).collect())
    }

    fn write_text(&self, text: &mut Vec<String>) {
        match self {
            Self::Heading(line) => text.extend([String::new(), line.clone()]),
            Self::Text(line) | Self::Diagram(line) => text.push(line.clone()),
            Self::Facts(facts) => {
                text.extend(facts.iter().map(|(label, value)| format!("{label}: {value}")));
            }
            Self::Working(working) => {
                text.push(String::new());
                text.extend(working.to_string().lines().map(String::from));
            }
            Self::Grid(grid) => {
                let mut bytes = Vec::new();
                grid.table().write_text(&mut bytes).ok();
                text.extend(String::from_utf8_lossy(&bytes).lines().map(String::from));
            }
            Self::Slips(slips) => slips.iter().flatten().for_each(|block| block.write_text(text)),
            Self::PlaceCards(cards) => text.extend(cards.iter().map(|(name, _)| name.clone())),
            Self::Space(_) | Self::Signatures(_) => {}
        }
    }
}

impl Sheet {
    pub(crate) fn new(title: impl Display) -> Self {
        Self { title: title.to_string(), ..Self::default() }
    }

    pub(crate) fn of_round(title: impl Display, round: usize) -> Self {
        Self { round: Some(round), ..Self::new(title) }
    }

    pub(crate) fn with(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    pub(crate) fn with_text(mut self, text: impl IntoIterator<Item = String>) -> Self {
        self.blocks.extend(text.into_iter().map(Block::Text));
        self
    }

    /// With a table, and what to say if it has no rows.
    pub(crate) fn with_grid(self, grid: Grid, if_empty: &str) -> Self {
        let is_empty = grid.rows.is_empty();
        self.with(Block::Grid(grid)).with_text(is_empty.then(|| if_empty.to_owned()))
    }

    pub(crate) fn warned(mut self, warnings: impl IntoIterator<Item = String>) -> Self {
        self.warnings.extend(warnings);
        self
    }

    /// Its main table, if it has one.
    pub fn grid(&self) -> Option<&Grid> {
        self.grids().next()
    }

    pub(crate) fn grids(&self) -> impl Iterator<Item = &Grid> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Grid(grid) => Some(grid),
            _ => None,
        })
    }

    /// All that it says beside its main table, as lines of plain text.
    pub fn text(&self) -> Vec<String> {
        let main = self.blocks.iter().position(|block| matches!(block, Block::Grid(_)));
        let mut text = Vec::new();
        for (_, block) in self.blocks.iter().enumerate().filter(|(at, _)| Some(*at) != main) {
            block.write_text(&mut text);
        }
        let lines = text.into_iter().skip_while(String::is_empty);
        lines.map(|line| line.replace(char::is_control, " ")).collect()
    }
}

/// A table whose columns have a key for programs and a label for paper.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub(crate) key: String,
    pub(crate) label: String,
}

impl Grid {
    /// Each column is `key=Label`, or a text that serves as both. Without a label, it is for
    /// programs only.
    pub(crate) fn new(columns: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let column = |text: &str| {
            let (key, label) = text.split_once('=').unwrap_or((text, text));
            Column { key: key.to_owned(), label: label.to_owned() }
        };
        let columns = columns.into_iter().map(|text| column(text.as_ref())).collect();
        Self { columns, rows: Vec::new() }
    }

    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.rows.push(row.into_iter().collect());
    }

    /// A table of a working, whose cells are all text.
    pub(crate) fn of_step(step: &Step) -> Option<Self> {
        let Step::Table { headers, rows, .. } = step else { return None };
        let cell = |text: &String| match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Cell::number(text),
            _ => Cell::text(text),
        };
        let column = |text: &String| Column { key: text.clone(), label: text.clone() };
        let rows = rows.iter().map(|row| row.iter().map(cell).collect()).collect();
        Some(Self { columns: headers.iter().map(column).collect(), rows })
    }

    /// The columns' keys.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.key.as_str())
    }

    /// The keys, with `#` and its place after one that came before: direct encounter may be
    /// applied twice, and a JSON key may not come twice.
    pub fn distinct_keys(&self) -> Vec<String> {
        let key = |(at, key): (usize, &str)| match self.keys().take(at).any(|other| other == key) {
            true => format!("{key}#{}", at + 1),
            false => key.to_owned(),
        };
        self.keys().enumerate().map(key).collect()
    }

    /// The rows, each with a cell for every key.
    pub fn rows(&self) -> &[Vec<Cell>] {
        &self.rows
    }

    /// The same rows without the columns that have these keys.
    #[must_use]
    pub fn without(&self, keys: &[&str]) -> Self {
        self.keeping(|at| !keys.contains(&self.columns[at].key.as_str()))
    }

    /// The same rows without the columns that only programs want.
    #[must_use]
    pub fn for_people(&self) -> Self {
        self.keeping(|at| !self.columns[at].label.is_empty())
    }

    /// The same rows without those of these columns that have nothing in them.
    pub(crate) fn without_empty(&self, keys: &[&str]) -> Self {
        let is_used = |at: usize| self.rows.iter().any(|row| !row[at].as_str().is_empty());
        self.keeping(|at| !keys.contains(&self.columns[at].key.as_str()) || is_used(at))
    }

    fn keeping(&self, keep: impl Fn(usize) -> bool) -> Self {
        let kept: Vec<_> = (0..self.columns.len()).filter(|&at| keep(at)).collect();
        let row = |row: &Vec<Cell>| kept.iter().map(|&at| row[at].clone()).collect();
        Self {
            columns: kept.iter().map(|&at| self.columns[at].clone()).collect(),
            rows: self.rows.iter().map(row).collect(),
        }
    }

    /// The rows under the keys.
    pub fn table(&self) -> Table {
        let mut table = Table::new(self.keys());
        self.rows.iter().for_each(|row| table.push(row.iter().cloned()));
        table
    }
}
