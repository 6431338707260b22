//! Edmonds' search for alternating paths, on rows of bits.
//!
//! A search visits each vertex once and spends a few passes over its row, so it costs about
//! n²/64 however dense the graph is. Paths are recovered from Gabow's labels (J. ACM 23, 1976).

mod folds;
mod sweep;

use self::folds::Fold;
use super::bits::lowest;
use super::{Bits, Graph, Set, set_of};

/// Each vertex's partner in a matching.
pub(crate) type Mates = Vec<Option<usize>>;

/// Up to this many goals are looked after one by one.
const FEW_GOALS: usize = 3;

/// An edge, seen from one of its ends.
#[derive(Clone, Copy, Debug, Default)]
struct Link {
    near: usize,
    far: usize,
}

impl Link {
    fn reversed(self) -> Self {
        Self { near: self.far, far: self.near }
    }
}

/// A matching and the alternating trees grown on it. A node is a vertex or a folded set.
#[derive(Clone, Debug)]
pub(crate) struct Forest {
    node_of: Vec<usize>,
    fold_of: Vec<Option<usize>>,
    folds: Vec<Fold>,
    matched: Vec<Option<Link>>,
    /// For an inner node, the edge to its parent.
    parent: Vec<Link>,
    /// For a node that was inner until a blossom closed around it, the edge that closed it.
    bridge: Vec<Option<Link>>,
    /// Leads from an outer node towards the base of its blossom.
    towards_base: Vec<usize>,
    /// The row of a blossom's base holds the blossom's ports, once it `has_row`.
    blossoms: Graph,
    has_row: Vec<bool>,
    visited: Vec<u64>,
    visit: u64,
    unreached: Set,
    outer: Set,
    /// Reaching one of these ends the search.
    goals: Set,
    /// Holds every neighbour of a goal. It spares most vertices a pass over their row.
    beside_goals: Set,
    /// The outer ports of the tree being grown, in the order found.
    queue: Vec<usize>,
}

impl Forest {
    /// An empty matching on `size` vertices.
    pub(crate) fn new(size: usize) -> Self {
        Self {
            node_of: (0..size).collect(),
            fold_of: vec![None; size],
            folds: Vec::new(),
            matched: vec![None; size],
            parent: vec![Link::default(); size],
            bridge: vec![None; size],
            towards_base: vec![0; size],
            blossoms: Graph::new(size),
            has_row: vec![false; size],
            visited: vec![0; size],
            visit: 0,
            unreached: set_of(size, []),
            outer: set_of(size, []),
            goals: set_of(size, []),
            beside_goals: set_of(size, []),
            queue: Vec::new(),
        }
    }

    /// The partner of `vertex`. Inside a folded set it is out of date.
    pub(crate) fn mate(&self, vertex: usize) -> Option<usize> {
        self.matched[vertex].map(|link| link.far)
    }

    pub(crate) fn mates(&self) -> Mates {
        (0..self.matched.len()).map(|vertex| self.mate(vertex)).collect()
    }

    /// Matches `a` with `b`. Their former partners are the caller's concern.
    pub(super) fn join(&mut self, a: usize, b: usize) {
        self.matched[a] = Some(Link { near: a, far: b });
        self.matched[b] = Some(Link { near: b, far: a });
    }

    /// Leaves `vertex` and its partner unmatched.
    pub(super) fn release(&mut self, vertex: usize) {
        if let Some(link) = self.matched[vertex].take() {
            self.matched[link.far] = None;
        }
    }

    /// The vertices that some largest matching of the last search's scope leaves unmatched.
    pub(crate) fn outer(&self) -> &Set {
        &self.outer
    }

    /// The vertices of the last search's scope that no tree reached.
    pub(crate) fn unreached(&self) -> &Set {
        &self.unreached
    }

    /// The odd component that an outer vertex belongs to.
    pub(super) fn component(&mut self, vertex: usize) -> &[u64] {
        let base = self.base(self.node_of[vertex]);
        self.write_row(base);
        self.blossoms.row(base)
    }

    /// The odd components that the outer vertices form.
    pub(crate) fn components(&mut self) -> Vec<Set> {
        let (mut rest, mut components) = (self.outer.clone(), Vec::new());
        while let Some(vertex) = lowest([&rest], |[word]| word) {
            let component = self.component(vertex).to_vec();
            rest.discard_all(&component);
            components.push(component);
        }
        components
    }

