//! Giving teams their pairing numbers: by strength for a Swiss, by lot for a league.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{TeamIndex, TeamTournament};
use crate::start_list::{draw_lots, spelling};
use crate::{Player, Rating, round_robin};

/// The lowest rating that FIDE publishes.
const RATING_FLOOR: u32 = 1400;

/// The teams, strongest first: by [`mean_rating`] before it is rounded, then by the rating of the
/// next player, then by name (D.02, 3.1).
pub fn seeding(tournament: &TeamTournament) -> Vec<TeamIndex> {
    let floor = rating_floor(tournament);
    let mut teams: Vec<_> = tournament.indices().collect();
    teams.sort_by_cached_key(|&team| {
        let name: Vec<_> = spelling(&tournament[team].name).collect();
        (Reverse(strength(tournament, team, floor)), name)
    });
    teams
}

/// The mean of a team's highest ratings, one for each board, rounded.
///
/// An unrated or missing player counts as 1400, or as the event's lowest rating if that is lower.
/// A team without a rated player has 0.
pub fn mean_rating(tournament: &TeamTournament, team: TeamIndex) -> u32 {
    let (sum, _) = strength(tournament, team, rating_floor(tournament));
    let boards = tournament.boards().max(1) as u64;
    ((2 * sum + boards) / (2 * boards)) as u32
}

fn rating_floor(tournament: &TeamTournament) -> u32 {
    tournament.games.players.iter().filter_map(rating).fold(RATING_FLOOR, u32::min)
}

fn rating(player: &Player) -> Option<u32> {
    player.rating.map(Rating::get).map(u32::from)
}

/// The sum of the ratings that count, and the next rating.
fn strength(tournament: &TeamTournament, team: TeamIndex, floor: u32) -> (u64, Option<u32>) {
    let squad = tournament.teams.get(team.0).into_iter().flat_map(|team| &team.squad);
    let players = squad.filter_map(|player| tournament.games.players.get(player.0));
    let mut ratings: Vec<_> = players.filter_map(rating).collect();
    if ratings.is_empty() {
        return (0, None);
    }
    ratings.sort_unstable_by_key(|&rating| Reverse(rating));
    let on_board = |board| u64::from(ratings.get(board).copied().unwrap_or(floor));
    ((0..tournament.boards()).map(on_board).sum(), ratings.get(tournament.boards()).copied())
}

/// Draws a round robin's numbers so that teams of one club meet early. `clubs` has each team's
/// club, or an empty name. The answer lists places in `clubs`: first the team that draws number 1.
///
/// The club with the most teams draws first, from the sets of numbers whose matches end soonest.
pub fn league_numbers(clubs: &[&str], seed: u64) -> Vec<usize> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut by_club = BTreeMap::<_, Vec<_>>::new();
    for (team, club) in clubs.iter().enumerate() {
        let club = club.trim().to_lowercase();
        let alone = club.is_empty().then_some(team);
        by_club.entry((club, alone)).or_default().push(team);
    }
    let mut by_club: Vec<_> = by_club.into_values().collect();
    draw_lots(&mut by_club, rng.u64(..));
    by_club.sort_by_key(|teams| Reverse(teams.len()));

    let ring = round_robin::cycle(clubs.len());
    let mut free: Vec<_> = (0..clubs.len()).collect();
    let mut order = vec![0; clubs.len()];
    for mut teams in by_club {
        draw_lots(&mut free, rng.u64(..));
        draw_lots(&mut teams, rng.u64(..));
        let sets = free.iter().map(|&first| early_numbers(ring, &free, first, teams.len()));
        let numbers = sets.min_by_key(|(last_round, _)| *last_round).unwrap_or_default().1;
        free.retain(|number| !numbers.contains(number));
        numbers.into_iter().zip(teams).for_each(|(number, team)| order[number] = team);
    }
    order
}

