//! The fast solver against the plain one, and that against the rules taken word for word.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use super::*;
use crate::systems::dutch::Solver;
use crate::systems::positions::{entered, pairings, played, position_in, subsets, without};
use crate::{Bye, Entry, PlayerIndex, System, explain};

/// Holds `solve` to the plain solver on each bracket of many seeded positions, and counts those.
fn agreeing(
    seeds: Range<u64>,
    players: RangeInclusive<usize>,
    solve: impl Fn(&Bracket, &mut Solver) -> Option<Vec<Edge>>,
) -> usize {
    let mut brackets = 0;
    for seed in seeds {
        let (tournament, round) = position_in(System::Burstein, seed, players.clone());
        let Ok(even) = EvenField::new(field_of(&tournament, round).unwrap()) else { continue };
        let mut solver = Solver::new(&even.field);
        let mut next = Bracket::first(&even.field, &even.graph, &Burstein);
        while let Some(bracket) = next {
            let mut pairs = solve(&bracket, &mut solver).unwrap();
            pairs.sort_unstable();
            assert_eq!(plain::pair_bracket(&bracket).as_ref(), Some(&pairs), "seed {seed}");
            (next, brackets) = (bracket.following(&pairs), brackets + 1);
        }
    }
    brackets
}

fn fast(bracket: &Bracket, solver: &mut Solver) -> Option<Vec<Edge>> {
    solver.pair_bracket(bracket)
}

#[test]
fn the_fast_solver_agrees_with_the_plain_one() {
    assert!(agreeing(0..1000, 2..=20, fast) > 2000);
    assert!(agreeing(0..80, 20..=44, fast) > 200);
    assert!(agreeing(0..3, 65..=80, fast) > 3);
}

#[test]
#[ignore = "takes minutes; run it after changing a solver"]
fn the_solvers_agree_at_length() {
    assert!(agreeing(2000..62_000, 2..=24, fast) > 120_000);
    assert!(agreeing(2000..7000, 24..=50, fast) > 10_000);
    assert!(agreeing(2000..2100, 60..=140, fast) > 200);
}

/// Each legal set of floaters of `players`, with C5 and C6: their number, and their scores.
fn floater_sets(
    bracket: &Bracket,
    players: &[usize],
    below: Range<usize>,
) -> Vec<(Vec<i32>, Vec<usize>)> {
    let can_pair = |players: &[usize]| !pairings(bracket.graph, players).is_empty();
    let is_legal = |set: &Vec<usize>| {
        can_pair(&without(players, set))
            && can_pair(&[&set[..], &Vec::from_iter(below.clone())].concat())
    };
    let judged = |set: Vec<usize>| {
        let scores = set.iter().map(|&it| bracket.field.entrants[it].score.hundredths());
        ([set.len() as i32].into_iter().chain(scores).collect(), set)
    };
    (0..=players.len())
        .flat_map(|size| subsets(players, size))
        .filter(is_legal)
        .map(judged)
        .collect()
}

/// Of all candidates, the best on C5 to C8 with the greatest list of opponents' numbers.
fn literal(bracket: &Bracket, _: &mut Solver) -> Option<Vec<Edge>> {
    let (entrants, end) = (&bracket.field.entrants, bracket.graph.size());
    let players: Vec<_> = bracket.players().collect();
    let mut ranked = players.clone();
    ranked.sort_by_key(|&it| entrants[it].rank);
    let wish = |vertex: usize| entrants[vertex].preference.map(|wish| wish.colour);

    let mut candidates = Vec::new();
    for (own, floaters) in floater_sets(bracket, &players, bracket.residents.end..end) {
        let next = [floaters.clone(), bracket.next.clone().collect()].concat();
        let next = floater_sets(bracket, &next, bracket.next.end..end).into_iter().min()?.0;
        for pairs in pairings(bracket.graph, &without(&players, &floaters)) {
            let denied =
                pairs.iter().filter(|&&(a, b)| wish(a).is_some() && wish(a) == wish(b)).count();
            let opponent = |&player: &usize| {
                let &(a, b) = pairs.iter().find(|&&(a, b)| a == player || b == player)?;
                ranked.iter().position(|&it| it == a + b - player)
            };
            let order = Reverse(ranked.iter().map(opponent).collect::<Vec<_>>());
            candidates.push((own.clone(), next.clone(), denied, order, pairs));
        }
    }
    candidates.into_iter().min().map(|candidate| candidate.4)
}

#[test]
fn the_plain_solver_agrees_with_the_rules_word_for_word() {
    assert!(agreeing(0..1000, 2..=9, literal) > 1500);
}

#[test]
fn half_the_rounds_and_at_most_four_are_dutch() {
    let dutch_rounds = |planned, double_rounds| {
        let event = Tournament { system: System::Burstein, double_rounds, ..entered(8, planned) };
        (1..=planned).filter(|&round| event.system_in(round) == System::Dutch).count()
    };
    assert_eq!([1, 5, 7, 8, 13].map(|planned| dutch_rounds(planned, false)), [0, 2, 3, 4, 4]);
    assert_eq!(dutch_rounds(14, true), 6);
}

#[test]
fn an_unplayed_round_is_a_game_against_oneself() {
    let tournament = played(&["1-2 3", "3=1 2"], 3, 3);
    let index = index::of_everyone(&tournament, 3)[2];
    assert_eq!([index.buchholz.to_string(), index.sonneborn_berger.to_string()], ["3.0", "2.25"]);
}

#[test]
fn an_opponent_who_is_still_away_counts_as_drawing() {
    let buchholz = |absences| {
        let mut tournament = played(&["1-2 3-4", "3-1 4"], 4, 5);
        tournament.players[1].rounds.extend(vec![Entry::Bye(Bye::Zero); absences]);
        index::of_everyone(&tournament, 3)[0].buchholz.to_string()
    };
    assert_eq!([buchholz(2), buchholz(1)], ["2.5", "2.0"]);
}

#[test]
fn a_board_is_explained_by_the_index() {
    let tournament = Tournament { system: System::Burstein, ..played(&["1=3 4=2"], 4, 3) };
    assert_eq!(
        explain::round(&tournament, 2).unwrap().about(PlayerIndex(0))[1],
        "By the index Player 1, number 1 of 4 (Buchholz 0.5, Sonneborn-Berger 0.25), takes the lowest \
         opponent who is left and keeps the bracket at its best: Player 2, number 2 of 4 (Buchholz 0.5, \
         Sonneborn-Berger 0.25). Player 2 has White: Player 2 is strongly due White after B and Player 1 \
         is strongly due Black after W, so nobody is denied (5.2.2)."
    );
}
