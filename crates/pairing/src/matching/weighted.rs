//! The cheapest perfect matching, by Edmonds' primal-dual blossom algorithm.
//!
//! This is the textbook method, kept plain because everything faster is tested against it. One
//! alternating tree grows at a time. Each vertex has a potential, which includes the duals of the
//! blossoms around it, and an edge between two outermost blossoms has the slack
//! `2 * cost - potential - potential`. Doubling the costs keeps every half a whole number.

/// Digits that are summed one by one and compared from the first, so that none can overflow into
/// another. Digits missing from the end are zero. A cost is never below zero.
pub(crate) type Cost = Vec<i32>;

/// Each vertex's partner in a perfect matching of least total cost, if there is one.
/// `cost(a, b)` is asked once for each `a < b`, and is `None` where there is no edge.
pub(crate) fn cheapest_perfect_matching(
    size: usize,
    mut cost: impl FnMut(usize, usize) -> Option<Cost>,
) -> Option<Vec<usize>> {
    let costs: Vec<Vec<_>> = (0..size).map(|b| (0..b).map(|a| cost(a, b)).collect()).collect();
    let mut solver = Solver::new(costs);
    solver.match_free_edges();
    while let Some(root) = solver.mate.iter().position(Option::is_none) {
        solver.grow_tree(root)?;
    }
    solver.mate.into_iter().collect()
}

type Edge = (usize, usize);
type Dual = Vec<i64>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Free,
    Outer,
    /// Entered by this edge from an outer vertex.
    Inner(Edge),
}

/// A vertex, or an odd cycle of smaller blossoms.
struct Blossom {
    parent: Option<usize>,
    /// The vertex that is matched outside the blossom, or not at all.
    base: usize,
    /// Each child, from the one that holds the base, with the edge from it to the next.
    cycle: Vec<(usize, Edge)>,
    dual: Dual,
    label: Label,
}

/// What stops the duals from changing further. Edges come first among equals.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Tight(Edge),
    Spent(usize),
}

struct Solver {
    costs: Vec<Vec<Option<Cost>>>,
    digits: usize,
    mate: Vec<Option<usize>>,
    potential: Vec<Dual>,
    /// The vertices, then every blossom ever made.
    blossoms: Vec<Blossom>,
    outermost: Vec<usize>,
    /// For each vertex, the outer vertex of another blossom to which it has the least slack.
    nearest: Vec<Option<usize>>,
}

impl Solver {
    fn new(costs: Vec<Vec<Option<Cost>>>) -> Self {
        let size = costs.len();
        let digits = costs.iter().flatten().flatten().map(Vec::len).max().unwrap_or(0);
        let vertex = |base| Blossom {
            parent: None,
            base,
            cycle: Vec::new(),
            dual: Vec::new(),
            label: Label::Free,
        };
        Self {
            costs,
            digits,
            mate: vec![None; size],
            potential: vec![vec![0; digits]; size],
            blossoms: (0..size).map(vertex).collect(),
            outermost: (0..size).collect(),
            nearest: vec![None; size],
        }
    }

    fn vertices(&self) -> std::ops::Range<usize> {
        0..self.mate.len()
    }

    fn cost(&self, (a, b): Edge) -> Option<&Cost> {
        self.costs[a.max(b)].get(a.min(b))?.as_ref()
    }

    fn slack(&self, (a, b): Edge) -> impl Iterator<Item = i64> {
        let cost = self.cost((a, b)).map_or(&[][..], Vec::as_slice);
        let doubled = |digit: usize| cost.get(digit).map_or(0, |&value| 2 * i64::from(value));
        (0..self.digits).map(move |d| doubled(d) - self.potential[a][d] - self.potential[b][d])
    }

    fn label(&self, vertex: usize) -> Label {
        self.blossoms[self.outermost[vertex]].label
    }

