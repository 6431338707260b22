//! Days with times, as people type them.

use flagfall_formats::typed;
use jiff::civil::{Date, DateTime, Time};
use jiff::{SignedDuration, ToSpan};

/// Reads `14:30`, `Sat 2pm`, `9 Jan 10:00`, `30/12/2026 9.30` or `+5`. A bare time is on `day`, and a weekday or a date
/// without a year is the first from `from` on.
pub(crate) fn read(typed: &str, day: Date, from: Date, now: DateTime) -> Result<DateTime, String> {
    let typed = typed.trim();
    let unread = || format!("{typed:?} is not a time like 14:30, Sat 2pm, 9 Jan 2027 10:00 or +5");
    if let Some(minutes) = typed.strip_prefix('+') {
        // Schedules have whole minutes, and players are promised at least this many.
        let seconds = 60 * i64::from(minutes.trim().parse::<u16>().map_err(|_| unread())?) + 59;
        return now.checked_add(SignedDuration::from_secs(seconds)).map_err(|_| unread());
    }
    let plain =
        typed.replace(" am", "am").replace(" pm", "pm").replace(" at ", " ").replace(',', " ");
    let in_iso = plain.split_once('T').filter(|(day, _)| day.parse::<Date>().is_ok());
    let (date, time) = in_iso.or(plain.rsplit_once(' ')).unwrap_or(("", &plain));
    let time = time_of(&time.to_lowercase()).ok_or_else(unread)?;
    Ok(if date.trim().is_empty() { day } else { day_of(date.trim(), from)? }.to_datetime(time))
}

fn time_of(text: &str) -> Option<Time> {
    let figures = text.trim_end_matches(['a', 'p', 'm']);
    let (hour, minute) =
        figures.split_once([':', '.', 'h']).or((figures != text).then_some((figures, "00")))?;
    let hour = match (hour.parse::<i8>().ok()?, &text[figures.len()..]) {
        (hour, "") => hour,
        (hour @ 1..=12, "am") => hour % 12,
        (hour @ 1..=12, "pm") => hour % 12 + 12,
        _ => return None,
    };
    Time::new(hour, minute.parse().ok().filter(|_| minute.len() == 2)?, 0, 0).ok()
}

fn day_of(text: &str, from: Date) -> Result<Date, String> {
    let is_named = |day: &Date| {
        text.len() >= 3
            && day.strftime("%A").to_string().to_lowercase().starts_with(&text.to_lowercase())
    };
    if let Some(day) = from.series(1.day()).take(7).find(is_named) {
        return Ok(day);
    }
    let read = |text: &str| {
        typed::date(text)
            .and_then(|day| day.to_string().parse::<Date>().map_err(|error| error.to_string()))
    };
    let in_year = |year| read(&format!("{text} {year}")).ok().filter(|day| *day >= from);
    read(text).or_else(|why| in_year(from.year()).or(in_year(from.year() + 1)).ok_or(why))
}

/// In minutes, from `90`, `day` or `week`.
pub(crate) fn interval(text: &str) -> Result<u32, String> {
    let text = text.trim().to_lowercase();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let minutes: Option<u32> = match unit.trim().trim_start_matches("every ").trim_end_matches('s')
    {
        "" | "m" | "min" | "minute" => Some(1).filter(|_| !number.is_empty()),
        "h" | "hour" => Some(60),
        "d" | "day" | "daily" => Some(24 * 60),
        "w" | "week" | "weekly" => Some(7 * 24 * 60),
        _ => None,
    };
    let count = if number.is_empty() { Some(1) } else { number.parse().ok() };
    let minutes = minutes.zip(count).and_then(|(minutes, count)| minutes.checked_mul(count));
    minutes
        .filter(|it| (1..=100_000).contains(it))
        .ok_or_else(|| "write minutes like 45, or 3 hours, day, week or 2 weeks".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_start_is_taken_as_people_type_it() {
        let (wednesday, now) =
            (Date::constant(2026, 12, 30), DateTime::constant(2026, 12, 1, 9, 58, 30, 0));
        let read = |typed| {
            read(typed, wednesday, wednesday, now).map(|it| it.strftime("%F %R").to_string())
        };
        for (typed, meant) in [
            ("14:30", "2026-12-30 14:30"),
            ("Sat 2 pm", "2027-01-02 14:00"),
            ("Saturday 9 January at 9.30am", "2027-01-09 09:30"),
            ("31/12/2026, 12pm", "2026-12-31 12:00"),
            ("2027-01-09T10:00", "2027-01-09 10:00"),
            ("9.30", "2026-12-30 09:30"),
            ("2027/01/12 10:00", "2027-01-12 10:00"),
            ("+5", "2026-12-01 10:04"),
        ] {
            assert_eq!(read(typed).as_deref(), Ok(meant), "{typed}");
        }
        assert!(read("9/1/2027 10:00").unwrap_err().contains("could be 9 Jan 2027 or 1 Sep 2027"));
        assert!(read("25:00").is_err() && read("+x").is_err() && read("soon").is_err());
        assert_eq!(["45", "day", "2 weeks"].map(|it| interval(it).unwrap()), [45, 1440, 20160]);
    }
}
