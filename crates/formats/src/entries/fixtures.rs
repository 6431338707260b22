//! A league's fixtures as its organiser keeps them: a row a match, under Round, Date, Home and Away.
//!
//! ```
//! use flagfall_formats::entries::{Options, fixtures};
//!
//! let file = "Round,Date,Home,Away\n1,2027-01-09,Ash,Elm\n,,Oak,Yew\n";
//! let matches = fixtures::read(file.as_bytes(), &Options::default())?;
//! assert_eq!((matches[1].round, matches[1].teams[0].as_str()), (1, "Oak"));
//! # Ok::<(), flagfall_formats::ReadError>(())
//! ```

use super::{MAX_MIB, Options, Row, decoded, delimited, header_row, values, workbook};
use crate::date::{self, Date, DateOrder, Reading};
use crate::{Problem, ReadError};

const MAX_ROUND: u32 = 999;
const ROUND: &[&str] = &["round", "rd", "rnd", "runde", "ronde", "ronda", "runda", "turno"];
const DATE: &[&str] = &["date", "day", "datum", "fecha", "data"];
const HOME: &[&str] = &["home", "white", "first", "heim", "domicile", "local", "gazde"];
const AWAY: &[&str] = &["away", "black", "second", "gast", "exterieur", "visitante", "oaspeti"];
/// What stands in place of the opponent of a team that has no match.
const NO_TEAM: &[&str] = &["bye", "free", "-", "spielfrei", "exempt"];

/// One match of a fixture list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// The line or row, from 1.
    pub line: usize,
    /// Its round, from 1.
    pub round: u32,
    /// Its day, if the list gives one.
    pub date: Option<Date>,
    /// The home team and the away team, as the list calls them.
    pub teams: [String; 2],
}

struct Columns {
    round: usize,
    date: Option<usize>,
    teams: [usize; 2],
}

impl Columns {
    fn headed_by(cells: &[String]) -> Option<Self> {
        let column = |headings: &[&str]| {
            cells.iter().position(|cell| {
                let plain = deunicode::deunicode(cell).to_lowercase();
                plain
                    .split(|c: char| !c.is_alphabetic())
                    .next()
                    .is_some_and(|it| headings.contains(&it))
            })
        };
        Some(Self {
            round: column(ROUND)?,
            date: column(DATE),
            teams: [column(HOME)?, column(AWAY)?],
        })
    }
}

/// Reads a whole list, or refuses it with every bad line. An empty round is the one above, as under a
/// merged cell, and so is an empty date within a round. Of `options`, it goes by the encoding, the
/// sheet and the order of dates.
pub fn read(bytes: &[u8], options: &Options) -> Result<Vec<Fixture>, ReadError> {
    ReadError::check_size(bytes, MAX_MIB)?;
    let is_header = |cells: &[String]| Columns::headed_by(cells).is_some();
    let rows = match workbook::is_one(bytes) {
        true => workbook::read_headed(bytes, options, super::MAX_ROWS, is_header)?,
        false => delimited::read_headed(&decoded(bytes, options)?.0, is_header)?,
    };
    let mut top = rows.iter().take(header_row::SEARCHED_ROWS).enumerate();
    let (header, columns) = top
        .find_map(|(index, row)| Some((index, Columns::headed_by(&row.cells)?)))
        .ok_or_else(|| {
            ReadError::general(
                "no row has the headings Round, Home and Away; a Date may stand among them",
            )
        })?;
    let rows = &rows[header + 1..];
    let evident = || rows.iter().find_map(|row| date::evident_order(cell(row, columns.date?)));
    let order = options.date_order.or_else(evident);
    let (mut fixtures, mut problems, mut above) = (Vec::new(), Vec::new(), None);
    for row in rows.iter().filter(|row| !is_header(&row.cells)) {
        match read_row(row, &columns, order, &mut above) {
            Ok(fixture) => fixtures.extend(fixture),
            Err(cause) => problems.push(Problem::at(row.line, cause)),
        }
    }
    if !problems.is_empty() {
        return Err(ReadError::new(problems));
    }
    if fixtures.is_empty() {
        return Err(ReadError::general("the list has no matches"));
    }
    Ok(fixtures)
}

