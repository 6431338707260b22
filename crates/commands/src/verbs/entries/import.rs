//! Entering the players of an entry list.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use flagfall_formats::date::{Date, DateOrder};
use flagfall_formats::entries::{self, ColumnChoice, Options};
use flagfall_formats::{Problem, ReadError};
use flagfall_model::Section;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{EnterPlayers, Entrant, Receipt};
use flagfall_rating_list::List;
use flagfall_text::{Cell, Message, Table, plural};

use super::rating_list::pace;
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::files::{read, refusal};
use crate::verbs::teams;
use crate::{Answer, CommandError, Desk, Report, find};

const UNKNOWN_SECTIONS_SHOWN: usize = 20;

type WithWarnings<Row> = (Vec<Row>, Vec<Problem>);

verbs! {
    /// Enter all the players of a CSV file or spreadsheet, or none if a line is bad
    ///
    /// In a team section it does what import-teams does.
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
pub(crate) enum Dates {
    DayFirst,
    MonthFirst,
}

impl From<Dates> for DateOrder {
    fn from(dates: Dates) -> Self {
        match dates {
            Dates::DayFirst => Self::DayFirst,
            Dates::MonthFirst => Self::MonthFirst,
        }
    }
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
            date_order: self.dates.map(Into::into),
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
    /// The list's players or teams, each with its section and the ratings that suit that, and the
    /// list's warnings. `place` gives a row's line and the section that it asks for, and `usual` the
    /// section of one that asks for none.
    pub(crate) fn rows<'a, Row>(
        &self,
        desk: &'a Desk,
        usual: fn(&Desk) -> Outcome<&Section>,
        reader: fn(&[u8], &Options) -> Result<WithWarnings<Row>, ReadError>,
        place: fn(&Row) -> (usize, &String),
    ) -> Outcome<WithWarnings<(Row, &'a Section)>> {
        let bytes = read(&self.file)?;
        let list = |pace| {
            reader(&bytes, &Options { pace, ..self.reading.options() }).map_err(refusal(&self.file))
        };
        let usual_pace = usual(desk).map(pace).unwrap_or_default();
        let (mut rows, mut warnings) = list(usual_pace)?;
        let sections = self.sections(desk, usual, rows.iter().map(place))?;
        let paces: Vec<_> = sections.iter().copied().map(pace).collect();
        for other in [List::Standard, List::Rapid, List::Blitz] {
            if other != usual_pace && paces.contains(&other) {
                let (same, mut its_warnings) = list(other)?;
                let both = rows.iter_mut().zip(same).zip(&paces);
                both.filter(|it| *it.1 == other).for_each(|((row, its), _)| *row = its);
                its_warnings.retain(|warning| !warnings.contains(warning));
                warnings.extend(its_warnings);
            }
        }
        Ok((rows.into_iter().zip(sections).collect(), warnings))
    }

    /// Each row's section, or the lines whose cell names none.
    fn sections<'a, 'b>(
        &self,
        desk: &'a Desk,
        usual: fn(&Desk) -> Outcome<&Section>,
        asked: impl Iterator<Item = (usize, &'b String)>,
    ) -> Outcome<Vec<&'a Section>> {
        let (mut sections, mut unknown) = (Vec::new(), Vec::new());
        for (line, asked) in asked {
            match find::section_named(&desk.records, asked) {
                _ if asked.is_empty() || desk.records.sections.is_empty() => {
                    sections.push(usual(desk)?);
                }
                Some(section) => sections.push(section),
                None if unknown.len() == UNKNOWN_SECTIONS_SHOWN => break,
                None if unknown.iter().any(|&(_, name)| name == asked) => {}
                None => unknown.push((line, asked)),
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

    /// Makes the entries and says `done`, or else shows `preview` with what the hall would say.
    pub(crate) async fn send(
        &self,
        desk: &Desk,
        action: Action,
        preview: Report,
        done: Message,
        warnings: &[Problem],
    ) -> Outcome {
        if self.preview || desk.preview {
            let report =
                preview.with_notes(warnings.iter().map(|warning| format!("Note: {warning}")));
            let remarks = match desk.effect(action).await {
                Ok(effect) => effect.consequences,
                Err(refusal) => vec![format!("It would be refused: {refusal}")],
            };
            return Ok(Answer::preview(report.with_notes(remarks)));
        }
        Ok(match desk.execute(action).await? {
            Answer::Done(mut receipt) => {
                receipt.notes.extend(warnings.iter().map(ToString::to_string));
                Answer::Done(Receipt { summary: done.to_string(), ..receipt })
            }
            other => other,
        })
    }

    async fn run(self, desk: &Desk) -> Outcome {
        if desk.sections().next().is_some() && desk.sections().all(Section::has_teams) {
            return teams::import::enter(desk, &self).await;
        }
        let (rows, warnings) = self.rows(
            desk,
            Desk::section,
            |bytes, options| {
                entries::read(bytes, options).map(|list| (list.entrants, list.warnings))
            },
            |row: &entries::Entrant| (row.line, &row.section),
        )?;
        if let Some((row, section)) = rows.iter().find(|(_, section)| section.has_teams()) {
            return Err(CommandError::input(format!(
                "{}: line {}: teams play in {}; enter them with import-teams",
                self.file.display(),
                row.line,
                section.name()
            )));
        }
        let entrant = |(row, section): &(entries::Entrant, &Section)| Entrant {
            section: section.id.0,
            details: Some(super::details(&row.player)),
        };
        let entrants: Vec<_> = rows.iter().map(entrant).collect();
        let (preview, count) = (preview(desk, &entrants), entrants.len());
        let done = plural!(count, "Entered 1 player", "Entered {count} players");
        self.send(desk, Action::EnterPlayers(EnterPlayers { entrants }), preview, done, &warnings)
            .await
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
