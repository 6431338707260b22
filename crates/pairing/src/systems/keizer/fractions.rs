//! Exact shares and scores.

use std::fmt;
use std::str::FromStr;

use crate::Score;

/// These keep a score, in the common denominator of all the shares, within 128 bits.
const LARGEST_DENOMINATOR: i128 = 100;
const LARGEST_SHARE: i128 = 10;

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

pub(super) fn lcm(a: i128, b: i128) -> i128 {
    a / gcd(a, b) * b
}

/// A part of a value, such as a third.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    numerator: u16,
    denominator: u16,
}

impl Share {
    /// Nothing.
    pub const ZERO: Self = Self::of(0, 1);
    /// All of it.
    pub const ONE: Self = Self::of(1, 1);

    /// The fraction must be in its lowest terms.
    pub(super) const fn of(numerator: u16, denominator: u16) -> Self {
        Self { numerator, denominator }
    }

    pub(super) fn denominator(self) -> i128 {
        self.denominator.into()
    }

    /// This share of a number that its denominator divides.
    pub(super) fn times(self, number: i128) -> i128 {
        number / self.denominator() * i128::from(self.numerator)
    }

    /// Whether it is more than `other`.
    pub fn exceeds(self, other: Self) -> bool {
        let whole = self.denominator() * other.denominator();
        self.times(whole) > other.times(whole)
    }
}

/// `1`, `2/3`, or `0.35` for hundredths that make no simple fraction.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator {
            1 => self.numerator.fmt(f),
            10 | 20 | 25 | 50 | 100 => Score::from_hundredths(self.times(100) as i32).fmt(f),
            denominator => f.pad(&format!("{}/{denominator}", self.numerator)),
        }
    }
}

/// Text that is no share.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a share from 0 to 10, with two decimals or a denominator up to 100; \
     write it like 1/3, 0.35 or 35%"
)]
pub struct ParseShareError(String);

/// Reads `1/3`, `⅓`, `0.35`, `0,35` and `35%`.
impl FromStr for Share {
    type Err = ParseShareError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let plain = match text.trim() {
            "⅓" => "1/3",
            "⅔" => "2/3",
            "¼" => "1/4",
            "¾" => "3/4",
            other => other,
        };
        let whole = |part: &str| part.trim().parse::<u16>().ok().map(i128::from);
        let fraction = match (plain.split_once('/'), plain.strip_suffix('%')) {
            (Some((above, below)), _) => whole(above).zip(whole(below)),
            (_, Some(percent)) => whole(percent).zip(Some(100)),
            _ => plain.parse::<Score>().ok().map(|it| (it.hundredths().into(), 100)),
        };
        fraction
            .filter(|&(above, below)| below > 0 && (0..=LARGEST_SHARE * below).contains(&above))
            .map(|(above, below)| (above / gcd(above, below), below / gcd(above, below)))
            .filter(|&(_, below)| below <= LARGEST_DENOMINATOR)
            .map(|(above, below)| Self::of(above as u16, below as u16))
            .ok_or_else(|| ParseShareError(text.to_owned()))
    }
}

/// An exact Keizer score. It prints like `108 1/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Points {
    numerator: i128,
    denominator: i128,
}

impl Points {
    /// `units` parts, of which `unit` make a point.
    pub(super) fn new(units: i128, unit: i128) -> Self {
        let common = gcd(units, unit);
        Self { numerator: units / common, denominator: unit / common }
    }

    /// To the nearest hundredth, with halves going up.
    pub fn rounded(self) -> Score {
        let hundredths = (200 * self.numerator + self.denominator).div_euclid(2 * self.denominator);
        Score::from_hundredths(hundredths.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, below) = (if self.numerator < 0 { "-" } else { "" }, self.denominator);
        f.pad(&match (self.numerator.abs() / below, self.numerator.abs() % below) {
            (whole, 0) => format!("{sign}{whole}"),
            (0, part) => format!("{sign}{part}/{below}"),
            (whole, part) => format!("{sign}{whole} {part}/{below}"),
        })
    }
}
