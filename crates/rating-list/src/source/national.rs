//! A national list by its layout, and any other sheet as an entry list is read.

use std::collections::{HashMap, HashSet};

use flagfall_formats::ReadError;
use flagfall_formats::entries::{self, Entrant, Options, grid};
use flagfall_pairing::rating::List;
use flagfall_pairing::{Rating, Title};

use super::layouts::{Holds, LAYOUTS, Layout};
use super::{Line, pace_in};
use crate::Error;
use crate::row::{LARGEST_ID, Row};
use crate::store::About;

const CLUB: &str = "Club";

/// `clubs` is the file that names Germany's clubs, or empty.
pub(super) fn read(
    bytes: &[u8],
    name: &str,
    clubs: &[u8],
    mut each: impl FnMut(Line, u64) -> Result<(), Error>,
) -> Result<About, Error> {
    let (clubs, pace) = (club_names(clubs), pace_in(name).unwrap_or(List::Standard));
    let (mut known, mut lines) = (None, Vec::new());
    let read = grid::read(
        bytes,
        |cells| layout_of(cells).is_some(),
        |line, cells| match &known {
            None => known = layout_of(&cells),
            Some((layout, columns)) => {
                let cell = |holds| {
                    columns.iter().filter(move |it| it.1 == holds).filter_map(|it| cells.get(it.0))
                };
                let is_a_rule = cell(Holds::Name).all(|name| !name.contains(char::is_alphabetic))
                    && cells.iter().any(|it| it.starts_with("--"));
                if !is_a_rule && cells.iter().any(|it| !it.is_empty()) {
                    let is_passive =
                        cell(Holds::Status).any(|status| !["A", ""].contains(&&**status));
                    let mut row = row(columns, &cells, &clubs);
                    row.iter_mut()
                        .filter(|_| layout.has_a_file_a_pace)
                        .for_each(|row| row.ratings.swap(0, pace as usize));
                    lines.push((is_passive, row.map_err(|fault| (line, fault))));
                }
            }
        },
    );
    read.map_err(|cause| match known {
        Some(_) => Error::BadList(format!("the list cannot be read: {cause}")),
        None => no_list(cause),
    })?;
    let Some((layout, _)) = known else { return of_a_club(bytes, each) };
    // A player with several clubs has a row for each, and the active one counts.
    lines.sort_by_key(|&(is_passive, _)| is_passive);
    let (count, mut seen) = (lines.len() as u64, HashSet::new());
    for ((_, line), done) in lines.into_iter().zip(0..) {
        if !line
            .as_ref()
            .is_ok_and(|row| !row.national_id.is_empty() && !seen.insert(row.national_id.clone()))
        {
            each(line, done * 1000 / count)?;
        }
    }
    Ok(About {
        name: layout.name.into(),
        pace: layout.has_a_file_a_pace.then_some(pace as usize),
        ..About::default()
    })
}

fn no_list(cause: impl std::fmt::Display) -> Error {
    Error::BadList(format!(
        "this is no FIDE rating list or national one, and cannot be read as a club's sheet: {cause}"
    ))
}

/// The layout with these headings, and what each column holds.
fn layout_of(headings: &[String]) -> Option<(&'static Layout, Vec<(usize, Holds)>)> {
    let keys: Vec<_> = headings.iter().map(|heading| grid::key(heading)).collect();
    LAYOUTS.iter().find_map(|layout| {
        let mut columns = Vec::new();
        for (index, &(heading, holds)) in layout.columns.iter().enumerate() {
            let earlier = layout.columns[..index].iter().filter(|it| it.0 == heading).count();
            let places: Vec<_> =
                (0..keys.len()).filter(|&at| keys[at] == grid::key(heading)).collect();
            let is_shared = earlier > 0 && holds == Holds::Blitz;
            match places.get(if is_shared { 0 } else { earlier }) {
                Some(&place) => columns.push((place, holds)),
                None if index < 3 => return None,
                None => {}
            }
        }
        Some((layout, columns))
    })
}

