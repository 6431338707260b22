//! Which column holds what.

use std::fmt;

use super::{Options, Row, titles, values};
use crate::{Problem, ReadError};

/// How far down a header is looked for, past titles and notes.
pub(super) const SEARCHED_ROWS: usize = 50;

/// What a column can be taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Field {
    /// The whole name.
    Name,
    /// The surname, beside a column of given names.
    Surname,
    /// The given names.
    GivenName,
    /// The FIDE id.
    FideId,
    /// The rating that the event uses.
    Rating,
    /// The FIDE title.
    Title,
    /// The federation.
    Federation,
    /// The sex.
    Sex,
    /// The date or year of birth.
    Born,
    /// The club.
    Club,
    /// The section.
    Section,
}

/// For each field: its name, then its headings from the surest to the least sure, without accents,
/// spaces or capitals, or in Persian as written. `|` separates those that are equally sure.
const HEADINGS: [(Field, &str, &[&str]); 11] = [
    (
        Field::Name,
        "name",
        &[
            "fullname|playername|playersname|nameofplayer|participantname|surnamename|\
             surnamefirstname|surnamegiven|lastnamefirstname|namesurname|namevorname|nomprenom|\
             numeprenume|numesiprenume|apellidosnombre|apellidosynombre|nombrecompleto|\
             nombreyapellidos|cognomenome|imieinazwisko|nazwiskoimie|adisoyadi|adsoyad|fio|\
             نام و نام خانوادگی",
            "name|names|nom|nombre|nome|nume|naam|navn|namn|nimi|nev|نام",
            "player|players|participant|participants|entrant|entrants|spieler|teilnehmer|joueur|\
             jugador|giocatore|jucator|speler|zawodnik",
        ],
    ),
    (
        Field::Surname,
        "surname",
        &["surname|lastname|familyname|last|family|nachname|familienname|nomdefamille|apellido|\
           apellidos|cognome|sobrenome|achternaam|nazwisko|prijmeni|efternamn|etternavn|soyadi|\
           soyad|familiia|numedefamilie|نام خانوادگی"],
    ),
    (
        Field::GivenName,
        "given name",
        &["firstname|firstnames|givenname|givennames|forename|forenames|first|given|\
           christianname|vorname|prenom|prenume|voornaam|imie|jmeno|fornamn|fornavn|adi|imia"],
    ),
    (
        Field::FideId,
        "FIDE id",
        &[
            "fideid|idfide|fideno|fidenr|fidenumber|fidenummer|fidecode|codefide|codfide|\
             fideidno|fideidnumber|fideident|fin|fid|کد فیده",
            "id|idnumber|idno|playerid",
        ],
    ),
    (
        Field::Rating,
        "rating",
        &[
            "fiderating|ratingfide|fideelo|elofide|fidertg|rtgfide|rtgi|irtg|rtgint|intrating|\
             internationalrating",
            "rating|elo|rtg|rtng|elorating|ratingelo|ratings|reiting|classement|ریتینگ",
            "standard|std|standardrating|stdrating|ratingstandard|srtng|classical",
        ],
    ),
    (
        Field::Title,
        "title",
        &["fidetitle|titlefide", "title|tit|ttl|titel|titre|titulo|titolo|titlu|tytul"],
    ),
    (
        Field::Federation,
        "federation",
        &[
            "federation|fed|fidefed|fidefederation|fede|federacion|federazione|federatie|foderation",
            "country|countrycode|nation|nationality|nat|land|pays|pais|tara",
        ],
    ),
    (Field::Sex, "sex", &["sex|gender|geschlecht|sexe|sexo|sesso|plec|geslacht|mf|pol|جنسیت"]),
    (
        Field::Born,
        "birth date",
        &[
            "born|birthdate|dateofbirth|dob|birthday|birth|bday|geburtsdatum|datedenaissance|\
             naissance|nele|fechadenacimiento|fechanacimiento|nacimiento|datadinascita|\
             datanasterii|dataurodzenia|geboortedatum|datarozhdeniia|تاریخ تولد",
            "birthyear|yearofbirth|yob|byear|yearborn|geburtsjahr|jahrgang|anulnasterii",
        ],
    ),
    (
        Field::Club,
        "club",
        &[
            "club|clubname|chessclub|clubcity|verein|klub|clube|circolo|باشگاه",
            "team|school|association",
        ],
    ),
    (
        Field::Section,
        "section",
        &["section|sektion|seccion|sectiune", "division|group|gruppe|groupe|grupo|grupa"],
    ),
];

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(HEADINGS[*self as usize].1)
    }
}

