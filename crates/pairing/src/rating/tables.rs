//! FIDE's two conversion tables (B.02, 8.1), and the performances read from them.

use crate::working::half_up;
use crate::{Outcome, Rating, Score};

/// dp for 50%, 51%, ... 100%.
const DIFFERENCE: [i64; 51] = [
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158,
    166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366,
    383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
];

/// The largest difference that expects 50%, 51%, ... 99%.
const BAND_ENDS: [i64; 50] = [
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153, 162,
    170, 179, 188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344, 357, 374,
    391, 411, 432, 456, 484, 517, 559, 619, 735,
];

/// A game's worth for rating, whatever the event's own point system.
pub(crate) fn half_points(outcome: Outcome) -> i64 {
    match outcome {
        Outcome::Loss => 0,
        Outcome::Draw => 1,
        Outcome::Win => 2,
    }
}

/// That many half-points.
pub(crate) fn score(half_points: i64) -> Score {
    Score::from_hundredths(i32::try_from(50 * half_points).unwrap_or(i32::MAX))
}

/// A worked-out figure as a rating, if it can be one.
pub(crate) fn rating(points: i64) -> Option<Rating> {
    Rating::new(points.try_into().ok()?)
}

/// The score as a whole percentage, halves going up. There is at least one game.
pub(crate) fn percent(half_points: i64, games: usize) -> i64 {
    half_up(50 * half_points, games as i64).clamp(0, 100)
}

/// The rating difference dp that a score stands for. There is at least one game.
pub(crate) fn dp(half_points: i64, games: usize) -> i64 {
    let above_half = percent(half_points, games) - 50;
    above_half.signum() * DIFFERENCE[above_half.unsigned_abs() as usize]
}

/// The score PD, in hundredths, expected of a player rated `lead` above the opponent.
pub(crate) fn expected(lead: i64) -> i64 {
    50 + lead.signum() * i64::from(*BAND_OF_LEAD.get(lead.unsigned_abs() as usize).unwrap_or(&50))
}

/// [`BAND_ENDS`] spelt out, since a perfect performance looks up a hundred leads.
const BAND_OF_LEAD: [u8; 736] = {
    let (mut bands, mut lead, mut band) = ([0; 736], 0, 0);
    while lead < bands.len() {
        band += (BAND_ENDS[band] < lead as i64) as usize;
        bands[lead] = band as u8;
        lead += 1;
    }
    bands
};

/// The mean of some ratings, halves going up.
pub(crate) fn average(ratings: &[i64]) -> Option<i64> {
    (!ratings.is_empty()).then(|| half_up(ratings.iter().sum(), ratings.len() as i64))
}

/// The opponents' average plus dp.
pub(crate) fn performance(opponents: &[i64], half_points: i64) -> Option<i64> {
    Some(average(opponents)? + dp(half_points, opponents.len()))
}

/// The lowest rating whose expected score reaches the real one (C.07, 10.3).
pub(crate) fn perfect_performance(opponents: &[i64], half_points: i64) -> Option<i64> {
    let (mut too_low, mut enough) = (opponents.iter().min()? - 800, opponents.iter().max()? + 800);
    if half_points == 0 {
        return Some(too_low);
    }
    while enough - too_low > 1 {
        let rating = too_low.midpoint(enough);
        let score: i64 = opponents.iter().map(|opponent| expected(rating - opponent)).sum();
        *(if score >= 50 * half_points { &mut enough } else { &mut too_low }) = rating;
    }
    Some(enough)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_undo_each_other() {
        for percent in 0..=100 {
            assert_eq!(expected(dp(2 * percent, 100)), percent);
        }
    }

    #[test]
    fn every_lead_lies_in_its_band() {
        for lead in 0..800 {
            assert_eq!(expected(lead), 50 + BAND_ENDS.partition_point(|&end| end < lead) as i64);
        }
    }

    #[test]
    fn band_edges() {
        let leads = [3, 4, -4, 391, 392, 411, 412, 735, 736, -736];
        assert_eq!(leads.map(expected), [50, 51, 49, 91, 92, 92, 93, 99, 100, 0]);
    }

    #[test]
    fn perfect_performance_at_both_ends() {
        assert_eq!(perfect_performance(&[2000, 2200], 0), Some(1200));
        assert_eq!(perfect_performance(&[2000, 2200], 4), Some(2936));
        assert_eq!(perfect_performance(&[], 0), None);
    }
}
