//! The cheapest perfect matching when costs depend only on the classes of an edge's ends.
//!
//! This is the primal-dual method with all trees moving together: take a largest matching on the
//! tight edges, then raise the duals of its odd components and lower those of their neighbours.
//! Vertices that are alike keep equal duals, so slacks are worked out for pairs of classes, and the
//! tight edges are a mask on each row. A few steps settle a bracket of any size.

use super::classes::Class;
use super::{Bits, Forest, Graph, Set, set_of};

/// An odd set with a positive dual. Sets within it come before it in the list.
struct Blossom {
    members: Set,
    dual: i64,
}

pub(super) struct Problem<'a> {
    pub(super) graph: &'a Graph,
    pub(super) vertices: &'a Set,
    pub(super) classes: &'a [Class],
    /// For each pair of classes.
    pub(super) costs: Vec<Vec<i64>>,
    /// How many low bits of the costs are brought in one at a time.
    pub(super) fine_bits: u32,
}

/// The classes, divided further by potential and blossom, and the slack for each pair of those.
struct Kinds {
    kinds: Vec<Class>,
    slacks: Vec<Vec<i64>>,
}

struct Duals {
    /// A vertex's own dual plus those of the blossoms around it. Duals count double, so that half
    /// a slack is a whole number.
    potential: Vec<i64>,
    blossoms: Vec<Blossom>,
}

impl Problem<'_> {
    /// Turns the matching in `forest` into a cheapest perfect one. Returns the tight edges and the
    /// blossoms: a perfect matching is cheapest exactly when it uses only those edges and leaves
    /// each blossom once.
    ///
    /// The duals would take a step for every distinct cost. So a wide range is first solved
    /// coarsely, and each result is the start for costs with one more bit.
    pub(super) fn solve(&self, forest: &mut Forest) -> Option<(Graph, Vec<Set>)> {
        let mut duals = Duals { potential: vec![0; self.graph.size()], blossoms: Vec::new() };
        let mut tight = Graph::new(self.graph.size());
        for dropped_bits in (0..=self.fine_bits).rev() {
            duals.rescale();
            self.optimise(dropped_bits, &mut duals, &mut tight, forest)?;
        }
        Some((tight, duals.blossoms.into_iter().map(|blossom| blossom.members).collect()))
    }

    fn optimise(
        &self,
        dropped_bits: u32,
        duals: &mut Duals,
        tight: &mut Graph,
        forest: &mut Forest,
    ) -> Option<()> {
        loop {
            let kinds = self.kinds(dropped_bits, duals);
            self.find_tight_edges(&kinds, tight);
            for vertex in self.vertices.members() {
                if forest.mate(vertex).is_some_and(|mate| !tight.has_edge(vertex, mate)) {
                    forest.release(vertex);
                }
            }
            for blossom in &duals.blossoms {
                forest.fold_blossom(&blossom.members)?;
            }
            if forest.maximise(tight, self.vertices) == 0 {
                return forest.unfold(tight);
            }
            let step = self.largest_step(&kinds, forest);
            duals.change(step, self.vertices, forest)?;
            forest.unfold(tight)?;
        }
    }

    fn kinds(&self, dropped_bits: u32, duals: &Duals) -> Kinds {
        // Blossoms are numbered from 1 here; 0 is the outside.
        let mut innermost = vec![0; self.graph.size()];
        let mut around = vec![0; duals.blossoms.len() + 1];
        for (index, blossom) in duals.blossoms.iter().enumerate().rev() {
            for vertex in blossom.members.members() {
                around[index + 1] = std::mem::replace(&mut innermost[vertex], index + 1);
            }
        }
        let (mut kinds, mut class_of) = (Vec::new(), Vec::new());
        for (index, class) in self.classes.iter().enumerate() {
            class.split(|vertex| (duals.potential[vertex], innermost[vertex]), &mut kinds);
            class_of.resize(kinds.len(), index);
        }
        let describe = |(kind, class): (&Class, usize)| {
            (class, duals.potential[kind.sample()], innermost[kind.sample()])
        };
        let described: Vec<_> = kinds.iter().zip(class_of).map(describe).collect();
        let mut shared = vec![0; around.len()];
        let slacks_of = |(kind, &(class, potential, _)): (&Class, &(usize, i64, usize))| {
            for (index, blossom) in duals.blossoms.iter().enumerate().rev() {
                let own = if blossom.members.has(kind.sample()) { blossom.dual } else { 0 };
                shared[index + 1] = shared[around[index + 1]] + own;
            }
            let costs = &self.costs[class];
            let slack = |&(class, other, blossom): &(usize, i64, usize)| {
                2 * (costs[class] >> dropped_bits) - potential - other + 2 * shared[blossom]
            };
            described.iter().map(slack).collect()
        };
        Kinds { slacks: kinds.iter().zip(&described).map(slacks_of).collect(), kinds }
    }

    fn find_tight_edges(&self, Kinds { kinds, slacks }: &Kinds, tight: &mut Graph) {
        let mut mask = set_of(self.graph.size(), []);
        for (kind, slacks) in kinds.iter().zip(slacks) {
            mask.fill(0);
            let others = kinds.iter().zip(slacks).filter(|&(_, &slack)| slack == 0);
            others.for_each(|(other, _)| other.add_to(&mut mask));
            for &vertex in &kind.members {
                tight.row_mut(vertex).copy_from_slice(self.graph.row(vertex));
                tight.row_mut(vertex).keep_only(&mask);
            }
        }
    }

    /// How far the outer components can rise before another edge turns tight.
    fn largest_step(&self, Kinds { kinds, slacks }: &Kinds, forest: &mut Forest) -> i64 {
        let mut step = i64::MAX;
        let (outer, unreached) = (forest.outer().clone(), forest.unreached().clone());
        let (mut to_outer, mut to_unreached) = (outer.clone(), outer.clone());
        for (kind, slacks) in kinds.iter().zip(slacks) {
            let mut sources = kind.members.iter().filter(|&&vertex| outer.has(vertex)).peekable();
            if sources.peek().is_none() {
                continue;
            }
            to_outer.fill(0);
            for &vertex in sources {
                let words = self.graph.row(vertex).iter().zip(forest.component(vertex));
                to_outer.iter_mut().zip(words).for_each(|(word, (row, own))| *word |= row & !own);
            }
            to_unreached.copy_from_slice(&to_outer);
            to_unreached.keep_only(&unreached);
            to_outer.keep_only(&outer);
            for (other, &slack) in kinds.iter().zip(slacks) {
                if slack / 2 < step && other.meets(&to_outer) {
                    step = slack / 2;
                } else if slack < step && other.meets(&to_unreached) {
                    step = slack;
                }
            }
        }
        step
    }
}

