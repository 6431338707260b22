//! Seeding those who come from groups.

use super::tree::{drawing_order, round_count};

/// Reorders seeds so that two of one group meet as late as they can. Each is given as its place in its
/// group and that group, and changes its seed only with another of the same place. Returns the new order, as
/// indices into `seeds`. The first places keep theirs.
pub fn keep_groups_apart(seeds: &[(usize, usize)]) -> Vec<usize> {
    let rounds = round_count(seeds.len());
    let mut lines = vec![0_usize; 1 << rounds];
    for (line, slot) in drawing_order(rounds).into_iter().enumerate() {
        lines[slot - 1] = line;
    }
    // A meeting in one round is worse than any number of them in the next.
    let earliness = |a: usize, b: usize| {
        let round = (lines[a] ^ lines[b]).ilog2();
        (seeds.len() as u128).saturating_pow(rounds as u32 - 1 - round)
    };
    let cost = |order: &[usize], seed: usize| -> u128 {
        let is_mate =
            |&other: &usize| other != seed && seeds[order[other]].1 == seeds[order[seed]].1;
        (0..order.len()).filter(is_mate).map(|it| earliness(seed, it)).fold(0, u128::saturating_add)
    };
    let mut order: Vec<_> = (0..seeds.len()).collect();
    let movable = || (0..seeds.len()).filter(|&seed| seeds[seed].0 != seeds[0].0);
    let mut has_improved = true;
    while std::mem::take(&mut has_improved) {
        for a in movable() {
            for b in movable().filter(|&b| b > a && seeds[b].0 == seeds[a].0) {
                let both = |order: &[usize]| cost(order, a).saturating_add(cost(order, b));
                let before = both(&order);
                order.swap(a, b);
                if both(&order) < before {
                    has_improved = true;
                } else {
                    order.swap(a, b);
                }
            }
        }
    }
    order
}
