//! Articles 2 to 4 word for word: generate every candidate in order and keep the first of the best.
//! It shares neither the costs nor the matching with the solvers.

use std::cmp::Reverse;

use crate::matching::Graph;
use crate::systems::allocation::allocate;
use crate::systems::dutch::Edge;
use crate::systems::dutch::bracket::Bracket;
use crate::systems::field::{Entrant, Float};
use crate::systems::positions::{pairings, subsets, transpositions, without};
use crate::{Colour, Strength};

/// C5 to C21. A count is a list of one; scores are listed from the highest.
pub(super) type Quality = Vec<Vec<i64>>;

pub(super) fn pair_bracket(bracket: &Bracket) -> Vec<Edge> {
    let legal = bracket.field.legal_pairs();
    let judged = |pairs: Vec<Edge>| Some((quality(bracket, &legal, &pairs)?, pairs));
    let all = candidates(bracket).into_iter().filter_map(judged);
    let (_, mut best) = all.min_by(|(a, _), (b, _)| a.cmp(b)).unwrap();
    best.sort_unstable();
    best
}

pub(super) fn candidates(bracket: &Bracket) -> Vec<Vec<Edge>> {
    let residents: Vec<_> = bracket.residents.clone().collect();
    let mut all = Vec::new();
    for s1 in (0..=bracket.moved_down.len()).flat_map(|m1| subsets(&bracket.moved_down, m1)) {
        for first in transpositions(&s1, &residents) {
            let remainder = without(&residents, &first.iter().map(|e| e.1).collect::<Vec<_>>());
            for (s1, s2) in (0..=remainder.len() / 2).flat_map(|pairs| exchanges(&remainder, pairs))
            {
                all.extend(transpositions(&s1, &s2).iter().map(|rest| [&first[..], rest].concat()));
            }
        }
    }
    all
}

fn exchanges(remainder: &[usize], pairs: usize) -> Vec<(Vec<usize>, Vec<usize>)> {
    let numbers: Vec<_> = (0..remainder.len()).collect();
    let mut all = subsets(&numbers, pairs);
    all.sort_by_key(|s1| {
        let (leaving, entering) = (without(&numbers[..pairs], s1), without(s1, &numbers[..pairs]));
        let difference = entering.iter().sum::<usize>() - leaving.iter().sum::<usize>();
        (
            leaving.len(),
            difference,
            Reverse(leaving.into_iter().rev().collect::<Vec<_>>()),
            entering,
        )
    });
    let players = |numbers: &[usize]| numbers.iter().map(|&number| remainder[number]).collect();
    all.iter().map(|s1| (players(s1), players(&without(&numbers, s1)))).collect()
}

/// `None` for a candidate that breaks one of C1 to C4.
pub(super) fn quality(bracket: &Bracket, legal: &Graph, pairs: &[Edge]) -> Option<Quality> {
    pairs.iter().all(|&(a, b)| legal.has_edge(a, b)).then_some(())?;
    let (field, floaters) = (bracket.field, bracket.floaters(pairs));
    let score = |&vertex: &usize| i64::from(field.entrants[vertex].score.hundredths());
    let rest: Vec<_> =
        floaters.iter().copied().chain(bracket.residents.end..legal.size()).collect();
    // Moved-down players never meet each other.
    let floaters_part = |edges: &Vec<Edge>| edges.iter().all(|(_, b)| !floaters.contains(b));
    let outlook = |completion: Vec<Edge>| {
        let bye = completion.iter().find(|edge| Some(edge.1) == field.bye()).map(|edge| edge.0);
        let mut next: Vec<_> = floaters.iter().copied().chain(bracket.next.clone()).collect();
        for (a, b) in completion.into_iter().filter(|(_, b)| bracket.next.contains(b)) {
            next = without(&next, &[a, b]);
        }
        let c8: Vec<_> = [next.len() as i64].into_iter().chain(next.iter().map(score)).collect();
        let takes_bye = bye.filter(|&bye| floaters == [bye]);
        let c9 = takes_bye.map(|bye| -(field.entrants[bye].colours.colours().len() as i64));
        (Vec::from_iter(bye.iter().map(score)), c8, Vec::from_iter(c9))
    };
    let (c5, c8, c9) =
        pairings(legal, &rest).into_iter().filter(floaters_part).map(outlook).min()?;
    let mut quality =
        vec![c5, vec![floaters.len() as i64], floaters.iter().map(score).collect(), c8, c9];
    quality.extend(colour_criteria(bracket, pairs));
    quality.extend(float_criteria(bracket, pairs, &floaters));
    Some(quality)
}

fn colour_criteria(bracket: &Bracket, pairs: &[Edge]) -> Quality {
    let mut seats: Vec<(&Entrant, Colour, bool)> = Vec::new();
    for &(a, b) in pairs {
        let (a, b) = (&bracket.field.entrants[a], &bracket.field.entrants[b]);
        let (colour, top) = (allocate(a, b).0, a.topscorer || b.topscorer);
        seats.extend([(a, colour, top), (b, !colour, top)]);
    }
    let count = |breach: &dyn Fn(&Entrant, Colour, bool) -> bool| {
        vec![seats.iter().filter(|&&(one, colour, top)| breach(one, colour, top)).count() as i64]
    };
    let denied = |one: &Entrant, colour| one.preference.filter(|wish| wish.colour != colour);
    vec![
        count(&|one, colour, top| top && one.colours.unbalanced_by(colour)),
        count(&|one, colour, top| top && one.colours.colours().ends_with(&[colour, colour])),
        count(&|one, colour, _| denied(one, colour).is_some()),
        count(&|one, colour, _| denied(one, colour).is_some_and(|w| w.strength != Strength::Mild)),
    ]
}

fn float_criteria(bracket: &Bracket, pairs: &[Edge], floaters: &[usize]) -> Quality {
    let entrants = &bracket.field.entrants;
    let gap = |vertex: usize| i64::from((entrants[vertex].score - bracket.score()).hundredths());
    let (mut counts, mut gaps) = (Vec::new(), Vec::new());
    for ago in [0, 1] {
        let marked = |vertex: usize, float| entrants[vertex].floats[ago] == Some(float);
        let down =
            floaters.iter().filter(|&&v| bracket.residents.contains(&v) && marked(v, Float::Down));
        let up =
            pairs.iter().filter(|(a, b)| bracket.moved_down.contains(a) && marked(*b, Float::Up));
        counts.extend([vec![down.count() as i64], vec![up.clone().count() as i64]]);
        // To float on is worse than any pairing here.
        let down = bracket.moved_down.iter().filter(|&&vertex| marked(vertex, Float::Down));
        let down = down.filter(|vertex| floaters.contains(vertex)).map(|&vertex| gap(vertex));
        gaps.extend([down.collect(), up.map(|&(a, _)| gap(a)).collect()]);
    }
    [counts, gaps].concat()
}
