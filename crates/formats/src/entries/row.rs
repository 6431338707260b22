//! From one row to one player.

use std::collections::BTreeSet;
use std::ops::Range;

use flagfall_pairing::{BirthDate, Player, Rating, Sex, Title};

use super::header::Header;
use super::heading::{Heading, Tag};
use super::name_columns::is_one_word;
use super::values::{self, BadCell};
use super::{Entrant, Field, Options, Row, federations, titles};
use crate::Problem;
use crate::date::{self, Date, DateOrder};

const MAX_TEXT: usize = 200;
/// The most that a hall stores.
const MAX_CLUB: usize = 100;
/// A TRF has room for two digits more.
const LONGEST_USUAL_ID: u64 = 999_999_999;
/// Outside these, a year of birth that was not written in full is doubted.
const USUAL_AGES: Range<u16> = 4..90;
const SPREADSHEET_ERRORS: [&str; 5] = ["#REF!", "#VALUE!", "#NAME?", "#N/A", "#DIV/0!"];

/// What whole columns show about how their cells are meant.
pub(super) struct Style {
    dates: DateStyle,
    /// Beside H for hombre or J for Junge, M is mujer or Mädchen.
    m_is_female: bool,
    titles_may_be_letters: bool,
    /// Whether the heading or the arbiter says that the federations are countries.
    says_country: bool,
    /// The keys of the cells among the federations that are states.
    states: BTreeSet<String>,
}

impl Style {
    pub(super) fn of(header: &Header, body: &[&Row], options: &Options) -> Self {
        let cells = |field| body.iter().map(move |row| header.cell(row, field));
        let heading = |field| Heading::read(header.heading(field));
        let has_sex =
            |letters: [&str; 2]| cells(Field::Sex).any(|it| letters.contains(&&*values::key(it)));
        let is_chosen = header.is_chosen(Field::Federation);
        let says_country = is_chosen || heading(Field::Federation).has(Tag::Country);
        let unsettled = cells(Field::Federation).filter(|_| !is_chosen);
        Self {
            dates: DateStyle::of(header, body, options),
            m_is_female: has_sex(["h", "j"]) && !has_sex(["f", "w"]) && !has_sex(["v", "z"]),
            titles_may_be_letters: header.is_chosen(Field::Title)
                || heading(Field::Title).has(Tag::Fide)
                || titles::are_old_letters(cells(Field::Title)),
            says_country,
            states: federations::states_among(unsettled, says_country),
        }
    }

    /// Says so if the only federation of a list is read from letters that may be a state's.
    pub(super) fn warning(&self, header: &Header, body: &[&Row]) -> Option<Problem> {
        let cells = body.iter().map(|row| (row.line, header.cell(row, Field::Federation)));
        let mut filled = cells.filter(|(_, cell)| !values::is_blank(cell));
        let (line, first) = filled.next().filter(|_| !self.says_country)?;
        let code = federations::code(first).filter(|_| federations::is_also_a_state(first))?;
        let none = Field::Federation.option("");
        let doubt =
            format!("the federation {first:?} is read as {code}; if it is a state, give {none}");
        filled.all(|(_, cell)| cell == first).then(|| Problem::at(line, doubt))
    }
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
    fn of(header: &Header, body: &[&Row], options: &Options) -> Self {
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

/// A row's player, and what is wrong or doubtful in it.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) entrant: Entrant,
    pub(super) faults: Vec<String>,
    pub(super) doubts: Vec<String>,
    /// The cells with digits that are left out, and why.
    pub(super) odd: Vec<(Field, String)>,
}

pub(super) fn read(header: &Header, row: &Row, style: &Style) -> Reading {
    let mut reader = RowReader { header, row, style, found: Reading::default() };
    Reading { entrant: reader.entrant(), ..reader.found }
}

struct RowReader<'a> {
    header: &'a Header,
    row: &'a Row,
    style: &'a Style,
    found: Reading,
}

const QUOTE_IT: &str = "put a name with a comma in it in quotation marks";

impl<'a> RowReader<'a> {
    fn entrant(&mut self) -> Entrant {
        let columns = self.header.headings.len();
        let beyond = self.row.cells.iter().skip(columns).find(|cell| !cell.is_empty());
        if let Some(cell) = beyond.filter(|_| columns > 0) {
            let fault =
                format!("{cell:?} stands beyond the header's {columns} columns; {QUOTE_IT}");
            self.found.faults.push(fault);
            return Entrant::default();
        }
        let (name, rating, listed) = (self.name(), self.rating(), self.title());
        let (name, title, doubt) = titles::take_from_name(name, listed, rating);
        self.found.doubts.extend(doubt);
        let player = Player {
            name,
            rating,
            title: listed.or(title),
            sex: self.sex(),
            federation: self.federation().unwrap_or_default(),
            fide_id: self.fide_id(),
            born: self.born(),
            club: self.optional_text(Field::Club).into(),
            group: self.optional_text(Field::Group).into(),
            ..Player::default()
        };
        let extras = super::extras::read(self.header, self.row, &mut self.found.doubts);
        Entrant { player, section: self.text(Field::Section), line: self.row.line, extras }
    }

    /// A name or a section, which cannot be left out.
    fn text(&mut self, field: Field) -> String {
        let cells = self.header.cells(self.row, field).filter(|cell| !is_dash(cell));
        let text = cells.collect::<Vec<_>>().join(" ");
        if text.chars().count() > MAX_TEXT {
            self.found.faults.push(format!("the {field} is longer than {MAX_TEXT} characters"));
        }
        if SPREADSHEET_ERRORS.contains(&&*text) {
            self.found.faults.push(format!("the {field} is the spreadsheet error {text}"));
        }
        text
    }