    /// A head start: edges that cost nothing are tight from the outset.
    fn match_free_edges(&mut self) {
        for a in self.vertices() {
            let is_free = |b| self.cost((a, b)).is_some_and(|cost| cost.iter().all(|&d| d == 0));
            let unmatched = |b: usize| self.mate[a].is_none() && self.mate[b].is_none();
            if let Some(b) = self.vertices().find(|&b| unmatched(b) && is_free(b)) {
                (self.mate[a], self.mate[b]) = (Some(b), Some(a));
            }
        }
    }

    /// Grows a tree until `root` is matched or an inner blossom has to be opened, which calls for
    /// a new tree. `None` means that no perfect matching exists.
    fn grow_tree(&mut self, root: usize) -> Option<()> {
        self.blossoms.iter_mut().for_each(|blossom| blossom.label = Label::Free);
        self.nearest.fill(None);
        self.make_outer(self.outermost[root]);
        loop {
            let (step, event) = self.next_event()?;
            self.change_duals(&step);
            let edge @ (_, far) = match event {
                Event::Tight(edge) => edge,
                Event::Spent(blossom) => {
                    self.open(blossom);
                    return Some(());
                }
            };
            let reached = self.outermost[far];
            match (self.label(far), self.mate[self.blossoms[reached].base]) {
                (Label::Outer, _) => self.shrink(edge),
                (_, None) => {
                    self.augment(edge);
                    return Some(());
                }
                (_, Some(partner)) => {
                    self.blossoms[reached].label = Label::Inner(edge);
                    self.make_outer(self.outermost[partner]);
                }
            }
        }
    }

    fn make_outer(&mut self, blossom: usize) {
        self.blossoms[blossom].label = Label::Outer;
        for outer in self.vertices() {
            if self.outermost[outer] == blossom {
                self.vertices().for_each(|vertex| self.offer(outer, vertex));
            }
        }
    }

    /// Notes `outer` as the nearest to `vertex` if it is.
    fn offer(&mut self, outer: usize, vertex: usize) {
        let nearer = |known| self.slack((outer, vertex)).lt(self.slack((known, vertex)));
        if self.outermost[outer] != self.outermost[vertex]
            && self.cost((outer, vertex)).is_some()
            && self.nearest[vertex].is_none_or(nearer)
        {
            self.nearest[vertex] = Some(outer);
        }
    }

    /// The largest change of the duals that keeps them feasible, and what limits it.
    fn next_event(&self) -> Option<(Dual, Event)> {
        let mut best: Option<(Dual, Event)> = None;
        for vertex in self.vertices() {
            let ends = match self.label(vertex) {
                Label::Inner(_) => continue,
                Label::Free => 1,
                Label::Outer => 2,
            };
            let Some(outer) = self.nearest[vertex] else { continue };
            let step = || self.slack((outer, vertex)).map(|digit| digit / ends);
            if best.as_ref().is_none_or(|(least, _)| step().lt(least.iter().copied())) {
                best = Some((step().collect(), Event::Tight((outer, vertex))));
            }
        }
        let inner = |(_, blossom): &(_, &Blossom)| matches!(blossom.label, Label::Inner(_));
        let cycles = self.blossoms.iter().enumerate().skip(self.mate.len()).filter(inner);
        cycles.map(|(id, blossom)| (blossom.dual.clone(), Event::Spent(id))).chain(best).min()
    }

    fn change_duals(&mut self, step: &Dual) {
        let change = |dual: &mut Dual, label| {
            let sign = match label {
                Label::Free => return,
                Label::Outer => 1,
                Label::Inner(_) => -1,
            };
            dual.iter_mut().zip(step).for_each(|(digit, step)| *digit += sign * step);
        };
        for vertex in self.vertices() {
            let label = self.label(vertex);
            change(&mut self.potential[vertex], label);
        }
        self.blossoms.iter_mut().for_each(|blossom| change(&mut blossom.dual, blossom.label));
    }

    /// The outermost blossoms from that of `vertex` up to the root, each but the root with the edge
    /// that leads up from it.
    fn path_to_root(&self, vertex: usize) -> Vec<(usize, Option<Edge>)> {
        let step = |vertex: usize| {
            let blossom = &self.blossoms[self.outermost[vertex]];
            let up = match blossom.label {
                Label::Inner((outer, inner)) => Some((inner, outer)),
                _ => self.mate[blossom.base].map(|partner| (blossom.base, partner)),
            };
            (self.outermost[vertex], up)
        };
        std::iter::successors(Some(step(vertex)), |&(_, up)| Some(step(up?.1))).collect()
    }

