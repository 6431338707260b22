//! A bracket as one weighted matching of everyone still unpaired, with no shortcut.
//!
//! The criteria are the leading digits of an edge's cost. Then each player of the bracket, in rank
//! order, has a digit for the opponent: nothing for the lowest-ranked, and most for floating.

use crate::matching::{Cost, cheapest_perfect_matching};
use crate::systems::Edge;
use crate::systems::dutch::Bracket;

/// The pairs of `bracket`, or `None` if the round cannot be completed from here.
pub(super) fn pair_bracket(bracket: &Bracket) -> Option<Vec<Edge>> {
    let mut ranked: Vec<_> = bracket.players().collect();
    ranked.sort_by_key(|&vertex| bracket.field.entrants[vertex].rank);
    let number = |vertex| ranked.iter().position(|&it| it == vertex).map_or(0, |at| at + 1);
    let digits = bracket.digits(0);
    let cost = |edge @ (a, b): Edge| -> Cost {
        let criteria = digits.iter().map(|&digit| bracket.cost(digit, edge));
        let order = ranked.iter().map(|&player| match player {
            _ if player == a => ranked.len() - number(b),
            _ if player == b => ranked.len() - number(a),
            _ => 0,
        });
        criteria.chain(order).map(|digit| digit as i32).collect()
    };

    let vertices: Vec<_> = bracket.unpaired().collect();
    let mates = cheapest_perfect_matching(vertices.len(), |a, b| {
        let (a, b) = (vertices[a], vertices[b]);
        bracket.graph.has_edge(a, b).then(|| cost((a, b)))
    })?;
    let edges = mates.iter().enumerate().map(|(a, &b)| (vertices[a], vertices[b]));
    Some(edges.filter(|&(a, b)| a < b && bracket.place(b).is_inside()).collect())
}
