//! Which column holds what.

use flagfall_pairing::rating::List;

use super::column::Column;
use super::heading::Tag;
use super::name_columns::{self, Rivals};
use super::{ColumnChoice, Field, Options, Row, values};
use crate::{Problem, ReadError};

#[derive(Default)]
pub(super) struct Header {
    pub(super) headings: Vec<String>,
    /// The columns of each field. Only surnames, titles and byes can have more than one.
    columns: [Vec<usize>; Field::COUNT],
    /// The fields that the arbiter has settled.
    chosen: Vec<Field>,
}

impl Header {
    pub(super) fn read(
        row: &Row,
        body: &[Row],
        options: &Options,
        warnings: &mut Vec<Problem>,
    ) -> Result<Self, ReadError> {
        let mut header = Self { headings: row.cells.clone(), ..Self::default() };
        let refusal = |faults: Vec<String>| {
            ReadError::new(faults.into_iter().map(|it| Problem::at(row.line, it)).collect())
        };
        let faults: Vec<_> =
            options.columns.iter().filter_map(|it| header.obey(it).err()).collect();
        if !faults.is_empty() {
            return Err(refusal(faults));
        }
        let columns = Column::all(row, body);
        let free = columns.iter().filter(|it| header.field_in(it.index).is_none());
        let open: Vec<_> = free.filter_map(|it| Some((it.field()?, it))).collect();
        let open: Vec<_> = open
            .into_iter()
            .filter(|(field, column)| {
                let is_apart =
                    options.national_apart && *field == Field::Rating && column.is_national();
                !header.is_chosen(*field) && !is_apart
            })
            .collect();
        let of = |wanted: &dyn Fn(Field) -> bool| -> Vec<_> {
            open.iter().filter(|(field, _)| wanted(*field)).map(|&(_, column)| column).collect()
        };
        let mut faults = Vec::new();
        faults.extend(header.find_name(&of(&Field::is_of_the_name), &columns).err());
        for field in Field::all().filter(|field| !field.is_of_the_name()) {
            faults.extend(header.find(field, of(&|it| it == field), options.pace).err());
        }
        if !faults.is_empty() {
            return Err(refusal(faults));
        }
        header.find_extras(&columns, options.pace);
        warnings.extend(header.unread(&columns));
        warnings.extend(columns.iter().filter_map(|it| header.doubt(it, options.pace)));
        Ok(header)
    }

    /// For rows that have no header, and are known to hold these.
    pub(super) fn of_fields(fields: &[Field], options: &Options) -> Result<Self, ReadError> {
        if let Some(choice) = options.columns.iter().find(|it| !it.heading.is_empty()) {
            let heading = &choice.heading;
            let message = format!("there is no header row, and so no column {heading:?}");
            return Err(ReadError::general(message));
        }
        let mut header = Self::default();
        for (column, &field) in fields.iter().enumerate() {
            if options.columns.iter().all(|it| it.field != field) {
                header.columns[field as usize].push(column);
            }
        }
        Ok(header)
    }

    fn obey(&mut self, choice: &ColumnChoice) -> Result<(), String> {
        let ColumnChoice { field, heading } = choice;
        if self.is_chosen(*field) && !matches!(field, Field::Surname | Field::Title | Field::Byes) {
            return Err(format!("two columns are named for the {field}; name one"));
        }
        self.chosen.push(*field);
        if heading.is_empty() {
            return Ok(());
        }
        let all = || 0..self.headings.len();
        let mut found: Vec<_> = all().filter(|&at| self.headings[at] == *heading).collect();
        if found.is_empty() {
            found.extend(all().filter(|&at| choice.is_headed(&self.headings[at])));
        }
        if found.is_empty() {
            found.extend(choice.place().filter(|at| all().contains(at)));
        }
        match found[..] {
            [column] => {
                self.columns[*field as usize].push(column);
                Ok(())
            }
            [] => Err(format!("there is no column {heading:?}; there are {}", self.labels(all()))),
            [first, ..] => Err(format!(
                "several columns are headed {heading:?}; name one by its place, like {}",
                field.option(&format!("column {}", first + 1))
            )),
        }
    }