    /// Extends the matching to a largest one within `scope`, which no matched edge may leave.
    /// Returns how many nodes stay unmatched.
    pub(crate) fn maximise(&mut self, graph: &Graph, scope: &[u64]) -> usize {
        self.begin(scope);
        for vertex in scope.members().filter(|&v| self.matched[self.node_of[v]].is_none()) {
            self.goals.add(vertex);
        }
        let (mut unmatched, mut searched) = (0, 0);
        let (mut unreached, mut outer) = (self.unreached.clone(), self.outer.clone());
        while let Some(vertex) = lowest([&self.goals], |[word]| word) {
            let root = self.node_of[vertex];
            self.withdraw_goal(root);
            if let Some(link) = self.grow(graph, root) {
                self.augment(link);
                // Once searches have cost as much as a sweep, one is worth trying.
                searched += self.queue.len() - 1;
                if searched > graph.size() && self.goals.members().nth(FEW_GOALS).is_some() {
                    searched = 0;
                    self.unreached.copy_from_slice(&unreached);
                    self.sweep(graph);
                }
                self.unreached.copy_from_slice(&unreached);
                self.outer.copy_from_slice(&outer);
            } else {
                // No later path can pass through a tree that failed, so its labels stay.
                unmatched += 1;
                unreached.copy_from_slice(&self.unreached);
                outer.copy_from_slice(&self.outer);
            }
        }
        unmatched
    }

    /// Like [`Self::maximise`], after dropping the matched edges that leave `scope`.
    pub(crate) fn maximise_within(&mut self, graph: &Graph, scope: &[u64]) -> usize {
        for vertex in scope.members() {
            if self.mate(vertex).is_some_and(|mate| !scope.has(mate)) {
                self.release(vertex);
            }
        }
        self.maximise(graph, scope)
    }

    /// Swaps the edges on the path from the root through `link` to a goal.
    fn augment(&mut self, link: Link) {
        let goal = self.node_of[link.far];
        self.flip(self.node_of[link.near], link);
        self.matched[goal] = Some(link.reversed());
        self.withdraw_goal(goal);
    }

    fn begin(&mut self, scope: &[u64]) {
        self.unreached.copy_from_slice(scope);
        self.outer.fill(0);
        self.goals.fill(0);
    }

    fn withdraw_goal(&mut self, node: usize) {
        match self.fold_of[node] {
            Some(fold) => self.goals.discard_all(&self.folds[fold].ports),
            None => self.goals.discard(node),
        }
    }

    fn reach(&mut self, node: usize) {
        match self.fold_of[node] {
            Some(fold) => self.unreached.discard_all(&self.folds[fold].ports),
            None => self.unreached.discard(node),
        }
    }

    /// Grows a tree from `root` until an edge leads from it to a goal.
    fn grow(&mut self, graph: &Graph, root: usize) -> Option<Link> {
        self.queue.clear();
        self.reach(root);
        let is_crowded = self.goals.members().nth(FEW_GOALS).is_some();
        self.beside_goals.fill(if is_crowded { u64::MAX } else { 0 });
        if !is_crowded {
            self.goals.members().for_each(|goal| self.beside_goals.add_all(graph.row(goal)));
        }
        let mut found = self.make_outer(graph, root, None);
        let mut next = 0;
        while let (None, Some(&vertex)) = (found, self.queue.get(next)) {
            found = self.branch(graph, vertex).or_else(|| self.close_blossoms(graph, vertex));
            next += 1;
            if self.is_one_blossom(root) {
                break;
            }
        }
        found
    }

    /// Whether the blossom at `root` has swallowed all there is, as in a dense graph it soon does.
    fn is_one_blossom(&self, root: usize) -> bool {
        self.has_row[root] && self.unreached == self.goals && self.outer == self.blossoms.row(root)
    }

    /// Hangs each unreached neighbour of `vertex`, and its partner, on the tree.
    fn branch(&mut self, graph: &Graph, vertex: usize) -> Option<Link> {
        let start = graph.row(vertex).first_shared(&self.unreached)? / 64;
        for (index, &word) in graph.row(vertex).iter().enumerate().skip(start) {
            while word & self.unreached[index] != 0 {
                let near = index * 64 + (word & self.unreached[index]).trailing_zeros() as usize;
                if let found @ Some(_) = self.hang(graph, Link { near, far: vertex }) {
                    return found;
                }
            }
        }
        None
    }

