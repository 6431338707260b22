//! The cheapest perfect matching when costs depend only on the classes of an edge's ends.
//!
//! This is the primal-dual method with all trees moving together: take a largest matching on the
//! tight edges, then raise the duals of its odd components and lower those of their neighbours.
//! Vertices that are alike keep equal duals, so slacks are worked out for pairs of classes, and the
//! tight edges are a mask on each row. A few steps settle a bracket of any size.

use std::collections::HashMap;

use super::classes::{Class, classes};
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
    /// The cost of an edge, for each pair of classes.
    pub(super) costs: Vec<Vec<i64>>,
    /// How many low bits of the costs are brought in one at a time.
    pub(super) fine_bits: u32,
}

/// The problem with the low bits of its costs dropped, and the classes that then differ.
struct Scale<'a> {
    dropped_bits: u32,
    classes: &'a [Class],
    costs: &'a [Vec<i64>],
    /// Each vertex's row in `costs`.
    row_of: &'a [usize],
}

/// The classes, divided further by potential and blossom.
struct Kinds<'a> {
    scale: &'a Scale<'a>,
    duals: &'a Duals,
    kinds: Vec<Class>,
    /// Each kind's row of costs, potential and innermost blossom. Blossoms are numbered from 1
    /// here; 0 is the outside.
    traits: Vec<(usize, i64, usize)>,
    /// The blossom directly around each blossom.
    around: Vec<usize>,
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
        let mut row_of = vec![0; self.graph.size()];
        for (row, class) in self.classes.iter().enumerate() {
            class.members.iter().for_each(|&vertex| row_of[vertex] = row);
        }
        let exact =
            Scale { dropped_bits: 0, classes: self.classes, costs: &self.costs, row_of: &row_of };
        for (dropped_bits, stand_in) in self.stand_ins().into_iter().rev() {
            let coarse = classes(self.vertices, |vertex| stand_in[row_of[vertex]]);
            let scale = Scale { dropped_bits, classes: &coarse, ..exact };
            self.optimise(&scale, &mut duals, &mut tight, forest)?;
            duals.rescale();
        }
        self.optimise(&exact, &mut duals, &mut tight, forest)?;
        Some((tight, duals.blossoms.into_iter().map(|blossom| blossom.members).collect()))
    }

    /// For each number of dropped bits from 1, and each class, the first class with the same costs.
    fn stand_ins(&self) -> Vec<(u32, Vec<usize>)> {
        let mut stand_in: Vec<usize> = (0..self.classes.len()).collect();
        let mut scales = Vec::new();
        for bits in 1..=self.fine_bits {
            let distinct: Vec<usize> = (0..stand_in.len()).filter(|&c| stand_in[c] == c).collect();
            let mut first_with: HashMap<Vec<i64>, usize> = HashMap::new();
            let mut merged = stand_in.clone();
            for &class in &distinct {
                let row = distinct.iter().map(|&other| self.costs[class][other] >> bits).collect();
                merged[class] = *first_with.entry(row).or_insert(class);
            }
            stand_in.iter_mut().for_each(|class| *class = merged[*class]);
            scales.push((bits, stand_in.clone()));
        }
        scales
    }

    fn optimise(
        &self,
        scale: &Scale,
        duals: &mut Duals,
        tight: &mut Graph,
        forest: &mut Forest,
    ) -> Option<()> {
        loop {
            let kinds = Kinds::new(scale, duals);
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

    fn find_tight_edges(&self, all: &Kinds, tight: &mut Graph) {
        let kinds = &all.kinds;
        let mut mask = set_of(self.graph.size(), []);
        for kind in kinds {
            mask.fill(0);
            let others = kinds.iter().zip(all.slacks(kind)).filter(|&(_, slack)| slack == 0);
            others.for_each(|(other, _)| other.add_to(&mut mask));
            for &vertex in &kind.members {
                tight.row_mut(vertex).copy_from_slice(self.graph.row(vertex));
                tight.row_mut(vertex).keep_only(&mask);
            }
        }
    }

    /// How far the outer components can rise before another edge turns tight.
    fn largest_step(&self, all: &Kinds, forest: &mut Forest) -> i64 {
        let mut step = i64::MAX;
        let (outer, unreached) = (forest.outer().clone(), forest.unreached().clone());
        let (mut to_outer, mut to_unreached) = (outer.clone(), outer.clone());
        for kind in &all.kinds {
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
            for (other, slack) in all.kinds.iter().zip(all.slacks(kind)) {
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

impl<'a> Kinds<'a> {
    fn new(scale: &'a Scale<'a>, duals: &'a Duals) -> Self {
        let mut innermost = vec![0; duals.potential.len()];
        let mut around = vec![0; duals.blossoms.len() + 1];
        for (index, blossom) in duals.blossoms.iter().enumerate().rev() {
            for vertex in blossom.members.members() {
                around[index + 1] = std::mem::replace(&mut innermost[vertex], index + 1);
            }
        }
        let mut kinds: Vec<Class> = Vec::new();
        for class in scale.classes {
            class.split(|vertex| (duals.potential[vertex], innermost[vertex]), &mut kinds);
        }
        let describe = |v: usize| (scale.row_of[v], duals.potential[v], innermost[v]);
        let traits = kinds.iter().map(Class::sample).map(describe).collect();
        Self { scale, duals, kinds, traits, around }
    }

    /// The slack of an edge from `kind` to each kind.
    fn slacks(&self, kind: &Class) -> Vec<i64> {
        let vertex = kind.sample();
        let mut shared = vec![0; self.around.len()];
        for (index, blossom) in self.duals.blossoms.iter().enumerate().rev() {
            let own = if blossom.members.has(vertex) { blossom.dual } else { 0 };
            shared[index + 1] = shared[self.around[index + 1]] + own;
        }
        let (costs, potential) =
            (&self.scale.costs[self.scale.row_of[vertex]], self.duals.potential[vertex]);
        let slack = |&(row, other, blossom): &(usize, i64, usize)| {
            2 * (costs[row] >> self.scale.dropped_bits) - potential - other + 2 * shared[blossom]
        };
        self.traits.iter().map(slack).collect()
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
