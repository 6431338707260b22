//! A scoregroup and the players who floated down to it.

use std::ops::Range;

use super::Edge;
use super::field::DutchField;
use crate::Score;
use crate::matching::{Bits, Graph, set_of};

/// Where an unpaired vertex stands, seen from a bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    MovedDown,
    Resident,
    /// In the next scoregroup.
    Next,
    /// Below that, or the bye.
    Lower,
}

impl Place {
    pub(super) fn is_inside(self) -> bool {
        self <= Self::Resident
    }
}

#[derive(Clone, Debug)]
pub(super) struct Bracket<'a> {
    pub(super) field: &'a DutchField<'a>,
    pub(super) graph: &'a Graph,
    pub(super) moved_down: Vec<usize>,
    pub(super) residents: Range<usize>,
    pub(super) next: Range<usize>,
}

impl<'a> Bracket<'a> {
    pub(super) fn first(field: &'a DutchField, graph: &'a Graph) -> Option<Self> {
        let residents = scoregroup(field, 0);
        let next = scoregroup(field, residents.end);
        (!residents.is_empty()).then(|| Self { field, graph, moved_down: vec![], residents, next })
    }

    /// The bracket below, once this one has made `pairs`.
    pub(super) fn following(&self, pairs: &[Edge]) -> Option<Self> {
        (!self.next.is_empty()).then(|| Self {
            moved_down: self.floaters(pairs),
            residents: self.next.clone(),
            next: scoregroup(self.field, self.next.end),
            ..*self
        })
    }

    /// The residents' score.
    pub(super) fn score(&self) -> Score {
        self.field.entrants[self.residents.start].score
    }

    /// The bracket's players in rank order.
    pub(super) fn players(&self) -> impl Iterator<Item = usize> {
        self.moved_down.iter().copied().chain(self.residents.clone())
    }

    /// The bracket's players, everyone below them and the bye.
    pub(super) fn unpaired(&self) -> impl Iterator<Item = usize> {
        self.players().chain(self.residents.end..self.graph.size())
    }

    /// The players whom `pairs` leave over.
    pub(super) fn floaters(&self, pairs: &[Edge]) -> Vec<usize> {
        let paired = set_of(self.graph.size(), pairs.iter().flat_map(|&(a, b)| [a, b]));
        self.players().filter(|&vertex| !paired.has(vertex)).collect()
    }

    pub(super) fn place(&self, vertex: usize) -> Place {
        match vertex {
            _ if vertex < self.residents.start => Place::MovedDown,
            _ if vertex < self.residents.end => Place::Resident,
            _ if vertex < self.next.end => Place::Next,
            _ => Place::Lower,
        }
    }

    /// Whether the bye goes to one of this bracket's players.
    pub(super) fn holds_bye(&self) -> bool {
        let takes = |bye| self.players().any(|vertex| self.graph.has_edge(vertex, bye));
        self.field.bye().is_some_and(takes)
    }
}

/// The scoregroup that begins at `start`.
fn scoregroup(field: &DutchField, start: usize) -> Range<usize> {
    let rest = &field.entrants[start..];
    start..start + rest.partition_point(|entrant| entrant.score == rest[0].score)
}
