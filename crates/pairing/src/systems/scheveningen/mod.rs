//! Scheveningen: two teams, in which each player meets all of the other team.
//!
//! FIDE has defined no tables. Those for 3, 4 and 6 boards are the ones in common use.

use std::collections::HashMap;

use crate::Colour::{self, Black as B, White as W};
use crate::PlayerIndex;
use crate::teams::TeamTournament;

/// For each round and each player of the first team: the opponent, from 1, and the player's colour.
type Table<const BOARDS: usize> = [[(usize, Colour); BOARDS]; BOARDS];

const THREE: Table<3> =
    [[(1, W), (2, W), (3, B)], [(2, B), (3, W), (1, B)], [(3, W), (1, B), (2, W)]];
const FOUR: Table<4> = [
    [(1, W), (2, W), (3, B), (4, B)],
    [(2, B), (1, B), (4, W), (3, W)],
    [(3, W), (4, W), (1, B), (2, B)],
    [(4, B), (3, B), (2, W), (1, W)],
];
const SIX: Table<6> = [
    [(1, W), (2, B), (3, B), (4, W), (5, B), (6, W)],
    [(2, B), (3, W), (5, W), (6, B), (4, W), (1, B)],
    [(3, W), (5, B), (1, B), (2, W), (6, W), (4, B)],
    [(4, B), (6, B), (2, W), (1, W), (3, B), (5, W)],
    [(5, W), (4, W), (6, W), (3, B), (1, B), (2, B)],
    [(6, B), (1, W), (4, B), (5, B), (2, W), (3, W)],
];

/// The games of `round`, counted from 1. For the first team's players in order: the opponent's
/// place in the other team, from 0, and the first team's player's colour.
///
/// Within a cycle the Whites and Blacks of each player, and of each team, differ by one at most.
/// Each cycle reverses the colours of the one before.
pub fn scheveningen_round(boards: usize, round: usize) -> Vec<(usize, Colour)> {
    let Some(earlier) = round.checked_sub(1) else { return Vec::new() };
    let game = |player| {
        let (opponent, colour) = first_cycle(boards, earlier % boards, player);
        (opponent, if (earlier / boards).is_multiple_of(2) { colour } else { !colour })
    };
    (0..boards).map(game).collect()
}

/// Everything is counted from 0.
fn first_cycle(boards: usize, round: usize, player: usize) -> (usize, Colour) {
    let (opponent, colour) = match boards {
        3 => THREE[round][player],
        4 => FOUR[round][player],
        6 => SIX[round][player],
        _ => return rotation(boards, round, player),
    };
    (opponent - 1, colour)
}

/// The other team moves on by one board a round.
fn rotation(boards: usize, round: usize, player: usize) -> (usize, Colour) {
    let opponent = (player + round) % boards;
    let has_white = if boards.is_multiple_of(2) {
        // An even number of players start with Black, so that the other team's colours level out.
        round.is_multiple_of(2) == (player < boards - boards / 4 * 2)
    } else {
        (player + opponent).is_multiple_of(2)
    };
    (opponent, if has_white { W } else { B })
}

/// The players who in `round` meet more often than there are `cycles`.
pub(crate) fn met_again(
    tournament: &TeamTournament,
    round: usize,
    cycles: u32,
) -> Vec<[PlayerIndex; 2]> {
    let mut meetings = HashMap::new();
    let mut again = Vec::new();
    for (number, paired) in (1..=round).zip(&tournament.rounds) {
        for board in paired.matches.iter().flat_map(|it| &it.boards) {
            let [Some(a), Some(b)] = board.players else { continue };
            let count = meetings.entry((a.min(b), a.max(b))).or_insert(0);
            *count += 1;
            if number == round && *count > cycles {
                again.push([a, b]);
            }
        }
    }
    again
}