    /// The name as `Surname, Given` where the file tells them apart.
    fn name(&mut self) -> String {
        let [whole, surname, given] =
            [Field::Name, Field::Surname, Field::GivenName].map(|field| self.text(field));
        let parts = values::without_numbering(&whole).split(',').chain([&*surname, &*given]);
        let parts = parts.map(|part| part.trim_matches([' ', ',']));
        let name = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
        if name.is_empty() {
            self.found.faults.push("the name is missing".into());
        } else if name.parse::<f64>().is_ok_and(f64::is_finite) {
            let fault = format!("the name is the number {name}; have the columns slipped?");
            self.found.faults.push(fault);
        }
        name
    }

    fn optional_text(&mut self, field: Field) -> &'a str {
        let cell = self.header.cell(self.row, field);
        if cell.chars().count() > MAX_CLUB {
            self.leave_out(field, cell, &format!("longer than {MAX_CLUB} characters"));
        } else if SPREADSHEET_ERRORS.contains(&cell) {
            self.leave_out(field, cell, "a spreadsheet error");
        } else if !is_dash(cell) {
            return cell;
        }
        ""
    }

    fn born(&mut self) -> Option<BirthDate> {
        let dates = self.style.dates;
        let born = self.figure(Field::Born, |it| values::born(&dates.in_full(it), dates.order))?;
        let Some(today) = dates.today else { return Some(born) };
        let cell = self.header.cell(self.row, Field::Born);
        if today.is_before(born) {
            self.leave_out(Field::Born, cell, &format!("in the future ({born})"));
            return None;
        }
        let is_in_full = cell.contains(&born.year.to_string());
        if !is_in_full && !USUAL_AGES.contains(&(today.year() - born.year)) {
            self.found.doubts.push(format!("the birth date {cell} is read as {born}"));
        }
        Some(born)
    }

    fn fide_id(&mut self) -> Option<u64> {
        let id = self.figure(Field::FideId, values::fide_id)?;
        if id > LONGEST_USUAL_ID {
            self.found.doubts.push(format!("the FIDE id {id} has more than the usual 9 digits"));
        }
        Some(id)
    }

    fn rating(&mut self) -> Option<Rating> {
        let rating = self.figure(Field::Rating, values::rating)?;
        let cell = self.header.cell(self.row, Field::Rating);
        if values::without_mark(cell).is_some() {
            self.found.doubts.push(format!("the rating {cell:?} is read as {rating}"));
        }
        Some(rating)
    }

    fn title(&mut self) -> Option<Title> {
        let (header, mut found) = (self.header, Vec::new());
        for cell in header.cells(self.row, Field::Title).filter(|it| !values::says_none(it)) {
            let is_a_code = self.style.titles_may_be_letters && !cell.contains('.');
            match titles::read(cell) {
                Some(title) if is_a_code || titles::is_evident(cell) => found.push(title),
                Some(_) => self.leave_out(Field::Title, cell, "too short to be surely FIDE's"),
                None => self.leave_out(Field::Title, cell, "no FIDE title"),
            }
        }
        titles::highest(found)
    }

    fn sex(&mut self) -> Option<Sex> {
        let cell =
            Some(self.header.cell(self.row, Field::Sex)).filter(|it| !values::is_blank(it))?;
        let sex = values::sex(cell);
        if sex.is_none() {
            self.leave_out(Field::Sex, cell, "neither m nor f");
        }
        if self.style.m_is_female && values::key(cell) == "m" { Some(Sex::Female) } else { sex }
    }

    fn federation(&mut self) -> Option<String> {
        let cell = self.header.cell(self.row, Field::Federation);
        if self.style.states.contains(&values::key(cell)) {
            self.leave_out(Field::Federation, cell, "likely to be a state or a province");
            return None;
        }
        let (code, doubt) = federations::read(cell);
        self.found.doubts.extend(doubt);
        code
    }

    /// A rating, an id or a date. One odd answer is no reason to turn a whole list away.
    fn figure<T>(
        &mut self,
        field: Field,
        read: impl Fn(&str) -> Result<Option<T>, BadCell>,
    ) -> Option<T> {
        let cell = Some(self.header.cell(self.row, field)).filter(|it| !values::says_none(it))?;
        match read(cell) {
            Ok(value) => return value,
            Err(BadCell::Fault(fault)) => self.found.faults.push(fault),
            Err(BadCell::Odd(_)) if self.may_be_the_given_name(field) => {
                self.found
                    .faults
                    .push(format!("{cell:?} stands in the place of the {field}; {QUOTE_IT}"));
            }
            Err(BadCell::Odd(what)) => {
                self.leave_out(field, cell, what);
                if cell.contains(char::is_numeric) {
                    self.found.odd.push((field, format!("the {field} {cell:?} is {what}")));
                }
            }
        }
        None
    }

    /// Whether `Example, Ada` without quotation marks may have pushed the row's cells along.
    fn may_be_the_given_name(&self, field: Field) -> bool {
        let Self { header, row, .. } = self;
        let cell = header.cell(row, field);
        let is_too_long = row.cells.len() > header.headings.len();
        header.column(Field::Name).map(|name| name + 1) == header.column(field)
            && cell.starts_with(char::is_uppercase)
            && !cell.contains(char::is_numeric)
            && (is_too_long || is_one_word(cell) && is_one_word(header.cell(row, Field::Name)))
    }

    fn leave_out(&mut self, field: Field, cell: &str, what: &str) {
        let cell: String = cell.chars().take(MAX_CLUB).collect();
        self.found.doubts.push(format!("the {field} {cell:?} is {what}, and is left out"));
    }
}

fn is_dash(cell: &str) -> bool {
    matches!(cell, "-" | "–" | "—")
}
