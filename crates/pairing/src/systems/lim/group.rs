//! One score group: who floats out of it, and who meets whom in it.
//!
//! Lists of players are in working order: by rank going down, and in reverse going up.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::field::LimField;
use crate::matching::{Bits, Forest, Set, set_of};
use crate::{Colour, PairingError};

/// Two ranks; first the one whose opponent was being sought.
pub(super) type Edge = (usize, usize);

pub(super) struct Pairer<'a> {
    field: &'a LimField<'a>,
    /// A largest matching of `open`, kept and mended from one question to the next.
    forest: Forest,
    /// The players in question.
    open: Set,
}

impl<'a> Pairer<'a> {
    pub(super) fn new(field: &'a LimField<'a>) -> Self {
        let size = field.compatible.size();
        Self { field, forest: Forest::new(size), open: set_of(size, []) }
    }

    fn consider(&mut self, ranks: impl IntoIterator<Item = usize>) {
        self.open = set_of(self.field.compatible.size(), ranks);
    }

    /// How many of the open players must stay unpaired. Afterwards the forest's outer set holds
    /// those who can be among them.
    fn left_over(&mut self) -> usize {
        self.forest.maximise_within(&self.field.compatible, &self.open)
    }

    pub(super) fn can_pair(&mut self, ranks: impl IntoIterator<Item = usize>) -> bool {
        self.consider(ranks);
        self.left_over() == 0
    }

    /// The lowest-ranked player who may take the bye and leaves the others pairable (1.1).
    pub(super) fn bye(&mut self) -> Result<Option<usize>, PairingError> {
        self.consider(0..self.field.entrants.len());
        let left_over = self.left_over();
        let taker = self.forest.outer().members().filter(|&r| self.field.may_take_bye(r)).last();
        match (left_over, taker) {
            (0, _) => Ok(None),
            (1, Some(_)) => Ok(taker),
            _ => Err(self.field.deadlock()),
        }
    }

    /// Takes as few players out of a group as leave it pairable, and returns them (3).
    pub(super) fn take_floaters(
        &mut self,
        arrivals: &mut Vec<usize>,
        residents: &mut Vec<usize>,
        next_group: &[usize],
    ) -> Vec<usize> {
        let field = self.field;
        let group = [&arrivals[..], residents].concat();
        let next_group = set_of(field.compatible.size(), next_group.iter().copied());
        let stranded =
            |&rank: &usize| field.compatible.row(rank).first_shared(&next_group).is_none();
        let stranded: Vec<_> = group.iter().map(stranded).collect();
        let lean = |rank: usize| match field.entrants[rank].due {
            Some(Colour::White) => 1,
            Some(Colour::Black) => -1,
            None => 0,
        };
        let best = |open: &Set, candidates: &Set| {
            let imbalance: isize = open.members().map(lean).sum();
            let drawbacks = |&(place, &rank): &(usize, &usize)| {
                let (arrived, floated) = (place < arrivals.len(), field.entrants[rank].floated);
                (arrived, stranded[place], floated, (imbalance - lean(rank)).abs(), Reverse(place))
            };
            let spare =
                group.iter().enumerate().filter(|&(_, &r)| open.has(r) && candidates.has(r));
            spare.min_by_key(drawbacks).map(|(_, &rank)| rank)
        };
        self.consider(group.iter().copied());
        while let floaters @ 1.. = self.left_over() {
            // The candidates only get fewer, so one search serves while its best is plainly spare.
            let candidates = self.forest.outer().clone();
            for turn in 0..floaters {
                let Some(floater) = best(&self.open, &candidates) else { break };
                let is_spare = self.set_free(floater);
                if is_spare || turn == 0 {
                    self.open.discard(floater);
                }
                if !is_spare {
                    break;
                }
            }
        }
        arrivals.retain(|&rank| self.open.has(rank));
        residents.retain(|&rank| self.open.has(rank));
        group.into_iter().filter(|&rank| !self.open.has(rank)).collect()
    }

