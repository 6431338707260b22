//! Exact decimal figures.

use std::fmt;

use crate::Score;

const PLACES: u32 = 4;
const ONE: i64 = 10_i64.pow(PLACES);

/// An exact figure, such as a tie-break value or a rating change, with the number of decimals it
/// is usually printed with. More are shown when it needs them. `{:+}` shows the sign.
#[derive(Clone, Copy, Debug)]
pub struct Decimal {
    units: i64,
    places: u8,
}

impl Decimal {
    /// The figure in ten-thousandths, which hold the product of any two scores.
    pub fn ten_thousandths(self) -> i64 {
        self.units
    }

    pub(crate) fn whole(number: i64) -> Self {
        Self { units: number * ONE, places: 0 }
    }

    pub(crate) fn hundredths(hundredths: i64, places: u8) -> Self {
        Self { units: hundredths * (ONE / 100), places }
    }

    /// A quotient to two decimals, for showing a step that is carried on exactly.
    pub(crate) fn ratio(dividend: i64, divisor: i64) -> Self {
        Self::hundredths(half_up(100 * dividend, divisor.max(1)), 0)
    }

    pub(crate) fn product(a: Score, b: Score) -> Self {
        Self { units: i64::from(a.hundredths()) * i64::from(b.hundredths()), places: 2 }
    }

    pub(crate) fn sum(figures: impl Iterator<Item = Self>, places: u8) -> Self {
        Self { units: figures.fold(0, |sum, figure| sum.saturating_add(figure.units)), places }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self::sum([self, other].into_iter(), self.places)
    }

    /// The quotient, rounded half up to `places` decimals, or `None` for a divisor of zero.
    pub(crate) fn divided(self, divisor: usize, places: u8) -> Option<Self> {
        let step = ONE / 10_i64.pow(places.into());
        (divisor > 0)
            .then(|| Self { units: half_up(self.units, divisor as i64 * step) * step, places })
    }
}

/// The nearest whole quotient, halves going up. The divisor is positive.
pub(crate) fn half_up(dividend: i64, divisor: i64) -> i64 {
    dividend.saturating_add(divisor / 2).div_euclid(divisor)
}

/// The nearest whole number to some hundredths, halves going away from zero.
pub(crate) fn round_hundredths(hundredths: i64) -> i64 {
    hundredths.signum() * half_up(hundredths.abs(), 100)
}

impl From<Score> for Decimal {
    fn from(score: Score) -> Self {
        Self::hundredths(score.hundredths().into(), 1)
    }
}

impl PartialEq for Decimal {
    fn eq(&self, other: &Self) -> bool {
        self.units == other.units
    }
}

impl Eq for Decimal {}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.units.cmp(&other.units)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.units.unsigned_abs();
        let (whole, mut part) = (size / ONE as u64, size % ONE as u64);
        let mut places = PLACES as usize;
        while places > self.places.into() && part % 10 == 0 {
            part /= 10;
            places -= 1;
        }
        let digits =
            if places == 0 { whole.to_string() } else { format!("{whole}.{part:0places$}") };
        f.pad_integral(self.units >= 0, "", &digits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_digit_is_hidden() {
        let quarter = Score::from_hundredths(25);
        assert_eq!(Decimal::product(quarter, quarter).to_string(), "0.0625");
        assert_eq!(Decimal::hundredths(540, 2).to_string(), "5.40");
        assert_eq!(Decimal::hundredths(-5, 1).to_string(), "-0.05");
        assert_eq!(format!("{:+6}", Decimal::hundredths(1280, 1)), " +12.8");
        assert_eq!(Decimal::whole(2081).to_string(), "2081");
    }

    #[test]
    fn halves_go_up() {
        assert_eq!(
            [(5, 2), (-5, 2), (4, 3), (5, 3), (-5, 3)].map(|(a, b)| half_up(a, b)),
            [3, -2, 1, 2, -2]
        );
    }
}
