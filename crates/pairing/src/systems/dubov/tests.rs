//! The fast solver against the plain one, and that against the rules taken word for word.

use std::ops::{Range, RangeInclusive};

use super::subgroups::{Subgroups, from_the_middle};
use super::*;
use crate::explain::{self, Answer, Criterion};
use crate::generate::{Generator, Kind, Recipe};
use crate::systems::field::Float;
use crate::systems::positions::{
    entered, pairings, played, position_in, subsets, transpositions, without,
};
use crate::{Breach, PlayerIndex, Rating, System, review};

/// Calls `check` on each bracket of a round with the plain solver's answer, and counts them.
fn each_bracket(
    tournament: &Tournament,
    round: usize,
    mut check: impl FnMut(&Bracket, &[usize], Seating),
) -> usize {
    let Ok(even) = EvenField::new(field_of(tournament, round).unwrap()) else { return 0 };
    let dubov = Dubov::new(even).unwrap();
    let (mut next, mut brackets) = (Bracket::first(&dubov), 0);
    while let Some(bracket) = next {
        let upfloaters = plain::upfloaters(&bracket).unwrap();
        check(&bracket, &upfloaters, plain::pair(&bracket, &upfloaters).unwrap());
        (next, brackets) = (bracket.following(&upfloaters), brackets + 1);
    }
    brackets
}

fn fast_agrees(tournament: &Tournament, round: usize, seed: u64) -> usize {
    let mut completion = None;
    each_bracket(tournament, round, |bracket, upfloaters, seating| {
        let completion = completion.get_or_insert_with(|| Forest::new(bracket.graph.size()));
        let found = upfloaters::choose(bracket, completion);
        assert_eq!(found.as_deref(), Some(upfloaters), "seed {seed}");
        assert_eq!(subgroups::pair(bracket, upfloaters), Some(seating), "seed {seed}");
    })
}

fn fast_agrees_by_lot(seeds: Range<u64>, players: RangeInclusive<usize>) -> usize {
    let brackets = |seed| {
        let (tournament, round) = position_in(System::Dubov, seed, players.clone());
        fast_agrees(&tournament, round, seed)
    };
    seeds.map(brackets).sum()
}

#[test]
fn the_fast_solver_agrees_with_the_plain_one() {
    assert!(fast_agrees_by_lot(0..1000, 2..=20) > 2000);
    assert!(fast_agrees_by_lot(0..80, 20..=44) > 200);
    assert!(fast_agrees_by_lot(0..3, 65..=80) > 3);
}

#[test]
#[ignore = "takes minutes; run it after changing a solver"]
fn the_solvers_agree_at_length() {
    assert!(fast_agrees_by_lot(2000..62_000, 2..=24) > 120_000);
    assert!(fast_agrees_by_lot(2000..7000, 24..=50) > 10_000);
    assert!(fast_agrees_by_lot(2000..2100, 60..=140) > 200);
}

#[test]
fn the_solvers_agree_over_whole_tournaments() {
    for (seed, &kind) in (0..).zip(Kind::ALL) {
        let recipe = Recipe { system: System::Dubov, ..Recipe::of_kind(kind, 31, 11, seed) };
        let mut generator = Generator::new(recipe, seed).unwrap();
        while let Some(round) = generator.next_round() {
            assert!(fast_agrees(generator.tournament(), round, seed) > 0);
            generator.play(&pair(generator.tournament(), round).unwrap());
        }
    }
}

fn denied(bracket: &Bracket, pairs: &[Edge]) -> usize {
    pairs.iter().filter(|&&(a, b)| bracket.seeks_white(a) == bracket.seeks_white(b)).count()
}

/// C5 to C10 of a set of upfloaters, if it is legal.
fn quality(bracket: &Bracket, set: &[usize]) -> Option<Vec<Vec<i32>>> {
    pairings(bracket.graph, &without(&bracket.lower, set)).first()?;
    let all = pairings(bracket.graph, &[&bracket.residents[..], set].concat());
    let denied = all.iter().map(|pairs| denied(bracket, pairs)).min()?;
    let scores = set.iter().rev().map(|&it| -bracket.entrant(it).score.hundredths()).collect();
    let mut quality = vec![vec![set.len() as i32], scores, vec![denied as i32]];
    let dubov = bracket.dubov;
    if dubov.even.field.round != dubov.planned_rounds {
        let upfloats = set.iter().map(|&it| dubov.records[it].upfloats);
        let maximum = upfloats.filter(|&upfloats| upfloats >= 2 + dubov.planned_rounds / 5);
        let again = set.iter().filter(|&&it| bracket.entrant(it).floats[0] == Some(Float::Up));
        quality.extend(
            [maximum.clone().count(), maximum.sum(), again.count()].map(|it| vec![it as i32]),
        );
    }
    Some(quality)
}

fn legal_sets(bracket: &Bracket) -> Vec<(Vec<Vec<i32>>, Vec<usize>)> {
    let sets = (0..=bracket.residents.len()).flat_map(|size| subsets(&bracket.lower, size));
    sets.filter_map(|set| Some((quality(bracket, &set)?, set))).collect()
}