/// `size` of the `free` numbers, beginning with `first` and each meeting those before it as soon
/// as any can, with the round of their last match.
fn early_numbers(ring: usize, free: &[usize], first: usize, size: usize) -> (usize, Vec<usize>) {
    let (mut last_round, mut numbers) = (0, vec![first]);
    let mut others: Vec<_> = free.iter().filter(|&&it| it != first).map(|&it| (0, it)).collect();
    while numbers.len() < size {
        let newest = numbers[numbers.len() - 1];
        for (round, number) in &mut others {
            *round = meeting_round(ring, newest, *number).max(*round);
        }
        let Some(soonest) = (0..others.len()).min_by_key(|&place| others[place].0) else { break };
        let (round, number) = others.remove(soonest);
        last_round = last_round.max(round);
        numbers.push(number);
    }
    (last_round, numbers)
}

/// The round in which two numbers, counted from 0, meet in a Berger table of `ring` rounds.
fn meeting_round(ring: usize, a: usize, b: usize) -> usize {
    let sum = if a.max(b) == ring { 2 * a.min(b) } else { a + b };
    sum % ring + 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PlayerIndex;
    use crate::teams::pairing::testing::{event, team};
    use crate::teams::{TeamSystem, pair};

    /// Teams on two boards. A rating of 0 is none.
    fn rated(squads: &[(&str, &[u16])]) -> TeamTournament {
        let mut event = event(TeamSystem::default(), squads.len() as u32, &[]);
        for (team, &(name, ratings)) in event.teams.iter_mut().zip(squads) {
            team.name = name.to_owned();
            for &rating in ratings {
                team.squad.push(PlayerIndex(event.games.players.len()));
                event
                    .games
                    .players
                    .push(Player { rating: Rating::new(rating), ..Player::default() });
            }
        }
        event
    }

    #[test]
    fn seeding_goes_by_the_mean_then_the_next_player_then_the_name() {
        let event = rated(&[
            ("Unrated", &[0, 0]),
            ("Birch", &[2000, 2000]),
            ("Älder", &[2100, 1900]),
            ("Cedar", &[1500, 2000, 2000]),
            ("Elm", &[2000, 2001]),
            ("Fir", &[2200, 0]),
        ]);
        assert_eq!(seeding(&event), [5, 4, 3, 2, 6, 1].map(team));
        assert_eq!([1, 4, 5, 6].map(|it| mean_rating(&event, team(it))), [0, 2000, 2001, 1800]);
    }

    #[test]
    fn an_unrated_player_never_counts_for_more_than_a_rated_one() {
        let event = rated(&[("Oak", &[1000, 0]), ("Yew", &[1100, 800])]);
        assert_eq!([1, 2].map(|it| mean_rating(&event, team(it))), [900, 950]);
    }

    #[test]
    fn teams_of_one_club_meet_in_the_first_rounds() {
        let cases = [
            ("aabbccdd", 1),
            ("aa..bb.", 1),
            ("aaa.......", 3),
            ("aaabbbcc....", 3),
            ("aaaa.....", 5),
        ];
        for (letters, last_round) in cases {
            let clubs: Vec<_> =
                (0..letters.len()).map(|at| letters[at..=at].trim_matches('.')).collect();
            let system = TeamSystem::RoundRobin { cycles: 1, swaps_last_rounds: false };
            let league = event(system, clubs.len() as u32, &[]);
            let mut draws: Vec<_> = (0..20).map(|seed| league_numbers(&clubs, seed)).collect();
            for order in &draws {
                assert!((0..clubs.len()).all(|team| order.contains(&team)));
                for round in last_round + 1..=round_robin::cycle(clubs.len()) {
                    for teams in pair(&league, round).unwrap().matches {
                        let [home, away] = teams.map(|number| clubs[order[number.0]]);
                        assert!(home != away || home.is_empty(), "{letters}: {order:?}");
                    }
                }
            }
            draws.dedup();
            assert!(draws.len() > 10, "{letters} is not drawn by lot");
        }
        assert_eq!([league_numbers(&[], 1), league_numbers(&["a"], 1)], [vec![], vec![0]]);
    }
}
