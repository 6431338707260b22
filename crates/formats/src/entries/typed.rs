//! A list without a header, as typed into a message: `1. WFM Ada Example 1800 NZL`.

use std::collections::HashMap;

use super::{Field, Options, Row, captions, federations, preamble, titles, values};
use crate::Problem;
use crate::date::Date;

/// The columns of the rows that [`read`] gives.
pub(super) const FIELDS: [Field; 5] =
    [Field::Name, Field::Rating, Field::FideId, Field::Title, Field::Federation];

const CURE: &str = "start the list with a row like Name,Rating,Club, or name its own \
    heading with --column name=HEADING";

/// Sorts each line's words into [`FIELDS`], and says which lines cannot be sorted.
pub(super) fn read(
    rows: &[Row],
    options: &Options,
    warnings: &mut Vec<Problem>,
) -> (Vec<Row>, Vec<Problem>) {
    let mut players = without_captions(rows, warnings);
    if let Some(row) = unknown_header(&players) {
        let cause = "looks like a header, but no header row has a known column of names";
        return (
            Vec::new(),
            vec![Problem::at(row.line, format!("{:?} {cause}; {CURE}", row.text()))],
        );
    }
    let title = match preamble::length(&players, options) {
        Ok(length) => length,
        Err(row) => {
            let cause = "could be a heading, a title or a player, and there is no header row";
            let message = format!("{:?} {cause}; {CURE}", row.text());
            return (Vec::new(), vec![Problem::at(row.line, message)]);
        }
    };
    warnings.extend(players.drain(..title).map(Row::taken_for_a_note));
    sort_words(&players, warnings)
}

/// The same, for lines that are known to be players.
pub(super) fn sort_words(
    players: &[&Row],
    warnings: &mut Vec<Problem>,
) -> (Vec<Row>, Vec<Problem>) {
    let lines: Vec<Vec<_>> =
        players.iter().map(|row| without_number(row).into_iter().map(spaced).collect()).collect();
    let has_figures = has_figures(&lines);
    let (mut rows, mut problems) = (Vec::new(), Vec::new());
    for (row, cells) in players.iter().zip(&lines) {
        let mut doubts = Vec::new();
        let cause = match sorted(cells, has_figures, &mut doubts) {
            _ if may_be_half_a_name(cells) => "may have its name in two columns",
            None => "is more than a name and a rating",
            Some(cells) => {
                rows.push(Row { line: row.line, cells });
                warnings.extend(doubts.into_iter().map(|doubt| Problem::at(row.line, doubt)));
                continue;
            }
        };
        let found: String = row.text().chars().take(60).collect();
        let message = format!("{found:?} {cause}, and no header row has a column of names; {CURE}");
        problems.push(Problem::at(row.line, message));
    }
    warnings.extend(second_column_warning(&rows));
    let ratings: Vec<_> = rows.iter().filter_map(|row| figure(&row.cells[1])).collect();
    if let Some(first) = ratings.first() {
        if problems.is_empty() && ratings.iter().all(|number| (1930..=2030).contains(number)) {
            let cause = format!("numbers like {first} could be ratings or years of birth");
            problems.push(Problem::general(format!("{cause}, and there is no header row; {CURE}")));
        }
        let guess = format!("there is no header row, so numbers like {first} are read as ratings");
        warnings.push(Problem::general(guess));
    }
    let ids: Vec<_> = rows.iter().filter_map(|row| figure(&row.cells[2])).collect();
    if let Some(first) = ids.first() {
        if let Some(other) = other_meaning(&ids).filter(|_| problems.is_empty()) {
            let cause = format!("numbers like {first} could be FIDE ids or {other}");
            problems.push(Problem::general(format!("{cause}, and there is no header row; {CURE}")));
        }
        let guess = format!("there is no header row, so numbers like {first} are read as FIDE ids");
        warnings.push(Problem::general(guess));
    }
    (rows, problems)
}

/// What a column of long numbers may well be, other than FIDE ids, of which few have nine digits
/// and none has ten.
fn other_meaning(numbers: &[u64]) -> Option<&'static str> {
    let digits: Vec<_> = numbers.iter().map(|number| number.ilog10() + 1).collect();
    if numbers.iter().all(|&number| is_like_a_birth_date(number)) {
        Some("dates of birth")
    } else if digits.iter().all(|&count| count >= 9) || digits.iter().any(|&count| count >= 10) {
        Some("phone numbers")
    } else {
        None
    }
}

