//! A scoregroup and the players who floated down to it.

use std::ops::Range;

use super::{Digit, Edge, Procedure, SwissField};
use crate::Score;
use crate::matching::{Bits, Graph, set_of};

/// Where an unpaired vertex stands, seen from a bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    MovedDown,
    Resident,
    /// In the next scoregroup.
    Next,
    /// Below that, or the bye.
    Lower,
}

impl Place {
    pub(crate) fn is_inside(self) -> bool {
        self <= Self::Resident
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Bracket<'a> {
    pub(crate) field: &'a SwissField<'a>,
    pub(crate) graph: &'a Graph,
    pub(crate) procedure: &'static dyn Procedure,
    pub(crate) moved_down: Vec<usize>,
    pub(crate) residents: Range<usize>,
    pub(crate) next: Range<usize>,
}

impl<'a> Bracket<'a> {
    pub(crate) fn first(
        field: &'a SwissField,
        graph: &'a Graph,
        procedure: &'static dyn Procedure,
    ) -> Option<Self> {
        let residents = scoregroup(field, 0);
        let next = scoregroup(field, residents.end);
        (!residents.is_empty()).then(|| Self {
            field,
            graph,
            procedure,
            moved_down: vec![],
            residents,
            next,
        })
    }

    /// The bracket below, once this one has made `pairs`.
    pub(crate) fn following(&self, pairs: &[Edge]) -> Option<Self> {
        (!self.next.is_empty()).then(|| Self {
            moved_down: self.floaters(pairs),
            residents: self.next.clone(),
            next: scoregroup(self.field, self.next.end),
            ..*self
        })
    }

    /// The digits of the quality criteria, for a bracket that leaves `floaters` over.
    pub(crate) fn digits(&self, floaters: usize) -> Vec<Digit> {
        self.procedure.digits(self, floaters)
    }

    /// The residents' score.
    pub(crate) fn score(&self) -> Score {
        self.field.entrants[self.residents.start].score
    }

    /// The bracket's players in rank order.
    pub(crate) fn players(&self) -> impl Iterator<Item = usize> {
        self.moved_down.iter().copied().chain(self.residents.clone())
    }

    /// The bracket's players, everyone below them and the bye.
    pub(crate) fn unpaired(&self) -> impl Iterator<Item = usize> {
        self.players().chain(self.residents.end..self.graph.size())
    }

    /// The players whom `pairs` leave over.
    pub(crate) fn floaters(&self, pairs: &[Edge]) -> Vec<usize> {
        let paired = set_of(self.graph.size(), pairs.iter().flat_map(|&(a, b)| [a, b]));
        self.players().filter(|&vertex| !paired.has(vertex)).collect()
    }

    pub(crate) fn place(&self, vertex: usize) -> Place {
        match vertex {
            _ if vertex < self.residents.start => Place::MovedDown,
            _ if vertex < self.residents.end => Place::Resident,
            _ if vertex < self.next.end => Place::Next,
            _ => Place::Lower,
        }
    }

    /// Whether the bye goes to one of this bracket's players.
    pub(crate) fn holds_bye(&self) -> bool {
        let takes = |bye| self.players().any(|vertex| self.graph.has_edge(vertex, bye));
        self.field.bye().is_some_and(takes)
    }
}

/// The scoregroup that begins at `start`.
fn scoregroup(field: &SwissField, start: usize) -> Range<usize> {
    let rest = &field.entrants[start..];
    start..start + rest.partition_point(|entrant| entrant.score == rest[0].score)
}
