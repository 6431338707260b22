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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::teams::pairing::testing::event;
    use crate::teams::{TeamSystem, check_round};

    #[test]
    fn all_meet_once_with_level_colours_and_then_with_the_other_colours() {
        for boards in 1..=24 {
            let (mut met, mut differences) = (HashSet::new(), vec![[0_i32; 2]; boards]);
            for round in 1..=boards {
                let games = scheveningen_round(boards, round);
                assert_eq!(games.iter().map(|game| game.0).collect::<HashSet<_>>().len(), boards);
                let reversed: Vec<_> =
                    games.iter().map(|&(other, colour)| (other, !colour)).collect();
                assert_eq!(scheveningen_round(boards, round + boards), reversed);
                for (player, (opponent, colour)) in games.into_iter().enumerate() {
                    assert!(opponent < boards && met.insert((player, opponent)));
                    let sign = if colour == W { 1 } else { -1 };
                    differences[player][0] += sign;
                    differences[opponent][1] -= sign;
                }
            }
            assert!(differences.iter().flatten().all(|it| it.abs() <= 1), "{boards} boards");
            assert!(differences.iter().map(|it| it[0]).sum::<i32>().abs() <= 1, "{boards} boards");
        }
        assert_eq!([scheveningen_round(0, 1), scheveningen_round(4, 0)], [[], []]);
    }

    #[test]
    fn a_check_finds_the_players_who_meet_too_often() {
        let mut event = event(TeamSystem::Scheveningen { cycles: 1 }, 2, &["1=2", "2=1"]);
        let players = [0, 2].map(PlayerIndex);
        event.rounds[0].matches[0].boards[0].players = players.map(Some);
        event.rounds[1].matches[0].boards[1].players = [Some(players[1]), Some(players[0])];
        assert_eq!(check_round(&event, 1), Ok(None));
        assert_eq!(check_round(&event, 2).unwrap().unwrap().met_again, [[players[1], players[0]]]);
        event.system = TeamSystem::Scheveningen { cycles: 2 };
        assert_eq!(check_round(&event, 2), Ok(None));
    }
}
