//! Times, points and switches, as people read them.

use std::time::Duration;

use crate::{Message, message};

/// A time as a chess clock shows it, in whole seconds: `1:29:07`, `0:04:07`.
pub fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// Milliseconds as a [`clock`] that has hours only where it needs them: `1:29:07`, `4:07`.
pub fn short_clock(ms: u32) -> String {
    match ms / 1000 {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => clock(Duration::from_secs(seconds.into())),
    }
}

/// Points in hundredths as a wall chart has them: `4`, `4½`, `½`, and `4.25` where halves will not do.
pub fn points_text(hundredths: i32) -> String {
    let sign = if hundredths < 0 { "-" } else { "" };
    match (hundredths.unsigned_abs() / 100, hundredths.unsigned_abs() % 100) {
        (whole, 0) => format!("{sign}{whole}"),
        (0, 50) => format!("{sign}½"),
        (whole, 50) => format!("{sign}{whole}½"),
        (whole, part) => format!("{sign}{whole}.{part:02}"),
    }
}

/// A span as `15 min`, or as `90 s` where whole minutes will not do. `None` for no time at all.
pub fn minutes_or_seconds(seconds: u32) -> Option<Message> {
    match (seconds / 60, seconds % 60) {
        (0, 0) => None,
        (minutes, 0) => Some(message!("{minutes} min")),
        _ => Some(message!("{seconds} s")),
    }
}

/// A setting that is on or off, as it is typed.
pub fn yes_no(is_on: bool) -> &'static str {
    if is_on { "yes" } else { "no" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_clock_shows_hours_only_when_it_has_them() {
        let times = [0, 247_900, 3_599_999, 3_600_000, 5_347_000];
        assert_eq!(times.map(short_clock), ["0:00", "4:07", "59:59", "1:00:00", "1:29:07"]);
        assert_eq!(clock(Duration::from_millis(247_900)), "0:04:07");
    }

    #[test]
    fn halves_are_written_as_halves() {
        assert_eq!(
            [0, 50, 400, 450, 425, -150].map(points_text),
            ["0", "½", "4", "4½", "4.25", "-1½"]
        );
    }
}