    /// Makes a blossom of the odd cycle that an edge between two outer vertices closes.
    fn shrink(&mut self, (a, b): Edge) {
        let (mut down, mut up) = (self.path_to_root(a), self.path_to_root(b));
        let mut top = self.outermost[a];
        while let Some((shared, _)) = down.pop_if(|last| Some(&*last) == up.last()) {
            top = shared;
            up.pop();
        }
        let mut cycle = Vec::new();
        for (child, edge) in down.into_iter().rev() {
            cycle.extend(edge.map(|(lower, upper)| (top, (upper, lower))));
            top = child;
        }
        cycle.push((top, (a, b)));
        cycle.extend(up.into_iter().filter_map(|(child, edge)| Some((child, edge?))));

        let id = self.blossoms.len();
        for &(child, _) in &cycle {
            if self.blossoms[child].label != Label::Outer {
                self.make_outer(child);
            }
            self.blossoms[child].parent = Some(id);
            self.blossoms[child].label = Label::Free;
        }
        let (base, dual) = (self.blossoms[cycle[0].0].base, vec![0; self.digits]);
        self.blossoms.push(Blossom { parent: None, base, cycle, dual, label: Label::Outer });
        self.find_outermost();
        for vertex in self.vertices() {
            if self.nearest[vertex].is_some_and(|v| self.outermost[v] == self.outermost[vertex]) {
                self.nearest[vertex] = None;
                for outer in self.vertices() {
                    if self.label(outer) == Label::Outer {
                        self.offer(outer, vertex);
                    }
                }
            }
        }
    }

    fn open(&mut self, blossom: usize) {
        for (child, _) in std::mem::take(&mut self.blossoms[blossom].cycle) {
            self.blossoms[child].parent = None;
        }
        self.find_outermost();
    }

    fn find_outermost(&mut self) {
        for vertex in self.vertices() {
            self.outermost[vertex] = self.child_holding(vertex, None);
        }
    }

    /// The blossom directly within `parent` that holds `vertex`.
    fn child_holding(&self, vertex: usize, parent: Option<usize>) -> usize {
        let mut child = vertex;
        while let Some(above) = self.blossoms[child].parent.filter(|&above| Some(above) != parent) {
            child = above;
        }
        child
    }

    /// Swaps the edges along the path from the root through `edge` to an unmatched blossom.
    fn augment(&mut self, edge: Edge) {
        let unmatched = self.path_to_root(edge.0).into_iter().skip(1).step_by(2);
        for (a, b) in unmatched.filter_map(|(_, up)| up).chain([edge]) {
            self.join((self.outermost[a], a), (self.outermost[b], b));
        }
    }

    /// Matches two vertices, each given with a blossom of which it becomes the base.
    fn join(&mut self, a: (usize, usize), b: (usize, usize)) {
        for ((blossom, vertex), (_, partner)) in [(a, b), (b, a)] {
            self.move_base(blossom, vertex);
            self.mate[vertex] = Some(partner);
        }
    }

    /// Matches the inside of `blossom` afresh so that `vertex` is the one left over.
    fn move_base(&mut self, blossom: usize, vertex: usize) {
        if self.blossoms[blossom].base == vertex {
            return;
        }
        let holder = self.child_holding(vertex, Some(blossom));
        self.move_base(holder, vertex);
        let mut cycle = std::mem::take(&mut self.blossoms[blossom].cycle);
        let place = cycle.iter().position(|&(child, _)| child == holder).unwrap_or(0);
        cycle.rotate_left(place);
        for pair in cycle[1..].chunks_exact(2) {
            let ((child, (a, b)), (next, _)) = (pair[0], pair[1]);
            self.join((child, a), (next, b));
        }
        self.blossoms[blossom].cycle = cycle;
        self.blossoms[blossom].base = vertex;
    }
}
