//! Squad lists: entry lists that also say each player's team and board.

mod caption;
mod columns;
mod roster;
mod team_lines;
#[cfg(test)]
mod tests;
mod words;

use flagfall_pairing::Player;

use self::caption::Caption;
use self::roster::Roster;
use super::header::Header;
use super::heading::Heading;
use super::{
    Entrant, EntryList, Field, MAX_ENTRANTS, Options, Row, Table, rows, too_many_rows, typed,
};
use crate::{Problem, ReadError};

/// The teams of a list, with what a preview should show of how it was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SquadList {
    /// The teams in the file's order. There is at least one.
    pub squads: Vec<Squad>,
    /// As [`EntryList::columns`].
    pub columns: Vec<(String, Option<Field>)>,
    /// What was guessed, left out or odd.
    pub warnings: Vec<Problem>,
}

/// One team. What the list does not say is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Squad {
    /// Its name.
    pub name: String,
    /// The club on the team's line, or the only one that its players have.
    pub club: String,
    /// The only federation that its players have.
    pub federation: String,
    /// The captain's name, who need not be a player.
    pub captain: String,
    /// The section asked for.
    pub section: String,
    /// The line or row that first names it, from 1.
    pub line: usize,
    /// Its players in board order, reserves last. There is at least one.
    pub entrants: Vec<Entrant>,
}

/// A list's header, its players' rows, and the lines that name teams.
struct Layout {
    header: Header,
    body: Vec<Row>,
    captions: Vec<Caption>,
    problems: Vec<Problem>,
}

pub(super) fn read(table: Table, options: &Options) -> Result<SquadList, ReadError> {
    let mut list = EntryList { warnings: table.warnings, ..EntryList::default() };
    let Layout { header, body, captions, problems } = match table.header {
        Some(index) => under_a_header(table.rows, index, options, &mut list.warnings)?,
        None => typed_lines(table.rows, options, &mut list.warnings)?,
    };
    if !body.is_empty() && captions.is_empty() && header.column(Field::Team).is_none() {
        return Err(ReadError::general(format!(
            "the list names no teams; give it a column headed Team, or name one with {}, or put \
             each team's name on a line above its players",
            Field::Team.option("HEADING")
        )));
    }
    let (columns, mut roster) = (header.columns(&body), Roster::new(&header));
    let (body, seats) = roster.sort(body, captions);
    let (read, faults) = rows::read(&header, &body, options, &mut list);
    if list.entrants.len() > MAX_ENTRANTS {
        return Err(too_many_rows());
    }
    roster.add_faults(faults, &body, &seats);
    let players =
        list.entrants.into_iter().zip(read.into_iter().map(|index| seats[index])).collect();
    let (mut squads, mut warnings) = (roster.fill(players, &mut list.warnings), list.warnings);
    roster.problems.extend(problems);
    if !roster.problems.is_empty() {
        return Err(ReadError::new(roster.problems));
    }
    for Squad { name, line, .. } in squads.extract_if(.., |squad| squad.entrants.is_empty()) {
        warnings.push(Problem::at(
            line,
            format!("{name:?} has no players, and is not taken for a team"),
        ));
    }
    if squads.is_empty() {
        return Err(ReadError::general("the list has no players"));
    }
    let heading = header.heading(Field::Team);
    let teams_are_clubs =
        Heading::read(heading).field() == Some(Field::Club) && !words::says_team(heading);
    squads.iter_mut().for_each(|squad| complete(squad, teams_are_clubs));
    warnings.sort_by_key(|warning| warning.line);
    Ok(SquadList { squads, columns, warnings })
}

fn under_a_header(
    mut above: Vec<Row>,
    index: usize,
    options: &Options,
    warnings: &mut Vec<Problem>,
) -> Result<Layout, ReadError> {
    let (body, headings) = (above.split_off(index + 1), above.remove(index));
    let (headings, body) = columns::by_player(&headings, &body).unwrap_or((headings, body));
    let has_team_lines = team_lines::are_evident(&above, &headings, &body);
    // A team's line would make a column seem to hold something else.
    let is_full = |row: &&Row| row.filled_cells().count() > 1 && !Caption::of(row).is_marked;
    let full: Vec<_> = body.iter().filter(is_full).cloned().collect();
    let sample = if 2 * full.len() < body.len() { &body } else { &full };
    let options = columns::choose(&headings, &body, options, has_team_lines)?;
    let header = Header::read(&headings, sample, &options, warnings)?;
    let (body, captions) = match header.column(Field::Team) {
        Some(_) => (body, Vec::new()),
        None => team_lines::separate(&above, body, &header, warnings)
            .map_err(|it| ReadError::new(vec![it]))?,
    };
    Ok(Layout { header, body, captions, problems: Vec::new() })
}

fn typed_lines(
    rows: Vec<Row>,
    options: &Options,
    warnings: &mut Vec<Problem>,
) -> Result<Layout, ReadError> {
    let header = Header::of_fields(&typed::FIELDS, options)?;
    let (body, captions) = team_lines::separate(&[], rows, &header, warnings)
        .map_err(|it| ReadError::new(vec![it]))?;
    let (body, problems) = typed::sort_words(&body.iter().collect::<Vec<_>>(), warnings);
    Ok(Layout { header, body, captions, problems })
}

fn complete(squad: &mut Squad, is_a_club: bool) {
    let only = |of: fn(&Player) -> &String| {
        let mut given = squad.entrants.iter().map(|it| of(&it.player)).filter(|it| !it.is_empty());
        given.next().filter(|&first| given.all(|other| other == first)).cloned()
    };
    squad.federation = only(|player| &player.federation).unwrap_or_default();
    if squad.club.is_empty() {
        squad.club = only(|player| &player.club)
            .or(is_a_club.then(|| squad.name.clone()))
            .unwrap_or_default();
    }
}
