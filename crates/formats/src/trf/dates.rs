//! A report's dates, where one of them settles another.

use flagfall_pairing::standings::Edition;

use super::{EventInfo, Trf};
use crate::date::{self, Date, Reading};

impl EventInfo {
    /// The year in which the event starts, which is plain even in a date like 01/02/2024.
    pub fn year(&self) -> Option<u16> {
        year_of(&self.start_date).or_else(|| Some(self.day_of(1)?.year))
    }

    /// The day that a round was played on, if the report leaves no doubt. The format writes it
    /// `YY/MM/DD`; a file that does otherwise gives itself away by a year that is not the event's.
    pub fn day_of(&self, round: usize) -> Option<Date> {
        let text = self.round_dates.get(round.checked_sub(1)?)?.trim();
        let year = year_of(&self.start_date);
        let fits = |date: &Date| year.is_none_or(|year| date.year.abs_diff(year) <= 1);
        let as_prescribed = Date::read(&format!("20{text}")).filter(|_| text.len() == 8);
        as_prescribed.filter(fits).or_else(|| Date::read(text))
    }

    /// Spells out a first or last day that could be two, if the rounds' days show which is meant.
    pub(super) fn settle_dates(&mut self) {
        let days: Vec<_> = (1..=self.round_dates.len()).filter_map(|r| self.day_of(r)).collect();
        let (Some(&first), Some(&last)) = (days.iter().min(), days.iter().max()) else { return };
        // Of two readings that both hold the rounds, the one nearer to them is meant.
        let start = readings(&self.start_date).filter(|&day| day <= first).max();
        let end = readings(&self.end_date).filter(|&day| day >= last).min();
        for (text, day) in [(&mut self.start_date, start), (&mut self.end_date, end)] {
            if let Some(Date { year, month, day }) = day {
                *text = format!("{year}/{month:02}/{day:02}");
            }
        }
    }
}

fn readings(text: &str) -> impl Iterator<Item = Date> + use<> {
    let both = match date::read(text) {
        Some(Reading::Either { day_first, month_first }) => Some([day_first, month_first]),
        _ => None,
    };
    both.into_iter().flatten()
}

fn year_of(date: &str) -> Option<u16> {
    let four_digits = || date.split(|c: char| !c.is_ascii_digit()).find(|part| part.len() == 4);
    Date::read(date).map(|date| date.year).or_else(|| four_digits()?.parse().ok())
}

impl Trf {
    /// The edition of C.07 that it states, or else the one in force on its first day, or else on
    /// the day of round 1, or else at the end of its year.
    pub fn tie_break_edition(&self) -> Option<Edition> {
        let day = Date::read(&self.info.start_date).or_else(|| self.info.day_of(1));
        let month =
            day.map(|day| (day.year, day.month)).or(self.info.year().map(|year| (year, 12)));
        self.stated_edition.or(month.map(|(year, month)| Edition::in_force(year, month)))
    }
}
