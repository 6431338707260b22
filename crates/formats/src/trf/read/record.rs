//! One record, by its columns.

use std::ops::RangeInclusive;

use flagfall_pairing::Score;

use crate::Problem;
use crate::trf::{MAX_PLAYERS, MAX_ROUNDS};

pub(super) struct Record<'a> {
    pub(super) number: usize,
    text: &'a str,
    /// Where each character starts, if columns count characters and some are wider than a byte.
    starts: Option<Vec<usize>>,
}

impl<'a> Record<'a> {
    /// A line whose columns count characters.
    pub(super) fn new(number: usize, text: &'a str) -> Self {
        let starts = (!text.is_ascii()).then(|| text.char_indices().map(|(at, _)| at).collect());
        Self { number, text, starts }
    }

    /// The same line with columns that count bytes, if that is another reading.
    pub(super) fn by_bytes(&self) -> Option<Self> {
        self.starts.is_some().then_some(Self { starts: None, ..*self })
    }

    pub(super) fn width(&self) -> usize {
        self.starts.as_ref().map_or(self.text.len(), Vec::len)
    }

    fn offset(&self, index: usize) -> usize {
        match &self.starts {
            Some(starts) => starts.get(index).copied().unwrap_or(self.text.len()),
            None => self.text.floor_char_boundary(index),
        }
    }

    /// The text in these columns, counted from 1, as it stands.
    pub(super) fn raw(&self, columns: RangeInclusive<usize>) -> &'a str {
        &self.text[self.offset(columns.start() - 1)..self.offset(*columns.end())]
    }

    pub(super) fn field(&self, columns: RangeInclusive<usize>) -> &'a str {
        // Most of a field is padding, which is quicker to drop as bytes.
        self.raw(columns).trim_ascii().trim()
    }

    pub(super) fn rest(&self, column: usize) -> &'a str {
        self.field(column..=usize::MAX)
    }

    /// The record's code, in capitals.
    pub(super) fn code(&self) -> [u8; 3] {
        let code = self.text.as_bytes().first_chunk().copied().unwrap_or_default();
        code.map(|byte| byte.to_ascii_uppercase())
    }

    /// The words from `column` on.
    pub(super) fn words(&self, column: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        self.rest(column)
            .split(|c| c == ',' || crate::text::is_blank(c))
            .filter(|word| !word.is_empty())
    }

    pub(super) fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::at(self.number, message)
    }

    pub(super) fn whole(&self, text: &str, what: &str) -> Result<usize, Problem> {
        match text.parse() {
            Ok(number) => Ok(number),
            Err(_) if text.is_empty() => Err(self.problem(format!("the {what} is missing"))),
            Err(_) => Err(self.problem(format!("the {what} {text:?} is not a whole number"))),
        }
    }

    pub(super) fn start_number(&self, text: &str) -> Result<usize, Problem> {
        match self.whole(text, "start number")? {
            number @ 1..=MAX_PLAYERS => Ok(number),
            _ => Err(self.problem(format!("start number {text} is not from 1 to {MAX_PLAYERS}"))),
        }
    }

    pub(super) fn round(&self, text: &str) -> Result<usize, Problem> {
        match self.whole(text, "round")? {
            round @ 1..=MAX_ROUNDS => Ok(round),
            round => Err(self.problem(format!("round {round} is not from 1 to {MAX_ROUNDS}"))),
        }
    }

    pub(super) fn points_if_any(
        &self,
        columns: RangeInclusive<usize>,
    ) -> Result<Option<Score>, Problem> {
        Some(self.field(columns))
            .filter(|text| !text.is_empty())
            .map(|text| self.points(text))
            .transpose()
    }

    pub(super) fn points(&self, text: &str) -> Result<Score, Problem> {
        // The usual spelling is worth a short cut, since every player has one.
        if let [units @ b'0'..=b'9', b'.', tenths @ b'0'..=b'9'] = *text.as_bytes() {
            let tenths = 10 * i32::from(units - b'0') + i32::from(tenths - b'0');
            return Ok(Score::from_hundredths(10 * tenths));
        }
        text.parse::<Score>().map_err(|error| self.problem(error.to_string()))
    }
}
