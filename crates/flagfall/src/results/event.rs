//! The file that a command works on, and how a sheet of it is shown.

use std::path::PathBuf;

use clap::Args;
use flagfall_event::hints::COMMAND_LINE_HINTS;
use flagfall_pairing::PlayerIndex;
use flagfall_pairing::standings::Category;
use flagfall_reports::{Request, SectionData, Sheet};
use flagfall_text::Table;

use super::{print, warn};
use crate::exit::{Exit, Failure, Outcome};
use crate::output::Format;
use crate::pairing::read_trf;

#[derive(Args)]
pub(super) struct Source {
    /// The tournament report file, or - for standard input
    #[arg(value_name = "TRF")]
    file: PathBuf,
    /// The event's year, for ages [default: that of the file's start date]
    #[arg(long)]
    year: Option<u16>,
}

#[derive(Args)]
pub(super) struct Showing {
    /// Show the working for one player, given by start number or part of the name
    #[arg(long, value_name = "PLAYER")]
    explain: Option<String>,
    /// How to print the rows
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: Format,
}

pub(super) struct Event {
    pub(super) data: SectionData,
    pub(super) file: PathBuf,
}

/// Adds to the file's list those that an option names.
pub(super) fn add_players(listed: &mut Vec<PlayerIndex>, given: Vec<PlayerIndex>) {
    listed.extend(given);
    listed.sort_unstable();
    listed.dedup();
}

impl Source {
    pub(super) fn open(self) -> Outcome<Event> {
        let event = Event {
            data: SectionData::new(read_trf(&self.file)?, self.year).with_hints(COMMAND_LINE_HINTS),
            file: self.file,
        };
        if event.data.trf.tournament.players.is_empty() {
            return Err(event.refusal("it has no player lines (001)"));
        }
        Ok(event)
    }
}

impl Showing {
    /// Prints a sheet's rows as `shape` lays them out, or one player's working in their place.
    pub(super) fn show(
        &self,
        event: &Event,
        mut request: Request,
        shape: impl Fn(&Table) -> Table,
    ) -> Outcome {
        request.player = self.explain.as_ref().map(|player| event.player(player)).transpose()?;
        let sheet = event.sheet(&request)?;
        sheet.warnings.iter().for_each(warn);
        let text: String = sheet.text().into_iter().map(|line| line + "\n").collect();
        match (sheet.table(), self.format) {
            (None, _) => print(text),
            (Some(grid), Format::Table) if grid.rows().is_empty() => print(text),
            (Some(grid), Format::Table) => {
                self.format.print(&shape(&grid.for_people()))?;
                print(if text.is_empty() { text } else { format!("\n{text}") })
            }
            (Some(grid), _) => {
                text.lines().for_each(|line| tell!("{line}"));
                self.format.print(&shape(grid))
            }
        }
    }
}

impl Event {
    pub(super) fn refusal(&self, cause: impl std::fmt::Display) -> Failure {
        Exit::BadInput.because(format!("{}: {cause}", self.file.display()))
    }

    /// A TRF has no clubs, so a club's standings or prizes would be empty without a word.
    pub(super) fn need_clubs(&self, request: &Request) -> Outcome {
        let funds = self.data.prizes.iter().flat_map(|rules| &rules.funds);
        let mut categories = funds.flat_map(|fund| &fund.category).chain(&request.category);
        let players = &self.data.trf.tournament.players;
        if categories.any(Category::depends_on_club) && players.iter().all(|it| it.club.is_empty())
        {
            return Err(self.refusal("a TRF has no clubs; give an entry list with --clubs"));
        }
        Ok(())
    }

    fn sheet(&self, request: &Request) -> Outcome<Sheet> {
        self.need_clubs(request)?;
        Ok(self.data.sheets(request).map_err(|error| self.refusal(error))?.swap_remove(0))
    }

    /// The player with that start number, or the only one with those words in their name.
    pub(super) fn player(&self, wanted: &str) -> Outcome<PlayerIndex> {
        let tournament = &self.data.trf.tournament;
        let key = |text: &str| deunicode::deunicode(text).to_lowercase().replace(',', " ");
        let (number, words) = (wanted.trim().parse::<u32>(), key(wanted));
        let fits = |player: &PlayerIndex| match number {
            Ok(number) => tournament[*player].start_number == number,
            Err(_) => {
                let name = key(&tournament[*player].name);
                words.split_whitespace().all(|word| name.contains(word))
            }
        };
        match tournament.indices().filter(fits).collect::<Vec<_>>()[..] {
            [player] => Ok(player),
            [] => Err(self.refusal(format!(
                "there is no player {wanted:?}; give a start number or part of a name"
            ))),
            ref several => {
                let named = |&p: &PlayerIndex| {
                    format!("{} ({})", tournament[p].name, tournament[p].start_number)
                };
                let some: Vec<_> = several.iter().take(5).map(named).collect();
                Err(self.refusal(format!(
                    "{wanted:?} fits {} players, such as {}; give the start number",
                    several.len(),
                    some.join("; ")
                )))
            }
        }
    }

    /// The players with these start numbers, of which none may come twice.
    pub(super) fn players(&self, numbers: &[u32]) -> Outcome<Vec<PlayerIndex>> {
        let player = |(index, number): (usize, &u32)| {
            if numbers[..index].contains(number) {
                return Err(Exit::BadInput.because(format!("player {number} is listed twice")));
            }
            self.player(&number.to_string())
        };
        numbers.iter().enumerate().map(player).collect()
    }
}
