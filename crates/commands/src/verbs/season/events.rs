//! Which events a season has.

use std::path::{Component, Path, PathBuf};

use clap::Args;
use flagfall_formats::season::{Season, Source, read_weight};
use flagfall_pairing::Score;
use flagfall_pairing::season::{Event, Points, Section};
use flagfall_text::{Cell, Table};

use super::Context;
use super::opened::{Opened, SeasonFile};
use crate::answer::Outcome;
use crate::{CommandError, Report};

#[derive(Clone, Args)]
pub(crate) struct Add {
    #[command(flatten)]
    file: SeasonFile,
    /// The event's folder, or a TRF; one that the season has is given the new name or weight
    event: PathBuf,
    /// The section that counts, if not all; may be repeated
    #[arg(long, value_name = "NAME")]
    sections: Vec<String>,
    /// What its points are multiplied by, if not 1
    #[arg(long, value_parser = read_weight)]
    weight: Option<Score>,
    /// What the table calls it, if not by its own name
    #[arg(long)]
    name: Option<String>,
}

#[derive(Clone, Args)]
pub(crate) struct Remove {
    #[command(flatten)]
    file: SeasonFile,
    /// The event's number in the table
    number: usize,
}

impl Add {
    pub(super) fn run(self, context: Context) -> Outcome {
        let mut opened = self.file.open(context, self.file.read_or_begin()?)?;
        let whole = self.event.canonicalize().map_err(CommandError::file(&self.event))?;
        let path = relative(&whole, &self.file.folder()?)?;
        let listed = &opened.season.events;
        let old = listed.iter().position(|it| it.path == path && it.sections == self.sections);
        let source = Source {
            name: self.name.or(old.map(|at| listed[at].name.clone())).unwrap_or_default(),
            weight: self.weight.or(old.map(|at| listed[at].weight)).unwrap_or(Score::ONE),
            path,
            sections: self.sections,
        };
        opened.take(&source, (context.read)(&whole)?)?;
        let at = match old {
            Some(at) => {
                opened.season.events[at] = source;
                opened.events.swap_remove(at);
                at
            }
            None => opened.place_the_last(source)?,
        };
        let done = format!("Event {} is {}.", at + 1, opened.events[at].name);
        let mut report =
            listing(&opened.season).with_notes([done]).with_notes(opened.warnings.clone());
        report.notes.extend(opened.open_questions()?);
        self.file.save(context, &opened.season, report)
    }
}

impl Opened {
    /// Lists the event that was read last, before those that began later. Gives its index.
    fn place_the_last(&mut self, source: Source) -> Outcome<usize> {
        let last = self.events.len() - 1;
        let (new, day) = (&self.events[last], &self.first_days[last]);
        let is_repeated = |(listed, old): (&Source, &Event)| {
            let is_same = |a: &Section, b: &Section| {
                listed.path == source.path && a.name == b.name || have_one_outcome(a, b)
            };
            old.sections.iter().any(|a| new.sections.iter().any(|b| is_same(a, b)))
        };
        let mut earlier = self.season.events.iter().zip(&self.events).zip(&self.first_days);
        let repeated = earlier.position(|(old, its_day)| {
            (its_day == day || its_day.is_empty() || day.is_empty()) && is_repeated(old)
        });
        if let Some(at) = repeated {
            return Err(CommandError::Input(format!(
                "{} would count twice: event {} has the same results; take that out first",
                source.path,
                at + 1
            )));
        }
        let at = self.first_days.iter().position(|it| !day.is_empty() && it > day).unwrap_or(last);
        self.events[at..].rotate_right(1);
        self.season.events.insert(at, source);
        Ok(at)
    }
}

/// Whether one is a copy of the other, as an event's TRF is of its folder.
fn have_one_outcome(a: &Section, b: &Section) -> bool {
    /// Fewer players may well finish alike twice.
    const FEWEST: usize = 6;
    let outcome = |section: &Section| -> Vec<_> {
        section.entrants.iter().map(|it| (it.player.name.clone(), it.finish)).collect()
    };
    a.entrants.len() >= FEWEST && outcome(a) == outcome(b)
}

/// The way from `folder` to `path`, so that a season can be moved together with its events.
fn relative(path: &Path, folder: &Path) -> Outcome<String> {
    let common = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let is_near = path.components().take(common).any(|it| matches!(it, Component::Normal(_)));
    let up = folder.components().skip(common).map(|_| Component::ParentDir);
    let parts: Option<Vec<_>> =
        up.chain(path.components().skip(common)).map(|part| part.as_os_str().to_str()).collect();
    let text = match parts {
        Some(parts) if is_near && parts.is_empty() => Some(".".into()),
        Some(parts) if is_near => Some(parts.join("/")),
        _ => path.to_str().map(String::from),
    };
    text.ok_or_else(|| {
        CommandError::Input(format!("{}: rename it in plain letters", path.display()))
    })
}

impl Remove {
    /// It reads no event, since the one to go may be lost.
    pub(super) fn run(self, context: Context) -> Outcome {
        let mut season = self.file.read()?;
        let (number, count) = (self.number, season.events.len());
        if !(1..=count).contains(&number) {
            return Err(CommandError::Input(format!(
                "there is no event {number}; the season has {count}"
            )));
        }
        let gone = season.events.remove(number - 1);
        let report =
            listing(&season).with_notes([format!("{} is no longer in the season.", gone.path)]);
        self.file.save(context, &season, report)
    }
}

/// A row for each event.
pub(super) fn listing(season: &Season) -> Report {
    let mut table = Table::new(["event", "path", "sections", "weight", "name"]);
    for (source, number) in season.events.iter().zip(1..) {
        let all = source.sections.is_empty();
        table.push([
            Cell::number(number),
            Cell::text(&source.path),
            if all { Cell::code("all") } else { Cell::text(source.sections.join(", ")) },
            Cell::number(Points::from(source.weight)),
            Cell::text(&source.name),
        ]);
    }
    Report::table(&season.name, table.without_empty(&["name"]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_near_the_season_is_found_from_there() {
        let from_cup = |path| relative(Path::new(path), Path::new("/club/cup")).unwrap();
        let paths = ["/club/cup/a/b", "/club/may", "/club/cup", "/media/may"];
        assert_eq!(paths.map(from_cup), ["a/b", "../may", ".", "/media/may"]);
    }
}
