//! From rows to players.

use super::header::Header;
use super::header_row::Candidate;
use super::heading::Heading;
use super::row::{self, Style};
use super::{Entrant, EntryList, Field, Options, Row, captions, persian, values};
use crate::Problem;

const LINES_NAMED: usize = 10;

/// Adds the players of `body` to `list`, and returns their places in `body`, and what is wrong with the
/// other rows.
pub(super) fn read(
    header: &Header,
    body: &[Row],
    options: &Options,
    list: &mut EntryList,
) -> (Vec<usize>, Vec<Problem>) {
    let body = body.iter().enumerate().filter(|(_, row)| !is_decoration(header, row));
    let (notes, players): (Vec<_>, Vec<_>) = body.partition(|(_, row)| is_note(header, row));
    list.warnings.extend(notes.into_iter().map(|(_, row)| row.taken_for_a_note()));
    let (places, players): (Vec<_>, Vec<_>) = players.into_iter().unzip();
    let style = Style::of(header, &players, options);
    let (mut taken, mut problems, mut odd) = (Vec::new(), Vec::new(), Vec::new());
    for (place, &row) in places.into_iter().zip(&players) {
        if is_another_header(header, row, options) {
            let cause = "this is a second header, with other columns; give each list its own file";
            problems.push(Problem::at(row.line, cause));
            break;
        }
        let mut read = row::read(header, row, &style);
        let at_row = |message| Problem::at(row.line, message);
        if read.faults.is_empty() {
            read.entrant.player.start_number = list.entrants.len() as u32 + 1;
            list.entrants.push(read.entrant);
            taken.push(place);
        }
        list.warnings.extend(read.doubts.into_iter().map(at_row));
        problems.extend(read.faults.into_iter().map(at_row));
        odd.extend(read.odd.into_iter().map(|(field, cause)| (field, at_row(cause))));
    }
    problems.extend(unreadable_columns(header, &players, &odd));
    list.warnings.extend(style.warning(header, &players));
    list.warnings.extend(calendar_warnings(header, &players));
    list.warnings.extend(day_count_warning(header, &players, options));
    list.warnings.extend(leftovers_warning(&list.entrants));
    (taken, problems)
}

/// Where most figures of a column cannot be read, it is the column that is wrong, not the answers.
fn unreadable_columns(header: &Header, rows: &[&Row], odd: &[(Field, Problem)]) -> Vec<Problem> {
    let of_field = |field| {
        let figures = rows.iter().filter(|it| header.cell(it, field).contains(char::is_numeric));
        let bad: Vec<_> = odd.iter().filter(|it| it.0 == field).map(|it| &it.1).collect();
        let first = bad.first().filter(|_| bad.len() > 1 && 2 * bad.len() > figures.count())?;
        Some(Problem {
            line: first.line,
            message: format!(
                "{}, like most in its column; correct them, or give {} or {} for none",
                first.message,
                field.option("HEADING"),
                field.option("")
            ),
        })
    };
    header.fields().filter_map(of_field).collect()
}

/// A digit or a bracket in a name is usually a detail that was not understood.
fn leftovers_warning(entrants: &[Entrant]) -> Option<Problem> {
    let is_odd = |it: &&Entrant| it.player.name.contains(|c: char| c.is_numeric() || c == '(');
    let odd: Vec<_> = entrants.iter().filter(is_odd).collect();
    let (first, others) = odd.split_first()?;
    let lines: Vec<_> = others.iter().take(LINES_NAMED).map(|it| it.line.to_string()).collect();
    let more = match (others.len(), lines.join(", ")) {
        (0, _) => String::new(),
        (1, line) => format!(", as has that on line {line}"),
        (..=LINES_NAMED, lines) => format!(", as have those on lines {lines}"),
        (count, _) => format!(", as have {count} more"),
    };
    let name = &first.player.name;
    Some(Problem::at(first.line, format!("the name {name:?} has a digit or a bracket in it{more}")))
}

fn day_count_warning(header: &Header, body: &[&Row], options: &Options) -> Option<Problem> {
    let (row, cell, born) = body.iter().find_map(|row| {
        let cell = Some(header.cell(row, Field::Born)).filter(|cell| values::is_day_count(cell))?;
        let born = values::born(cell, None).ok()??;
        options.today.is_none_or(|today| !today.is_before(born)).then_some((row, cell, born))
    })?;
    let guess = format!("numbers like {cell} are read as a spreadsheet's count of days, as {born}");
    Some(Problem::at(row.line, guess))
}

fn calendar_warnings(header: &Header, body: &[&Row]) -> impl Iterator<Item = Problem> {
    [true, false].into_iter().filter_map(move |has_day| {
        let (row, cell, born) = body.iter().find_map(|row| {
            let cell = header.cell(row, Field::Born);
            let born = persian::read(cell).filter(|it| it.month_and_day.is_some() == has_day)?;
            Some((row, cell, born))
        })?;
        let doubt = if has_day { "" } else { ", a year early for a birthday before 21 March" };
        let guess = format!("dates like {cell} are read in the Persian calendar, as {born}{doubt}");
        Some(Problem::at(row.line, guess))
    })
}

/// A rule, a numbered row left empty, or the header again on a new page.
fn is_decoration(header: &Header, row: &Row) -> bool {
    let says_nothing = |field| {
        header.cell(row, field).chars().all(|c| c.is_ascii_punctuation() || " –—─".contains(c))
    };
    header.is_repeated_in(row)
        || header.fields().all(says_nothing)
            && !row.cells.iter().any(|c| c.contains(char::is_alphabetic))
}

/// A total, a comment, the heading of a section, a placeholder, or words outside every column that is read.
fn is_note(header: &Header, row: &Row) -> bool {
    let first = row.filled_cells().next().unwrap_or_default();

    let is_alone = row.filled_cells().count() == 1;
    is_a_total(row)
        || (is_alone && captions::names_a_section(first))
        || (is_alone && is_a_heading(first))
        || values::is_a_placeholder(&header.name(row))
        || first.starts_with("# ")
        || first.starts_with("//")
        || header.fields().all(|field| header.cell(row, field).is_empty())
}

pub(super) fn is_a_total(row: &Row) -> bool {
    let first = row.filled_cells().next().unwrap_or_default();
    let label = first.split(|c: char| c == ':' || c.is_ascii_digit()).next().unwrap_or_default();
    let totals =
        "total|totals|grandtotal|totalplayers|totalentries|average|mean|count|summe|gesamt";
    totals.split('|').any(|total| total == values::key(label))
}

fn is_a_heading(cell: &str) -> bool {
    let heading = Heading::read(cell);
    heading.is_clear() && heading.is_telling() && heading.mentions_a_name()
}

fn is_another_header(header: &Header, row: &Row, options: &Options) -> bool {
    let says_name = |cell: &str| Heading::read(cell).mentions_a_name();
    !header.headings.is_empty()
        && !row.cells.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
        && row.filled_cells().any(says_name)
        && Candidate::of(0, &row.cells, options, ()).is_some_and(|it| it.is_certain())
}