/// `20110304`, `4032011` or `3042011`: a day with the year first or last, and no separators.
fn is_like_a_birth_date(number: u64) -> bool {
    let is_day = |year: u64, month: u64, day: u64| {
        (1900..=2099).contains(&year) && Date::new(year as u16, month as u16, day as u16).is_some()
    };
    let (first, second, year) = (number / 1_000_000, number / 10_000 % 100, number % 10_000);
    number < 100_000_000
        && (is_day(number / 10_000, number / 100 % 100, number % 100)
            || is_day(year, second, first)
            || is_day(year, first, second))
}

/// A first row with a word in each column, above rows that have ratings or ids in one of them.
fn unknown_header<'a>(rows: &[&'a Row]) -> Option<&'a Row> {
    let cells = |row: &Row| -> Vec<String> {
        // A comma with a space after it belongs to a name.
        let line = row.cells.join("\t").replace(", ", " ");
        line.split(['\t', ';', ',', '|']).map(|cell| cell.trim().to_owned()).collect()
    };
    let (first, others) = rows.split_first()?;
    let (headings, others): (_, Vec<_>) =
        (cells(first), others.iter().map(|it| cells(it)).collect());
    let heads_figures = |(at, heading): (usize, &String)| {
        let figures = others.iter().filter_map(|cells| figure(cells.get(at)?));
        !values::says_none(heading)
            && federations::code(heading).is_none()
            && 2 * figures.count() > others.len()
    };
    let has_digits = first.text().contains(|c: char| c.is_ascii_digit());
    (!has_digits && headings.iter().enumerate().skip(1).any(heads_figures)).then_some(*first)
}

/// `Ada Example,Riverside` may be one name, but seldom where most lines are like it.
fn second_column_warning(rows: &[Row]) -> Option<Problem> {
    let is_split = |row: &&Row| {
        let halves = row.cells[0].split_once(',');
        halves.is_some_and(|(first, rest)| first.contains(' ') && !rest.starts_with(' '))
    };
    let split: Vec<_> = rows.iter().filter(is_split).collect();
    let first = split.first().filter(|_| 2 * split.len() > rows.len())?;
    let guess = format!("{:?} is read as one name; if it is two columns, {CURE}", first.cells[0]);
    Some(Problem::at(first.line, guess))
}

/// The rows that are neither a caption nor above the first player, who is number 1 if there is one.
fn without_captions<'a>(rows: &'a [Row], warnings: &mut Vec<Problem>) -> Vec<&'a Row> {
    let mut uses = HashMap::<u32, usize>::new();
    rows.iter().filter_map(number_of).for_each(|number| *uses.entry(number).or_default() += 1);
    // "2. Marco 2030" reads as a date, but has its place in the count.
    let is_counted = |row: &Row| {
        number_of(row).is_some_and(|n| {
            uses.get(&n) == Some(&1) && [n - 1, n + 1].iter().any(|next| uses.contains_key(next))
        })
    };
    let is_caption = |row: &Row| {
        let line = row.text();
        let is_event = captions::names_an_event(&line) && captions::has_a_year(&line);
        let is_words = is_event || captions::names_a_section(&line) || captions::names_a_day(&line);
        is_words && !is_counted(row) || number_of(row).is_none() && values::is_a_placeholder(&line)
    };
    let is_rule = |row: &&Row| {
        let line = row.text();
        line.starts_with("```") || line.chars().all(|c| "-=_*–—─ ".contains(c))
    };
    let (notes, mut rows): (Vec<&Row>, Vec<&Row>) =
        rows.iter().filter(|row| !is_rule(row)).partition(|row| is_caption(row));
    let is_title = |row: &Row| {
        let line = row.text();
        let is_bare = row.filled_cells().count() == 1 && figures(&line).all(captions::is_a_year);
        captions::names_an_event(&line) || is_bare && captions::names_a_club(&line)
    };
    let events = rows.iter().take_while(|row| is_title(row)).count();
    let above = rows.iter().position(|row| number_of(row) == Some(1)).unwrap_or(events);
    warnings.extend(notes.into_iter().chain(rows.drain(..above)).map(Row::taken_for_a_note));
    rows
}

