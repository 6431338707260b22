//! Dense graphs as rows of bits.

use std::ops::Range;

use super::bits::copy_run;
use super::{Bits, Forest, Mates, set_of};

/// An undirected graph on the vertices `0..size`. Whoever writes to rows keeps them symmetric.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    size: usize,
    words: usize,
    bits: Vec<u64>,
}

impl Graph {
    /// A graph without edges.
    pub(crate) fn new(size: usize) -> Self {
        let words = size.div_ceil(64);
        Self { size, words, bits: vec![0; size * words] }
    }

    /// A graph in which the first `joined` vertices all have edges to each other.
    pub(crate) fn complete(size: usize, joined: usize) -> Self {
        let (mut graph, everyone) = (Self::new(size), set_of(size, 0..joined));
        for vertex in 0..joined {
            graph.row_mut(vertex).copy_from_slice(&everyone);
            graph.row_mut(vertex).discard(vertex);
        }
        graph
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// The neighbours of `vertex`.
    pub(crate) fn row(&self, vertex: usize) -> &[u64] {
        &self.bits[vertex * self.words..][..self.words]
    }

    pub(crate) fn row_mut(&mut self, vertex: usize) -> &mut [u64] {
        &mut self.bits[vertex * self.words..][..self.words]
    }

    pub(crate) fn has_edge(&self, a: usize, b: usize) -> bool {
        self.row(a).has(b)
    }

    pub(crate) fn add_edge(&mut self, a: usize, b: usize) {
        self.row_mut(a).add(b);
        self.row_mut(b).add(a);
    }

    pub(crate) fn remove_edge(&mut self, a: usize, b: usize) {
        self.row_mut(a).discard(b);
        self.row_mut(b).discard(a);
    }

    /// Removes every edge with one end in `a` and the other in `b`.
    pub(crate) fn remove_edges(&mut self, a: &[u64], b: &[u64]) {
        a.members().for_each(|vertex| self.row_mut(vertex).discard_all(b));
        b.members().for_each(|vertex| self.row_mut(vertex).discard_all(a));
    }

    /// The graph on the vertices `few`, then `run`, then `extra` new ones without edges.
    pub(crate) fn part(&self, few: &[usize], run: Range<usize>, extra: usize) -> Self {
        let mut part = Self::new(few.len() + run.len() + extra);
        let mut runs: Vec<Range<usize>> = Vec::new();
        for next in few.iter().map(|&vertex| vertex..vertex + 1).chain([run]) {
            match runs.last_mut().filter(|last| last.end == next.start) {
                Some(last) => last.end = next.end,
                None => runs.push(next),
            }
        }
        for (new, old) in runs.iter().cloned().flatten().enumerate() {
            let mut start = 0;
            for run in &runs {
                copy_run(self.row(old), run.clone(), part.row_mut(new), start);
                start += run.len();
            }
        }
        part
    }

    /// Adds the row of `source` to that of `target`.
    pub(super) fn merge_rows(&mut self, target: usize, source: usize) {
        for word in 0..self.words {
            self.bits[target * self.words + word] |= self.bits[source * self.words + word];
        }
    }

    /// A copy in which `a` and `b` have no partner but each other.
    pub(crate) fn with_only(&self, (a, b): (usize, usize)) -> Self {
        let mut graph = self.clone();
        graph.remove_edges(&set_of(self.size, [a, b]), &set_of(self.size, 0..self.size));
        graph.add_edge(a, b);
        graph
    }

    pub(crate) fn has_perfect_matching(&self) -> bool {
        Forest::new(self.size).maximise(self, &set_of(self.size, 0..self.size)) == 0
    }

    /// A largest matching among `vertices`, with the search that proves it largest.
    pub(crate) fn maximum_matching(
        &self,
        vertices: impl IntoIterator<Item = usize>,
    ) -> (Mates, Forest) {
        let mut forest = Forest::new(self.size);
        forest.maximise(self, &set_of(self.size, vertices));
        (forest.mates(), forest)
    }
}