/// The field of a heading, and how doubtful that is, from 0.
fn recognise(heading: &str) -> Option<(Field, usize)> {
    const MENTIONED: usize = 5;
    let known = |heading: &str| {
        let key = values::key(heading);
        HEADINGS.iter().find_map(|&(field, _, grades)| {
            Some((
                field,
                grades
                    .iter()
                    .position(|all| all.split('|').any(|one| one == key || one == heading))?,
            ))
        })
    };
    // A form's headings carry hints: "Date of birth (dd/mm/yyyy)", "Your rating".
    let without_hint = heading.split(['(', '[']).next().unwrap_or_default().to_lowercase();
    let bare = ["your ", "player's ", "player "].iter().find_map(|p| without_hint.strip_prefix(p));
    known(heading).or_else(|| known(&without_hint)).or_else(|| known(bare?)).or_else(|| {
        let mut words = without_hint.split(|c: char| !c.is_alphabetic()).filter(|w| !w.is_empty());
        let short = words.clone().count() <= 3;
        let rates =
            words.any(|word| ["rating", "elo", "rtg", "rtgn", "nrtg", "dwz"].contains(&word));
        (short && rates).then_some((Field::Rating, MENTIONED))
    })
}

/// How many cells are known headings, or 0 if none of them is for a name.
pub(super) fn merit(cells: &[String]) -> usize {
    let fields: Vec<_> = cells.iter().filter_map(|cell| recognise(cell)).collect();
    let names = fields
        .iter()
        .any(|(field, _)| matches!(field, Field::Name | Field::Surname | Field::GivenName));
    if names { fields.len() } else { 0 }
}

pub(super) struct Header {
    pub(super) headings: Vec<String>,
    columns: [Option<usize>; HEADINGS.len()],
}

impl Header {
    pub(super) fn read(row: &Row, body: &[Row], options: &Options) -> Result<Self, ReadError> {
        let mut header = Self { headings: row.cells.clone(), columns: Default::default() };
        let mut found: Vec<_> = (0..row.cells.len())
            .filter_map(|column| header.field_of(column, body).map(|field| (field, column)))
            .collect();
        let mut problems = Vec::new();
        if let Some(wanted) = &options.rating_column {
            found.retain(|&((field, _), _)| field != Field::Rating);
            let column = row.cells.iter().position(|cell| values::key(cell) == values::key(wanted));
            found.extend(column.map(|column| ((Field::Rating, 0), column)));
            if column.is_none() {
                problems.push(Problem::at(row.line, format!("there is no column {wanted:?}")));
            }
        }
        for (field, ..) in HEADINGS {
            let mut rivals: Vec<_> = found.iter().filter(|((f, _), _)| *f == field).collect();
            rivals.sort_by_key(|&&((_, doubt), column)| (doubt, column));
            header.columns[field as usize] = rivals.first().map(|&&(_, column)| column);
            if let [&((_, doubt), one), &((_, next), other), ..] = rivals[..]
                && doubt == next
                && !matches!(field, Field::Club | Field::Section)
            {
                let cure = if field == Field::Rating { ", or give --rating-column" } else { "" };
                let (one, other) = (header.label(one), header.label(other));
                problems.push(Problem::at(
                    row.line,
                    format!("both {one:?} and {other:?} could be the {field}; rename one{cure}"),
                ));
            }
        }
        header.settle_names();
        if problems.is_empty() { Ok(header) } else { Err(ReadError::new(problems)) }
    }