/// Every set of shifters in order, each with its first legal transposition; the first of the best.
fn literal_pairs(bracket: &Bracket, upfloaters: &[usize]) -> Vec<Edge> {
    let subgroups = Subgroups::new(bracket, upfloaters);
    let graph = bracket.graph.part(&subgroups.players, 0..0, 0);
    let is_inside = |&&(a, b): &&Edge| subgroups.is_in_smaller(a) && subgroups.is_in_smaller(b);
    let all = pairings(&graph, &Vec::from_iter(0..graph.size()));
    let inside = all.iter().map(|pairs| pairs.iter().filter(is_inside).count()).min().unwrap();
    let [firsts, seconds] =
        subgroups.shifters(inside).map(|(offered, size)| subsets(&offered, size));
    let shifts = firsts.iter().flat_map(|first| seconds.iter().map(|it| [&first[..], it].concat()));
    let first_legal = |shifted: Vec<usize>| {
        let [g1, g2] = subgroups.after(&shifted);
        let is_legal = |pairs: &Vec<Edge>| pairs.iter().all(|&(a, b)| graph.has_edge(a, b));
        Some(subgroups.seating(&transpositions(&g1, &g2).into_iter().find(is_legal)?, &[]).pairs)
    };
    shifts.filter_map(first_legal).min_by_key(|pairs| denied(bracket, pairs)).unwrap()
}

#[test]
fn the_plain_solver_agrees_with_the_rules_word_for_word() {
    let mut brackets = 0;
    for seed in 0..1200 {
        let (tournament, round) = position_in(System::Dubov, seed, 2..=10);
        brackets += each_bracket(&tournament, round, |bracket, upfloaters, seating| {
            assert_eq!(legal_sets(bracket).into_iter().min().unwrap().1, upfloaters, "seed {seed}");
            let unordered =
                |pairs: &[Edge]| Vec::from_iter(pairs.iter().map(|&(a, b)| (a.min(b), a.max(b))));
            let literal = literal_pairs(bracket, upfloaters);
            assert_eq!(unordered(&literal), unordered(&seating.pairs), "seed {seed}");
        });
    }
    assert!(brackets > 1500);
}

#[test]
fn the_deciding_criterion_is_the_one_that_every_other_set_loses_on() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..600 {
        let (tournament, round) = position_in(System::Dubov, seed, 6..=10);
        let Ok(explained) = explain::round(&tournament, round) else { continue };
        let mut told = explained.brackets.iter().skip(usize::from(explained.bye.is_some()));
        each_bracket(&tournament, round, |bracket, upfloaters, _| {
            let (told, best) = (told.next().unwrap(), quality(bracket, upfloaters).unwrap());
            for verdict in told.floaters.iter().chain(&told.passed_over) {
                let holds = |set: &[usize]| {
                    set.iter().any(|&it| bracket.entrant(it).player == verdict.player)
                };
                let others =
                    legal_sets(bracket).into_iter().filter(|it| holds(&it.1) != holds(upfloaters));
                let Some((other, _)) = others.min() else {
                    assert!(verdict.criterion <= Criterion::Completion, "seed {seed}");
                    continue;
                };
                // A larger set may hold two upfloaters who meet, and then fails on anything.
                if other[0] == best[0] {
                    let place = best.iter().zip(&other).position(|(best, other)| best != other);
                    let label =
                        place.map_or("article 4".to_owned(), |place| format!("C{}", place + 5));
                    assert_eq!(verdict.criterion.to_string(), label, "seed {seed}");
                    seen.insert(label);
                }
            }
        });
    }
    assert!(seen.len() >= 5, "{seen:?}");
}

#[test]
fn shifters_are_numbered_from_the_middle() {
    assert_eq!(from_the_middle((0..7).collect()), [3, 2, 4, 1, 5, 0, 6]);
    assert_eq!(from_the_middle((0..4).collect()), [1, 2, 0, 3]);
}

fn rated(mut tournament: Tournament, ratings: &[u16]) -> Tournament {
    for (player, &rating) in tournament.players.iter_mut().zip(ratings) {
        player.rating = Rating::new(rating);
    }
    Tournament { system: System::Dubov, ..tournament }
}

#[test]
fn the_aro_rounds_halves_up_and_counts_an_unrated_opponent_as_the_lowest_rating() {
    let tournament = rated(played(&["1-3 4-2", "2-1 3-4"], 4, 5), &[2001, 1900, 1800, 0]);
    let aros: Vec<_> = record::of_everyone(&tournament, 3).iter().map(|it| it.aro).collect();
    assert_eq!(aros, [1850, 1901, 1901, 1850]);
}

#[test]
fn the_arbiter_is_told_of_a_missing_rating() {
    let tournament = rated(entered(4, 3), &[2000, 1900, 1800, 0]);
    let warnings = review(&tournament, 1, &pair(&tournament, 1).unwrap());
    assert_eq!(warnings.iter().map(|it| it.breach).collect::<Vec<_>>(), [Breach::NoRating]);
    assert!(warnings[0].sentence.contains("1800 stands in for that of Player 4"), "{warnings:?}");
}

#[test]
fn a_round_is_explained_in_plain_words() {
    let ratings = [2300, 2200, 2100, 2000, 1900, 1800, 1700];
    let tournament = rated(played(&["1-4 5=2 3-6 7"], 7, 5), &ratings);
    let explained = explain::round(&tournament, 2).unwrap();
    assert_eq!(
        explained.about(PlayerIndex(5)),
        [
            "The number of players is odd, so the bye is given first.",
            "Player 6 gets the bye: has the last pairing number of those who can have it and are level on \
             points and games (article 3.1).",
        ]
    );
    assert_eq!(
        explained.about(PlayerIndex(1))[..2],
        [
            "On 1.0 points: 3 players, joined from below by Player 2; 2 pairs.",
            "Player 2 floats up: otherwise more players would not get the colour they are due (C7).",
        ]
    );
    let why_not = explain::why_not(&tournament, 2, PlayerIndex(0), PlayerIndex(5)).unwrap();
    assert_eq!(why_not.answer, Answer::Breaks(Criterion::ByeFirst));
}
