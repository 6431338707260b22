//! All the perfect matchings that are still in contention, narrowed one demand at a time.
//!
//! By linear programming duality the cheapest matchings form a face of the matching polytope: those
//! that use only certain edges and cross each of certain odd cuts exactly once. Holding that
//! description, and one matching in it, answers "can these two still meet?" with one search.

use super::classes::{Class, classes};
use super::duals::Problem;
use super::{Bits, Forest, Graph, Set, set_of};

/// A set of perfect matchings, never empty. A method that returns `None` has failed a check of its
/// own, and the face is then of no further use.
#[derive(Clone, Debug)]
pub(crate) struct Face {
    graph: Graph,
    /// The vertices whose partner is not yet fixed.
    open: Set,
    /// One side of each cut. No two cuts cross.
    cuts: Vec<Set>,
    forest: Forest,
}

impl Face {
    /// Every perfect matching of `graph`, or else how many vertices must stay unmatched.
    pub(crate) fn new(graph: Graph) -> Result<Self, usize> {
        let (open, mut forest) = (set_of(graph.size(), 0..graph.size()), Forest::new(graph.size()));
        match forest.maximise(&graph, &open) {
            0 => Ok(Self { graph, open, cuts: Vec::new(), forest }),
            unmatched => Err(unmatched),
        }
    }

    pub(crate) fn size(&self) -> usize {
        self.graph.size()
    }

    /// The partner of `vertex` in the matching at hand.
    pub(crate) fn mate(&self, vertex: usize) -> usize {
        self.forest.mate(vertex).unwrap_or(vertex)
    }

    pub(crate) fn is_open(&self, vertex: usize) -> bool {
        self.open.has(vertex)
    }

    /// False proves that no matching pairs `vertex` with one of `others`; true proves nothing.
    pub(crate) fn may_meet(&self, vertex: usize, others: &[u64]) -> bool {
        self.graph.row(vertex).first_shared(others).is_some()
    }