    /// Leaves `player` out of the matching, if an unmatched player can simply take their place.
    fn set_free(&mut self, player: usize) -> bool {
        let Some(partner) = self.forest.mate(player) else { return true };
        let graph = &self.field.compatible;
        let is_free = |&rank: &usize| self.open.has(rank) && self.forest.mate(rank).is_none();
        let substitute = graph.row(partner).members().find(is_free);
        substitute.is_some_and(|substitute| {
            self.forest.maximise_within(graph, &set_of(graph.size(), [partner, substitute])) == 0
        })
    }

    /// Pairs a group that is known to be pairable: the floaters first, then half against half.
    pub(super) fn pair(&mut self, arrivals: &[usize], residents: &[usize]) -> Vec<Edge> {
        let entrants = &self.field.entrants;
        self.consider(arrivals.iter().chain(residents).copied());
        let mut pairs = Vec::new();
        for &floater in arrivals {
            let due = entrants[floater].due;
            let suits = move |&&rank: &&usize| due.is_none() || entrants[rank].due != due;
            let (suited, unsuited) = (residents.iter().filter(suits), residents.iter());
            let candidates = suited.chain(unsuited).chain(arrivals).copied();
            pairs.extend(self.opponent(floater, candidates).map(|opponent| (floater, opponent)));
        }
        let floaters = pairs.len();
        let mut rest: VecDeque<_> =
            residents.iter().copied().filter(|&r| self.open.has(r)).collect();
        while let Some(first) = rest.pop_front() {
            // Of six players, the first tries the fourth, fifth, sixth, third and second (4).
            let own_half = rest.len() / 2;
            let candidates = rest.range(own_half..).chain(rest.range(..own_half).rev()).copied();
            if let Some(opponent) = self.opponent(first, candidates) {
                rest.retain(|&rank| rank != opponent);
                pairs.push((first, opponent));
            }
        }
        self.improve_colours(&mut pairs[floaters..]);
        pairs
    }

    /// Closes `player`, if still open, with the first candidate who leaves the others pairable.
    fn opponent(
        &mut self,
        player: usize,
        candidates: impl Iterator<Item = usize>,
    ) -> Option<usize> {
        if !self.open.has(player) {
            return None;
        }
        self.open.discard(player);
        let mut compatible = self.open.clone();
        compatible.keep_only(self.field.compatible.row(player));
        let mut candidates = candidates.filter(|&rank| compatible.has(rank));
        // Nearly always the first will do, and showing that is far cheaper than a full search.
        let first = candidates.next()?;
        self.open.discard(first);
        if self.left_over() == 0 {
            return Some(first);
        }
        self.open.add(first);
        self.left_over();
        let opponent = candidates.find(|&rank| self.forest.outer().has(rank))?;
        self.open.discard(opponent);
        Some(opponent)
    }

    /// The second scrutiny (5.2): a pair that is due one colour twice exchanges opponents with the
    /// nearest pair where that helps, a later one before an earlier.
    fn improve_colours(&self, pairs: &mut [Edge]) {
        let field = self.field;
        let cost = |both: [Edge; 2]| field.colour_cost(both[0]) + field.colour_cost(both[1]);
        for index in 0..pairs.len() {
            if field.colour_cost(pairs[index]) == 0 {
                continue;
            }
            let steps = (1..pairs.len()).flat_map(|step| [index + step, index.wrapping_sub(step)]);
            let exchange = steps.filter(|&other| other < pairs.len()).find_map(|other| {
                let ((a, b), (c, d)) = (pairs[index], pairs[other]);
                let exchanged = [(a, d), (c, b)];
                let helps = cost(exchanged) < cost([(a, b), (c, d)]);
                let allowed = || exchanged.iter().all(|&(a, b)| field.compatible.has_edge(a, b));
                (helps && allowed()).then_some((other, exchanged))
            });
            if let Some((other, exchanged)) = exchange {
                [pairs[index], pairs[other]] = exchanged;
            }
        }
    }
}