    /// "FIDE" or "ID" alone says too little, so the numbers below it decide. An empty column is
    /// no rival to a filled one.
    fn field_of(&self, column: usize, body: &[Row]) -> Option<(Field, usize)> {
        const EMPTY: usize = 10;
        const UNHEADED: usize = 9;
        let cells = || filled(body, column);
        let numbers = || cells().filter_map(|cell| values::whole(cell).ok()).filter(|&n| n != 0);
        let are_ids = numbers().next().is_some() && numbers().all(|number| number >= 100_000);
        let are_titles = || {
            cells().next().is_some()
                && 2 * cells().filter(|cell| titles::is_evident(cell)).count() >= cells().count()
        };
        let (field, doubt) = match recognise(&self.headings[column]) {
            // Swiss-Manager and chess-results.com give the titles no heading.
            None if self.headings[column].is_empty() && are_titles() => (Field::Title, UNHEADED),
            Some((Field::FideId, 1..)) if !are_ids => return None,
            None if values::key(&self.headings[column]) == "fide" => {
                (if are_ids { Field::FideId } else { Field::Rating }, 0)
            }
            other => other?,
        };
        Some((field, if cells().next().is_some() { doubt } else { EMPTY + column }))
    }

    /// Beside one half of a name, a column called "Name" is the other half.
    fn settle_names(&mut self) {
        let [name, surname, given, ..] = &mut self.columns;
        let is_whole =
            name.is_some_and(|at| recognise(&self.headings[at]) != Some((Field::Name, 1)));
        match (*name, *surname, *given) {
            (_, Some(_), Some(_)) => *name = None,
            (Some(_), ..) if is_whole => (*surname, *given) = (None, None),
            (Some(_), Some(_), None) => *given = name.take(),
            (Some(_), None, Some(_)) => *surname = name.take(),
            _ => {}
        }
    }

    /// For rows that have no header, and are known to hold these.
    pub(super) fn of_fields(fields: &[Field]) -> Self {
        let columns = HEADINGS.map(|(field, ..)| fields.iter().position(|&it| it == field));
        Self { headings: Vec::new(), columns }
    }

    /// A row's cell for a field; empty if there is none.
    pub(super) fn cell<'a>(&self, row: &'a Row, field: Field) -> &'a str {
        self.columns[field as usize]
            .and_then(|column| row.cells.get(column))
            .map_or("", String::as_str)
    }

    pub(super) fn heading(&self, field: Field) -> &str {
        self.columns[field as usize].and_then(|at| self.headings.get(at)).map_or("", String::as_str)
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = Field> {
        HEADINGS.iter().map(|entry| entry.0).filter(|&field| self.columns[field as usize].is_some())
    }

    fn field_in(&self, column: usize) -> Option<Field> {
        self.fields().find(|&field| self.columns[field as usize] == Some(column))
    }

    fn label(&self, column: usize) -> String {
        match &*self.headings[column] {
            "" => format!("column {}", column + 1),
            heading => heading.into(),
        }
    }

    pub(super) fn columns(&self, body: &[Row]) -> Vec<(String, Option<Field>)> {
        let is_used =
            |&at: &usize| !self.headings[at].is_empty() || filled(body, at).next().is_some();
        let used = (0..self.headings.len()).filter(is_used);
        used.map(|column| (self.label(column), self.field_in(column))).collect()
    }

    /// Names the columns that are passed over, unless they are empty or only count the rows.
    pub(super) fn unread(&self, body: &[Row]) -> Option<Problem> {
        let counts = |(cell, row): (&String, u64)| {
            values::whole(cell.trim_end_matches('.')).is_ok_and(|number| number == row)
        };
        let described = |column| {
            let first = filled(body, column).next()?;
            let is_lost =
                self.field_in(column).is_none() && !filled(body, column).zip(1..).all(counts);
            is_lost.then(|| match &*self.headings[column] {
                "" => format!("{} (no heading; it starts with {first:?})", self.label(column)),
                heading => format!("{heading:?}"),
            })
        };
        let lost: Vec<_> = (0..self.headings.len()).filter_map(described).collect();
        (!lost.is_empty()).then(|| Problem::general(format!("not read: {}", lost.join(", "))))
    }
}

fn filled(body: &[Row], column: usize) -> impl Iterator<Item = &String> {
    body.iter().filter_map(move |row| row.cells.get(column)).filter(|cell| !cell.is_empty())
}
