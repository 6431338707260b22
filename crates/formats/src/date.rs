//! Dates as people write them.

use std::fmt;

use flagfall_pairing::BirthDate;
use jiff::civil;

/// A day of the calendar, from the year 0 on. Earlier days compare as smaller, and it displays as
/// `2024-11-23`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(civil::Date);

impl Date {
    /// Reads `2024/11/23`, `24/09/2010`, `28. 07. 2005`, `May 29, 2020` and the like.
    /// Text that is no date, or could be two (`01/02/2024`), gives `None`.
    pub fn read(text: &str) -> Option<Self> {
        match read(text)? {
            Reading::Day(date) => Some(date),
            _ => None,
        }
    }

    /// The day in this computer's time zone.
    pub fn today() -> Self {
        Self(jiff::ZonedDateTime::now().date())
    }

    /// The year.
    pub fn year(self) -> u16 {
        self.0.year().unsigned_abs()
    }

    /// The month, from 1.
    pub fn month(self) -> u8 {
        self.0.month().unsigned_abs()
    }

    /// The day of the month, from 1.
    pub fn day(self) -> u8 {
        self.0.day().unsigned_abs()
    }

    /// Whether somebody with this birth date is not yet born on this day.
    pub fn is_before(self, born: BirthDate) -> bool {
        (self.year(), Some((self.month(), self.day()))) < (born.year, born.month_and_day)
    }

    /// `23 Nov 2024`.
    pub(crate) fn in_words(self) -> String {
        self.0.strftime("%-d %b %Y").to_string()
    }

    /// `2024/11/23`, as a TRF has it.
    pub(crate) fn with_slashes(self) -> String {
        self.to_string().replace('-', "/")
    }

    /// `None` if there is no such day.
    pub(crate) fn new(year: u16, month: u16, day: u16) -> Option<Self> {
        let (year, month, day) =
            (year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?);
        civil::Date::new(year, month, day).ok().map(Self)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<Date> for BirthDate {
    fn from(date: Date) -> Self {
        Self { year: date.year(), month_and_day: Some((date.month(), date.day())) }
    }
}

/// Which of two small numbers before a year is the day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// `31/12/2001`.
    DayFirst,
    /// `12/31/2001`.
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Year(u16),
    Day(Date),
    Either { day_first: Date, month_first: Date },
}

impl Reading {
    /// As much of a birth date as is certain.
    pub(crate) fn birth_date(self) -> BirthDate {
        match self {
            Self::Day(date) => date.into(),
            Self::Year(year) => BirthDate { year, month_and_day: None },
            Self::Either { day_first, .. } => Self::Year(day_first.year()).birth_date(),
        }
    }
}

#[derive(Clone, Copy)]
enum Part {
    Year(u16),
    Small(u16),
    Month(u16),
}

/// Reads a date whose year has four digits. A time of day may follow.
pub(crate) fn read(text: &str) -> Option<Reading> {
    use Part::{Month, Small, Year};
    let day = |year, month, day| Date::new(year, month, day).map(Reading::Day);
    match parts(text)?[..] {
        [Year(year)]
        | [Year(year), Small(0..=12) | Month(_)]
        | [Small(1..=12) | Month(_), Year(year)]
        | [Year(year), Small(0..=12), Small(0)]
        | [Small(0), Small(0..=12), Year(year)] => Some(Reading::Year(year)),
        [Year(y), Small(m) | Month(m), Small(d)]
        | [Small(d), Month(m), Year(y)]
        | [Month(m), Small(d), Year(y)] => day(y, m, d),
        [Small(a), Small(b), Year(y)] => match (Date::new(y, b, a), Date::new(y, a, b)) {
            // Nobody who puts the month first writes dots.
            (Some(day_first), Some(month_first)) if a != b && !text.contains('.') => {
                Some(Reading::Either { day_first, month_first })
            }
            (day_first, month_first) => day_first.or(month_first).map(Reading::Day),
        },
        _ => None,
    }
}

/// The order that a date like `23/02/2001` can only be in.
pub(crate) fn evident_order(text: &str) -> Option<DateOrder> {
    let date = Date::read(text)?;
    let first: u16 = text.split(['/', '-', ' ']).next()?.parse().ok()?;
    let in_digits = !text.contains(char::is_alphabetic) && date.day() > 12;
    match first {
        _ if !in_digits => None,
        1..=12 => Some(DateOrder::MonthFirst),
        13..=31 => Some(DateOrder::DayFirst),
        _ => None,
    }
}

fn parts(text: &str) -> Option<Vec<Part>> {
    let date = match text.split_once(':') {
        Some((to_hour, _)) => to_hour.trim_end_matches(char::is_numeric).trim_end_matches('T'),
        None => text,
    };
    let mut parts = Vec::with_capacity(3);
    for word in date.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        let digits = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end));
        let digits = digits.unwrap_or(word);
        match (digits.len(), digits.parse::<u32>()) {
            (1 | 2, Ok(n)) => parts.push(Part::Small(n as u16)),
            (4, Ok(n @ 1000..)) => parts.push(Part::Year(n as u16)),
            (8, Ok(n @ 10_000_000..)) => parts.extend([
                Part::Year((n / 10_000) as u16),
                Part::Small((n / 100 % 100) as u16),
                Part::Small((n % 100) as u16),
            ]),
            _ if is_filler(word) => {}
            _ => parts.push(Part::Month(month(word)?)),
        }
    }
    Some(parts)
}

fn is_filler(word: &str) -> bool {
    let word = word.to_lowercase();
    let weekdays = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    ["of", "de"].contains(&&*word)
        || (word.len() >= 3 && weekdays.iter().any(|day| day.starts_with(&word)))
}

/// By the first letters of the English, German, French, Spanish, Italian or Romanian name.
fn month(word: &str) -> Option<u16> {
    const STARTS: [&[&str]; 12] = [
        &["jan", "ene", "gen", "ian"],
        &["feb", "fev"],
        &["mar", "mrz"],
        &["apr", "avr", "abr"],
        &["may", "mai", "mag"],
        &["jun", "juin", "giu", "iun"],
        &["jul", "juil", "lug", "iul"],
        &["aug", "aou", "ago"],
        &["sep", "set"],
        &["oct", "okt", "ott"],
        &["nov", "noi"],
        &["dec", "dez", "dic"],
    ];
    let word = deunicode::deunicode(word).to_ascii_lowercase();
    (1..).zip(STARTS).find(|(_, starts)| starts.iter().any(|s| word.starts_with(s))).map(|m| m.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_spellings_give_one_day() {
        let spellings = "2001/02/23|2001-02-23|2001.2.23|23/02/2001|2/23/2001|23. 02. 2001|\
            Feb 23, 2001|23rd February 2001|23-Feb-2001|23 février 2001|20010223|\
            2001-02-23 00:00:00|2001-02-23T00:00:00Z|Friday, February 23, 2001";
        for text in spellings.split('|') {
            assert_eq!(Date::read(text), Some(Date(civil::date(2001, 2, 23))), "{text}");
        }
    }

    #[test]
    fn a_year_may_stand_alone() {
        for text in ["1975", "1975/00/00", "1975.  .", "00.00.1975", "1975.0", "1975.??.??"] {
            assert_eq!(read(text), Some(Reading::Year(1975)), "{text}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        assert!(matches!(read("01/02/2001"), Some(Reading::Either { .. })));
        assert_eq!(Date::read("01.02.2001"), Date::new(2001, 2, 1));
        for text in ["", "soon", "2001-02-29", "10.09.13", "0000/00/00", "13/13/2001"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
