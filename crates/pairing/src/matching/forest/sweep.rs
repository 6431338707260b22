//! Many augmenting paths for the price of one search, in the manner of Hopcroft and Karp.
//!
//! A sweep ignores blossoms, so it may miss paths. Those that it finds are sound, and the full
//! search comes after it.

use super::{Forest, Link};
use crate::matching::bits::lowest;
use crate::matching::{Bits, Graph, Set};

impl Forest {
    /// Joins unmatched nodes by disjoint paths through the unreached vertices. It spoils the labels.
    pub(super) fn sweep(&mut self, graph: &Graph) {
        let layers = self.layers(graph);
        self.beside_goals.fill(u64::MAX);
        for vertex in self.goals.clone().members() {
            if self.goals.has(vertex) && self.node_of[vertex] == vertex {
                let goals = self.goals.clone();
                self.withdraw_goal(vertex);
                match self.descend(graph, vertex, &layers) {
                    Some(link) => self.augment(link),
                    None => self.goals = goals,
                }
            }
        }
    }

    /// The matched vertices that alternating walks from the unmatched ones enter first, second, and
    /// so on.
    fn layers(&self, graph: &Graph) -> Vec<Set> {
        let (mut layers, mut rest) = (Vec::new(), self.unreached.clone());
        rest.discard_all(&self.goals);
        let mut frontier = self.goals.clone();
        while frontier.members().next().is_some() {
            let mut layer = vec![0; rest.len()];
            frontier.members().for_each(|vertex| layer.add_all(graph.row(vertex)));
            layer.keep_only(&rest);
            rest.discard_all(&layer);
            frontier.fill(0);
            for partner in layer.members().filter_map(|inner| self.partner(self.node_of[inner])) {
                match self.fold_of[partner] {
                    Some(fold) => frontier.add_all(&self.folds[fold].ports),
                    None => frontier.add(partner),
                }
            }
            layers.push(layer);
        }
        layers
    }

    /// Searches depth first from `root`, one layer further at each step.
    fn descend(&mut self, graph: &Graph, root: usize, layers: &[Set]) -> Option<Link> {
        self.queue.clear();
        let mut found = self.make_outer(graph, root, None);
        let mut depths = vec![0; self.queue.len()];
        while let (None, Some(&far), Some(&depth)) = (found, self.queue.last(), depths.last()) {
            let next = layers.get(depth).and_then(|layer| {
                lowest([graph.row(far), layer, &self.unreached], |[a, b, c]| a & b & c)
            });
            match next {
                Some(near) => found = self.hang(graph, Link { near, far }),
                None => _ = self.queue.pop(),
            }
            depths.resize(self.queue.len(), depth + 1);
        }
        found
    }
}
