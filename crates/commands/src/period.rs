//! The days, and the rate of play, whose games are exported.

use clap::Args;
use flagfall_formats::date::Date;
use flagfall_model::{Day, convert};
use flagfall_proto::v1::ExportRequest;
use flagfall_proto::v1::RatingList;

pub(crate) const RATES: [RatingList; 3] =
    [RatingList::Standard, RatingList::Rapid, RatingList::Blitz];

/// The options of every command that exports games.
#[derive(Clone, Args)]
pub struct Period {
    /// Only games played on or after this day, like 2027-01-09
    #[arg(long, value_name = "DATE", value_parser = day)]
    from: Option<Date>,
    /// Only games played on or before this day
    #[arg(long, value_name = "DATE", value_parser = day)]
    to: Option<Date>,
    /// Only games played in this month, like 2027-01, as a long league reports them
    #[arg(long, value_parser = month, conflicts_with_all = ["from", "to"])]
    month: Option<Day>,
    /// Only the games at this rate of play; a knockout has a TRF for each
    #[arg(long, value_parser = ["standard", "rapid", "blitz"])]
    rate: Option<String>,
}

impl Period {
    /// A request for these games.
    pub fn request(&self) -> ExportRequest {
        let [from_day, to_day] = match self.month {
            Some(month) => [month, month.last_of_month()].map(|day| day.to_string()),
            None => [self.from, self.to].map(convert::text_or_empty),
        };
        let rate =
            RATES.into_iter().find(|rate| Some(rate.to_string()) == self.rate).unwrap_or_default();
        ExportRequest { from_day, to_day, rate: rate.into(), ..Default::default() }
    }
}

fn day(text: &str) -> Result<Date, String> {
    Date::read(text).ok_or_else(|| "write a day like 2027-01-09".into())
}

fn month(text: &str) -> Result<Day, String> {
    let first = format!("{}-01", text.trim().replace(['/', '.'], "-"));
    let day = Day::strptime("%Y-%m-%d", first).ok().filter(|day| day.year() >= 1000);
    day.ok_or_else(|| "write a month like 2027-01".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_month_runs_from_its_first_day_to_its_last() {
        for (typed, from, to) in
            [("2028-02", "2028-02-01", "2028-02-29"), ("2027/1", "2027-01-01", "2027-01-31")]
        {
            let request =
                Period { from: None, to: None, month: month(typed).ok(), rate: None }.request();
            assert_eq!((&*request.from_day, &*request.to_day), (from, to));
        }
        assert!(
            ["2027-13", "2027", "01-02", "2027-01-09"].iter().all(|typed| month(typed).is_err())
        );
    }
}
