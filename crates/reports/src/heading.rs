//! What a report's heading means for rating and norms.

use std::time::Duration;

use flagfall_formats::date::Date;
use flagfall_formats::trf::EventInfo;
use flagfall_pairing::rating::List;
use flagfall_rules::{Color, TimeControl};

/// The year of a date, which is plain even in one like 01/02/2024.
pub fn event_year(date: &str) -> Option<u16> {
    let four_digits = || date.split(|c: char| !c.is_ascii_digit()).find(|part| part.len() == 4);
    Date::read(date).map(|date| date.year).or_else(|| four_digits()?.parse().ok())
}

/// The rating list that games with this control belong to, or come nearest to.
pub fn rating_list(control: &TimeControl) -> List {
    List::for_time(sixty_moves(control)).unwrap_or(List::Blitz)
}

/// The time that the player with less of it has for 60 moves.
pub(crate) fn sixty_moves(control: &TimeControl) -> Duration {
    let time = |colour| {
        let periods = control.periods(colour);
        let (mut time, mut moves_left) = (Duration::ZERO, 60);
        for period in periods.iter().chain(periods.last().into_iter().cycle()) {
            let moves = period.moves.unwrap_or(moves_left).clamp(1, moves_left);
            time += period.time + period.bonus.per_move() * moves;
            moves_left -= moves;
            if moves_left == 0 {
                break;
            }
        }
        time
    };
    time(Color::White).min(time(Color::Black))
}

/// Record 222. The free text of record 122 is too loose to unrate a game by.
pub(crate) fn time_control(info: &EventInfo) -> Result<Option<TimeControl>, String> {
    let code = Some(&info.time_control_code).filter(|code| !code.is_empty());
    let in_words = info.time_control.parse().ok().filter(|_| code.is_none());
    if in_words.is_some_and(|control| rating_list(&control) != List::Standard) {
        return Err(format!(
            "the time control {:?} looks too fast for standard ratings and for norms, but counts only as record 222",
            info.time_control
        ));
    }
    let control = code.map(|code| TimeControl::from_pgn(code)).transpose();
    control.map_err(|error| format!("{error}; it is ignored"))
}

pub(crate) fn most_rounds_a_day(info: &EventInfo) -> Option<usize> {
    let days = &info.round_dates;
    let known = days.iter().filter(|day| !day.trim().is_empty());
    known.map(|day| days.iter().filter(|&other| other == day).count()).max()
}

/// Where FIDE would not rate games with this control.
pub(crate) fn rating_faults(control: &TimeControl) -> Vec<String> {
    let time = sixty_moves(control);
    let (list, periods) = (List::for_time(time), control.periods(Color::White));
    let standard = list == Some(List::Standard);
    let short_period = periods.first().and_then(|period| period.moves).is_some_and(|n| n < 30);
    let faults = [
        (list.is_none(), "FIDE does not rate games with three minutes or less for 60 moves"),
        (periods != control.periods(Color::Black), "FIDE does not rate games with unequal times"),
        (
            standard && short_period,
            "FIDE does not rate games with a first period of under 30 moves",
        ),
        (
            standard && time.as_secs() < 2 * 3600,
            "games are left out that are too fast for their players: 1800 takes 90 minutes, 2400 takes 120",
        ),
    ];
    faults.iter().filter(|fault| fault.0).map(|fault| fault.1.to_owned()).collect()
}

/// `2027-01-09`, or the text as it is if it could be two dates.
pub(crate) fn day(text: &str) -> String {
    match Date::read(text) {
        Some(Date { year, month, day }) => format!("{year:04}-{month:02}-{day:02}"),
        None => text.trim().to_owned(),
    }
}
