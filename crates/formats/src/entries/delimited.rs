//! Text with a separator between the cells.
//!
//! This splits cells itself, because typed lists have what a CSV reader takes literally (a space
//! before an opening quote) or passes over in silence (a quote that is never closed).

use super::header_row::{self, Candidate};
use super::{MAX_COLUMNS, MAX_ROWS, Options, Row, Table, too_many_rows, values};
use crate::{Problem, ReadError, text};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Separator {
    Char(char),
    /// Two spaces or more, as in a list typed in columns.
    Gap,
    /// The whole line is one cell.
    None,
}

const SEPARATORS: [Separator; 5] = [
    Separator::Char('\t'),
    Separator::Char(';'),
    Separator::Char(','),
    Separator::Char('|'),
    Separator::Gap,
];

pub(super) fn read(text: &str, options: &Options) -> Result<Table, ReadError> {
    let is_content = |line: &str| !line.trim().is_empty() && !line.starts_with("sep=");
    // A line that is to be skipped or mended may be past cutting into cells.
    let lines = || {
        text::lines(text).filter(|&(number, line)| is_content(line) && !options.replaces(number))
    };
    let top = &lines().take(header_row::SEARCHED_ROWS).collect::<Vec<_>>();
    let header = header_row::choose(top.iter().enumerate().flat_map(|(index, &(_, line))| {
        // Of separators that give the same cells, the last is taken: none, for one column.
        SEPARATORS.into_iter().chain([Separator::None]).filter_map(move |separator| {
            // A heading in quotes may run over several lines.
            let mut following = top[index + 1..].iter().map(|&(_, text)| text);
            Candidate::of(index, &split(line, &mut following, separator).ok()?, options, separator)
        })
    }));
    // Without a header, only a tab is sure to separate.
    let separator = header.map_or(Separator::Char('\t'), |it| it.separator);
    let header_line = header.map(|it| top[it.index].0);
    let above = lines().take(header.map_or(0, |it| it.index));
    let above = above.map(|(line, text)| Row { line, cells: vec![values::tidy(text)] });
    let above: Vec<_> = above.collect();
    let rows = rows(lines().skip_while(|&(number, _)| Some(number) < header_line), separator)?;
    let header = header_line.map(|_| above.len());
    Ok(Table { rows: above.into_iter().chain(rows).collect(), header, warnings: Vec::new() })
}

/// The rows from the first that `is_header` takes, cut as it is. None if it takes none.
pub(super) fn read_headed(
    text: &str,
    is_header: impl Fn(&[String]) -> bool,
) -> Result<Vec<Row>, ReadError> {
    let header = text::lines(text).take(header_row::SEARCHED_ROWS).find_map(|(number, line)| {
        let cuts = |&separator: &Separator| {
            split(line, &mut std::iter::empty(), separator).is_ok_and(|cells| is_header(&cells))
        };
        Some((number, SEPARATORS.into_iter().find(cuts)?))
    });
    let Some((first, separator)) = header else { return Ok(Vec::new()) };
    rows(text::lines(text).skip_while(|&(number, _)| number < first), separator)
}

/// Hands over the cells of every line, cut as the header is, and returns whether there is a header. Each
/// line stands by itself, so that a stray quote spoils no other.
pub(super) fn each_line(
    text: &str,
    is_header: impl Fn(&[String]) -> bool,
    mut each: impl FnMut(usize, Vec<String>),
) -> bool {
    let cells = |line: &str, separator| {
        let plain = || {
            split(&line.replace('"', ""), &mut std::iter::empty(), separator).unwrap_or_default()
        };
        split(line, &mut std::iter::empty(), separator).unwrap_or_else(|_| plain())
    };
    let mut top = text::lines(text).take(header_row::SEARCHED_ROWS);
    let separator =
        top.find_map(|(_, line)| SEPARATORS.into_iter().find(|&it| is_header(&cells(line, it))));
    let Some(separator) = separator else { return false };
    text::lines(text).for_each(|(number, line)| each(number, cells(line, separator)));
    true
}

fn rows<'a>(
    mut lines: impl Iterator<Item = (usize, &'a str)>,
    separator: Separator,
) -> Result<Vec<Row>, ReadError> {
    let (mut rows, mut problems) = (Vec::new(), Vec::new());
    while let Some((line, text)) = lines.next() {
        match split(text, &mut lines.by_ref().map(|(_, text)| text), separator) {
            Ok(cells) if cells.iter().all(String::is_empty) => {}
            Ok(cells) => rows.push(Row { line, cells }),
            Err(cause) => problems.push(Problem::at(line, cause)),
        }
        if rows.len() + problems.len() > MAX_ROWS {
            return Err(too_many_rows());
        }
    }
    if !problems.is_empty() {
        return Err(ReadError::new(problems));
    }
    if separator == Separator::Gap {
        check_gaps(&rows)?;
    }
    Ok(rows)
}

/// Between spaces, an empty cell cannot be told from none.
fn check_gaps(rows: &[Row]) -> Result<(), ReadError> {
    let columns = rows.first().map_or(0, |header| header.cells.len());
    let has_words = |row: &&Row| row.cells.iter().any(|cell| cell.contains(char::is_alphanumeric));
    let short = rows.iter().filter(has_words).filter(|row| (2..columns).contains(&row.cells.len()));
    let cause =
        "a cell is empty, and with spaces between the columns it is unclear which; put - in it";
    let problems: Vec<_> = short.map(|row| Problem::at(row.line, cause)).collect();
    if problems.is_empty() { Ok(()) } else { Err(ReadError::new(problems)) }
}

/// The cells of a line. A quoted cell may run on into the `following` lines.
fn split<'a>(
    line: &'a str,
    following: &mut impl Iterator<Item = &'a str>,
    separator: Separator,
) -> Result<Vec<String>, &'static str> {
    let mut cells = Vec::new();
    let mut rest = Some(line);
    while let Some(text) = rest.filter(|_| cells.len() < MAX_COLUMNS) {
        let text = text.trim_start_matches(' ');
        let (cell, after) = match text.strip_prefix('"') {
            Some(inside) => quoted(inside, following, separator)?,
            None => (String::new(), text),
        };
        let (tail, next) = cut(after, separator);
        cells.push(values::tidy(&(cell + tail)));
        rest = next;
    }
    Ok(cells)
}

fn cut(text: &str, separator: Separator) -> (&str, Option<&str>) {
    let halves = match separator {
        Separator::Char(separator) => text.split_once(separator),
        Separator::Gap => text.trim_end().split_once("  "),
        Separator::None => None,
    };
    halves.map_or((text, None), |(cell, rest)| (cell, Some(rest)))
}

/// The text up to the closing quote, and what follows it.
fn quoted<'a>(
    mut text: &'a str,
    following: &mut impl Iterator<Item = &'a str>,
    separator: Separator,
) -> Result<(String, &'a str), &'static str> {
    const UNCLOSED: &str = "a quotation mark opens here and is never closed";
    let mut cell = String::new();
    let mut ran_on = false;
    loop {
        let Some((part, after)) = text.split_once('"') else {
            cell.extend([text, " "]);
            (text, ran_on) = (following.next().ok_or(UNCLOSED)?, true);
            continue;
        };
        cell.push_str(part);
        match after.strip_prefix('"') {
            Some(after) => text = after,
            // On a later line, a quote with text after it opens that line's own cell.
            None if ran_on && !cut(after, separator).0.trim().is_empty() => return Err(UNCLOSED),
            None => return Ok((cell, after)),
        }
        cell.push('"');
    }
}
