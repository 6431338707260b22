//! Which fund each player of a tied group draws on.

use std::cmp::Reverse;

use super::{Prize, Rules, Sharing};

/// Equal shares always settle. Should Hort's ever go round in a circle, the last pass stands.
const MOST_PASSES: usize = 50;

/// For each fund, the places in the group (from 0, in order) of those who take its prizes.
/// `left` is what each fund still has to give.
pub(super) fn members(
    rules: &Rules,
    left: &[&[Prize]],
    group: usize,
    eligible: impl Fn(usize, usize) -> bool,
) -> Vec<Vec<usize>> {
    let open = |player, fund: usize| !left[fund].is_empty() && eligible(player, fund);
    if !rules.one_each {
        let all = |fund| (0..group).filter(|&player| open(player, fund)).collect();
        return (0..left.len()).map(all).collect();
    }
    // Each player in turn moves to the fund that pays most, until nobody gains by moving.
    let mut members = vec![Vec::new(); left.len()];
    let mut chosen: Vec<Option<usize>> = vec![None; group];
    for _ in 0..MOST_PASSES {
        let before = chosen.clone();
        for (player, choice) in chosen.iter_mut().enumerate() {
            if let Some(fund) = *choice {
                members[fund].retain(|&member| member != player);
            }
            let place = |members: &[usize]| members.partition_point(|&member| member < player);
            *choice = (0..left.len()).filter(|&fund| open(player, fund)).max_by_key(|&fund| {
                let others = &members[fund];
                (worth(rules.sharing, left[fund], place(others), others.len() + 1), Reverse(fund))
            });
            if let Some(fund) = *choice {
                let place = place(&members[fund]);
                members[fund].insert(place, player);
            }
        }
        if chosen == before {
            break;
        }
    }
    members
}

/// What the player at `place` among `sharers` would get: money, finely divided, and a trophy.
fn worth(sharing: Sharing, prizes: &[Prize], place: usize, sharers: usize) -> (u128, bool) {
    let fine = |prize: &Prize| u128::from(prize.amount.0) << 24;
    let equal = prizes.iter().take(sharers).map(fine).sum::<u128>() / sharers as u128;
    let own = prizes.get(place);
    let money = match sharing {
        Sharing::Hort => equal.midpoint(own.map_or(0, fine)),
        Sharing::TieBreak | Sharing::Equal => equal,
    };
    (money, own.is_some_and(|prize| !prize.trophy.is_empty()))
}
