//! A season's file, and its events as they now stand.

use std::path::{Path, PathBuf};

use clap::Args;
use flagfall_formats::entries::name_key;
use flagfall_formats::file;
use flagfall_formats::season::{self, EntryRef, Season, Settled, Source};
use flagfall_pairing::season::{Answer as Ruling, Award, Event, People, Seat};

use super::{Context, EventResults};
use crate::answer::Outcome;
use crate::{Answer, CommandError, Report, files};

/// The first argument of every season's verb.
#[derive(Clone, Args)]
pub(super) struct SeasonFile {
    /// The season's file, like cup.season
    #[arg(id = "season", value_name = "SEASON")]
    pub(super) path: PathBuf,
}

impl SeasonFile {
    pub(super) fn read(&self) -> Outcome<Season> {
        season::read(&files::read(&self.path)?).map_err(files::refusal(&self.path))
    }

    /// A season that has no file yet is named after the one it will have.
    pub(super) fn read_or_begin(&self) -> Outcome<Season> {
        if self.path.exists() {
            return self.read();
        }
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Season { name, ..Season::default() })
    }

    /// Writes the file, and answers with `report`.
    pub(super) fn save(&self, context: Context, season: &Season, report: Report) -> Outcome {
        if context.preview {
            return Ok(Answer::preview(report));
        }
        file::write(&self.path, season::write(season)).map_err(CommandError::file(&self.path))?;
        Ok(report.into())
    }

    /// The folder from which the events' paths go.
    pub(super) fn folder(&self) -> Outcome<PathBuf> {
        let whole = self.path.canonicalize().or_else(|_| std::path::absolute(&self.path));
        let folder = whole.and_then(|whole| whole.parent().unwrap_or(&whole).canonicalize());
        folder.map_err(CommandError::file(&self.path))
    }

    pub(super) fn open(&self, context: Context, season: Season) -> Outcome<Opened> {
        let folder = self.folder()?;
        let mut opened =
            Opened { events: Vec::new(), first_days: Vec::new(), warnings: Vec::new(), season };
        for (source, number) in opened.season.events.clone().iter().zip(1..) {
            let path = folder.join(&source.path);
            if !path.exists() {
                return Err(CommandError::NotNow(format!(
                    "event {number} is no longer at {}; put it back, or take it out of the season",
                    path.display()
                )));
            }
            opened.take(source, (context.read)(&path)?)?;
        }
        Ok(opened)
    }
}

/// A season with its events' standings. Its lists are in the order of the season's events.
pub(super) struct Opened {
    pub(super) season: Season,
    pub(super) events: Vec<Event>,
    pub(super) first_days: Vec<String>,
    pub(super) warnings: Vec<String>,
}

impl Opened {
    /// Adds the event that `source` names, with the sections that count.
    pub(super) fn take(&mut self, source: &Source, results: EventResults) -> Outcome<()> {
        let refuse = |cause: String| CommandError::Input(format!("{}: {cause}", source.path));
        let is_called = |name: &str, typed: &str| name.to_lowercase() == typed.to_lowercase();
        let names: Vec<_> = results.sections.iter().map(|it| it.0.as_str()).collect();
        if let Some(typed) =
            source.sections.iter().find(|it| !names.iter().any(|name| is_called(name, it)))
        {
            return Err(refuse(match names[..] {
                [] | [""] => "it has no sections to choose from".into(),
                _ => format!("it has no section {typed:?}, but {}", names.join(", ")),
            }));
        }
        let (is_all, is_alone) = (source.sections.is_empty(), names.len() == 1);
        if is_all && results.has_finals {
            return Err(refuse(format!(
                "it has groups and finals, so name the sections that count, of {}",
                names.join(", ")
            )));
        }
        let (mut warnings, mut sections) = (results.warnings, Vec::new());
        for (name, section) in results.sections {
            match section {
                _ if !is_all && !source.sections.iter().any(|it| is_called(&name, it)) => {}
                Ok(section) => sections.push(section),
                Err(why) if is_alone => return Err(refuse(why)),
                Err(why) if is_all => warnings.push(format!("{name} is left out: {why}")),
                Err(why) => return Err(refuse(format!("{name} cannot count: {why}"))),
            }
        }
        let goes_by_place = matches!(self.season.rules.award, Award::Places(_));
        if !goes_by_place && sections.iter().any(|section| !section.ranks_by_score) {
            warnings.push("its places do not go by the score that counts here".into());
        }
        let stem = Path::new(&source.path).file_stem().unwrap_or_default().to_string_lossy();
        let mut name = if results.name.is_empty() { stem.into_owned() } else { results.name };
        if !is_all && !is_alone {
            let chosen: Vec<_> = sections.iter().map(|section| section.name.as_str()).collect();
            name = format!("{name}: {}", chosen.join(", "));
        }
        let name = if source.name.is_empty() { name } else { source.name.clone() };
        self.warnings.extend(warnings.iter().map(|warning| format!("Note: {name}: {warning}.")));
        let year = results.first_day.get(..4).and_then(|year| year.parse().ok());
        self.events.push(Event { name, year, weight: source.weight, sections });
        self.first_days.push(results.first_day);
        Ok(())
    }

    pub(super) fn reference(&self, seat: Seat) -> EntryRef {
        let entrant = seat.entrant(&self.events);
        let event = self.season.events[seat.event].path.clone();
        EntryRef { event, id: entrant.id, name: entrant.player.name.clone() }
    }

    /// The entry of that name, or of several the one with that number. A TRF may be numbered anew.
    fn seat(&self, entry: &EntryRef) -> Option<Seat> {
        let (mut seats, key) = (Seat::all(&self.events), name_key(&entry.name));
        seats.retain(|seat| {
            self.season.events[seat.event].path == entry.event
                && name_key(&seat.entrant(&self.events).player.name) == key
        });
        let numbered = seats.iter().find(|seat| seat.entrant(&self.events).id == entry.id);
        numbered.or(seats.first().filter(|_| seats.len() == 1)).copied()
    }

    /// `None` for an answer about somebody who is no longer in an event under that name.
    pub(super) fn ruling(&self, settled: &Settled) -> Option<Ruling> {
        let [one, other] = &settled.entries;
        Some(Ruling { seats: [self.seat(one)?, self.seat(other)?], verdict: settled.verdict })
    }

    pub(super) fn people(&self) -> Outcome<People> {
        let rulings: Vec<_> = self.season.answers.iter().filter_map(|it| self.ruling(it)).collect();
        People::of(&self.events, &rulings).map_err(|contradiction| {
            let [one, other] = contradiction.seats.map(|seat| self.describe(seat));
            CommandError::Input(format!("{one} and {other} cannot be one person: {contradiction}"))
        })
    }
}