    fn find_name<'a>(
        &mut self,
        candidates: &[&'a Column<'a>],
        all: &[Column],
    ) -> Result<(), String> {
        let halves = [Field::Surname, Field::GivenName];
        let missing = match (self.reads(Field::Name), halves.map(|half| self.reads(half))) {
            (true, [false, false]) | (false, [true, true]) => return Ok(()),
            (true, _) => {
                return Err("name a column for the name, or for its halves, not both".into());
            }
            (false, [true, false]) => Field::GivenName,
            (false, [false, true]) => Field::Surname,
            (false, [false, false]) => return self.find_whole_name(candidates, all),
        };
        if !self.is_chosen(missing) {
            let half = name_columns::other_half(missing, candidates);
            let half = half.map_err(|rivals| self.ambiguity(missing, &rivals))?;
            self.columns[missing as usize].extend(half.map(|it| it.index));
        }
        Ok(())
    }

    fn find_whole_name<'a>(
        &mut self,
        candidates: &[&'a Column<'a>],
        all: &[Column],
    ) -> Result<(), String> {
        let name =
            name_columns::choose(candidates).map_err(|it| self.ambiguity(Field::Name, &it))?;
        // Beside names of one word, words under an unknown heading may be the other half.
        if let [only] = name.columns()[..]
            && only.filled().count() > 1
            && only.is_mostly(|cell| name_columns::is_one_word(cell) && is_capitalised(cell))
            && self.chosen.iter().all(|field| !field.is_of_the_name())
            && let Some(next) = all.iter().find(|it| {
                it.index.abs_diff(only.index) == 1
                    && !it.heading.is_clear()
                    && it.field().is_none()
                    && self.field_in(it.index).is_none()
                    && it.is_mostly(|cell| {
                        is_capitalised(cell) && !values::is_yes(cell) && !values::says_none(cell)
                    })
            })
        {
            let (only, next) = (self.label(only.index), self.label(next.index));
            return Err(format!(
                "{next:?} could be the rest of the name in {only:?}; name both, with {} and {}, or \
                 else give {}",
                Field::Surname.option("HEADING"),
                Field::GivenName.option("HEADING"),
                Field::Name.option(&only)
            ));
        }
        let taken = name.columns();
        let unread =
            all.iter().filter(|it| it.field().is_none() && self.field_in(it.index).is_none());
        let others: Vec<_> =
            unread.filter(|it| name_columns::may_hold_the_player(it, &taken)).collect();
        if !others.is_empty() {
            let rivals: Vec<&Column> = taken.into_iter().chain(others).collect();
            return Err(self.ambiguity(Field::Name, &rivals));
        }
        let [whole, surnames, given, ..] = &mut self.columns;
        whole.extend(name.whole.map(|it| it.index));
        surnames.extend(name.surnames.iter().map(|it| it.index));
        given.extend(name.given.map(|it| it.index));
        Ok(())
    }

    fn find(&mut self, field: Field, mut rivals: Rivals, pace: List) -> Result<(), String> {
        // A woman's title has a column of its own in some lists.
        let womens: Vec<_> = rivals
            .extract_if(.., |it| field == Field::Title && it.heading.has(Tag::Women))
            .collect();
        let best = rivals.iter().map(|it| it.precedence(field, pace)).min();
        rivals.retain(|it| Some(it.precedence(field, pace)) == best);
        if let [first, others @ ..] = &rivals[..] {
            let differ = field != Field::Club && others.iter().any(|it| it.cells != first.cells);
            if differ || first.is_doubtful(field) && !first.is_empty() {
                return Err(self.ambiguity(field, &rivals));
            }
        }
        self.columns[field as usize]
            .extend(rivals.iter().take(1).chain(&womens).map(|it| it.index));
        Ok(())
    }

    /// These never make a list ambiguous: of several columns, the first of the best is read.
    fn find_extras(&mut self, columns: &[Column], pace: List) {
        let mut ranked: Vec<_> = columns.iter().filter(|it| !it.is_empty()).collect();
        ranked.sort_by_key(|it| it.precedence(Field::Rating, pace));
        for column in ranked {
            let Some(field) = super::extras::field_of(column).filter(|&it| !self.is_chosen(it))
            else {
                continue;
            };
            let is_free = self
                .field_in(column.index)
                .is_none_or(|it| (it, field) == (Field::Rating, Field::NationalRating));
            if is_free && (field == Field::Byes || !self.reads(field)) {
                self.columns[field as usize].push(column.index);
            }
        }
    }

    fn ambiguity(&self, field: Field, rivals: &[&Column]) -> String {
        let labels: Vec<_> = rivals.iter().map(|it| self.label(it.index)).collect();
        let cure = match field {
            Field::Name => format!(
                "say which with {}, or with {} and {}",
                field.option("HEADING"),
                Field::Surname.option("HEADING"),
                Field::GivenName.option("HEADING")
            ),
            _ => format!(
                "say which with {}, or {} for none",
                field.option("HEADING"),
                field.option("")
            ),
        };
        let what = if field == Field::Name { "player's name".into() } else { field.to_string() };
        match &labels[..] {
            [] => {
                let all = self.labels(0..self.headings.len());
                format!("no column is known to hold the {what}, among {all}; {cure}")
            }
            [only] => format!("it is unclear whether {only:?} is the {what} to use; {cure}"),
            [one, other] => format!("both {one:?} and {other:?} could be the {what}; {cure}"),
            _ => {
                let all = self.labels(rivals.iter().map(|it| it.index));
                format!("any of {all} could be the {what}; {cure}")
            }
        }
    }

    /// A row's cell for a field; empty if there is none.
    pub(super) fn cell<'a>(&self, row: &'a Row, field: Field) -> &'a str {
        self.cells(row, field).next().unwrap_or_default()
    }

    /// Its filled cells, for a field that can have several.
    pub(super) fn cells<'a>(&self, row: &'a Row, field: Field) -> impl Iterator<Item = &'a str> {
        let cells = self.columns[field as usize].iter().filter_map(|&at| row.cells.get(at));
        cells.map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// The same, each after its heading.
    pub(super) fn headed_cells<'a>(
        &'a self,
        row: &'a Row,
        field: Field,
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        let cells = self.columns[field as usize]
            .iter()
            .filter_map(|&at| Some((&**self.headings.get(at)?, &**row.cells.get(at)?)));
        cells.filter(|(_, cell)| !cell.is_empty())
    }

    /// The cells of a row's name, as they stand.
    pub(super) fn name(&self, row: &Row) -> String {
        let cells =
            Field::all().filter(|it| it.is_of_the_name()).flat_map(|it| self.cells(row, it));
        cells.collect::<Vec<_>>().join(" ")
    }

    /// Whether a row is the header again, as on a new page.
    pub(super) fn is_repeated_in(&self, row: &Row) -> bool {
        self.fields().all(|field| self.cell(row, field) == self.heading(field))
    }

    pub(super) fn column(&self, field: Field) -> Option<usize> {
        self.columns[field as usize].first().copied()
    }

    pub(super) fn heading(&self, field: Field) -> &str {
        self.column(field).and_then(|at| self.headings.get(at)).map_or("", String::as_str)
    }

    pub(super) fn is_chosen(&self, field: Field) -> bool {
        self.chosen.contains(&field)
    }

    fn reads(&self, field: Field) -> bool {
        self.column(field).is_some()
    }

    /// The fields that say who a player is. A line with nothing in them is no player.
    pub(super) fn fields(&self) -> impl Iterator<Item = Field> {
        Field::all().filter(|&field| self.reads(field) && !field.is_an_extra())
    }

    pub(super) fn field_in(&self, column: usize) -> Option<Field> {
        Field::all().find(|&field| self.columns[field as usize].contains(&column))
    }

    pub(super) fn label(&self, column: usize) -> String {
        match self.headings.get(column).filter(|heading| !heading.is_empty()) {
            Some(heading) => heading.clone(),
            None => format!("column {}", column + 1),
        }
    }

    fn labels(&self, columns: impl Iterator<Item = usize>) -> String {
        columns.map(|at| format!("{:?}", self.label(at))).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn columns(&self, body: &[Row]) -> Vec<(String, Option<Field>)> {
        let is_filled = |at: usize, row: &Row| row.cells.get(at).is_some_and(|it| !it.is_empty());
        let is_used =
            |&at: &usize| !self.headings[at].is_empty() || body.iter().any(|it| is_filled(at, it));
        let used = (0..self.headings.len()).filter(is_used);
        used.map(|column| (self.label(column), self.field_in(column))).collect()
    }

    /// Names the columns that are passed over, unless they are empty or only count the rows.
    fn unread(&self, columns: &[Column]) -> Option<Problem> {
        let counts = |(cell, row): (&str, u64)| {
            values::whole(cell.trim_end_matches('.')).is_ok_and(|number| number == row)
        };
        let described = |column: &Column| {
            let first = column.filled().next()?;
            let is_lost =
                self.field_in(column.index).is_none() && !column.filled().zip(1..).all(counts);
            is_lost.then(|| match column.text {
                "" => {
                    format!("{} (no heading; it starts with {first:?})", self.label(column.index))
                }
                heading => format!("{heading:?}"),
            })
        };
        let lost: Vec<_> = columns.iter().filter_map(described).collect();
        (!lost.is_empty()).then(|| Problem::general(format!("not read: {}", lost.join(", "))))
    }

    /// Says why ids or ratings are not read, or are not those that the event would use.
    fn doubt(&self, column: &Column, pace: List) -> Option<Problem> {
        let (label, heading) = (self.label(column.index), &column.heading);
        let lacks = |field| !self.reads(field) && !self.is_chosen(field);
        let unread = |field: Field| {
            let option = field.option(&label);
            format!(
                "{label:?} is not taken for the FIDE {}; to use it, give {option}",
                if field == Field::Rating { "rating" } else { "id" }
            )
        };
        let doubt = match self.field_in(column.index) {
            None if lacks(Field::FideId) && heading.has(Tag::Id) && column.holds_ids() => {
                unread(Field::FideId)
            }
            None if lacks(Field::Rating)
                && heading.has_any(&[Tag::Rating, Tag::Online])
                && column.holds_ratings() =>
            {
                unread(Field::Rating)
            }
            Some(Field::Rating) if !self.is_chosen(Field::Rating) && !column.is_empty() => {
                let kind = match column.pace().filter(|&own| own != pace) {
                    _ if column.is_national() => "national",
                    Some(List::Rapid) => "rapid",
                    Some(List::Blitz) => "blitz",
                    _ => return None,
                };
                let none = Field::Rating.option("");
                format!("the ratings are the {kind} ones in {label:?}; for none, give {none}")
            }
            _ => return None,
        };
        Some(Problem::general(doubt))
    }
}

/// Whether a cell looks like a word of a name, in an alphabet that has capitals.
fn is_capitalised(cell: &str) -> bool {
    cell.starts_with(char::is_uppercase)
        && cell.chars().count() > 1
        && !cell.contains(char::is_numeric)
}
