//! All-play-all tournaments, by the Berger tables (C.05, annex 1).
//!
//! A player's place in [`Tournament::players`] is the number they drew; see
//! [`draw_lots`](crate::start_list::draw_lots).

pub mod varma;

use crate::{Pair, PairingError, PlayerIndex, RoundPairing, System, Tournament};

/// How many rounds a round robin of `players` takes. Any system but a double round robin counts
/// as one cycle.
pub fn rounds(players: usize, system: System) -> usize {
    let double = matches!(system, System::DoubleRoundRobin | System::BergerDoubleRoundRobin);
    cycle(players) * if double { 2 } else { 1 }
}

/// The rounds in which all play all once.
pub(crate) fn cycle(players: usize) -> usize {
    if players < 2 { 0 } else { players.next_multiple_of(2) - 1 }
}

/// The boards of `round`, counted from 1. Results and absences do not change them: whoever is
/// away forfeits. In an odd field [`RoundPairing::bye`] is the player who is free, and scores
/// nothing.
pub fn pair(tournament: &Tournament, round: usize) -> Result<RoundPairing, PairingError> {
    let players = tournament.players.len();
    let planned = rounds(players, tournament.system);
    if !(1..=planned).contains(&round) {
        return Err(PairingError::NoSuchRound { round, planned });
    }
    Ok(scheduled_in(tournament, round))
}

/// Every round of a tournament, in order. Unlike [`schedule`] it knows a quad.
pub fn schedule_of(tournament: &Tournament) -> impl Iterator<Item = RoundPairing> {
    (1..=rounds(tournament.players.len(), tournament.system))
        .map(|round| scheduled_in(tournament, round))
}

fn scheduled_in(tournament: &Tournament, round: usize) -> RoundPairing {
    /// US Chess rule 30G, with White first. It leaves the last round's colours to a toss.
    const QUAD: [[(usize, usize); 2]; 3] = [[(1, 4), (2, 3)], [(3, 1), (4, 2)], [(1, 2), (3, 4)]];
    let board =
        |(white, black)| Pair { white: PlayerIndex(white - 1), black: PlayerIndex(black - 1) };
    match (tournament.quad, tournament.players.len(), tournament.system) {
        (true, 4, System::RoundRobin) => {
            RoundPairing { pairs: QUAD[round - 1].map(board).into(), bye: None }
        }
        (_, players, system) => scheduled(players, system, round),
    }
}

/// Every round, in order.
pub fn schedule(players: usize, system: System) -> impl Iterator<Item = RoundPairing> {
    (1..=rounds(players, system)).map(move |round| scheduled(players, system, round))
}

/// `round`, which must be one of the [`rounds`].
pub(crate) fn scheduled(players: usize, system: System, round: usize) -> RoundPairing {
    let cycle = cycle(players);
    if round > cycle {
        let mut pairing = berger(players, round - cycle);
        pairing.pairs.iter_mut().for_each(|pair| std::mem::swap(&mut pair.white, &mut pair.black));
        return pairing;
    }
    // With the first cycle's last two rounds swapped, nobody gets one colour three times running.
    let swapped = system == System::DoubleRoundRobin && cycle > 1 && round + 1 >= cycle;
    berger(players, if swapped { 2 * cycle - 1 - round } else { round })
}

/// All but the last number of an even field sit in a ring. One of them meets that last number,
/// and the others meet across the ring.
fn berger(players: usize, round: usize) -> RoundPairing {
    let ring = cycle(players);
    let odd_round = round % 2 == 1;
    let pivot = if odd_round { round / 2 } else { (round + ring) / 2 };
    let board = |white, black| Pair { white: PlayerIndex(white), black: PlayerIndex(black) };
    let first = if odd_round { board(pivot, ring) } else { board(ring, pivot) };
    let across =
        (1..=ring / 2).map(|step| board((pivot + step) % ring, (pivot + ring - step) % ring));
    let free = players == ring;
    RoundPairing {
        pairs: (!free).then_some(first).into_iter().chain(across).collect(),
        bye: free.then_some(PlayerIndex(pivot)),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::Player;

    #[test]
    fn a_quad_has_a_table_of_its_own() {
        let players = vec![Player::default(); 4];
        let quad =
            Tournament { players, system: System::RoundRobin, quad: true, ..Tournament::default() };
        let pairs = schedule_of(&quad).flat_map(|round| round.pairs);
        let numbers: Vec<_> = pairs.map(|pair| [pair.white.0 + 1, pair.black.0 + 1]).collect();
        assert_eq!(numbers, [[1, 4], [2, 3], [3, 1], [4, 2], [1, 2], [3, 4]]);
    }

    fn table(players: usize, system: System) -> String {
        let boards = |round: RoundPairing| {
            let pairs = round.pairs.iter().map(|p| format!("{}-{}", p.white.0 + 1, p.black.0 + 1));
            let free = round.bye.map(|free| format!("({})", free.0 + 1));
            pairs.chain(free).collect::<Vec<_>>().join(" ")
        };
        schedule(players, system).map(boards).collect::<Vec<_>>().join(" / ")
    }

    #[test]
    fn the_tables_are_the_handbooks() {
        assert_eq!(
            table(6, System::RoundRobin),
            "1-6 2-5 3-4 / 6-4 5-3 1-2 / 2-6 3-1 4-5 / 6-5 1-4 2-3 / 3-6 4-2 5-1"
        );
        assert_eq!(table(3, System::RoundRobin), "2-3 (1) / 1-2 (3) / 3-1 (2)");
        assert_eq!(table(2, System::DoubleRoundRobin), "1-2 / 2-1");
        assert_eq!(table(1, System::RoundRobin), "");
        assert_eq!(
            table(4, System::BergerDoubleRoundRobin),
            "1-4 2-3 / 4-3 1-2 / 2-4 3-1 / 4-1 3-2 / 3-4 2-1 / 4-2 1-3"
        );
    }

    #[test]
    fn a_double_round_robin_has_every_game_once_and_no_colour_thrice() {
        for players in 3..=30 {
            let games: Vec<_> =
                schedule(players, System::DoubleRoundRobin).flat_map(|r| r.pairs).collect();
            assert_eq!(games.len(), players * (players - 1));
            assert_eq!(games.iter().collect::<HashSet<_>>().len(), games.len());
            for player in (0..players).map(PlayerIndex) {
                let own = games.iter().filter(|game| game.white == player || game.black == player);
                let whites: Vec<_> = own.map(|game| game.white == player).collect();
                assert!(whites.chunk_by(PartialEq::eq).all(|run| run.len() < 3), "{players}");
            }
        }
    }

    #[test]
    fn there_is_no_round_after_the_last() {
        let players = vec![Player::default(); 5];
        let event = Tournament { players, system: System::RoundRobin, ..Tournament::default() };
        assert_eq!(pair(&event, 6), Err(PairingError::NoSuchRound { round: 6, planned: 5 }));
    }
}
