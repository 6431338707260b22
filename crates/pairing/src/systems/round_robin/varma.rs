//! Drawing a round robin's numbers so that compatriots do not meet in the last three rounds
//! (C.05, annex 2).

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::start_list::draw_lots;
use crate::{Player, PlayerIndex};

/// For 10, 12 and so on to 24 players: four groups of numbers that do not meet in those rounds.
#[rustfmt::skip]
const TABLES: [[&[usize]; 4]; 8] = [
    [&[3, 4, 8], &[5, 7, 9], &[1, 6], &[2, 10]],
    // The Handbook has 11 and 12 the other way round, but 6 meets 12 in the last round.
    [&[4, 5, 9, 10], &[1, 2, 7], &[6, 8, 11], &[3, 12]],
    [&[4, 5, 6, 11, 12], &[1, 2, 8, 9], &[7, 10, 13], &[3, 14]],
    [&[5, 6, 7, 12, 13, 14], &[1, 2, 3, 9, 10], &[8, 11, 15], &[4, 16]],
    [&[5, 6, 7, 8, 14, 15, 16], &[1, 2, 3, 10, 11, 12], &[9, 13, 17], &[4, 18]],
    [&[6, 7, 8, 9, 15, 16, 17, 18], &[1, 2, 3, 11, 12, 13, 14], &[5, 10, 19], &[4, 20]],
    [&[6, 7, 8, 9, 10, 17, 18, 19, 20], &[1, 2, 3, 4, 12, 13, 14, 15], &[11, 16, 21], &[5, 22]],
    [&[6, 7, 8, 9, 10, 11, 19, 20, 21, 22], &[1, 2, 3, 4, 13, 14, 15, 16, 17], &[12, 18, 23], &[5, 24]],
];

/// The four envelopes of numbers for a field, if it has 9 to 24 players.
pub fn groups(players: usize) -> Option<[Vec<usize>; 4]> {
    let table = TABLES.get(players.checked_sub(9)? / 2)?;
    Some(table.map(|group| group.iter().copied().filter(|&number| number <= players).collect()))
}

/// The players in the order of the numbers that they draw. The largest federation draws first, all
/// from one envelope that holds enough; one that no envelope holds starts with the fullest.
pub fn draw(players: &[Player], seed: u64) -> Option<Vec<PlayerIndex>> {
    let mut envelopes = groups(players.len())?;
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut federations = BTreeMap::<_, Vec<_>>::new();
    for (index, player) in players.iter().enumerate() {
        // Those of no federation are nobody's compatriots.
        let alone = player.federation.is_empty().then_some(index);
        federations.entry((&player.federation, alone)).or_default().push(PlayerIndex(index));
    }
    let mut contingents: Vec<_> = federations.into_values().collect();
    contingents.sort_by_key(|contingent| Reverse(contingent.len()));
    let mut order = vec![PlayerIndex(0); players.len()];
    for mut contingent in contingents {
        draw_lots(&mut contingent, rng.u64(..));
        while !contingent.is_empty() {
            draw_lots(&mut envelopes, rng.u64(..));
            let wanted = contingent.len();
            let envelope = envelopes.iter_mut().max_by_key(|it| it.len().min(wanted))?;
            draw_lots(envelope, rng.u64(..));
            for number in envelope.drain(..wanted.min(envelope.len())) {
                order[number - 1] = contingent.pop()?;
            }
        }
    }
    Some(order)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Pair, System, round_robin};

    fn last_three_rounds(players: usize) -> Vec<Pair> {
        let rounds: Vec<_> = round_robin::schedule(players, System::RoundRobin).collect();
        rounds.into_iter().rev().take(3).flat_map(|round| round.pairs).collect()
    }

    #[test]
    fn no_two_of_a_group_meet_in_the_last_three_rounds() {
        for players in 9..=24 {
            let groups = groups(players).unwrap();
            let mut numbers = groups.concat();
            numbers.sort_unstable();
            assert_eq!(numbers, Vec::from_iter(1..=players));
            let group =
                |player: PlayerIndex| groups.iter().position(|g| g.contains(&(player.0 + 1)));
            for pair in last_three_rounds(players) {
                assert_ne!(group(pair.white), group(pair.black), "{players} players: {pair:?}");
            }
        }
        assert_eq!((groups(8), groups(25)), (None, None));
    }

    #[test]
    fn compatriots_draw_from_one_group() {
        let players = ["NZL", "AUS", "NZL", "FIJ", "AUS", "NZL", "AUS", "FIJ", "", ""]
            .map(|code| Player { federation: code.into(), ..Player::default() });
        for seed in 0..50 {
            let order = draw(&players, seed).unwrap();
            let federation = |number: PlayerIndex| &players[order[number.0].0].federation;
            for Pair { white, black } in last_three_rounds(10) {
                assert!(federation(white) != federation(black) || federation(white).is_empty());
            }
        }
    }
}
