//! An event's folder or a TRF, as a season takes it.

use std::path::Path;

use flagfall_commands::{CommandError, EventResults};
use flagfall_event::broadcast::names::short_name;
use flagfall_formats::date::Date;
use flagfall_formats::trf::{self, Trf};
use flagfall_hall::{Archive, Folder};
use flagfall_model::Section;
use flagfall_pairing::season::Entrant;
use flagfall_pairing::standings::TieBreak;
use flagfall_reports::SectionData;

use crate::results::rank_as_stated;

pub(crate) fn read_results(path: &Path) -> Result<EventResults, CommandError> {
    if path.is_dir() { from_folder(path) } else { from_trf(path) }
}

fn first_day(data: &SectionData) -> Option<String> {
    let info = &data.trf.info;
    Date::read(&info.start_date).or_else(|| info.day_of(1)).map(|day| day.to_string())
}

fn from_folder(path: &Path) -> Result<EventResults, CommandError> {
    let archive =
        Archive::read(&Folder::new(path)).map_err(|it| CommandError::Input(it.to_string()))?;
    let records = archive.records();
    let mut days = Vec::new();
    let own = || records.sections.iter().filter(|it| it.reckoning.play_off_of.is_none());
    let section = |section: &Section| {
        let standings =
            archive.section_data(section).map_err(|it| it.cause.to_string()).and_then(|data| {
                days.extend(first_day(&data));
                let standings =
                    data.for_a_season(|index| section.start_list[index.0].0, short_name);
                standings.map_err(|error| error.to_string())
            });
        (section.name().to_owned(), standings)
    };
    Ok(EventResults {
        name: records.event.name.clone(),
        // A play-off has already put its outcome into the section that it is for.
        sections: own().map(section).collect(),
        has_finals: own()
            .any(|it| records.players_of(it).any(|player| player.record.came_from != 0)),
        first_day: days.into_iter().min().unwrap_or_default(),
        warnings: archive
            .notice()
            .map(|it| it.trim_end_matches('.').to_owned())
            .into_iter()
            .collect(),
    })
}

fn from_trf(path: &Path) -> Result<EventResults, CommandError> {
    let refuse = |cause: String| CommandError::Input(format!("{}: {cause}", path.display()));
    let trf =
        trf::read(&flagfall_commands::read_file(path)?).map_err(|it| refuse(it.to_string()))?;
    if trf.tournament.players.is_empty() {
        return Err(refuse("it has no player lines (001)".into()));
    }
    let mut data = SectionData::new(trf, None);
    rank_as_stated(&mut data);
    let tie_breaks = TieBreak::parse_list(&data.trf.info.tie_breaks.join(","));
    data.standings.tie_breaks = tie_breaks.clone().unwrap_or_default();
    data.follow_decisions();
    let standings = data.for_a_season(|index| data.trf.tournament[index].start_number, short_name);
    let mut standings = standings.map_err(|error| refuse(error.to_string()))?;
    if tie_breaks.as_ref().map_or(true, Vec::is_empty) {
        match as_published(&data.trf, &standings.entrants) {
            Some(entrants) => standings.entrants = entrants,
            None => drop(tie_breaks.map_err(|error| refuse(error.to_string()))?),
        }
    }
    Ok(EventResults {
        name: data.trf.info.name.clone(),
        first_day: first_day(&data).unwrap_or_default(),
        sections: vec![(String::new(), Ok(standings))],
        has_finals: false,
        warnings: data.trf.warnings.iter().map(ToString::to_string).collect(),
    })
}

/// In the order of the file's own ranks, unless some are missing or go against the points.
fn as_published(trf: &Trf, entrants: &[Entrant]) -> Option<Vec<Entrant>> {
    let mut ranked = entrants.to_vec();
    for entrant in &mut ranked {
        let at = trf.tournament.players.iter().position(|it| it.start_number == entrant.id)?;
        entrant.finish.rank = trf.standings.get(at)?.rank? as usize;
    }
    ranked.sort_by_key(|entrant| entrant.finish.rank);
    let fits = |two: &[Entrant]| {
        let (ahead, behind) = (two[0].finish, two[1].finish);
        ahead.score == behind.score || ahead.score > behind.score && ahead.rank < behind.rank
    };
    ranked.windows(2).all(fits).then_some(ranked)
}
