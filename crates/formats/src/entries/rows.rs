//! From rows to players.

use std::ops::Range;

use flagfall_pairing::{BirthDate, Player, Rating, Sex};

use super::header::{Field, Header};
use super::{Entrant, EntryList, Options, Row, captions, federations, persian, titles, values};
use crate::Problem;
use crate::date::{self, Date, DateOrder};

const MAX_TEXT: usize = 200;
/// Outside these, a year of birth that was not written in full is doubted.
const USUAL_AGES: Range<u16> = 4..90;
const LINES_NAMED: usize = 10;

/// Adds the players of `body` to `list`, and returns what is wrong with the other rows.
pub(super) fn read(
    header: &Header,
    body: &[Row],
    options: &Options,
    list: &mut EntryList,
) -> Vec<Problem> {
    let dates = DateStyle::of(header, body, options);
    let sex = |row: &Row| values::key(header.cell(row, Field::Sex));
    // Beside H for hombre, M is mujer.
    let m_is_female =
        body.iter().any(|row| sex(row) == "h") && body.iter().all(|row| sex(row) != "f");
    let mut problems = Vec::new();
    for row in body.iter().filter(|row| !is_decoration(header, row)) {
        if is_note(header, row) {
            list.warnings.push(row.taken_for_a_note());
            continue;
        }
        let mut reader = RowReader { header, row, faults: Vec::new(), doubts: Vec::new() };
        let mut entrant = reader.entrant(dates);
        if m_is_female && sex(row) == "m" {
            entrant.player.sex = Some(Sex::Female);
        }
        let at_row = |message| Problem::at(row.line, message);
        if reader.faults.is_empty() {
            entrant.player.start_number = list.entrants.len() as u32 + 1;
            list.entrants.push(entrant);
        }
        list.warnings.extend(reader.doubts.into_iter().map(at_row));
        problems.extend(reader.faults.into_iter().map(at_row));
    }
    list.warnings.extend(calendar_warnings(header, body));
    list.warnings.extend(day_count_warning(header, body));
    list.warnings.extend(leftovers_warning(&list.entrants));
    problems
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

fn day_count_warning(header: &Header, body: &[Row]) -> Option<Problem> {
    let row = body.iter().find(|row| values::is_day_count(header.cell(row, Field::Born)))?;
    let cell = header.cell(row, Field::Born);
    let born = values::born(cell, None).ok()??;
    let guess = format!("numbers like {cell} are read as a spreadsheet's count of days, as {born}");
    Some(Problem::at(row.line, guess))
}

fn calendar_warnings(header: &Header, body: &[Row]) -> impl Iterator<Item = Problem> {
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

/// How the column of birth dates is written, as far as anything shows it.
#[derive(Clone, Copy)]
struct DateStyle {
    order: Option<DateOrder>,
    /// Whether `03/02/01` ends in its year.
    year_last: bool,
    today: Option<Date>,
}

impl DateStyle {
    /// The option decides; else the dates, if they agree; else a heading's hint like `dd/mm/yy`.
    fn of(header: &Header, body: &[Row], options: &Options) -> Self {
        let (option, today) = (options.date_order, options.today);
        let cells = || body.iter().map(|row| header.cell(row, Field::Born));
        let heading = values::key(header.heading(Field::Born));
        let hints = [("ddmmy", DateOrder::DayFirst), ("mmddy", DateOrder::MonthFirst)];
        let hint = hints.into_iter().find(|hint| heading.contains(hint.0)).map(|hint| hint.1);
        let shown =
            cells().filter_map(|cell| values::with_century(cell, today)).any(|(_, shown)| shown);
        let style = Self { order: None, year_last: shown || option.or(hint).is_some(), today };
        let mut evidence = cells().filter_map(|cell| date::evident_order(&style.in_full(cell)));
        let found = match evidence.next() {
            Some(order) => evidence.all(|other| other == order).then_some(order),
            None => hint,
        };
        Self { order: option.or(found), ..style }
    }

    fn in_full(self, cell: &str) -> String {
        let widened = values::with_century(cell, self.today).filter(|_| self.year_last);
        widened.map_or(cell.into(), |(full, _)| full)
    }
}

/// A rule, a numbered row left empty, or the header again on a new page.
fn is_decoration(header: &Header, row: &Row) -> bool {
    let says_nothing = |field| {
        header.cell(row, field).chars().all(|c| c.is_ascii_punctuation() || " –—─".contains(c))
    };
    let repeats = |field| header.cell(row, field) == header.heading(field);
    header.fields().all(repeats)
        || header.fields().all(says_nothing)
            && !row.cells.iter().any(|c| c.contains(char::is_alphabetic))
}

/// A total, a comment, the heading of a section, or words outside every column that is read.
fn is_note(header: &Header, row: &Row) -> bool {
    let first = row.filled_cells().next().unwrap_or_default();
    let label = first.split(|c: char| c == ':' || c.is_ascii_digit()).next().unwrap_or_default();
    let totals =
        "total|totals|grandtotal|totalplayers|totalentries|average|mean|count|summe|gesamt";
    let is_alone = row.filled_cells().count() == 1;
    totals.split('|').any(|total| total == values::key(label))
        || (is_alone && captions::names_a_section(first))
        || first.starts_with("# ")
        || first.starts_with("//")
        || header.fields().all(|field| header.cell(row, field).is_empty())
}

struct RowReader<'a> {
    header: &'a Header,
    row: &'a Row,
    faults: Vec<String>,
    doubts: Vec<String>,
}

impl<'a> RowReader<'a> {
    fn entrant(&mut self, dates: DateStyle) -> Entrant {
        let columns = self.header.headings.len();
        let beyond = self.row.cells.iter().skip(columns).find(|cell| !cell.is_empty());
        if let Some(cell) = beyond.filter(|_| columns > 0) {
            self.faults.push(format!(
                "{cell:?} stands beyond the header's {columns} columns; \
                 put a name with a comma in it in quotation marks"
            ));
            return Entrant::default();
        }
        let (name, rating) = (self.name(), self.rating());
        let listed = self.lenient(Field::Title, titles::read, "no FIDE title");
        let (name, title, doubt) = titles::take_from_name(name, listed, rating);
        self.doubts.extend(doubt);
        let player = Player {
            name,
            rating,
            title: listed.or(title),
            sex: self.lenient(Field::Sex, values::sex, "neither m nor f"),
            federation: self.federation().unwrap_or_default(),
            fide_id: self.strict(Field::FideId, values::fide_id),
            born: self.born(dates),
            club: self.text(Field::Club).into(),
            ..Player::default()
        };
        Entrant { player, section: self.text(Field::Section).into(), line: self.row.line }
    }

    fn text(&mut self, field: Field) -> &'a str {
        let cell = self.header.cell(self.row, field);
        if cell.chars().count() > MAX_TEXT {
            self.faults.push(format!("the {field} is longer than {MAX_TEXT} characters"));
        }
        if ["#REF!", "#VALUE!", "#NAME?", "#N/A", "#DIV/0!"].contains(&cell) {
            self.faults.push(format!("the {field} is the spreadsheet error {cell}"));
        }
        if matches!(cell, "-" | "–" | "—") { "" } else { cell }
    }

    /// The name as `Surname, Given` where the file tells them apart.
    fn name(&mut self) -> String {
        let whole = values::without_numbering(self.text(Field::Name));
        let halves = [self.text(Field::Surname), self.text(Field::GivenName)];
        let parts = whole.split(',').chain(halves).map(|part| part.trim_matches([' ', ',']));
        let name = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
        if name.is_empty() {
            self.faults.push("the name is missing".into());
        } else if name.parse::<f64>().is_ok_and(f64::is_finite) {
            self.faults.push(format!("the name is the number {name}; have the columns slipped?"));
        }
        name
    }

    fn born(&mut self, dates: DateStyle) -> Option<BirthDate> {
        let born = self.strict(Field::Born, |it| values::born(&dates.in_full(it), dates.order))?;
        let Some(today) = dates.today else { return Some(born) };
        let cell = self.header.cell(self.row, Field::Born);
        let is_in_full = cell.contains(&born.year.to_string());
        let read_as = if is_in_full { String::new() } else { format!(", read as {born},") };
        if today.is_before(born) {
            self.faults.push(format!("the birth date {cell}{read_as} is in the future"));
        } else if !is_in_full && !USUAL_AGES.contains(&(today.year - born.year)) {
            self.doubts.push(format!("the birth date {cell} is read as {born}"));
        }
        Some(born)
    }

    fn rating(&mut self) -> Option<Rating> {
        let rating = self.strict(Field::Rating, values::rating)?;
        let cell = self.header.cell(self.row, Field::Rating);
        if values::without_mark(cell).is_some() {
            self.doubts.push(format!("the rating {cell:?} is read as {rating}"));
        }
        Some(rating)
    }

    fn federation(&mut self) -> Option<String> {
        let (code, doubt) = federations::read(self.header.cell(self.row, Field::Federation));
        self.doubts.extend(doubt);
        code
    }

    fn filled(&self, field: Field) -> Option<&'a str> {
        Some(self.header.cell(self.row, field)).filter(|cell| !values::is_blank(cell))
    }

    /// A value that pairings or ratings depend on must be understood.
    fn strict<T>(
        &mut self,
        field: Field,
        read: impl Fn(&str) -> Result<Option<T>, String>,
    ) -> Option<T> {
        read(self.filled(field)?).map_err(|fault| self.faults.push(fault)).ok()?
    }

    /// A national title or an unknown country is no reason to turn a whole list away.
    fn lenient<T>(&mut self, field: Field, read: fn(&str) -> Option<T>, fault: &str) -> Option<T> {
        let cell = self.filled(field)?;
        let value = read(cell);
        if value.is_none() {
            self.doubts.push(format!("the {field} {cell:?} is {fault}, and is left out"));
        }
        value
    }
}
