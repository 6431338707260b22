//! Times, sides and move numbers as an arbiter types them.

use flagfall_model::GameId;
use flagfall_proto::v1::Side;

use crate::answer::Outcome;
use crate::{CommandError, Desk, words};

/// In milliseconds, from `2` (minutes), `2m`, `90s`, `1h`, `4:07` or `1:29:07`.
pub(crate) fn time(text: &str) -> Result<u32, String> {
    let text = text.trim().to_lowercase();
    let (digits, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let parts: Option<Vec<u32>> = digits.split(':').map(|part| part.trim().parse().ok()).collect();
    let (hours, minutes, seconds) = match (parts.as_deref(), unit) {
        (Some(&[hours]), "h") => (hours, 0, 0),
        (Some(&[minutes]), "" | "m" | "min") => (0, minutes, 0),
        (Some(&[seconds]), "s" | "sec") => (0, 0, seconds),
        (Some(&[minutes, seconds @ ..60]), "") => (0, minutes, seconds),
        (Some(&[hours, minutes @ ..60, seconds @ ..60]), "") => (hours, minutes, seconds),
        _ => return Err("write a time like 2m, 90s, 4:07 or 1:29:07".into()),
    };
    let seconds = u64::from(hours) * 3600 + u64::from(minutes) * 60 + u64::from(seconds);
    u32::try_from(seconds * 1000).map_err(|_| "no clock holds that much time".into())
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Colour {
    #[value(alias = "w")]
    White,
    #[value(alias = "b")]
    Black,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Colours {
    #[value(alias = "w")]
    White,
    #[value(alias = "b")]
    Black,
    Both,
}

impl From<Colour> for Side {
    fn from(player: Colour) -> Self {
        match player {
            Colour::White => Self::White,
            Colour::Black => Self::Black,
        }
    }
}

impl From<Colours> for Side {
    fn from(players: Colours) -> Self {
        match players {
            Colours::White => Self::White,
            Colours::Black => Self::Black,
            Colours::Both => Self::Unspecified,
        }
    }
}

/// A move by its number, `12` or `12.` for White's and `12...` for Black's: the plies before it in
/// a game that began at move 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MoveNumber(u32);

pub(crate) fn move_number(text: &str) -> Result<MoveNumber, String> {
    let text = text.trim();
    let (digits, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    match (digits.parse::<u16>(), rest.trim()) {
        (Ok(number @ 1..), "" | "." | "w") => Ok(MoveNumber(2 * u32::from(number) - 2)),
        (Ok(number @ 1..), "..." | ".." | "…" | "b") => Ok(MoveNumber(2 * u32::from(number) - 1)),
        _ => Err("write 12 for White's twelfth move, and 12... for Black's".into()),
    }
}

impl std::fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let side = if self.0.is_multiple_of(2) { "White" } else { "Black" };
        write!(f, "{side}'s move {}", self.0 / 2 + 1)
    }
}

impl MoveNumber {
    /// The plies that the record has before it.
    pub(crate) fn ply(self, desk: &Desk, game: GameId) -> Outcome<u32> {
        let reading = desk.records.readings.get(game);
        let (fen, plies) = reading.map_or(("", 0), |reading| (&reading.fen, reading.plies));
        self.ply_of_record(fen, plies)
    }

    /// `fen` is where the record's `plies` have led.
    fn ply_of_record(self, fen: &str, plies: u32) -> Outcome<u32> {
        let (is_black, number) = words::turn(fen);
        let next = number.saturating_sub(1).saturating_mul(2).saturating_add(is_black.into());
        next.checked_sub(self.0).and_then(|back| plies.checked_sub(back)).ok_or_else(|| {
            CommandError::input(format!(
                "the record does not have that move; it is at move {number}"
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_as_a_clock_shows_it_or_as_it_is_said() {
        let read =
            ["2", "2 min", "90s", "1h", "4:07", "1:29:07"].map(|text| time(text).unwrap() / 1000);
        assert_eq!(read, [120, 120, 90, 3600, 247, 5347]);
        assert!(["", "-1", "1:75", "2x", "99999h"].iter().all(|text| time(text).is_err()));
    }

    #[test]
    fn a_move_number_says_whose_move_it_is() {
        assert_eq!(["1", "12.", "12..."].map(|text| move_number(text).unwrap().0), [0, 22, 23]);
        assert!(move_number("0").is_err());
    }

    #[test]
    fn a_move_is_counted_back_from_the_end_of_the_record() {
        let ply =
            |now| MoveNumber(22).ply_of_record(&format!("8/8/8/8/8/8/8/8 b - - 0 {now}"), 5).ok();
        assert_eq!([11, 13, u32::MAX].map(ply), [None, Some(2), None]);
    }
}
