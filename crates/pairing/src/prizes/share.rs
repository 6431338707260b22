//! Dividing prizes so that not a hundredth is lost.

use std::cmp::Reverse;

use super::{Money, Prize, Rules, Sharing};

/// The shares of tied players with these ranks, who take up the first places of `prizes`.
pub(super) fn divide(prizes: &[Prize], ranks: &[usize], rules: &Rules) -> Vec<Money> {
    let amount = |place: usize| prizes.get(place).map_or(0, |prize| u128::from(prize.amount.0));
    let sharers = ranks.len() as u128;
    let pool: u128 = (0..ranks.len()).map(amount).sum();
    // Each exact share, as a numerator and a denominator.
    let mut exact = Vec::new();
    for level in ranks.chunk_by(|a, b| a == b) {
        let own: u128 = (exact.len()..exact.len() + level.len()).map(amount).sum();
        let size = level.len() as u128;
        let share = match rules.sharing {
            Sharing::Hort => (own * sharers + pool * size, 2 * size * sharers),
            Sharing::TieBreak | Sharing::Equal => (pool, sharers),
        };
        exact.extend(std::iter::repeat_n(share, level.len()));
    }
    let unit = u128::from(rules.unit.0.max(1));
    let mut shares: Vec<_> =
        exact.iter().map(|(top, bottom)| top / (bottom * unit) * unit).collect();
    // What rounding down left over goes to those it cost most, and among them to the best placed.
    let mut order: Vec<_> = (0..shares.len()).collect();
    order.sort_by_key(|&i| Reverse(((exact[i].0 - shares[i] * exact[i].1) << 16) / exact[i].1));
    let mut over = pool - shares.iter().sum::<u128>();
    for index in order {
        let extra = over.min(unit);
        shares[index] += extra;
        over -= extra;
    }
    shares.into_iter().map(|share| Money(share.try_into().unwrap_or(u64::MAX))).collect()
}