/// The place in the list that a word like `3`, `3.` or `#3` gives.
fn count(word: &str) -> Option<u32> {
    let digits = word.trim_start_matches(['#', '(']).trim_end_matches(['.', ')', ':']);
    digits.parse().ok().filter(|&number| number < 1000 && !digits.starts_with(['0', '+']))
}

pub(super) fn number_of(row: &Row) -> Option<u32> {
    let line = row.text();
    count(line.trim_start_matches(['#', '(', ' ']).split(|c: char| !c.is_ascii_digit()).next()?)
}

/// The filled cells, without the number or the bullet that the line starts with.
fn without_number(row: &Row) -> Vec<&str> {
    let mut cells: Vec<_> = row.filled_cells().collect();
    match cells[..] {
        [first, _, ..] if count(first).is_some() || ["-", "*", "•"].contains(&first) => {
            cells.remove(0);
        }
        [first, ..] => {
            let halves = first.split_once([' ', ',', ';']);
            let after_count = halves.filter(|(word, _)| count(word).is_some());
            cells[0] = values::without_numbering(after_count.map_or(first, |(_, rest)| rest));
        }
        [] => {}
    }
    cells
}

/// With a space for the mark that joins a rating to a name, as in `Example-1700` or `~1300`, and
/// nothing between the digits of a rating that has a cell to itself, as in `2,104`.
fn spaced(cell: &str) -> String {
    if let Ok(rating @ 1000..10_000) = values::whole(cell) {
        return rating.to_string();
    }
    let letter = |(at, letter): (usize, char)| {
        let after = &cell[at + letter.len_utf8()..];
        let joins = "-:/~≈=".contains(letter)
            && !cell[..at].ends_with(|c: char| c.is_ascii_digit())
            && after.bytes().take(3).filter(u8::is_ascii_digit).count() == 3;
        if joins { ' ' } else { letter }
    };
    cell.char_indices().map(letter).collect()
}

/// Whether the numbers are ratings. Those of "Player 123" and "Test Player 7" are not.
fn has_figures(lines: &[Vec<String>]) -> bool {
    let mut numbers = Vec::new();
    for line in lines {
        let line = line.join(" ");
        let number = |word: &str| figure(word).or_else(|| word.parse().ok());
        numbers.extend(words(&line).enumerate().filter_map(|(at, it)| Some((at, number(it)?))));
    }
    let follows_a_name = numbers.iter().any(|&(at, _)| at >= 2);
    numbers.iter().any(|&(_, number)| number >= 1000)
        || follows_a_name && !numbers.iter().any(|(_, number)| (1..100).contains(number))
}

/// One word, and in the next cell `Jordan` or `WIM`.
fn may_be_half_a_name(cells: &[String]) -> bool {
    let [first, second, ..] = cells else { return false };
    let is_sure_code = is_code(second) && first.contains(char::is_lowercase);
    words(first).count() == 1
        && (second.eq_ignore_ascii_case("WIM")
            || federations::is_also_a_name(second)
            || federations::code(second).is_some() && !is_sure_code)
}

fn is_code(word: &str) -> bool {
    federations::code(word) == Some(word)
}

fn is_gap(c: char) -> bool {
    " ,;|()–—".contains(c)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !["", "-"].contains(word))
}

pub(super) fn is_unrated(word: &str) -> bool {
    ["unrated", "unr"].contains(&&*values::key(word))
}

/// A number that could be a rating or an id.
fn figure(word: &str) -> Option<u64> {
    let number = values::whole(values::without_mark(word).unwrap_or(word)).ok();
    number.filter(|&number| number >= 100 || word == "0")
}

pub(super) fn figures(line: &str) -> impl Iterator<Item = u64> + use<> {
    words(&spaced(line)).filter_map(figure).collect::<Vec<_>>().into_iter()
}

