//! A bracket by weighted matchings, each made afresh, with no shortcut.

use super::bracket::Bracket;
use super::subgroups::{Seating, Subgroups};
use crate::matching::{Cost, cheapest_perfect_matching};

/// The criteria are the leading digits of an edge's cost. Then each lower player in turn has a digit
/// for staying below, so that the cheapest matching holds the first of the best sets.
pub(super) fn upfloaters(bracket: &Bracket) -> Option<Vec<usize>> {
    let vertices = [&bracket.residents[..], &bracket.lower].concat();
    let digits = bracket.digits(&bracket.lower);
    let mates = cheapest_perfect_matching(vertices.len(), |a, b| {
        let (a, b) = (vertices[a], vertices[b]);
        let criteria = digits.iter().map(|&digit| bracket.cost(digit, (a, b)) as i32);
        let stays = |player| !bracket.is_resident(a) && [a, b].contains(player);
        let order = bracket.lower.iter().map(|player| i32::from(stays(player)));
        bracket.graph.has_edge(a, b).then(|| criteria.chain(order).collect())
    })?;
    let lower = bracket.residents.len()..vertices.len();
    Some(lower.filter(|&at| mates[at] < bracket.residents.len()).map(|at| vertices[at]).collect())
}

/// Each player who is offered is shifted if a pairing that is best on C7 remains. Then each player of
/// G1 in turn has a digit for the opponent's number.
pub(super) fn pair(bracket: &Bracket, upfloaters: &[usize]) -> Option<Seating> {
    let subgroups = Subgroups::new(bracket, upfloaters);
    let cheapest = |cost: &dyn Fn(usize, usize) -> Option<Cost>| {
        let players = &subgroups.players;
        let may_meet = |a: usize, b: usize| bracket.graph.has_edge(players[a], players[b]);
        cheapest_perfect_matching(players.len(), |a, b| cost(a, b).filter(|_| may_meet(a, b)))
    };
    let is_smaller = |place| subgroups.is_in_smaller(place);
    let fewest_inside = |shifted: &[usize]| {
        let is_inside = |a, b| is_smaller(a) && is_smaller(b);
        let mates = cheapest(&|a, b| {
            let shifters = [a, b].iter().filter(|place| shifted.contains(place)).count();
            let allowed = usize::from(is_smaller(a) == is_smaller(b));
            (shifters <= allowed).then(|| vec![i32::from(is_inside(a, b))])
        })?;
        Some(mates.iter().enumerate().filter(|&(a, &b)| a < b && is_inside(a, b)).count())
    };

    let (inside, mut shifted) = (fewest_inside(&[])?, Vec::new());
    for (offered, needed) in subgroups.shifters(inside) {
        let enough = shifted.len() + needed;
        for place in offered {
            if shifted.len() < enough
                && fewest_inside(&[&shifted[..], &[place]].concat()) == Some(inside)
            {
                shifted.push(place);
            }
        }
    }

    let [g1, _] = subgroups.after(&shifted);
    let mates = cheapest(&|a, b| {
        let (head, opponent) = if g1.contains(&a) { (a, b) } else { (b, a) };
        let order = g1.iter().map(|&place| if place == head { opponent as i32 } else { 0 });
        (g1.contains(&a) != g1.contains(&b)).then(|| order.collect())
    })?;
    let pairs: Vec<_> = g1.iter().map(|&place| (place, mates[place])).collect();
    Some(subgroups.seating(&pairs, &shifted))
}
