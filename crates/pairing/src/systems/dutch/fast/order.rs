//! Of the candidates that are best on the criteria, the one that the rules generate first.

use std::ops::Range;

use crate::matching::{Bits, Face, Set, set_of};
use crate::systems::dutch::Edge;

/// The bracket's pairs. Of the face's vertices, those before `residents` have moved down.
pub(crate) fn first_candidate(face: &mut Face, residents: Range<usize>) -> Option<Vec<Edge>> {
    let size = face.size();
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

/// How far a player is from the line between S1 and S2.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    steps: usize,
    /// Whether the player may really be further away.
    is_flattered: bool,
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
        let distances = self.least_distance(face, exchanged)?;
        let movable = self.movable(face, &distances, exchanged)?;
        for half in [Side::S1, Side::S2] {
            let mut further = self.partners_for_moving(half);
            for &vertex in &self.outwards[half as usize] {
                further.discard(vertex);
                if movable.has(vertex) {
                    face.prefer(vertex, &further)?;
                }
            }
        }
        Some(())
    }

    /// The end of an edge that changes sides by it.
    fn mover(&self, distances: &[Distance], a: usize, b: usize) -> Option<usize> {
        match (self.sides[a], self.sides[b]) {
            (Side::S1, Side::S2) | (Side::S2, Side::S1) => None,
            (Side::S1, _) | (_, Side::S1) | (Side::S2, Side::S2) => {
                Some(if distances[a] <= distances[b] { a } else { b })
            }
            _ => None,
        }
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
    fn least_distance(&self, face: &mut Face, exchanged: usize) -> Option<Vec<Distance>> {
        let mut told_apart = 2 * exchanged + 2;
        loop {
            let distances = self.distances(face, told_apart);
            let distance = |a, b| self.mover(&distances, a, b).map(|mover| distances[mover]);
            let mut trial = face.clone();
            trial.minimise(
                |vertex| (self.sides[vertex], distances[vertex]),
                |a, b| distance(a, b).map_or(0, |distance| distance.steps),
            )?;
            let flattered = trial.minimise(
                |vertex| (self.sides[vertex], distances[vertex].is_flattered),
                |a, b| distance(a, b).is_some_and(|distance| distance.is_flattered).into(),
            )?;
            if flattered == 0 {
                *face = trial;
                return Some(distances);
            }
            told_apart *= 4;
        }
    }

    fn distances(&self, face: &Face, told_apart: usize) -> Vec<Distance> {
        let flattered = |steps| Distance { steps, is_flattered: true };
        let mut distances = vec![flattered(usize::MAX); self.sides.len()];
        for half in [Side::S1, Side::S2] {
            let (members, partners) =
                (&self.outwards[half as usize], self.partners_for_moving(half));
            let mut may_move =
                (0..members.len()).filter(|&at| face.may_meet(members[at], &partners));
            let nearest: Vec<_> = may_move.by_ref().take(told_apart).collect();
            let beyond = flattered(may_move.next().unwrap_or(members.len()));
            members.iter().for_each(|&vertex| distances[vertex] = beyond);
            for steps in nearest {
                distances[members[steps]] = Distance { steps, is_flattered: false };
            }
        }
        distances
    }

    /// Everyone who changes sides in some matching. Each round of the loop asks for as many new
    /// ones as possible, which is far quicker than asking about each player.
    fn movable(&self, face: &Face, distances: &[Distance], exchanged: usize) -> Option<Set> {
        let (mut trial, mut movable) = (face.clone(), set_of(self.sides.len(), []));
        loop {
            for mover in trial.edges().filter_map(|(a, b)| self.mover(distances, a, b)) {
                movable.add(mover);
            }
            trial.clone_from(face);
            let known = trial.minimise(
                |vertex| (self.sides[vertex], distances[vertex]),
                |a, b| self.mover(distances, a, b).is_some_and(|mover| movable.has(mover)).into(),
            )?;
            if known == 2 * exchanged {
                return Some(movable);
            }
        }
    }
}
