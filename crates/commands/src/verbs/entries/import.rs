//! Entering the players of an entry list.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use flagfall_formats::date::{Date, DateOrder};
use flagfall_formats::entries::{self, ColumnChoice, EntryList, Options};
use flagfall_model::Section;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{EnterPlayers, Entrant, Receipt};
use flagfall_rating_list::List;
use flagfall_text::{Cell, Table, plural};

use super::rating_list::pace;
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::files::{read, refusal};
use crate::{Answer, CommandError, Desk, Report, find};

const UNKNOWN_SECTIONS_SHOWN: usize = 20;

verbs! {
    /// Enter all the players of a CSV file or spreadsheet, or none if a line is bad
    #[example("import entries.xlsx --preview")]
    #[facts(Kind::Change, Scope::Section)]
    Import(Import),
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let Self::Import(import) = self;
        import.run(desk).await
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Dates {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Args)]
pub(crate) struct Import {
    /// The entry list: CSV, TSV, xlsx or just names
    file: PathBuf,
    /// Show how the file reads, and enter nobody
    #[arg(long)]
    preview: bool,
    #[command(flatten)]
    reading: EntryListOptions,
}

/// The options of every command that reads an entry list.
#[derive(Clone, Args)]
pub struct EntryListOptions {
    /// Which column holds a field, like name=Child or rating= for none. The fields are name, surname,
    /// given, fide_id, rating, title, federation, sex, born, club and section
    #[arg(long, value_name = "FIELD=HEADING")]
    column: Vec<ColumnChoice>,
    /// How to read 01/02/2001, if no other date settles it
    #[arg(long)]
    dates: Option<Dates>,
    /// The text's encoding, like windows-1250, if names look wrong
    #[arg(long)]
    encoding: Option<String>,
    /// The workbook's sheet, if not the first with a list
    #[arg(long)]
    sheet: Option<String>,
    /// The heading of the rating to use; the same as --column rating=HEADING
    #[arg(long, value_name = "HEADING")]
    rating_column: Option<String>,
}

impl EntryListOptions {
    /// The same, for the reader.
    pub fn options(&self) -> Options {
        Options {
            date_order: self.dates.map(|dates| match dates {
                Dates::DayFirst => DateOrder::DayFirst,
                Dates::MonthFirst => DateOrder::MonthFirst,
            }),
            columns: self.column.clone(),
            encoding: self.encoding.clone(),
            sheet: self.sheet.clone(),
            rating_column: self.rating_column.clone(),
            today: Some(Date::today()),
            ..Options::default()
        }
    }
}

impl Import {
    /// The list, with the ratings that suit a rate of play.
    fn list(&self, bytes: &[u8], pace: List) -> Outcome<EntryList> {
        let mut options = self.reading.options();
        options.pace = pace;
        entries::read(bytes, &options).map_err(refusal(&self.file))
    }

    /// Each row's section, or the lines whose cell names none.
    fn sections<'a>(&self, desk: &'a Desk, list: &EntryList) -> Outcome<Vec<&'a Section>> {
        let (mut sections, mut unknown) = (Vec::new(), Vec::new());
        for row in &list.entrants {
            match find::section_named(&desk.records, &row.section) {
                _ if row.section.is_empty() || desk.records.sections.is_empty() => {
                    sections.push(desk.section()?);
                }
                Some(section) => sections.push(section),
                None if unknown.len() == UNKNOWN_SECTIONS_SHOWN => break,
                None if unknown.iter().any(|&(_, name)| name == &row.section) => {}
                None => unknown.push((row.line, &row.section)),
            }
        }
        if unknown.is_empty() {
            return Ok(sections);
        }
        let unknown: Vec<_> =
            unknown.iter().map(|(line, name)| format!("{name:?} (line {line})")).collect();
        Err(CommandError::input(format!(
            "{}: no section is called {}; the sections are {}. Correct the list, add the section, or \
             give --column section= to enter everybody in one",
            self.file.display(),
            unknown.join(" or "),
            desk.records.section_names()
        )))
    }

    async fn run(self, desk: &Desk) -> Outcome {
        let bytes = read(&self.file)?;
        let usual = desk.section().map(pace).unwrap_or_default();
        let mut list = self.list(&bytes, usual)?;
        let sections = self.sections(desk, &list)?;
        let paces: Vec<_> = sections.iter().copied().map(pace).collect();
        for other in [List::Standard, List::Rapid, List::Blitz] {
            if other != usual && paces.contains(&other) {
                let mut same = self.list(&bytes, other)?;
                let rows = list.entrants.iter_mut().zip(same.entrants).zip(&paces);
                rows.filter(|it| *it.1 == other).for_each(|((row, its), _)| *row = its);
                same.warnings.retain(|warning| !list.warnings.contains(warning));
                list.warnings.extend(same.warnings);
            }
        }
        let entrant = |((_, details), section): (_, &Section)| Entrant {
            section: section.id.0,
            details: Some(details),
        };
        let entrants: Vec<_> = super::entrants(&list).zip(sections).map(entrant).collect();
        let warnings = list.warnings.iter().map(|warning| format!("Note: {warning}"));
        if self.preview || desk.preview {
            let report = preview(desk, &entrants).with_notes(warnings);
            let remarks = match desk.effect(Action::EnterPlayers(EnterPlayers { entrants })).await {
                Ok(effect) => effect.consequences,
                Err(refusal) => vec![format!("It would be refused: {refusal}")],
            };
            return Ok(Answer::preview(report.with_notes(remarks)));
        }
        let count = entrants.len();
        let answer = desk.execute(Action::EnterPlayers(EnterPlayers { entrants })).await?;
        let done = plural!(count, "Entered 1 player", "Entered {count} players").to_string();
        Ok(match answer {
            Answer::Done(mut receipt) => {
                receipt.notes.extend(list.warnings.iter().map(ToString::to_string));
                Answer::Done(Receipt { summary: done, ..receipt })
            }
            other => other,
        })
    }
}

fn preview(desk: &Desk, entrants: &[Entrant]) -> Report {
    let mut table = Table::new(std::iter::once("section").chain(super::headers()));
    for (section, details) in
        entrants.iter().filter_map(|entrant| Some((entrant.section, entrant.details.as_ref()?)))
    {
        table.push(
            std::iter::once(Cell::text(desk.records.section_name(section)))
                .chain(super::cells(details)),
        );
    }
    Report::table("Preview: nobody has been entered", table)
}

#[cfg(test)]
mod tests {
    use flagfall_model::Records;

    use crate::{Focus, Form, VerbName};

    #[test]
    fn the_form_takes_several_columns_in_one_field() {
        let form = Form::new(VerbName::Import, &Records::default(), Focus::default());
        let with =
            |columns| form.clone().typed("file", "list.csv").typed("column", columns).parse();
        assert!(with("name=Your child; rating=").is_ok());
        let refusal = with("name=Your child; age=Age").err().unwrap().to_string();
        assert!(refusal.contains("'age=Age' for column: write FIELD=HEADING"), "{refusal}");
    }
}