    /// The open edges of the matching at hand, lower end first.
    pub(crate) fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.open.members().map(|vertex| (vertex, self.mate(vertex))).filter(|(a, b)| a < b)
    }

    fn crossings(&self, a: usize, b: usize) -> usize {
        self.cuts.iter().filter(|cut| cut.has(a) != cut.has(b)).count()
    }

    /// Keeps the matchings of least total cost, and returns that total. `cost(a, b)` is asked with
    /// `a <= b` and must depend only on the classes of the two, in either order.
    pub(crate) fn minimise<K: Eq>(
        &mut self,
        class: impl Fn(usize) -> K,
        cost: impl Fn(usize, usize) -> usize,
    ) -> Option<usize> {
        let total = |face: &Self| face.edges().map(|(a, b)| cost(a, b)).sum();
        let between =
            |a: &Class, b: &Class| cost(a.sample().min(b.sample()), a.sample().max(b.sample()));
        let mut classes = classes(&self.open, class);
        let so_far: usize = total(self);
        if so_far == 0 {
            self.remove_edges(&classes, |a, b| between(a, b) > 0);
            return Some(0);
        }

        // Every matching crosses every cut, so a toll above any saving keeps it to one crossing.
        for cut in &self.cuts {
            let mut parts = Vec::new();
            classes.iter().for_each(|class| class.split(|vertex| cut.has(vertex), &mut parts));
            classes = parts;
        }
        let (mut costs, mut dearest) = (vec![Vec::new(); classes.len()], 1);
        for (a, row) in classes.iter().zip(&mut costs) {
            for b in &classes {
                let own = between(a, b);
                dearest = own.max(dearest);
                row.push(
                    (own + so_far.next_power_of_two() * self.crossings(a.sample(), b.sample()))
                        as i64,
                );
            }
        }
        let (graph, vertices, fine_bits) = (&self.graph, &self.open, dearest.ilog2());
        let problem = Problem { graph, vertices, classes: &classes, costs, fine_bits };
        let (tight, blossoms) = problem.solve(&mut self.forest)?;
        self.check()?;
        (self.graph, self.cuts) = (tight, blossoms);
        self.check().map(|()| total(self))
    }

    fn remove_edges(&mut self, classes: &[Class], goes: impl Fn(&Class, &Class) -> bool) {
        for class in classes {
            let mut others = classes.iter().filter(|other| goes(class, other)).peekable();
            if others.peek().is_some() {
                let mut mask = set_of(self.graph.size(), []);
                others.for_each(|other| other.add_to(&mut mask));
                class.members.iter().for_each(|&v| self.graph.row_mut(v).discard_all(&mask));
            }
        }
    }

    /// Whether the matching at hand is in the face, which is what proves it cheapest.
    pub(crate) fn check(&self) -> Option<()> {
        let is_sound = |v| self.graph.has_edge(v, self.mate(v)) && self.mate(self.mate(v)) == v;
        let crossings: usize = self.edges().map(|(a, b)| self.crossings(a, b)).sum();
        (self.open.members().all(is_sound) && crossings == self.cuts.len()).then_some(())
    }

    /// Whether some matching pairs `vertex` with one of `wanted`. If so, the one at hand now does.
    pub(crate) fn can_meet(&mut self, vertex: usize, wanted: &[u64]) -> Option<bool> {
        Some(
            wanted.has(self.mate(vertex))
                || self.move_to_first(vertex, wanted, Bits::first_shared)?,
        )
    }

    /// Keeps the matchings that pair `vertex` with one of `wanted`, if there are any, and says
    /// whether there were.
    pub(crate) fn prefer(&mut self, vertex: usize, wanted: &[u64]) -> Option<bool> {
        let granted = self.can_meet(vertex, wanted)?;
        if granted {
            let mut unwanted = self.graph.row(vertex).to_vec();
            unwanted.discard_all(wanted);
            unwanted.members().for_each(|other| self.graph.remove_edge(vertex, other));
        }
        Some(granted)
    }

    /// Fixes `vertex` with the first of `wanted` that any matching gives it, and returns that one.
    pub(crate) fn fix_first(&mut self, vertex: usize, wanted: &[u64]) -> Option<usize> {
        self.move_to_first(vertex, wanted, Bits::first_shared)?.then(|| self.fix(vertex))
    }

    /// Like [`Self::fix_first`], with the wanted ones in an order of their own.
    pub(crate) fn fix_first_of(&mut self, vertex: usize, wanted: &[usize]) -> Option<usize> {
        let first =
            |a: &[u64], b: &[u64]| wanted.iter().copied().find(|&it| a.has(it) && b.has(it));
        self.move_to_first(vertex, &self.open.clone(), first)?.then(|| self.fix(vertex))
    }

    /// Fixes `vertex` with its partner in the matching at hand, and returns that one.
    fn fix(&mut self, vertex: usize) -> usize {
        let partner = self.mate(vertex);
        self.open.discard(vertex);
        self.open.discard(partner);
        for mut cut in self.cuts.extract_if(.., |cut| cut.has(vertex) != cut.has(partner)) {
            // Its one crossing is used up.
            cut.keep_only(&self.open);
            let mut outside = self.open.clone();
            outside.discard_all(&cut);
            self.graph.remove_edges(&cut, &outside);
        }
        partner
    }

    /// Changes the matching at hand so that `vertex` has the first of `wanted` that it can have.
    /// `first_shared` gives the first member that two sets have in common.
    fn move_to_first(
        &mut self,
        vertex: usize,
        wanted: &[u64],
        first_shared: impl Fn(&[u64], &[u64]) -> Option<usize>,
    ) -> Option<bool> {
        let mut candidates = self.graph.row(vertex).to_vec();
        candidates.keep_only(wanted);
        let Some(first) = first_shared(&candidates, &self.open) else { return Some(false) };
        if first == self.mate(vertex) || self.swap_to(vertex, first) {
            return Some(true);
        }
        self.fold_all_but(vertex)?;
        let possible = first_shared(&candidates, self.forest.outer());
        if let Some(partner) = possible {
            self.forest.redirect(vertex, partner);
        }
        self.forest.unfold(&self.graph).map(|()| possible.is_some())
    }

    /// Tries to match `a` with `b` by changing two or three edges.
    fn swap_to(&mut self, a: usize, b: usize) -> bool {
        let (left, right) = (self.mate(a), self.mate(b));
        let crossings = |edges: &[(usize, usize)]| -> usize {
            edges.iter().map(|&(a, b)| self.crossings(a, b)).sum()
        };
        let spare = crossings(&[(a, left), (b, right)]);
        if self.graph.has_edge(left, right) && crossings(&[(a, b), (left, right)]) == spare {
            self.forest.join(left, right);
        } else {
            let fits = |&(near, far): &(usize, usize)| {
                self.open.has(near)
                    && ![a, b, right].contains(&near)
                    && self.graph.has_edge(right, far)
                    && crossings(&[(a, b), (left, near), (right, far)])
                        == spare + self.crossings(near, far)
            };
            let third = self.graph.row(left).members().map(|v| (v, self.mate(v))).find(fits);
            let Some((near, far)) = third else { return false };
            self.forest.join(left, near);
            self.forest.join(right, far);
        }
        self.forest.join(a, b);
        true
    }

    /// Folds every other open vertex into one node. Its ports, the forest's outer vertices, are
    /// those that can be left over for `vertex`.
    fn fold_all_but(&mut self, vertex: usize) -> Option<()> {
        let mut ports = self.open.clone();
        ports.discard(vertex);
        // Seen from one vertex, the far sides of the cuts are nested or apart.
        let far_side = |cut: &Set| {
            let mut side = ports.clone();
            if cut.has(vertex) {
                side.discard_all(cut)
            } else {
                side.keep_only(cut)
            }
            side
        };
        let mut sides: Vec<_> = self.cuts.iter().map(far_side).chain([ports.clone()]).collect();
        sides.sort_by_cached_key(|side| side.iter().map(|word| word.count_ones()).sum::<u32>());
        let (mut scope, mut left_over) = (Set::new(), Set::new());
        for mut side in sides {
            side.keep_only(&ports);
            ports.discard_all(&side);
            left_over = self.forest.fold_cut(&mut self.graph, side.clone())?;
            scope = side;
            ports.add_all(self.forest.outer());
        }

        // A component that alone can serve `vertex` is of no use to anyone else.
        ports.discard_all(&left_over);
        if self.graph.row(vertex).first_shared(&ports).is_none() {
            scope.discard_all(&left_over);
            self.graph.remove_edges(&left_over, &scope);
        }
        Some(())
    }
}