fn cell(row: &Row, column: usize) -> &str {
    row.cells.get(column).map_or("", String::as_str)
}

/// `above` is the round of the rows before, with the first day that it was given.
fn read_row(
    row: &Row,
    columns: &Columns,
    order: Option<DateOrder>,
    above: &mut Option<(u32, Option<Date>)>,
) -> Result<Option<Fixture>, String> {
    let round = match (cell(row, columns.round), *above) {
        ("", Some((round, _))) => round,
        (text, _) => {
            values::whole(text.trim_start_matches(|c: char| !c.is_ascii_digit() && c != '-'))
                .ok()
                .and_then(|round| u32::try_from(round).ok())
                .filter(|round| (1..=MAX_ROUND).contains(round))
                .ok_or_else(|| format!("{text:?} is not a round's number"))?
        }
    };
    let usual = above.filter(|it| it.0 == round).and_then(|it| it.1);
    *above = Some((round, usual));
    let date = day(columns.date.map_or("", |column| cell(row, column)), order)?.or(usual);
    *above = Some((round, usual.or(date)));
    let teams = columns.teams.map(|column| cell(row, column));
    match teams {
        _ if teams.iter().any(|name| NO_TEAM.contains(&&*name.to_lowercase())) => Ok(None),
        ["", ""] => Ok(None),
        ["", team] | [team, ""] => {
            Err(format!("{team} has no opponent; for a free round, write bye"))
        }
        _ => Ok(Some(Fixture { line: row.line, round, date, teams: teams.map(String::from) })),
    }
}

fn day(text: &str, order: Option<DateOrder>) -> Result<Option<Date>, String> {
    match (date::read(text), order) {
        _ if text.is_empty() => Ok(None),
        (Some(Reading::Day(day)), _)
        | (Some(Reading::Either { day_first: day, .. }), Some(DateOrder::DayFirst))
        | (Some(Reading::Either { month_first: day, .. }), Some(DateOrder::MonthFirst)) => {
            Ok(Some(day))
        }
        (Some(Reading::Either { .. }), None) => {
            Err(format!("{text} could be two days; give --dates day-first or month-first"))
        }
        _ => Err(format!("{text:?} is not a day like 2027-01-09")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(file: &str) -> Result<Vec<String>, String> {
        let fixtures =
            read(file.as_bytes(), &Options::default()).map_err(|error| error.to_string())?;
        let line = |it: &Fixture| {
            let date = it.date.map(|date| date.to_string()).unwrap_or_default();
            format!("{} {date} {}", it.round, it.teams.join("-"))
        };
        Ok(fixtures.iter().map(line).collect())
    }

    #[test]
    fn a_round_and_its_day_carry_down_and_a_free_round_is_no_match() {
        let file = "Riverside League\nRound;Date;Home team;Away team\nRound 1;09/01/2027;Ash;Elm\n;13/01/2027;Oak;Yew\n\
                    ;;Fir;Box\n;;Bay;bye\n2;;Elm;Oak\n";
        let expected =
            ["1 2027-01-09 Ash-Elm", "1 2027-01-13 Oak-Yew", "1 2027-01-09 Fir-Box", "2  Elm-Oak"];
        assert_eq!(matches(file).unwrap(), expected);
    }

    #[test]
    fn every_bad_line_is_named_and_no_day_is_guessed() {
        let error =
            matches("round,date,home,away\nfirst,,Ash,Elm\n1,01/02/2027,Ash,Elm\n2,,Ash,\n")
                .unwrap_err();
        for part in [
            "line 2: \"first\" is not a round",
            "line 3: 01/02/2027 could be two days",
            "line 4: Ash has no opponent",
        ] {
            assert!(error.contains(part), "{error}");
        }
        assert!(matches("Ash,Elm\n").unwrap_err().starts_with("no row has the headings"));
    }
}
