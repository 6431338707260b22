//! An entry list as a front end shows it, to be put right before it is imported.

use std::collections::BTreeMap;

use flagfall_formats::Problem;
use flagfall_formats::date::DateOrder;
use flagfall_formats::entries::{self, Field, Options, Survey};

use super::Import;
use crate::answer::Outcome;
use crate::{Desk, Report, files};

/// How a list reads under the options given.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Each column's heading, what it is taken for, and its first filled cell.
    pub columns: Vec<(String, Option<Field>, String)>,
    /// Each thing that the column of sections says, how often, and the section that it names.
    pub sections: Vec<(String, usize, Option<String>)>,
    /// What stands in the way.
    pub faults: Vec<BadLine>,
    /// What was guessed or left out.
    pub doubts: Vec<BadLine>,
    /// A fault is that dates could have the day or the month first.
    pub has_unclear_dates: bool,
    /// What would be entered and changed. Absent while anything stands in the way.
    pub report: Option<Report>,
}

/// A fault or a doubt.
#[derive(Clone, Debug)]
pub struct BadLine {
    /// What it is.
    pub cause: String,
    /// The line's number and its cells, if it is about one player's line.
    pub line: Option<(usize, Vec<String>)>,
}

impl Import {
    /// `report` is the preview, or the reason why there is none.
    pub(super) fn sheet(
        &self,
        desk: &Desk,
        has_teams: bool,
        report: Outcome<Report>,
    ) -> Outcome<Sheet> {
        let bytes = files::read(&self.file)?;
        let options = self.options(desk.section().ok());
        let Survey { mut columns, lines } = entries::survey(&bytes, &options);
        let read = match has_teams {
            true => entries::squads(&bytes, &options).map(|list| (list.columns, list.warnings)),
            false => entries::read(&bytes, &options).map(|list| (list.columns, list.warnings)),
        };
        let bad = |problem: &Problem| {
            let cells = |line| lines.iter().find(|it| it.0 == line).map(|it| it.1.clone());
            let is_under_the_header =
                |&line: &usize| lines.first().is_none_or(|first| line >= first.0);
            let line = problem
                .line
                .filter(is_under_the_header)
                .map(|line| (line, cells(line).unwrap_or_default()));
            BadLine { cause: problem.to_string(), line }
        };
        let (mut faults, doubts): (Vec<_>, Vec<_>) = match read {
            Ok((read, warnings)) => {
                for (heading, field) in &mut columns {
                    *field = read.iter().find(|it| it.0 == *heading).map_or(*field, |it| it.1);
                }
                (Vec::new(), warnings.iter().map(bad).collect())
            }
            Err(error) => (error.problems().iter().map(bad).collect(), Vec::new()),
        };
        let with_an_order = Options { date_order: Some(DateOrder::DayFirst), ..options.clone() };
        let faults_then = || match has_teams {
            true => entries::squads(&bytes, &with_an_order).err(),
            false => entries::read(&bytes, &with_an_order).err(),
        };
        let has_unclear_dates = !faults.is_empty()
            && faults_then().map_or(0, |error| error.problems().len()) < faults.len();
        let cells = |at: usize| {
            lines.iter().filter_map(move |(_, cells)| cells.get(at)).filter(|cell| !cell.is_empty())
        };
        let mut asked = BTreeMap::<&str, usize>::new();
        for cell in
            columns.iter().position(|it| it.1 == Some(Field::Section)).into_iter().flat_map(cells)
        {
            *asked.entry(cell).or_default() += 1;
        }
        let all = asked.keys().copied().collect();
        let named = |cell| {
            super::sections::named(&desk.records, &self.section_as, &all, cell)
                .map(|it| it.name().to_owned())
        };
        let sections: Vec<_> =
            asked.iter().map(|(&cell, &count)| (cell.to_owned(), count, named(cell))).collect();
        if let (Err(error), true) =
            (&report, faults.is_empty() && sections.iter().all(|it| it.2.is_some()))
        {
            faults.push(BadLine { cause: error.to_string(), line: None });
        }
        let columns = columns.into_iter().enumerate().map(|(at, (heading, field))| {
            (heading, field, cells(at).next().cloned().unwrap_or_default())
        });
        Ok(Sheet {
            columns: columns.collect(),
            has_unclear_dates,
            sections,
            faults,
            doubts,
            report: report.ok(),
        })
    }
}
