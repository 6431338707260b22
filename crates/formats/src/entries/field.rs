//! What a column can be taken for, and how an arbiter says so.

use std::fmt;
use std::str::FromStr;

use strum::{AsRefStr, EnumCount, VariantArray};

use super::values::key;

/// What a column can be taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(AsRefStr, EnumCount, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Field {
    /// The whole name.
    Name,
    /// The surname, beside a column of given names.
    Surname,
    /// The given names.
    #[strum(serialize = "given")]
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
    /// The id in a national list.
    NationalId,
    /// The national rating.
    NationalRating,
    /// The rounds that the player asks to sit out.
    Byes,
    /// What has been paid, or that the fee has.
    Paid,
    /// Any words by which prizes are given, such as a school year.
    Group,
    /// The team, in a list of squads.
    Team,
    /// The place in the squad: a number, or `R` for a reserve.
    Board,
    /// The captain's name, or a mark on the captain's line.
    Captain,
}

impl Field {
    pub(super) const COUNT: usize = <Self as EnumCount>::COUNT;

    /// Every field.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// The names by which a [`ColumnChoice`] gives the fields.
    fn names() -> String {
        Self::VARIANTS.iter().map(Self::as_ref).collect::<Vec<_>>().join(", ")
    }

    fn in_a_sentence(&self) -> &str {
        match self {
            Self::GivenName => "given name",
            Self::FideId => "FIDE id",
            Self::Born => "birth date",
            Self::NationalId => "national id",
            Self::NationalRating => "national rating",
            Self::Paid => "payment",
            _ => self.as_ref(),
        }
    }

    /// Whether only a list of squads has it.
    pub fn is_of_a_squad(self) -> bool {
        matches!(self, Self::Team | Self::Board | Self::Captain)
    }

    pub(super) fn is_an_extra(self) -> bool {
        matches!(
            self,
            Self::NationalId | Self::NationalRating | Self::Byes | Self::Paid | Self::Group
        )
    }

    pub(super) fn is_of_the_name(self) -> bool {
        matches!(self, Self::Name | Self::Surname | Self::GivenName)
    }

    /// The option that takes this field from the column with that heading.
    pub(super) fn option(self, heading: &str) -> String {
        let value = format!("{}={heading}", self.as_ref());
        match heading.chars().all(char::is_alphanumeric) {
            true => format!("--column {value}"),
            false => format!("--column {value:?}"),
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.in_a_sentence())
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
#[error("write FIELD=HEADING, where FIELD is one of {}", Field::names())]
pub struct ParseColumnError;

impl FromStr for ColumnChoice {
    type Err = ParseColumnError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, heading) = text.split_once('=').ok_or(ParseColumnError)?;
        let is_named =
            |field: &Field| [key(field.as_ref()), key(field.in_a_sentence())].contains(&key(name));
        let field = Field::all().find(is_named).ok_or(ParseColumnError)?;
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
