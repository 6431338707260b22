//! Of the candidates that are best on the criteria, the one that the rules generate first.

use std::ops::Range;

use crate::dutch::Edge;
use crate::matching::{Bits, Face, Set, set_of};

/// The bracket's pairs. Of the face's `size` vertices, those before `residents` have moved down.
pub(super) fn first_candidate(
    face: &mut Face,
    size: usize,
    residents: Range<usize>,
) -> Option<Vec<Edge>> {
    let inside = set_of(size, residents.clone());
    for moved_down in 0..residents.start {
        face.prefer(moved_down, &inside)?;
    }
    let mut pairs = Vec::with_capacity(residents.end / 2);
    transpose(face, 0..residents.start, &inside, &mut pairs)?;

    let remainder: Vec<_> = residents.clone().filter(|&vertex| face.is_open(vertex)).collect();
    let paired = remainder.iter().filter(|&&vertex| inside.has(face.mate(vertex))).count();
    let (s1, s2) = remainder.split_at(paired / 2);
    Remainder::new(size, s1, s2).exchange(face)?;
    transpose(face, residents, &inside, &mut pairs)?;
    Some(pairs)
}

/// Gives each of `heads` that is paired inside the bracket its earliest opponent (4.2).
fn transpose(
    face: &mut Face,
    heads: Range<usize>,
    inside: &Set,
    pairs: &mut Vec<Edge>,
) -> Option<()> {
    for head in heads {
        if face.is_open(head) && inside.has(face.mate(head)) {
            pairs.push((head, face.fix_first(head, inside)?));
        }
    }
    Some(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    S1,
    S2,
    Outside,
}

/// The residents left once the moved-down players have their opponents.
///
/// A player leaves S1 by floating or by meeting an earlier member of it, and enters S1 by meeting a
/// later member of S2.
struct Remainder {
    sides: Vec<Side>,
    /// S1 and S2, each from the line between them outwards.
    outwards: [Vec<usize>; 2],
}

impl Remainder {
    fn new(size: usize, s1: &[usize], s2: &[usize]) -> Self {
        let mut sides = vec![Side::Outside; size];
        s1.iter().for_each(|&vertex| sides[vertex] = Side::S1);
        s2.iter().for_each(|&vertex| sides[vertex] = Side::S2);
        Self { sides, outwards: [s1.iter().rev().copied().collect(), s2.to_vec()] }
    }

    /// Narrows the face to the earliest exchange (4.3).
    fn exchange(&self, face: &mut Face) -> Option<()> {
        let side = |vertex: usize| self.sides[vertex];
        let enters = |a, b| usize::from((side(a), side(b)) == (Side::S2, Side::S2));
        let exchanged = face.minimise(side, enters)?;
        if exchanged == 0 {
            return Some(());
        }
        self.least_distance(face, exchanged)?;
        for half in [Side::S1, Side::S2] {
            let (mut further, mut moved) = (self.partners_for_moving(half), 0);
            for &vertex in &self.outwards[half as usize] {
                further.discard(vertex);
                moved += usize::from(moved < exchanged && face.prefer(vertex, &further)?);
            }
        }
        Some(())
    }

    /// Whom a member of `half` must be matched with to change sides.
    fn partners_for_moving(&self, half: Side) -> Set {
        let fits = |side| side == half || (half, side) == (Side::S1, Side::Outside);
        set_of(self.sides.len(), (0..self.sides.len()).filter(|&vertex| fits(self.sides[vertex])))
    }

    /// Keeps the exchanges whose players lie, in sum, nearest to the line (4.3.2).
    ///
    /// Telling all distances apart would make every player a class. So only the nearest players
    /// have their own, and the rest count as one step further. That flatters the rest: a best
    /// matching that does without them is truly best.
    fn least_distance(&self, face: &mut Face, exchanged: usize) -> Option<()> {
        let mut told_apart = 2 * exchanged + 2;
        loop {
            let mut distances = vec![(usize::MAX, false); self.sides.len()];
            for half in [Side::S1, Side::S2] {
                let (members, partners) =
                    (&self.outwards[half as usize], self.partners_for_moving(half));
                let movable = (0..members.len()).filter(|&d| face.may_meet(members[d], &partners));
                let mut nearest: Vec<_> =
                    movable.chain([members.len()]).take(told_apart + 1).collect();
                let beyond = nearest.pop()?;
                members.iter().for_each(|&vertex| distances[vertex] = (beyond, true));
                nearest.into_iter().for_each(|d| distances[members[d]] = (d, false));
            }
            let mover = |a: usize, b: usize| match (self.sides[a], self.sides[b]) {
                (Side::S1, Side::S2) | (Side::S2, Side::S1) => (0, false),
                (Side::S1, _) | (_, Side::S1) | (Side::S2, Side::S2) => {
                    distances[a].min(distances[b])
                }
                _ => (0, false),
            };
            let mut trial = face.clone();
            trial.minimise(|v| (self.sides[v], distances[v]), |a, b| mover(a, b).0)?;
            let is_far = |vertex: usize| (self.sides[vertex], distances[vertex].1);
            if trial.minimise(is_far, |a, b| mover(a, b).1.into())? == 0 {
                *face = trial;
                return Some(());
            }
            told_apart *= 2;
        }
    }
}
