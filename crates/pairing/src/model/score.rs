//! Points, and what each kind of round is worth.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub};
use std::str::FromStr;

use super::{Bye, Entry, Outcome};

/// Points in hundredths, so that every sum is exact. Penalties can make it negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

impl Score {
    /// No points.
    pub const ZERO: Self = Self(0);
    /// Half a point.
    pub const HALF: Self = Self(50);
    /// One point.
    pub const ONE: Self = Self(100);

    /// The score of that many hundredths of a point.
    pub const fn from_hundredths(hundredths: i32) -> Self {
        Self(hundredths)
    }

    /// The score in hundredths of a point.
    pub const fn hundredths(self) -> i32 {
        self.0
    }
}

impl Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Score {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::ZERO, Add::add)
    }
}

/// One decimal, or two where the second is needed: `4.0`, `4.5`, `4.25`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let (whole, part) = (self.0.unsigned_abs() / 100, self.0.unsigned_abs() % 100);
        if part % 10 == 0 {
            f.pad(&format!("{sign}{whole}.{}", part / 10))
        } else {
            f.pad(&format!("{sign}{whole}.{part:02}"))
        }
    }
}

/// Text that is no number of points.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a number of points; write it like 1, 0.5 or 2.25")]
pub struct ParseScoreError(String);

/// Reads `3`, `0.5`, `.5`, `0,5`, `1½` and `-1.25`.
impl FromStr for Score {
    type Err = ParseScoreError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let plain = text.trim().replace('½', ".5").replace(',', ".");
        let (sign, digits) = plain.strip_prefix('-').map_or((1, &*plain), |rest| (-1, rest));
        let (whole, part) = digits.split_once('.').unwrap_or((digits, ""));
        let well_formed = whole.len() <= 5
            && part.len() <= 2
            && whole.len() + part.len() > 0
            && whole.bytes().chain(part.bytes()).all(|byte| byte.is_ascii_digit());
        match format!("{whole}{part:0<2}").parse::<i32>() {
            Ok(hundredths) if well_formed => Ok(Self(sign * hundredths)),
            _ => Err(ParseScoreError(text.to_owned())),
        }
    }
}

/// An event's point system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    /// A win, also by forfeit, and a full-point bye.
    pub win: Score,
    /// A draw, and a half-point bye.
    pub draw: Score,
    /// A game played and lost.
    pub loss: Score,
    /// A game lost by forfeit.
    pub forfeit_loss: Score,
    /// A zero-point bye or an absence.
    pub absence: Score,
    /// The pairing-allocated bye.
    pub pairing_bye: Score,
}

impl Default for Scoring {
    fn default() -> Self {
        Self {
            win: Score::ONE,
            draw: Score::HALF,
            loss: Score::ZERO,
            forfeit_loss: Score::ZERO,
            absence: Score::ZERO,
            pairing_bye: Score::ONE,
        }
    }
}

impl Scoring {
    /// What a round has earned. A game without a result has earned nothing yet.
    pub fn points(&self, entry: Entry) -> Score {
        match entry {
            Entry::Played { outcome: Outcome::Win, .. }
            | Entry::Forfeit { won: true, .. }
            | Entry::Bye(Bye::Full) => self.win,
            Entry::Played { outcome: Outcome::Draw, .. } | Entry::Bye(Bye::Half) => self.draw,
            Entry::Played { outcome: Outcome::Loss, .. } => self.loss,
            Entry::Forfeit { won: false, .. } => self.forfeit_loss,
            Entry::Bye(Bye::Zero) => self.absence,
            Entry::Bye(Bye::Pairing) => self.pairing_bye,
            Entry::Pending { .. } => Score::ZERO,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_read_as_people_write_them() {
        let cases = [("3", 300), (".5", 50), ("0,5", 50), ("1½", 150), (" -1.25 ", -125)];
        for (text, hundredths) in cases {
            assert_eq!(text.parse(), Ok(Score(hundredths)), "{text}");
        }
        for text in ["", ".", "-", "1.255", "one", "1.-5", "9999999"] {
            assert!(text.parse::<Score>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_second_decimal_shows_only_when_needed() {
        assert_eq!(
            [400, 450, 425, -5].map(|n| Score(n).to_string()),
            ["4.0", "4.5", "4.25", "-0.05"]
        );
    }
}
