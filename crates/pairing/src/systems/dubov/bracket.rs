//! What is left of a scoregroup, and the criteria by which it draws its upfloaters.

use super::Dubov;
use crate::matching::Graph;
use crate::systems::Edge;
use crate::systems::field::{Entrant, Float};
use crate::{Colour, Score};

/// The top of those still unpaired, before its upfloaters are chosen. Both lists are in rank order,
/// which is also the order of possible upfloaters (4.2).
#[derive(Clone)]
pub(super) struct Bracket<'a> {
    pub(super) dubov: &'a Dubov<'a>,
    pub(super) graph: &'a Graph,
    pub(super) residents: Vec<usize>,
    pub(super) lower: Vec<usize>,
}

/// One count to be kept low, as a cost on the edges of a matching of everyone still unpaired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Digit {
    /// C5.
    Upfloaters,
    /// C6, which takes one digit for each score, from the lowest.
    UpfloatersOn(Score),
    /// C7.
    DeniedPreferences,
    /// C8.
    MaximumUpfloaters,
    /// C9.
    EarlierUpfloats,
    /// C10.
    UpAgain,
}

impl<'a> Bracket<'a> {
    pub(super) fn first(dubov: &'a Dubov) -> Option<Self> {
        Self::at_top_of(dubov, (0..dubov.even.graph.size()).collect())
    }

    /// The bracket below, once this one has drawn `upfloaters`.
    pub(super) fn following(&self, upfloaters: &[usize]) -> Option<Self> {
        Self::at_top_of(self.dubov, self.left_below(upfloaters).collect())
    }

    fn at_top_of(dubov: &'a Dubov, mut residents: Vec<usize>) -> Option<Self> {
        let score = |vertex: usize| dubov.even.field.entrants[vertex].score;
        let top = score(*residents.first()?);
        let lower = residents.split_off(residents.partition_point(|&vertex| score(vertex) == top));
        Some(Self { dubov, graph: &dubov.even.graph, residents, lower })
    }

    /// The lower players who are not among `upfloaters`, which are in order.
    pub(super) fn left_below(&self, upfloaters: &[usize]) -> impl Iterator<Item = usize> {
        self.lower.iter().copied().filter(|vertex| upfloaters.binary_search(vertex).is_err())
    }

    pub(super) fn entrant(&self, vertex: usize) -> &'a Entrant {
        &self.dubov.even.field.entrants[vertex]
    }

    /// The residents' score.
    pub(super) fn score(&self) -> Score {
        self.entrant(self.residents[0]).score
    }

    pub(super) fn is_resident(&self, vertex: usize) -> bool {
        self.entrant(vertex).score == self.score()
    }

    pub(super) fn seeks_white(&self, vertex: usize) -> bool {
        self.entrant(vertex).preference.is_some_and(|wish| wish.colour == Colour::White)
    }

    /// The digits of C5 to C10, highest priority first, for upfloaters drawn from `lower`.
    pub(super) fn digits(&self, lower: &[usize]) -> Vec<Digit> {
        let scores = lower.iter().rev().map(|&vertex| self.entrant(vertex).score);
        let mut digits = vec![Digit::Upfloaters];
        digits.extend(scores.map(Digit::UpfloatersOn));
        digits.dedup();
        // Once the other scores are settled, so is the highest.
        digits.pop_if(|digit| *digit != Digit::Upfloaters);
        digits.push(Digit::DeniedPreferences);
        if self.dubov.even.field.round < self.dubov.planned_rounds {
            digits.extend([Digit::MaximumUpfloaters, Digit::EarlierUpfloats, Digit::UpAgain]);
        }
        digits
    }

    /// All that [`Self::cost`] reads of a vertex for `digit`: whether it is a resident, and then
    /// the colour it seeks or else what it costs as an upfloater.
    pub(super) fn class(&self, digit: Digit, vertex: usize) -> (bool, usize) {
        let (is_resident, upfloats) =
            (self.is_resident(vertex), self.dubov.records[vertex].upfloats);
        let is_maximum = upfloats >= 2 + self.dubov.planned_rounds / 5;
        let detail = match digit {
            Digit::DeniedPreferences => self.seeks_white(vertex).into(),
            _ if is_resident => 0,
            Digit::Upfloaters => 1,
            Digit::UpfloatersOn(score) => (self.entrant(vertex).score == score).into(),
            Digit::MaximumUpfloaters => is_maximum.into(),
            Digit::EarlierUpfloats => usize::from(is_maximum) * upfloats,
            Digit::UpAgain => (self.entrant(vertex).floats[0] == Some(Float::Up)).into(),
        };
        (is_resident, detail)
    }

    /// What an edge adds to `digit`. Two upfloaters never meet, since neither would be needed.
    pub(super) fn cost(&self, digit: Digit, (higher, lower): Edge) -> usize {
        match (digit, self.class(digit, higher), self.class(digit, lower).1) {
            (_, (false, _), _) => 0,
            (Digit::DeniedPreferences, (_, one), other) => (one == other).into(),
            (_, _, as_upfloater) => as_upfloater,
        }
    }
}