fn club_names(file: &[u8]) -> HashMap<String, String> {
    let (mut names, mut column) = (HashMap::new(), None);
    let place = |cells: &[String]| cells.iter().position(|it| grid::key(it) == "vereinname");
    let read: Result<_, ReadError> = grid::read(
        file,
        |cells| place(cells).is_some(),
        |_, cells| match column {
            None => column = place(&cells),
            Some(column) => names.extend(cells.first().cloned().zip(cells.get(column).cloned())),
        },
    );
    read.map(|_| names).unwrap_or_default()
}

fn row(
    columns: &[(usize, Holds)],
    cells: &[String],
    clubs: &HashMap<String, String>,
) -> Result<Row, String> {
    let mut row = Row::default();
    for &(index, holds) in columns {
        let Some(cell) = cells.get(index).filter(|cell| cell.contains(char::is_alphanumeric))
        else {
            continue;
        };
        // A letter after the figures says how sure a rating is.
        let rating = || match grid::number(cell.trim_end_matches(char::is_alphabetic)) {
            Some(points @ ..4000) => Ok(Rating::new(points as u16)),
            _ if !cell.contains(char::is_numeric) => Ok(None),
            _ => Err(format!("{cell:?} is no rating")),
        };
        match holds {
            Holds::Id => row.national_id.clone_from(cell),
            Holds::Name => {
                let parts = row
                    .name
                    .split(',')
                    .chain(cell.split(','))
                    .map(str::trim)
                    .filter(|part| !part.is_empty());
                row.name = parts.collect::<Vec<_>>().join(", ");
            }
            Holds::Sex => row.sex = grid::sex(cell),
            Holds::Born => row.birth_year = year_in(cell),
            Holds::Federation => {
                row.federation = entries::federation_code(cell).unwrap_or_default().into()
            }
            Holds::Title => row.title = Title::from_code(cell).filter(|_| cell.len() > 1),
            Holds::Club => row.club.clone_from(cell),
            Holds::ClubKey => row.club = clubs.get(cell).cloned().unwrap_or_default(),
            Holds::Status => {}
            Holds::FideId => {
                row.fide_id = grid::number(cell).filter(|&id| id <= LARGEST_ID).unwrap_or(0)
            }
            Holds::FideRating => row.quoted = rating()?,
            Holds::Standard => row.ratings[List::Standard as usize] = rating()?,
            Holds::Rapid => row.ratings[List::Rapid as usize] = rating()?,
            Holds::Blitz => row.ratings[List::Blitz as usize] = rating()?,
        }
    }
    if row.name.is_empty() { Err("there is no name".into()) } else { Ok(row) }
}

/// The year of `1987`, `25.11.1987` or `19871125`.
fn year_in(date: &str) -> Option<u16> {
    let mut parts =
        date.split(|c: char| !c.is_ascii_digit()).filter(|part| [4, 8].contains(&part.len()));
    parts.find_map(|part| part[..4].parse().ok().filter(|year| (1900..2100).contains(year)))
}

fn of_a_club(
    bytes: &[u8],
    mut each: impl FnMut(Line, u64) -> Result<(), Error>,
) -> Result<About, Error> {
    let list = entries::read(bytes, &Options::default()).map_err(no_list)?;
    if list.entrants.iter().all(|it| it.player.rating.or(it.extras.national_rating).is_none()) {
        return Err(no_list("it has no ratings"));
    }
    // Beside a column of its own, the other rating is FIDE's.
    let has_both = list.entrants.iter().any(|it| {
        it.extras.national_rating.is_some() && it.extras.national_rating != it.player.rating
    });
    for Entrant { player, extras, .. } in list.entrants {
        let (own, quoted) =
            if has_both { (extras.national_rating, player.rating) } else { (player.rating, None) };
        let row = Row {
            fide_id: player.fide_id.unwrap_or(0),
            name: player.name,
            federation: player.federation,
            sex: player.sex,
            title: player.title,
            birth_year: player.born.map(|born| born.year),
            ratings: [own, None, None],
            quoted,
            national_id: extras.national_id,
            club: player.club,
            ..Row::default()
        };
        each(Ok(row), 1000)?;
    }
    Ok(About { name: CLUB.into(), ..About::default() })
}
