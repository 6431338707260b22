//! What a column can be taken for, and how an arbiter says so.

use std::fmt;
use std::str::FromStr;

use super::values::key;

/// What a column can be taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// Each field, with its name in `--column` and in a sentence.
const FIELDS: [(Field, &str, &str); Field::COUNT] = [
    (Field::Name, "name", "name"),
    (Field::Surname, "surname", "surname"),
    (Field::GivenName, "given", "given name"),
    (Field::FideId, "fide_id", "FIDE id"),
    (Field::Rating, "rating", "rating"),
    (Field::Title, "title", "title"),
    (Field::Federation, "federation", "federation"),
    (Field::Sex, "sex", "sex"),
    (Field::Born, "born", "birth date"),
    (Field::Club, "club", "club"),
    (Field::Section, "section", "section"),
];

impl Field {
    pub(super) const COUNT: usize = 11;

    pub(super) fn all() -> impl Iterator<Item = Self> {
        FIELDS.into_iter().map(|entry| entry.0)
    }

    pub(super) fn is_of_the_name(self) -> bool {
        matches!(self, Self::Name | Self::Surname | Self::GivenName)
    }

    /// The option that takes this field from the column with that heading.
    pub(super) fn option(self, heading: &str) -> String {
        let value = format!("{}={heading}", FIELDS[self as usize].1);
        match heading.chars().all(char::is_alphanumeric) {
            true => format!("--column {value}"),
            false => format!("--column {value:?}"),
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(FIELDS[*self as usize].2)
    }
}

/// Which column holds a field. It parses from `FIELD=HEADING`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnChoice {
    /// The field. Two choices of [`Field::Surname`] make a double surname.
    pub field: Field,
    /// The heading, or a place like `column 3`. If it is empty, the field is not read.
    pub heading: String,
}

/// Text that is no [`ColumnChoice`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write FIELD=HEADING, where FIELD is one of {}", FIELDS.map(|entry| entry.1).join(", "))]
pub struct ParseColumnError;

impl FromStr for ColumnChoice {
    type Err = ParseColumnError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, heading) = text.split_once('=').ok_or(ParseColumnError)?;
        let is_named = |entry: &&(_, &str, &str)| [key(entry.1), key(entry.2)].contains(&key(name));
        let field = FIELDS.iter().find(is_named).ok_or(ParseColumnError)?.0;
        Ok(Self { field, heading: heading.trim().to_owned() })
    }
}

impl ColumnChoice {
    /// Whether a cell is this heading, whatever its capitals, accents and punctuation.
    pub(super) fn is_headed(&self, cell: &str) -> bool {
        let key = super::heading::key(cell);
        !cell.is_empty()
            && (cell == self.heading
                || !key.is_empty() && key == super::heading::key(&self.heading))
    }

    /// The index that `column 3` stands for.
    pub(super) fn place(&self) -> Option<usize> {
        key(&self.heading).strip_prefix("column")?.parse::<usize>().ok()?.checked_sub(1)
    }
}
