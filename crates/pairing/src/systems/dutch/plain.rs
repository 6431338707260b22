//! A bracket as weighted matching of everyone still unpaired, with no shortcut.
//!
//! The criteria are the leading digits of an edge's cost. The order in which the rules generate
//! candidates supplies the rest, so that the cheapest matching is the first of the best.

use super::Edge;
use super::bracket::{Bracket, Place};
use super::criteria::Digit;
use crate::matching::{Cost, cheapest_perfect_matching};

/// The pairs of `bracket`, or `None` if the round cannot be completed from here.
pub(super) fn pair_bracket(bracket: &Bracket) -> Option<Vec<Edge>> {
    let most_pairs = best_pairs(bracket, &[], &[Digit::Floaters], |_| Cost::new())?;
    let digits = bracket.digits(bracket.floaters(&most_pairs).len());

    let mut pairs = best_pairs(bracket, &[], &digits, |edge| moved_down_order(bracket, edge))?;
    pairs.retain(|&(higher, _)| bracket.place(higher) == Place::MovedDown);

    let mut remainder = bracket.floaters(&pairs);
    remainder.retain(|&vertex| bracket.place(vertex) == Place::Resident);
    let s1 = most_pairs.len() - pairs.len();
    let order = |edge| remainder_order(&remainder, s1, edge);
    pairs.extend(best_pairs(bracket, &pairs, &digits, order)?);
    Some(pairs)
}

/// The pairs inside the bracket of the best matching of all who are not in `fixed`.
fn best_pairs(
    bracket: &Bracket,
    fixed: &[Edge],
    digits: &[Digit],
    order: impl Fn(Edge) -> Cost,
) -> Option<Vec<Edge>> {
    let mut vertices = bracket.floaters(fixed);
    vertices.extend(bracket.unpaired().filter(|&vertex| !bracket.place(vertex).is_inside()));
    let mates = cheapest_perfect_matching(vertices.len(), |a, b| {
        let edge @ (a, b) = (vertices[a], vertices[b]);
        let criteria = digits.iter().map(|&digit| bracket.cost(digit, edge) as i32);
        (bracket.graph.has_edge(a, b) && bracket.place(b) != Place::MovedDown)
            .then(|| criteria.chain(order(edge)).collect())
    })?;
    let edges = mates.iter().enumerate().map(|(a, &b)| (vertices[a], vertices[b]));
    Some(edges.filter(|&(a, b)| a < b && bracket.place(b).is_inside()).collect())
}

/// First the earliest set of moved-down players to be paired (4.4), then the earliest opponent for
/// each of them in turn (4.2).
fn moved_down_order(bracket: &Bracket, (higher, lower): Edge) -> Cost {
    let Ok(number) = bracket.moved_down.binary_search(&higher) else { return Cost::new() };
    let count = bracket.moved_down.len();
    let mut cost = vec![0; 2 * count];
    match bracket.place(lower) {
        Place::Resident => cost[count + number] = lower as i32,
        _ => cost[number] = 1,
    }
    cost
}

/// The higher-ranked player of each pair, its head, is in S1 after the exchange. First the earliest
/// exchange (4.3), then the earliest opponent for each head in turn (4.2).
fn remainder_order(remainder: &[usize], s1: usize, (higher, lower): Edge) -> Cost {
    let number = |vertex| remainder.binary_search(&vertex);
    let (Ok(head), Ok(opponent)) = (number(higher), number(lower)) else { return Cost::new() };
    let mut exchanged = vec![0; remainder.len()];
    if head < s1 {
        // The last of S1 should be the first to leave it.
        exchanged[s1 - 1 - head] = 1;
    } else {
        exchanged[head] = -1;
    }
    let mut cost = vec![i32::from(head >= s1), head as i32];
    cost.extend(exchanged);
    cost.extend(std::iter::repeat_n(0, head).chain([opponent as i32]));
    cost
}
