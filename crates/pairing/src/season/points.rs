//! A season's points, as exact fractions.

use std::cmp::Ordering;
use std::fmt;

use crate::Score;
use crate::working::Decimal;

/// Hundredths of a point as a fraction in its lowest terms, so that three thirds of a shared place
/// make a whole one. It displays rounded to two decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Points {
    numerator: i128,
    /// Positive.
    denominator: i128,
}

fn greatest_common_divisor(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { greatest_common_divisor(b, a % b) }
}

impl Points {
    /// No points.
    pub const ZERO: Self = Self { numerator: 0, denominator: 1 };

    /// So many hundredths, divided by a positive number.
    pub(super) fn share(hundredths: i128, divisor: i128) -> Self {
        let common = greatest_common_divisor(hundredths, divisor);
        Self { numerator: hundredths / common, denominator: divisor / common }
    }

    pub(super) fn times(self, weight: Score) -> Self {
        Self::share(self.numerator * i128::from(weight.hundredths()), self.denominator * 100)
    }

    /// `None` if the sum has too large a denominator to be held.
    pub(super) fn sum(mut all: impl Iterator<Item = Self>) -> Option<Self> {
        all.try_fold(Self::ZERO, |sum, more| {
            let common = greatest_common_divisor(sum.denominator, more.denominator);
            let (ours, theirs) = (more.denominator / common, sum.denominator / common);
            let numerator = sum
                .numerator
                .checked_mul(ours)?
                .checked_add(more.numerator.checked_mul(theirs)?)?;
            Some(Self::share(numerator, sum.denominator.checked_mul(ours)?))
        })
    }

    /// The whole part, and what is left of the numerator.
    fn parts(self) -> (i128, i128) {
        (self.numerator.div_euclid(self.denominator), self.numerator.rem_euclid(self.denominator))
    }
}

impl From<Score> for Points {
    fn from(score: Score) -> Self {
        Self::share(score.hundredths().into(), 1)
    }
}

/// By continued fractions, since multiplying across could overflow.
impl Ord for Points {
    fn cmp(&self, other: &Self) -> Ordering {
        let ((ours, our_rest), (theirs, their_rest)) = (self.parts(), other.parts());
        ours.cmp(&theirs).then_with(|| {
            if our_rest == 0 || their_rest == 0 {
                return our_rest.cmp(&their_rest);
            }
            Self::share(other.denominator, their_rest).cmp(&Self::share(self.denominator, our_rest))
        })
    }
}

impl PartialOrd for Points {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, rest) = self.parts();
        let rounded = whole + i128::from(rest >= self.denominator - rest);
        let most = i128::from(i64::MAX / 100);
        Decimal::hundredths(rounded.clamp(-most, most) as i64, 0).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thirds_add_up_and_only_their_display_is_rounded() {
        let third = Points::share(100, 3);
        assert_eq!(Points::sum([third; 3].into_iter()), Some(Score::ONE.into()));
        assert_eq!([third, Points::share(200, 3)].map(|it| it.to_string()), ["0.33", "0.67"]);
        assert!(third > Points::share(33, 1));
    }

    #[test]
    fn the_order_is_that_of_the_numbers() {
        let all = || (-9..10).flat_map(|above| (1..10).map(move |below| (above, below)));
        for ((a, b), (c, d)) in all().flat_map(|one| all().map(move |other| (one, other))) {
            assert_eq!(Points::share(a, b).cmp(&Points::share(c, d)), (a * d).cmp(&(c * b)));
        }
    }

    #[test]
    fn a_sum_that_cannot_be_held_is_no_sum() {
        assert_eq!(Points::sum((1..200).map(|divisor| Points::share(1, divisor))), None);
    }
}
