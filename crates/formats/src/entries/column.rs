//! One column of a table: its heading, and what its cells look like.

use std::ops::RangeInclusive;

use flagfall_pairing::rating::List;

use super::heading::{Heading, Tag};
use super::{Field, Row, titles, values};

const RATINGS: RangeInclusive<u64> = 400..=3999;
const IDS: RangeInclusive<u64> = values::LOWEST_FIDE_ID..=u64::MAX;

pub(super) struct Column<'a> {
    pub(super) index: usize,
    pub(super) text: &'a str,
    pub(super) heading: Heading,
    /// One for each row, even if it is empty.
    pub(super) cells: Vec<&'a str>,
}

impl<'a> Column<'a> {
    pub(super) fn all(header: &'a Row, body: &'a [Row]) -> Vec<Self> {
        let column = |(index, text): (usize, &'a String)| {
            let cell = |row: &'a Row| row.cells.get(index).filter(|&cell| cell != text);
            let cells = body.iter().map(|row| cell(row).map_or("", String::as_str)).collect();
            Self { index, text, heading: Heading::read(text), cells }
        };
        header.cells.iter().enumerate().map(column).collect()
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells.iter().copied().filter(|cell| !cell.is_empty())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Whether more than half of the filled cells pass a test.
    pub(super) fn is_mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        2 * self.filled().filter(|cell| test(cell)).count() > self.filled().count()
    }

    /// Whether it answers a question like `Student?` or `Do you have a FIDE id?`.
    pub(super) fn is_yes_or_no(&self) -> bool {
        self.filled().any(values::is_yes)
            && self.filled().all(|cell| values::is_yes(cell) || values::says_none(cell))
    }

    fn numbers_are_in(&self, range: RangeInclusive<u64>) -> bool {
        let number = |cell| values::whole(values::without_mark(cell).unwrap_or(cell)).ok();
        let numbers = self.filled().filter_map(number).filter(|&number| number != 0);
        2 * numbers.clone().filter(|number| range.contains(number)).count() > numbers.count()
    }

    pub(super) fn holds_ids(&self) -> bool {
        self.numbers_are_in(IDS)
    }

    pub(super) fn holds_ratings(&self) -> bool {
        self.numbers_are_in(RATINGS)
    }

    /// The field that heading and cells together point to.
    pub(super) fn field(&self) -> Option<Field> {
        let heading = &self.heading;
        if self.text.is_empty() {
            // Swiss-Manager and chess-results.com give the titles no heading.
            let titles = self.filled().filter(|cell| titles::is_evident(cell)).count();
            return (titles > 0 && 2 * titles >= self.filled().count()).then_some(Field::Title);
        }
        match heading.field().filter(|_| !self.is_yes_or_no())? {
            Field::Rating if heading.has(Tag::Rating) && heading.is_clear() => Some(Field::Rating),
            Field::Rating if heading.has_any(&[Tag::Rating, Tag::Rank]) || heading.is_clear() => {
                let is_fide_id = heading.has(Tag::Fide) && self.holds_ids();
                is_fide_id
                    .then_some(Field::FideId)
                    .or(self.holds_ratings().then_some(Field::Rating))
            }
            Field::Title if titles::are_courtesies(self.filled()) => None,
            Field::Section if heading.has(Tag::Section) => Some(Field::Section),
            Field::Born if heading.has_any(&[Tag::Date, Tag::Year]) => Some(Field::Born),
            field if field.is_of_the_name() || field == Field::FideId => Some(field),
            field => heading.is_clear().then_some(field),
        }
    }

    /// Whether an unknown word could make it another rating or section than the event's.
    pub(super) fn is_doubtful(&self, field: Field) -> bool {
        matches!(field, Field::Rating | Field::Section)
            && !self.heading.is_clear()
            && !self.heading.has(Tag::Fide)
    }

    /// The rate of play that its heading names, if any.
    pub(super) fn pace(&self) -> Option<List> {
        let paces =
            [(Tag::Standard, List::Standard), (Tag::Rapid, List::Rapid), (Tag::Blitz, List::Blitz)];
        paces.into_iter().find(|(tag, _)| self.heading.has(*tag)).map(|(_, pace)| pace)
    }

    pub(super) fn is_national(&self) -> bool {
        self.heading.has(Tag::National) && !self.heading.has(Tag::Fide)
    }

    /// How far down it comes among the columns for `field`. The lowest is read.
    pub(super) fn precedence(&self, field: Field, pace: List) -> impl Ord + use<> {
        let has = |tag| self.heading.has(tag);
        let kind = match field {
            Field::Rating => match self.pace() {
                Some(own) if own != pace && own != List::Standard => 6 - u8::from(has(Tag::Fide)),
                _ if self.is_national() => 4 - u8::from(self.pace() == Some(pace)),
                Some(own) if own != List::Standard => 0,
                _ if has(Tag::Rating) || self.pace().is_some() || has(Tag::Fide) => 1,
                _ => 2,
            },
            Field::Title => u8::from(self.text.is_empty()),
            Field::Federation => u8::from(!has(Tag::Federation) && !has(Tag::Fide)),
            Field::Born => u8::from(has(Tag::Year)),
            Field::Club => u8::from(!has(Tag::Club)),
            Field::Section => u8::from(!has(Tag::Section)),
            _ => 0,
        };
        let is_vague = !self.heading.is_clear();
        (
            self.is_empty(),
            self.is_doubtful(field),
            kind,
            !has(Tag::Fide),
            !has(Tag::Player),
            is_vague,
        )
    }
}