    /// Adds the node at the near end of `link` as inner, and its partner as outer.
    fn hang(&mut self, graph: &Graph, link: Link) -> Option<Link> {
        let inner = self.node_of[link.near];
        self.reach(inner);
        self.parent[inner] = link;
        let partner = self.partner(inner)?;
        self.reach(partner);
        self.make_outer(graph, partner, None)
    }

    /// Shrinks the odd cycles that edges from `vertex` to other outer blossoms close.
    fn close_blossoms(&mut self, graph: &Graph, vertex: usize) -> Option<Link> {
        loop {
            let own = self.base(self.node_of[vertex]);
            self.write_row(own);
            let sets = [graph.row(vertex), &self.outer, self.blossoms.row(own)];
            let far = lowest(sets, |[row, outer, own]| row & outer & !own)?;
            let other = self.base(self.node_of[far]);
            let top = self.common_ancestor(own, other);
            for mut blossom in [own, other] {
                while let Some(inner) = self.partner(blossom).filter(|_| blossom != top) {
                    let bridge = Some(Link { near: vertex, far });
                    if let found @ Some(_) = self.make_outer(graph, inner, bridge) {
                        return found;
                    }
                    self.absorb(top, blossom);
                    self.absorb(top, inner);
                    blossom = self.base(self.node_of[self.parent[inner].far]);
                }
            }
        }
    }

    fn absorb(&mut self, base: usize, node: usize) {
        self.towards_base[node] = base;
        self.write_row(base);
        if self.has_row[node] || self.fold_of[node].is_some() {
            self.write_row(node);
            self.blossoms.merge_rows(base, node);
        } else {
            self.blossoms.row_mut(base).add(node);
        }
    }

    /// Most outer nodes are absorbed before anyone reads their row, so it is written on demand.
    fn write_row(&mut self, node: usize) {
        if !std::mem::replace(&mut self.has_row[node], true) {
            let row = self.blossoms.row_mut(node);
            match self.fold_of[node] {
                Some(fold) => row.copy_from_slice(&self.folds[fold].ports),
                None => {
                    row.fill(0);
                    row.add(node);
                }
            }
        }
    }

    /// Labels `node` outer, and returns an edge from it to a goal if there is one.
    fn make_outer(&mut self, graph: &Graph, node: usize, bridge: Option<Link>) -> Option<Link> {
        self.bridge[node] = bridge;
        self.towards_base[node] = node;
        let first = self.queue.len();
        match self.fold_of[node] {
            Some(fold) => self.queue.extend(self.folds[fold].ports.members()),
            None => self.queue.push(node),
        }
        self.has_row[node] = false;
        for &near in &self.queue[first..] {
            self.outer.add(near);
            if self.beside_goals.has(near)
                && let Some(far) = graph.row(near).first_shared(&self.goals)
            {
                return Some(Link { near, far });
            }
        }
        None
    }

    fn partner(&self, node: usize) -> Option<usize> {
        self.matched[node].map(|link| self.node_of[link.far])
    }

    fn base(&mut self, mut node: usize) -> usize {
        while self.towards_base[node] != node {
            self.towards_base[node] = self.towards_base[self.towards_base[node]];
            node = self.towards_base[node];
        }
        node
    }

    /// Climbs from two blossoms of one tree in turn until one steps on the other's track.
    fn common_ancestor(&mut self, a: usize, b: usize) -> usize {
        self.visit += 1;
        let mut climbers = [Some(a), Some(b)];
        loop {
            if let Some(blossom) = climbers[0] {
                if std::mem::replace(&mut self.visited[blossom], self.visit) == self.visit {
                    return blossom;
                }
                let above = self.partner(blossom).map(|inner| self.parent[inner].far);
                climbers[0] = above.map(|vertex| self.base(self.node_of[vertex]));
            }
            climbers.reverse();
        }
    }

    /// Gives the outer `node` a new link and swaps the edges on its path to the root.
    fn flip(&mut self, node: usize, link: Link) {
        let mut pending = Vec::new();
        let mut next = Some((node, link));
        while let Some((node, link)) = next.take().or_else(|| pending.pop()) {
            let former = self.partner(node);
            self.matched[node] = Some(link);
            let Some(former) = former.filter(|&former| self.partner(former) == Some(node)) else {
                continue;
            };
            let link = self.bridge[node].unwrap_or(self.parent[former]);
            match self.bridge[node] {
                Some(_) => pending.push((self.node_of[link.near], link)),
                None => self.matched[former] = Some(link),
            }
            next = Some((self.node_of[link.far], link.reversed()));
        }
    }
}
