//! Pairing one scoregroup: its floaters, those who leave it, and the rest (8, 9).

use super::Olympiad;
use crate::Score;
use crate::matching::{Bits, Face, set_of};
use crate::teams::TeamIndex;
use crate::teams::pairing::Field;

/// Where a scoregroup lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Above,
    Below,
    Median,
}

/// A scoregroup when its turn comes.
pub(super) struct Group {
    pub(super) score: Score,
    pub(super) side: Side,
    /// The teams that have floated in, in the order in which they choose.
    pub(super) floaters: Vec<TeamIndex>,
    /// In reading order: from the top, or from the bottom below the median.
    pub(super) residents: Vec<TeamIndex>,
    /// The scoregroup to which its floaters go. The median group has none.
    pub(super) next: Vec<TeamIndex>,
}

/// What became of a [`Group`].
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Pairs {
    /// Each floater that found an opponent, with that opponent.
    pub(super) of_floaters: Vec<[TeamIndex; 2]>,
    /// Who floats on towards the median, in reading order.
    pub(super) leavers: Vec<TeamIndex>,
    /// The other pairs, in the order in which they were made.
    pub(super) of_residents: Vec<[TeamIndex; 2]>,
}

impl Pairs {
    pub(super) fn all(&self) -> impl Iterator<Item = [TeamIndex; 2]> {
        self.of_floaters.iter().chain(&self.of_residents).copied()
    }
}

impl Olympiad<'_> {
    /// Pairs `group`, which is part of `field`.
    pub(super) fn pair_group(&self, field: &Field, group: &Group) -> Option<Pairs> {
        let place = |team: &TeamIndex| {
            field.teams.binary_search_by_key(&self.ranks[team.0], |it| self.ranks[it.0]).ok()
        };
        let floaters: Vec<_> = group.floaters.iter().map(place).collect::<Option<_>>()?;
        let residents: Vec<_> = group.residents.iter().map(place).collect::<Option<_>>()?;
        let members = [&floaters[..], &residents].concat();
        let inside = set_of(field.len(), members.iter().copied());

        // The most pairs (9.5), even beyond the colour limits (7.4); then as few of those as can be.
        let mut face = Face::new(field.graph.clone()).ok()?;
        let leaving =
            face.minimise(|v| inside.has(v), |a, b| usize::from(inside.has(a) != inside.has(b)))?;
        let need = |v: usize| self.needed_colour(field.teams[v]).filter(|_| inside.has(v));
        face.minimise(need, |a, b| usize::from(need(a).is_some() && need(a) == need(b)))?;

        let mut choices = Choices { face, size: field.len() };
        let of_floaters = choices.seat_floaters(&floaters, &residents)?;

        // A floater that found no opponent must go on. Then the last in reading order go, but those
        // who have met the whole next group only if nobody else can.
        let mut candidates: Vec<_> = residents.iter().rev().copied().collect();
        candidates.sort_by_cached_key(|&v| self.is_stranded(field.teams[v], &group.next));
        let outside = set_of(field.len(), (0..field.len()).filter(|&v| !inside.has(v)));
        let leavers =
            choices.send_on(floaters.iter().copied().chain(candidates), &outside, leaving)?;

        let stay = |v: &usize| choices.face.is_open(*v) && !leavers.contains(v);
        let rest = residents.iter().copied().filter(stay).collect();
        let of_residents = choices.pair_halves(rest)?;

        let teams =
            |pairs: Vec<[usize; 2]>| pairs.iter().map(|it| it.map(|v| field.teams[v])).collect();
        let leavers = members.iter().filter(|v| leavers.contains(v)).map(|&v| field.teams[v]);
        Some(Pairs {
            of_floaters: teams(of_floaters),
            leavers: leavers.collect(),
            of_residents: teams(of_residents),
        })
    }

    /// Whether `team` has met, or may not meet, every team of `next`.
    pub(super) fn is_stranded(&self, team: TeamIndex, next: &[TeamIndex]) -> bool {
        !next.iter().any(|&other| self.history.may_meet([team, other]))
    }
}

/// The pairings of the whole field that the choices so far leave open. Teams are named by their places.
struct Choices {
    face: Face,
    size: usize,
}

impl Choices {
    /// Pairs `team` with the first of `candidates` that it can have, if there is one.
    fn take_first(
        &mut self,
        team: usize,
        candidates: impl IntoIterator<Item = usize>,
    ) -> Option<Option<usize>> {
        for candidate in candidates {
            let wanted = set_of(self.size, [candidate]);
            if self.face.is_open(candidate) && self.face.can_meet(team, &wanted)? {
                return self.face.fix_first(team, &wanted).map(Some);
            }
        }
        Some(None)
    }

    /// A floater from above takes the highest resident that it can, and one from below the lowest.
    /// Failing that it takes another floater.
    fn seat_floaters(
        &mut self,
        floaters: &[usize],
        residents: &[usize],
    ) -> Option<Vec<[usize; 2]>> {
        let mut pairs = Vec::new();
        for &floater in floaters {
            if self.face.is_open(floater) {
                let mut nearest_first = residents.to_vec();
                nearest_first.sort_by_key(|resident| resident.abs_diff(floater));
                let candidates = nearest_first.into_iter().chain(floaters.iter().copied());
                pairs.extend(self.take_first(floater, candidates)?.map(|other| [floater, other]));
            }
        }
        Some(pairs)
    }

    /// The first `count` of `candidates` that can be left to meet teams `outside` the group.
    fn send_on(
        &mut self,
        candidates: impl Iterator<Item = usize>,
        outside: &[u64],
        count: usize,
    ) -> Option<Vec<usize>> {
        let mut leavers = Vec::new();
        for team in candidates {
            if leavers.len() < count
                && self.face.is_open(team)
                && self.face.prefer(team, outside)?
            {
                leavers.push(team);
            }
        }
        Some(leavers)
    }

    /// 9.3: of 2N teams the first tries N+1 to 2N, and then N down to 2. The rest start afresh.
    fn pair_halves(&mut self, mut teams: Vec<usize>) -> Option<Vec<[usize; 2]>> {
        let mut pairs = Vec::new();
        while let Some(&first) = teams.first() {
            let (top, bottom) = teams.split_at(teams.len() / 2);
            let candidates = bottom.iter().chain(top.iter().skip(1).rev()).copied();
            let pair = [first, self.take_first(first, candidates)??];
            teams.retain(|team| !pair.contains(team));
            pairs.push(pair);
        }
        Some(pairs)
    }
}
