//! Odd sets that exactly one matched edge may leave, folded into single nodes for a search.

use super::{Forest, Link};
use crate::matching::{Bits, Graph, Set};

/// An odd set of vertices that for now acts as one node, named after its base.
#[derive(Clone, Debug)]
pub(super) struct Fold {
    base: usize,
    /// The vertices at which an edge from outside may end.
    pub(super) ports: Set,
    /// The ports of the nodes inside.
    scope: Set,
    /// The node that each port belonged to before.
    earlier_nodes: Vec<usize>,
    earlier_fold: Option<usize>,
}

impl Forest {
    /// Of the nodes whose ports are `scope`, the one not matched to another.
    fn base_of(&self, scope: &[u64]) -> Option<usize> {
        let leaves = |node| self.mate(node).is_none_or(|mate| !scope.has(mate));
        scope.members().find(|&vertex| self.node_of[vertex] == vertex && leaves(vertex))
    }

    /// Folds a set in which any vertex can be the one left over. Sets within it come first.
    pub(in crate::matching) fn fold_blossom(&mut self, blossom: &[u64]) -> Option<()> {
        self.fold(self.base_of(blossom)?, blossom.to_vec(), blossom.to_vec());
        Some(())
    }

    /// Folds the nodes whose ports are `scope`, keeping as ports those that can be the one left
    /// over. The search also shows edges that no matching can use, and these leave the graph.
    /// Returns the ports of the odd component that is left over at present.
    pub(in crate::matching) fn fold_cut(&mut self, graph: &mut Graph, scope: Set) -> Option<Set> {
        let base = self.base_of(&scope)?;
        let outward = self.matched[base].take();
        self.begin(&scope);
        self.grow(graph, base);
        self.matched[base] = outward;

        // Every inner node is needed by an outer one (Gallai and Edmonds).
        let mut not_outer = scope.clone();
        not_outer.discard_all(&self.outer);
        let mut inner = not_outer.clone();
        inner.discard_all(&self.unreached);
        for vertex in not_outer.members() {
            let useless = if inner.has(vertex) { &not_outer } else { &inner };
            match self.fold_of[self.node_of[vertex]] {
                None => graph.row_mut(vertex).discard_all(useless),
                Some(fold) => {
                    let words = graph.row_mut(vertex).iter_mut().zip(useless);
                    for ((word, useless), own) in words.zip(&self.folds[fold].ports) {
                        *word &= !useless | own;
                    }
                }
            }
        }
        let left_over = self.component(base).to_vec();
        self.fold(base, scope, self.outer.clone());
        Some(left_over)
    }

    fn fold(&mut self, base: usize, scope: Set, ports: Set) {
        let rename = |port| std::mem::replace(&mut self.node_of[port], base);
        let earlier_nodes = ports.members().map(rename).collect();
        let earlier_fold = self.fold_of[base].replace(self.folds.len());
        self.folds.push(Fold { base, ports, scope, earlier_nodes, earlier_fold });
    }

    /// Matches `vertex` to a port of the node that holds its partner.
    pub(in crate::matching) fn redirect(&mut self, vertex: usize, port: usize) {
        let link = Link { near: vertex, far: port };
        self.matched[vertex] = Some(link);
        self.matched[self.node_of[port]] = Some(link.reversed());
    }

    /// Opens every fold, and matches its inside afresh if the edge that leaves it has moved.
    pub(in crate::matching) fn unfold(&mut self, graph: &Graph) -> Option<()> {
        while let Some(mut fold) = self.folds.pop() {
            self.fold_of[fold.base] = fold.earlier_fold;
            for (port, node) in fold.ports.members().zip(fold.earlier_nodes) {
                self.node_of[port] = node;
            }
            let Some(outward) = self.matched[fold.base] else { continue };
            let exit = self.node_of[outward.near];
            if exit != fold.base {
                let deserted = self.partner(exit)?;
                (self.matched[fold.base], self.matched[deserted]) = (None, None);
                self.matched[exit] = Some(outward);
                match self.fold_of[exit] {
                    Some(inside) => fold.scope.discard_all(&self.folds[inside].ports),
                    None => fold.scope.discard(exit),
                }
                (self.maximise(graph, &fold.scope) == 0).then_some(())?;
            }
        }
        Some(())
    }
}