impl Duals {
    /// Keeps the duals feasible for costs that are at least twice the last ones. The blossoms go,
    /// since their edges may no longer be tight.
    fn rescale(&mut self) {
        for Blossom { members, dual } in self.blossoms.drain(..) {
            members.members().for_each(|vertex| self.potential[vertex] -= dual);
        }
        self.potential.iter_mut().for_each(|potential| *potential *= 2);
    }

    /// Moves the duals by `step`, or by less if an inner blossom's dual runs out first.
    fn change(&mut self, mut step: i64, vertices: &Set, forest: &mut Forest) -> Option<()> {
        let mut inner = vertices.clone();
        inner.discard_all(forest.outer());
        inner.discard_all(forest.unreached());

        let mut uncovered = inner.clone();
        let mut falling = Vec::new();
        for (index, blossom) in self.blossoms.iter().enumerate().rev() {
            if blossom.members.first_shared(&uncovered).is_some() {
                uncovered.discard_all(&blossom.members);
                step = step.min(blossom.dual);
                falling.push(index);
            }
        }
        (1..i64::MAX).contains(&step).then_some(())?;
        falling.into_iter().for_each(|index| self.blossoms[index].dual -= step);
        self.blossoms.retain(|blossom| blossom.dual > 0);
        inner.members().for_each(|vertex| self.potential[vertex] -= step);
        forest.outer().members().for_each(|vertex| self.potential[vertex] += step);

        for members in forest.components() {
            if members.members().nth(1).is_some() {
                match self.blossoms.iter_mut().find(|blossom| blossom.members == members) {
                    Some(blossom) => blossom.dual += step,
                    None => self.blossoms.push(Blossom { members, dual: step }),
                }
            }
        }
        Some(())
    }
}
