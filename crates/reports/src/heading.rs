//! The days in a report's heading.

use flagfall_formats::date::Date;
use flagfall_formats::trf::EventInfo;

pub(crate) fn most_rounds_a_day(info: &EventInfo) -> Option<usize> {
    let days = &info.round_dates;
    let known = days.iter().filter(|day| !day.trim().is_empty());
    known.map(|day| days.iter().filter(|&other| other == day).count()).max()
}

/// `2027-01-09`, or the text as it is if it could be two dates.
pub(crate) fn day(text: &str) -> String {
    Date::read(text).map_or_else(|| text.trim().to_owned(), |date| date.to_string())
}
