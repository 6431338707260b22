//! A list without a header, as typed into a message: `1. WFM Ada Example 1800 NZL`.

use super::header::Field;
use super::{Row, federations, titles, values};
use crate::{Problem, ReadError};

/// The columns of the rows that [`read`] gives.
pub(super) const FIELDS: [Field; 5] =
    [Field::Name, Field::Rating, Field::FideId, Field::Title, Field::Federation];

const CURE: &str = "start the list with a row like Name,Rating,Club";

/// Sorts each line's words into [`FIELDS`].
pub(super) fn read(rows: &[Row], warnings: &mut Vec<Problem>) -> Result<Vec<Row>, ReadError> {
    let (above, rows) = rows.split_at(lines_of_title(rows));
    warnings.extend(above.iter().map(Row::taken_for_a_note));
    // In a list of names alone, the number of "Player 123" is no rating.
    let has_figures = rows.iter().any(|row| {
        words(&without_number(row).join(" ")).any(|word| figure(word).is_some_and(|n| n >= 1000))
    });
    let sort = |row: &Row| {
        let cells = sorted(&without_number(row), has_figures).ok_or_else(|| {
            let found: String = row.cells.join(" ").trim().chars().take(60).collect();
            let cause = format!("{found:?} is more than a name and a rating");
            let message = format!("{cause}, and no header row has a column of names; {CURE}");
            ReadError::new(vec![Problem::at(row.line, message)])
        })?;
        Ok(Row { line: row.line, cells })
    };
    let rows = rows.iter().map(sort).collect::<Result<Vec<_>, ReadError>>()?;
    let ratings: Vec<_> = rows.iter().filter_map(|row| figure(&row.cells[1])).collect();
    if let Some(first) = ratings.first() {
        if ratings.iter().all(|number| (1930..=2030).contains(number)) {
            let cause = format!("numbers like {first} could be ratings or years of birth");
            return Err(ReadError::general(format!("{cause}, and there is no header row; {CURE}")));
        }
        let guess = format!("there is no header row, so numbers like {first} are read as ratings");
        warnings.push(Problem::general(guess));
    }
    Ok(rows)
}

/// How many lines stand above the first player: all before number 1, or those that name an event.
fn lines_of_title(rows: &[Row]) -> usize {
    let event_words = "open|tournament|championship|championships|cup|entries|participants|players";
    let names_an_event = |row: &&Row| {
        words(&row.cells.join(" "))
            .any(|word| event_words.split('|').any(|it| it == values::key(word)))
    };
    let is_first = |row: &Row| {
        words(&row.cells.join(" ")).next().is_some_and(|word| word.trim_end_matches('.') == "1")
    };
    rows.iter().position(is_first).unwrap_or_else(|| rows.iter().take_while(names_an_event).count())
}

/// The filled cells, without the number or the bullet that the line starts with.
fn without_number(row: &Row) -> Vec<&str> {
    let is_count = |word: &str| {
        let count = word.trim_end_matches(['.', ')']);
        count.parse::<u16>().is_ok_and(|n| n < 1000) && !count.starts_with('0')
    };
    let mut cells: Vec<_> =
        row.cells.iter().map(String::as_str).filter(|c| !c.is_empty()).collect();
    match cells[..] {
        [first, _, ..] if is_count(first) || ["-", "*", "•"].contains(&first) => {
            cells.remove(0);
        }
        [first, ..] => {
            let after_count = first.split_once([' ', ',', ';']).filter(|(word, _)| is_count(word));
            cells[0] = after_count.map_or(values::without_numbering(first), |(_, rest)| rest);
        }
        [] => {}
    }
    cells
}

fn is_gap(c: char) -> bool {
    " ,;|()–—".contains(c)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !["", "-"].contains(word))
}

/// A number that could be a rating or an id.
fn figure(word: &str) -> Option<u64> {
    let number = values::whole(values::without_mark(word).unwrap_or(word)).ok();
    number.filter(|&number| number >= 100 || word == "0")
}

/// The name is the first cell up to a number, and each word after it must be evident.
fn sorted(cells: &[&str], has_figures: bool) -> Option<Vec<String>> {
    let (&first, others) = cells.split_first()?;
    let is_unrated = |word: &str| ["unrated", "unr"].contains(&&*values::key(word));
    let mut end = 0;
    for piece in first.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        if has_figures && figure(word).is_some() || is_unrated(word) {
            break;
        }
        end += piece.len();
    }
    let (name, details) = (&first[..end], [&[&first[end..]], others].concat().join(" "));
    let name = if details.is_empty() {
        name
    } else {
        name.trim_end_matches(|c| is_gap(c) && c != ')' || "-:".contains(c))
    };
    if !is_only_a_name(name, !details.is_empty()) {
        return None;
    }
    let mut sorted = vec![String::new(); FIELDS.len()];
    sorted[0] = name.into();
    for word in words(&details) {
        let field = match figure(word) {
            Some(100_000..) => Field::FideId,
            Some(_) => Field::Rating,
            None if is_unrated(word) => Field::Rating,
            None if titles::read_codes(word).is_some() => Field::Title,
            None if word.len() > 2 && federations::code(word).is_some() => Field::Federation,
            None => return None,
        };
        let cell = &mut sorted[FIELDS.iter().position(|&it| it == field)?];
        if !std::mem::replace(cell, word.into()).is_empty() {
            return None;
        }
    }
    Some(sorted)
}

/// Before a rating, `Ada Example,Riverside` and `Ada Example NZL` are likely to be more.
fn is_only_a_name(name: &str, has_details: bool) -> bool {
    let (_, after_comma) = name.split_once(',').unwrap_or_default();
    let is_code = |word: &str| federations::code(word) == Some(word);
    let may_be_more = after_comma.starts_with(|c| c != ' ') || words(name).skip(2).any(is_code);
    !(name.contains([';', '|', '"', '[', '{', '<', '@'])
        || after_comma.contains(|c: char| c == ',' || c.is_ascii_digit())
        || name.starts_with("001 ")
        || has_details && (name.is_empty() || may_be_more))
}
