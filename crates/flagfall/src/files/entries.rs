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
use crate::pairing::{refusal, tell_warnings};

/// Show how an entry list reads, without importing it
///
/// Takes CSV, TSV, xlsx, xls, ods or typed lines of names and ratings, in any usual encoding. Says which
/// column it takes for what, and lists every bad line and duplicate at once.
#[derive(Args)]
#[command(after_help = "Examples:
  flagfall entries entries.xlsx
  flagfall entries form.csv --column 'name=Your child' --column rating=
    flagfall entries entries.csv --dates day-first --format csv
  flagfall entries squads.xlsx --teams")]
pub(crate) struct Arguments {
    /// The list, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    reading: EntryListOptions,
    /// Read squads: each player has a team and a board, and a team may have a captain
    #[arg(long)]
    teams: bool,
    /// How to print the players
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// Reads an entry list, and prints its warnings on stderr.
pub(crate) fn read_entries(path: &Path, options: &Options) -> Outcome<EntryList> {
    let list = entries::read(&input::read(path)?, options);
    let list = list.map_err(|error| refusal(path, &error))?;
    tell_warnings(path, &list.warnings);
    Ok(list)
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        if self.teams {
            return self.show_squads();
        }
        let list = read_entries(&self.file, &self.reading.options())?;
        let mut rows = Table::new(PLAYER_COLUMNS.split(',').chain(Entrant::MORE_COLUMNS));
        list.entrants.iter().for_each(|entrant| {
            rows.push(player_cells(entrant).into_iter().chain(entrant.more_cells()))
        });
        self.format.print(&rows.without_empty(&Entrant::MORE_COLUMNS))?;
        tell!("{}", summary(list.entrants.len(), &list.columns));
        Ok(())
    }

    fn show_squads(&self) -> Outcome {
        let list = entries::squads(&input::read(&self.file)?, &self.reading.options());
        let list = list.map_err(|error| refusal(&self.file, &error))?;
        tell_warnings(&self.file, &list.warnings);
        let mut rows = Table::new(
            ["team", "board"].into_iter().chain(PLAYER_COLUMNS.split(',')).chain(["captain"]),
        );
        for squad in &list.squads {
            for (board, entrant) in (1..).zip(&squad.entrants) {
                let place = [text(&squad.name), Cell::number(board)];
                rows.push(
                    place.into_iter().chain(player_cells(entrant)).chain([text(&squad.captain)]),
                );
            }
        }
        self.format.print(&rows)?;
        let teams = plural!(list.squads.len(), "1 team", "{} teams", list.squads.len());
        tell!("{teams}, {}", summary(rows.rows().len(), &list.columns));
        Ok(())
    }
}

const PLAYER_COLUMNS: &str = "name,fide_id,rating,title,federation,sex,born,club,section";

fn text(text: &str) -> Cell {
    if text.is_empty() { Cell::Empty } else { Cell::text(text) }
}

fn player_cells(Entrant { player, section, .. }: &Entrant) -> [Cell; 9] {
    [
        text(&player.name),
        Cell::optional_number(player.fide_id),
        Cell::optional_number(player.rating),
        player.title.map_or(Cell::Empty, Cell::code),
        text(&player.federation),
        sex_cell(player.sex),
        player.born.map_or(Cell::Empty, Cell::code),
        text(&player.club),
        text(section),
    ]
}

pub(super) fn sex_cell(sex: Option<Sex>) -> Cell {
    sex.map_or(Cell::Empty, |sex| Cell::code(if sex == Sex::Male { "m" } else { "f" }))
}

fn summary(players: usize, columns: &[(String, Option<Field>)]) -> String {
    let players = plural!(players, "1 player", "{players} players").to_string();
    let source = |(heading, field): &(String, Option<Field>)| {
        Some(format!("{} from {heading:?}", (*field)?))
    };
    let read: Vec<_> = columns.iter().filter_map(source).collect();
    if read.is_empty() { players } else { format!("{players}\nread: {}", read.join(", ")) }
}
