//! Single values as people type them. Each error goes on from the value's name: `the start date …`.

use crate::date::{self, Date, Reading};

/// A day in any usual spelling, unless it could be two.
pub fn date(text: &str) -> Result<Date, String> {
    let text = text.trim();
    match date::read(text) {
        Some(Reading::Day(day)) => Ok(day),
        Some(Reading::Either { day_first, month_first }) => Err(format!(
            "{text:?} could be {} or {}; write the month's name",
            day_first.in_words(),
            month_first.in_words()
        )),
        _ => Err(format!("{text:?} is not a date; write it like 9 Jan 2027 or 2027-01-09")),
    }
}

/// FIDE's code for a country's name. Three letters or fewer are taken as they are.
pub fn federation(text: &str) -> Result<String, String> {
    let text = text.trim();
    match crate::entries::federation_code(text) {
        _ if text.chars().count() <= 3 => Ok(text.to_uppercase()),
        Some(code) => Ok(code.to_owned()),
        None => Err(format!("{text:?} is not a country's name or a three-letter code, like NZL")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_and_countries_are_taken_as_people_type_them() {
        for typed in
            ["30/12/2026", "12/30/2026", "30.12.2026", "Wed 30 December 2026", "2026/12/30"]
        {
            assert_eq!(date(typed).unwrap().to_string(), "2026-12-30", "{typed}");
        }
        assert!(date("01/02/2027").unwrap_err().contains("could be 1 Feb 2027 or 2 Jan 2027"));
        assert_eq!(["England", "nzl", ""].map(|it| federation(it).unwrap()), ["ENG", "NZL", ""]);
        assert!(federation("Narnia").is_err());
    }
}
