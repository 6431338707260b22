//! A report's dates, where one of them settles another.

use flagfall_pairing::standings::Edition;

use super::{EventInfo, Trf};
use crate::date::{self, Date, DateOrder, Reading};

impl EventInfo {
    /// The year in which the event starts, which is plain even in a date like 01/02/2024.
    pub fn year(&self) -> Option<u16> {
        year_of(&self.start_date).or_else(|| Some(self.day_of(1)?.year()))
    }

    /// The day that a round was played on, if the report leaves no doubt. The format writes it
    /// `YY/MM/DD`; a file that does otherwise gives itself away by a year that is not the event's.
    pub fn day_of(&self, round: usize) -> Option<Date> {
        let text = self.round_dates.get(round.checked_sub(1)?)?.trim();
        let year = year_of(&self.start_date);
        let fits = |date: &Date| year.is_none_or(|year| date.year().abs_diff(year) <= 1);
        let as_prescribed = Date::read(&format!("20{text}")).filter(|_| text.len() == 8);
        as_prescribed.filter(fits).or_else(|| Date::read(text))
    }

    /// Spells out a first or last day that could be two, if the rounds' days or the way that the
    /// other is written show which is meant.
    pub(super) fn settle_dates(&mut self) {
        let days: Vec<_> = (1..=self.round_dates.len()).filter_map(|r| self.day_of(r)).collect();
        let order = date::evident_order(&self.start_date).or(date::evident_order(&self.end_date));
        let (first, last) = (days.iter().min(), days.iter().max());
        // Of two readings that both hold the rounds, the one nearer to them is meant.
        let start = readings(&self.start_date).filter(|(_, day)| Some(day) <= first);
        let end = readings(&self.end_date).filter(|(_, day)| last.is_some_and(|last| day >= last));
        let (start, end) = (start.map(|it| it.1).max(), end.map(|it| it.1).min());
        for (text, by_rounds) in [(&mut self.start_date, start), (&mut self.end_date, end)] {
            let by_order = readings(text).find(|it| Some(it.0) == order).map(|it| it.1);
            if let Some(day) = by_rounds.or(by_order) {
                *text = day.with_slashes();
            }
        }
    }
}

fn readings(text: &str) -> impl Iterator<Item = (DateOrder, Date)> + use<> {
    let both = match date::read(text) {
        Some(Reading::Either { day_first, month_first }) => {
            Some([(DateOrder::DayFirst, day_first), (DateOrder::MonthFirst, month_first)])
        }
        _ => None,
    };
    both.into_iter().flatten()
}

fn year_of(date: &str) -> Option<u16> {
    let four_digits = || date.split(|c: char| !c.is_ascii_digit()).find(|part| part.len() == 4);
    Date::read(date).map(Date::year).or_else(|| four_digits()?.parse().ok())
}

impl Trf {
    /// The edition of C.07 that it states, or else the one in force on its first day, or else on
    /// the day of round 1, or else at the end of its year.
    pub fn tie_break_edition(&self) -> Option<Edition> {
        let day = Date::read(&self.info.start_date).or_else(|| self.info.day_of(1));
        let month =
            day.map(|day| (day.year(), day.month())).or(self.info.year().map(|year| (year, 12)));
        self.stated_edition.or(month.map(|(year, month)| Edition::in_force(year, month)))
    }
}
