//! Birth dates in the Persian (Solar Hijri) calendar.

use std::ops::RangeInclusive;

use deunicode::deunicode;
use flagfall_pairing::BirthDate;

use super::values::{key, spreadsheet_day};

/// 1921 to 2041.
const YEARS: RangeInclusive<u32> = 1300..=1420;
const MONTHS: [&str; 12] = [
    "فروردین|Farvardin",
    "اردیبهشت|Ordibehesht",
    "خرداد|Khordad",
    "تیر|Tir",
    "مرداد|Mordad",
    "شهریور|Shahrivar",
    "مهر|Mehr",
    "آبان|Aban",
    "آذر|Azar",
    "دی|Dey",
    "بهمن|Bahman",
    "اسفند|Esfand",
];

/// `1379/11/15`, `15/11/1379` or `15 Bahman 1379` as a Gregorian day. A year alone gives the
/// Gregorian year that holds most of it.
pub(super) fn read(cell: &str) -> Option<BirthDate> {
    let words = cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let numbers: Vec<u32> = words.map(number).collect::<Option<_>>()?;
    let (year, month, day) = match numbers[..] {
        [year] if YEARS.contains(&year) => {
            return Some(BirthDate { year: year as u16 + 621, month_and_day: None });
        }
        [packed] => (packed / 10_000, packed / 100 % 100, packed % 100),
        [year @ 1000..=9999, month, day] | [day, month, year] => (year, month, day),
        _ => return None,
    };
    if !YEARS.contains(&year) || !(1..=12).contains(&month) {
        return None;
    }
    let first = new_year(year) + days_before(month);
    let next = (new_year(year) + days_before(month + 1)).min(new_year(year + 1));
    let serial = (1..=next - first).contains(&day).then(|| first + day - 1)?;
    spreadsheet_day(serial.into()).map(BirthDate::from)
}

fn number(word: &str) -> Option<u32> {
    let is_named = |names: &&str| names.split('|').any(|name| key(name) == key(word));
    deunicode(word).parse().ok().or_else(|| Some(MONTHS.iter().position(is_named)? as u32 + 1))
}

/// The Persian year's first day, as a spreadsheet counts days. Eight years in 33 are leap years,
/// which is exact for [`YEARS`].
fn new_year(year: u32) -> u32 {
    const NEW_YEAR_1380: u32 = 36_971;
    let days = |year: u32| 365 * year + (8 * year + 21) / 33;
    NEW_YEAR_1380 + days(year) - days(1380)
}

/// The first six months have 31 days, and the others 30.
fn days_before(month: u32) -> u32 {
    30 * (month - 1) + (month - 1).min(6)
}
