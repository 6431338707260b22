//! What a printout says, apart from how it looks.

use std::fmt::Display;

use flagfall_pairing::working::Working;
use flagfall_text::Table;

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
    Table(Table),
    /// A table in parts that stay together, each under its first row. The first column says which kind of
    /// row it is.
    Grouped(Table),
    /// A table with room to write in.
    Form(Table),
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
    /// Parts of a bracket, which share a page.
    Trees(Vec<Tree>),
    /// For a spreadsheet, the rows of what paper has as a drawing.
    Unprinted(Table),
}

/// A bracket, or a part of one.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    /// Each column's heading and lines. Two lines lead to one of the next column.
    pub(crate) columns: Vec<(String, Vec<TreeLine>)>,
}

/// A name on a line of a [`Tree`], with the score that brought it there.
#[derive(Clone, Debug)]
pub(crate) struct TreeLine {
    pub(crate) seed: Option<usize>,
    pub(crate) name: String,
    pub(crate) note: String,
}

impl Tree {
    /// How many lines its first column has.
    pub(crate) fn height(&self) -> usize {
        self.columns.first().map_or(0, |(_, lines)| lines.len())
    }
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

    pub(crate) fn table(&self) -> Option<&Table> {
        match self {
            Self::Table(table)
            | Self::Grouped(table)
            | Self::Form(table)
            | Self::Unprinted(table) => Some(table),
            _ => None,
        }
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
            Self::Table(table) => text.extend(table.lines()),
            Self::Grouped(table) | Self::Form(table) => text.extend(table.for_people().lines()),
            Self::Slips(slips) => slips.iter().flatten().for_each(|block| block.write_text(text)),
            Self::PlaceCards(cards) => text.extend(cards.iter().map(|(name, _)| name.clone())),
            Self::Space(_) | Self::Signatures(_) | Self::Trees(_) | Self::Unprinted(_) => {}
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
    pub(crate) fn with_table(self, table: Table, if_empty: &str) -> Self {
        let is_empty = table.is_empty();
        self.with(Block::Table(table)).with_text(is_empty.then(|| if_empty.to_owned()))
    }

    pub(crate) fn warned(mut self, warnings: impl IntoIterator<Item = String>) -> Self {
        self.warnings.extend(warnings);
        self
    }

    /// Its main table, if it has one.
    pub fn table(&self) -> Option<&Table> {
        self.blocks.iter().find_map(Block::table)
    }

    /// All that it says beside its main table, as lines of plain text.
    pub fn text(&self) -> Vec<String> {
        let main = self.blocks.iter().position(|block| block.table().is_some());
        let mut text = Vec::new();
        for (_, block) in self.blocks.iter().enumerate().filter(|(at, _)| Some(*at) != main) {
            block.write_text(&mut text);
        }
        let lines = text.into_iter().skip_while(String::is_empty);
        lines.map(|line| line.replace(char::is_control, " ")).collect()
    }
}
