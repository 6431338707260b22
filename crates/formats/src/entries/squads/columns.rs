//! The columns of the team, the board and the captain.

use super::words::{self, Place};
use crate::entries::column::Column;
use crate::entries::heading::{Heading, Tag};
use crate::entries::{ColumnChoice, Field, Options, Row};
use crate::{Problem, ReadError};

type Test<'a> = &'a dyn Fn(&Column) -> bool;

/// The options with a choice added for each of the three that the arbiter has left open. Unless
/// `has_team_lines`, a school's or a club's column will do for the team.
pub(super) fn choose(
    header: &Row,
    body: &[Row],
    options: &Options,
    has_team_lines: bool,
) -> Result<Options, ReadError> {
    let mut columns = Column::all(header, body);
    let is_taken = |column: &Column| {
        options
            .columns
            .iter()
            .any(|it| it.is_headed(column.text) || it.place() == Some(column.index))
    };
    columns.retain(|column| !column.is_empty() && !is_taken(column));
    let is_a_body = |column: &Column| column.field() == Some(Field::Club);
    let is_a_team = |it: &Column| words::says_team(it.text) && !it.heading.has(Tag::Id);
    let holds_places = |it: &Column| it.is_mostly(|cell| Place::read(cell).is_some());
    let tests: [(Field, Test); 6] = [
        (Field::Team, &is_a_team),
        (Field::Team, &|it| !has_team_lines && is_a_body(it) && it.heading.has(Tag::Team)),
        (Field::Team, &|it| !has_team_lines && is_a_body(it)),
        (Field::Board, &|it| words::says_board(it.text)),
        (Field::Board, &|it| words::says_order(it.text) && holds_places(it)),
        (Field::Captain, &|it| words::says_captain(it.text)),
    ];
    let mut options = options.clone();
    for (field, test) in tests {
        let found: Vec<_> = columns.iter().filter(|it| test(it)).collect();
        let Some(first) =
            found.first().filter(|_| options.columns.iter().all(|it| it.field != field))
        else {
            continue;
        };
        if let Some(other) = found.iter().find(|other| other.cells != first.cells) {
            let (one, other, cure) = (first.text, other.text, field.option("HEADING"));
            let cause =
                format!("both {one:?} and {other:?} could be the {field}; say which with {cure}");
            return Err(ReadError::new(vec![Problem::at(header.line, cause)]));
        }
        options
            .columns
            .push(ColumnChoice { field, heading: format!("column {}", first.index + 1) });
    }
    Ok(options)
}

/// A form that has a line for each team, with columns like `Board 1` and `Board 1 rating`, as a header
/// and a row for each player. `None` for any other list.
pub(super) fn by_player(header: &Row, body: &[Row]) -> Option<(Row, Vec<Row>)> {
    let is_a_player = |word: &str| Heading::read(word).has(Tag::Player);
    let (mut shared, mut own) = (Vec::new(), Vec::new());
    for (column, heading) in header.cells.iter().enumerate() {
        match Place::in_heading(heading, is_a_player) {
            Some((place, rest)) => {
                let is_the_name =
                    rest.is_empty() || Heading::read(&rest).field() == Some(Field::Name);
                own.push((
                    column,
                    place,
                    if is_the_name { "Player name".to_owned() } else { rest },
                ));
            }
            None => shared.push(column),
        }
    }
    let mut places: Vec<_> = own.iter().map(|it| it.1).collect();
    let mut details: Vec<_> = own.iter().map(|it| it.2.clone()).collect();
    places.sort_unstable();
    places.dedup();
    details.sort_unstable();
    details.dedup();
    if places.len() < 2 {
        return None;
    }
    let cell = |row: &Row, column: usize| row.cells.get(column).cloned().unwrap_or_default();
    let with_shared = |row: &Row, cells: Vec<String>| Row {
        line: row.line,
        cells: shared.iter().map(|&column| cell(row, column)).chain(cells).collect(),
    };
    let player = |row: &Row, place: Place| {
        let detail = |detail: &String| {
            let column = own.iter().find(|it| it.1 == place && it.2 == *detail);
            column.map(|it| cell(row, it.0)).unwrap_or_default()
        };
        let cells: Vec<_> = details.iter().map(detail).collect();
        let is_filled = cells.iter().any(|cell| !cell.is_empty());
        is_filled.then(|| with_shared(row, [vec![place.name()], cells].concat()))
    };
    let rows = body.iter().flat_map(|row| places.iter().filter_map(|&place| player(row, place)));
    let rows = rows.take(crate::entries::MAX_ROWS).collect();
    Some((with_shared(header, [&["Board".to_owned()], &details[..]].concat()), rows))
}