/// The name is the first cell up to a number, and each word after it must be evident.
fn sorted(cells: &[String], has_figures: bool, doubts: &mut Vec<String>) -> Option<Vec<String>> {
    let (first, others) = cells.split_first()?;
    // In `Ada Example 0171 555123`, neither half is a rating or an id.
    let is_dialled = |word: &str| {
        values::is_like_a_phone_number(word) && (word.starts_with('+') || figure(word).is_some())
    };
    if has_figures && cells.iter().flat_map(|cell| words(cell)).any(is_dialled) {
        return None;
    }
    let mut end = 0;
    for piece in first.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        if has_figures && figure(word).is_some() || is_unrated(word) {
            break;
        }
        end += piece.len();
    }
    let (name, details) = (&first[..end], format!("{} {}", &first[end..], others.join(" ")));
    let details = details.trim();
    let name = if details.is_empty() {
        name
    } else {
        name.trim_end_matches(|c| is_gap(c) && c != ')' || "-:/~".contains(c))
    };
    let (name, federation) = take_federation(name, doubts);
    if !is_only_a_name(&name, !details.is_empty()) {
        return None;
    }
    let mut sorted = vec![String::new(); FIELDS.len()];
    let is_doubtful = |cell: &&String| !is_code(cell) && !name.contains(',');
    if let Some(cell) = others.first().filter(is_doubtful)
        && let Some(code) = federations::code(cell)
        && (cell.len() == 3 || federations::is_also_a_name(cell))
    {
        doubts.push(format!("{cell} is read as the federation {code}, not as part of the name"));
    }
    sorted[0] = name;
    for word in words(details).chain(federation) {
        let field = match figure(word) {
            Some(values::LOWEST_FIDE_ID..) => Field::FideId,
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

/// A name without the federation at its end, and that federation. A title may follow it.
fn take_federation(name: &str, doubts: &mut Vec<String>) -> (String, Option<&'static str>) {
    const LONGEST_COUNTRY: usize = 5;
    let all: Vec<_> = name.split(' ').filter(|word| !word.is_empty()).collect();
    let has_title = all.last().is_some_and(|word| titles::read_codes(word).is_some());
    let (all, title) = all.split_at(all.len() - usize::from(has_title));
    let found = (all.len().saturating_sub(LONGEST_COUNTRY).max(1)..all.len()).find_map(|at| {
        let tail = all[at..].join(" ");
        // "Ma Li" is not Mali, nor "De" Germany.
        let shortest = if at + 1 == all.len() { 3 } else { 8 };
        let code = federations::code(&tail).filter(|_| values::key(&tail).len() >= shortest)?;
        Some((all[..at].join(" "), tail, code))
    });
    let Some((rest, tail, code)) = found else { return (name.into(), None) };
    let rest = rest.trim_end_matches([' ', ',', ';', '-', '–', '/', '|']);
    let word = tail.trim_matches(is_gap);
    let (is_short, is_whole) = (values::key(word).len() == 3, rest.contains(' '));
    let is_a_name = federations::is_also_a_name(word);
    let stands_out = !is_short || word == code && rest.contains(char::is_lowercase);
    if tail.starts_with('(') || is_whole && stands_out && !is_a_name {
        if !is_short && !tail.starts_with('(') {
            doubts
                .push(format!("{word} is read as the federation {code}, not as part of the name"));
        }
        return ([&[rest], title].concat().join(" "), Some(code));
    }
    // Nobody needs telling about "Ada Jordan" or "Mei Ling Tan".
    let is_in_one_case = word == word.to_uppercase() || word == word.to_lowercase();
    let is_odd = if is_short { is_in_one_case } else { is_whole || !is_a_name };
    if is_odd {
        doubts.push(format!("{word} is kept in the name {name:?}; put a federation in brackets"));
    }
    (name.into(), None)
}

/// Before a rating, `Ada Example,Riverside` and `Ada Example NZL Riverside` are likely to be more.
fn is_only_a_name(name: &str, has_details: bool) -> bool {
    let (_, after_comma) = name.split_once(',').unwrap_or_default();
    let (but_last, _) = name.rsplit_once(' ').unwrap_or_default();
    let may_be_more = after_comma.starts_with(|c| c != ' ') || words(but_last).skip(2).any(is_code);
    !(name.contains([';', '|', '"', '[', '{', '<', '@'])
        || after_comma.contains(|c: char| c == ',' || c.is_ascii_digit())
        || name.starts_with("001 ")
        || has_details && (name.is_empty() || may_be_more))
}
