use super::*;
use crate::working::crosstable::crosstable;
use crate::{Bye, Colour, Entry, Outcome, Pair, Player, System, pair};

/// A player for each letter, which is their club. `.` is none.
fn field(clubs: &str) -> Tournament {
    let player =
        |club: char| Player { club: club.to_string().replace('.', ""), ..Player::default() };
    Tournament {
        players: clubs.chars().map(player).collect(),
        planned_rounds: Some(5),
        initial_colour: Some(Colour::White),
        ..Tournament::default()
    }
}

fn banned(tournament: &Tournament, round: usize, when: When) -> Vec<Vec<usize>> {
    let numbers = |group: ForbiddenGroup| {
        assert_eq!(group.rounds, round..=round);
        group.players.iter().map(|player| player.0 + 1).collect()
    };
    bans(tournament, round, &Apart { grouping: Grouping::Club, when })
        .into_iter()
        .map(numbers)
        .collect()
}

#[test]
fn a_rule_holds_in_its_own_rounds() {
    let mut tournament = field("aAb.c.");
    let rounds = |tournament: &Tournament, when| -> Vec<_> {
        let all = 1..=tournament.planned_rounds.unwrap();
        all.filter(|&round| banned(tournament, round, when) == [[1, 2]]).collect()
    };
    assert_eq!(rounds(&tournament, When::Always), [1, 2, 3, 4, 5]);
    assert_eq!(rounds(&tournament, When::FirstRounds(2)), [1, 2]);
    assert_eq!(rounds(&tournament, When::AllButLast(2)), [1, 2, 3]);
    (tournament.double_rounds, tournament.planned_rounds) = (true, Some(6));
    assert_eq!(rounds(&tournament, When::FirstRounds(1)), [1, 2]);
    assert_eq!(rounds(&tournament, When::AllButLast(1)), [1, 2, 3, 4]);
    tournament.system = System::RoundRobin;
    assert_eq!(rounds(&tournament, When::Always), []);
}

#[test]
fn team_mates_may_meet_once_both_are_at_plus_two() {
    let mut tournament = crosstable(System::Dutch, &["0 F F", "0 F F", "0 F H", "0 Z Z", "0 F F"]);
    tournament.players[..4].iter_mut().for_each(|player| player.club = "Rooks".into());
    assert_eq!(banned(&tournament, 3, When::UntilBothAtPlus(2)), [[1, 3, 4], [2, 3, 4]]);
    assert_eq!(banned(&tournament, 3, When::UntilBothAtPlus(3)), [[1, 2, 3, 4]]);
}

#[test]
fn where_possible_gives_up_only_the_lowest_of_the_largest_club() {
    assert_eq!(banned(&field("aabbbb.."), 1, When::WherePossible), [vec![1, 2], vec![3, 4, 5, 6]]);
    assert_eq!(banned(&field("aaaaaabb"), 1, When::WherePossible), [vec![1, 2, 3, 4], vec![7, 8]]);
    let mut absent = field("aaab.");
    absent.players[0].rounds.push(Entry::Bye(Bye::Half));
    assert_eq!(banned(&absent, 1, When::WherePossible), [[2, 3]]);
}

#[test]
fn where_possible_leaves_every_round_pairable_and_is_the_same_afterwards() {
    let apart = Apart { grouping: Grouping::Club, when: When::WherePossible };
    let (mut rng, mut relaxed) = (fastrand::Rng::with_seed(7), 0);
    for system in [System::Dutch, System::Lim].repeat(30) {
        let clubs: String =
            (0..rng.usize(9..15)).map(|_| ['a', 'a', 'a', 'b', 'b', '.'][rng.usize(..6)]).collect();
        let (mut tournament, mut used) = (Tournament { system, ..field(&clubs) }, Vec::new());
        for round in 1..=5 {
            if pair(&tournament, round).is_err() {
                break;
            }
            let forbidden = bans(&tournament, round, &apart);
            relaxed += usize::from(
                forbidden != bans(&tournament, round, &Apart { when: When::Always, ..apart }),
            );
            let pairing =
                pair(&Tournament { forbidden: forbidden.clone(), ..tournament.clone() }, round)
                    .unwrap();
            used.push(forbidden);
            for Pair { white, black } in pairing.pairs {
                let outcomes =
                    [[Outcome::Win, Outcome::Loss], [Outcome::Loss, Outcome::Win]][rng.usize(..2)];
                let sides = [(white, black, Colour::White), (black, white, Colour::Black)];
                for ((player, opponent, colour), outcome) in sides.into_iter().zip(outcomes) {
                    tournament.players[player.0].rounds.push(Entry::Played {
                        opponent,
                        colour,
                        outcome,
                        rated: true,
                    });
                }
            }
            if let Some(player) = pairing.bye {
                tournament.players[player.0].rounds.push(Entry::Bye(Bye::Pairing));
            }
        }
        tournament.forbidden = used.concat();
        for (forbidden, round) in used.iter().zip(1..) {
            assert_eq!(&bans(&tournament, round, &apart), forbidden, "{clubs}, round {round}");
        }
    }
    assert!(relaxed > 20, "{relaxed}");
}
