//! `flagfall entries`, and the reading of an entry list for any command.

use std::path::{Path, PathBuf};

use clap::Args;
use flagfall_commands::EntryListOptions;
use flagfall_formats::entries::{self, Entrant, EntryList, Field, Options};
use flagfall_pairing::Sex;
use flagfall_text::{Cell, Table, plural};

use crate::exit::Outcome;
use crate::input;
use crate::output::Format;
use crate::pairing::refusal;

/// Show how an entry list reads, without importing it
///
/// Takes CSV, TSV, xlsx, xls, ods or typed lines of names and ratings, in any usual encoding. Says which
/// column it takes for what, and lists every bad line and duplicate at once.
#[derive(Args)]
#[command(after_help = "Examples:
  flagfall entries entries.xlsx
  flagfall entries form.csv --column 'name=Your child' --column rating=
  flagfall entries entries.csv --dates day-first --format csv")]
pub(crate) struct Arguments {
    /// The list, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    reading: EntryListOptions,
    /// How to print the players
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// Reads an entry list, and prints its warnings on stderr.
pub(crate) fn read_entries(path: &Path, options: &Options) -> Outcome<EntryList> {
    let list = entries::read(&input::read(path)?, options);
    let list = list.map_err(|error| refusal(path, &error))?;
    for warning in &list.warnings {
        tell!("warning: {}: {warning}", path.display());
    }
    Ok(list)
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let list = read_entries(&self.file, &self.reading.options())?;
        let headers = "name,fide_id,rating,title,federation,sex,born,club,section";
        let mut rows = Table::new(headers.split(','));
        for Entrant { player, section, .. } in &list.entrants {
            let text = |text: &str| if text.is_empty() { Cell::Empty } else { Cell::text(text) };
            rows.push([
                text(&player.name),
                Cell::optional_number(player.fide_id),
                Cell::optional_number(player.rating),
                player.title.map_or(Cell::Empty, Cell::code),
                text(&player.federation),
                sex_cell(player.sex),
                player.born.map_or(Cell::Empty, Cell::code),
                text(&player.club),
                text(section),
            ]);
        }
        self.format.print(&rows)?;
        tell!("{}", summary(&list));
        Ok(())
    }
}

pub(super) fn sex_cell(sex: Option<Sex>) -> Cell {
    sex.map_or(Cell::Empty, |sex| Cell::code(if sex == Sex::Male { "m" } else { "f" }))
}

fn summary(list: &EntryList) -> String {
    let players =
        plural!(list.entrants.len(), "1 player", "{} players", list.entrants.len()).to_string();
    let source = |(heading, field): &(String, Option<Field>)| {
        Some(format!("{} from {heading:?}", (*field)?))
    };
    let read: Vec<_> = list.columns.iter().filter_map(source).collect();
    if read.is_empty() { players } else { format!("{players}\nread: {}", read.join(", ")) }
}
