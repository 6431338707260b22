//! What a report's heading means for rating and norms.

use std::time::Duration;

use flagfall_formats::date::Date;
use flagfall_formats::trf::EventInfo;
use flagfall_pairing::rating::List;
use flagfall_rules::{Color, TimeControl};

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

/// Record 222. The free text of 122 is loose, so a fast control counts only if it is a plain one.
pub(crate) fn time_control(info: &EventInfo) -> Result<Option<TimeControl>, String> {
    if !info.time_control_code.is_empty() {
        let control = TimeControl::from_pgn(&info.time_control_code);
        return control.map(Some).map_err(|error| format!("{error}; it is ignored"));
    }
    let words = info.time_control.trim();
    let is_label =
        |word: &str| ["blitz", "rapid", "standard", "classical"].contains(&&*word.to_lowercase());
    let labelled = words.split_once([' ', ':']).filter(|(label, _)| is_label(label));
    let without_label = labelled.map_or(words, |(_, control)| control.trim());
    let fast = match without_label.parse() {
        _ if words.is_empty() => return Ok(None),
        Ok(control) if rating_list(&control) == List::Standard => return Ok(Some(control)),
        Ok(control) => control,
        Err(_) => {
            return Err(format!(
                "the time control {words:?} cannot be read, so the games are taken for standard; give it as record 222"
            ));
        }
    };
    let is_plain = matches!(fast.periods(Color::White), [only] if only.moves.is_none());
    if is_plain && List::for_time(sixty_moves(&fast)).is_some() {
        return Ok(Some(fast));
    }
    Err(format!(
        "the time control {:?} looks too fast for standard ratings and for norms; give it as record 222 if that is so",
        info.time_control
    ))
}

/// What to know before announcing a time control: where it is too fast for ratings or for norms.
pub fn time_control_warnings(control: &TimeControl) -> Vec<String> {
    let time = sixty_moves(control);
    let no_norms = List::for_time(time) == Some(List::Standard) && time.as_secs() < 2 * 3600;
    let norms =
        no_norms.then(|| "no title norm can be made: that takes 120 minutes for 60 moves".into());
    rating_faults(control).into_iter().chain(norms).collect()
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
