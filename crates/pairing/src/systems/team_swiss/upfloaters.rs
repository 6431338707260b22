//! Which teams float up to the top scoregroup (3.5; C3 to C7).
//!
//! A set of upfloaters works if the bracket and everyone else can be paired. So the smallest sets
//! are the lower ends of the edges that leave the scoregroup, in the matchings of the whole field
//! that have the fewest such edges.

use super::TeamSwiss;
use crate::Score;
use crate::matching::{Face, set_of};
use crate::teams::pairing::Field;

/// The teams that join a scoregroup.
pub(super) struct Upfloaters {
    /// Their places in the field, in order.
    pub(super) places: Vec<usize>,
    /// False if other sets were as good up to C5, or might have been, and this one fails C6.
    pub(super) spare_the_next_group: bool,
}

/// The upfloaters for the first `residents` teams of `field`, which can be paired as a whole.
pub(super) fn choose(
    system: &TeamSwiss,
    field: &Field,
    residents: usize,
    next_score: Option<Score>,
) -> Option<Upfloaters> {
    let none = Upfloaters { places: Vec::new(), spare_the_next_group: true };
    if residents == field.len() {
        return Some(none);
    }
    let face = Face::new(field.graph.clone()).ok()?;
    let mut sets = Sets { system, field, residents, face };
    if sets.keep_fewest(|_| true)? == 0 {
        return Some(none);
    }
    sets.keep_highest_scores()?;
    let spare_the_next_group = sets.keep_sparing(next_score)?;
    sets.keep_fewest(|place| system.floated(field.teams[place]))?;
    Some(Upfloaters { places: sets.first()?, spare_the_next_group })
}

/// The sets of upfloaters that are still in contention.
struct Sets<'a> {
    system: &'a TeamSwiss<'a>,
    field: &'a Field,
    residents: usize,
    face: Face,
}

impl Sets<'_> {
    fn score(&self, place: usize) -> Score {
        self.system.history[self.field.teams[place]].score
    }

    /// One of the sets.
    fn sample(&self) -> impl Iterator<Item = usize> {
        let leaves =
            |&(upper, lower): &(usize, usize)| upper < self.residents && lower >= self.residents;
        self.face.edges().filter(leaves).map(|(_, lower)| lower)
    }

    /// Keeps the sets with the fewest teams that `count`, and says how few (C4, C7).
    fn keep_fewest(&mut self, count: impl Fn(usize) -> bool) -> Option<usize> {
        let residents = self.residents;
        let counts = |place| place >= residents && count(place);
        self.face.minimise(
            |place| (place < residents, counts(place)),
            |upper, lower| usize::from(upper < residents && counts(lower)),
        )
    }

    /// C5: as few as possible from the lowest scoregroup, then from the next lowest, and so on.
    /// The scoregroups that the sample does without are settled all at once.
    fn keep_highest_scores(&mut self) -> Option<()> {
        let mut settled_from = self.field.len();
        while let Some(lowest) = self.sample().filter(|&place| place < settled_from).max() {
            let group = self.field.scoregroup(self.system.history, lowest);
            self.keep_fewest(|place| (group.end..settled_from).contains(&place))?;
            if group.start > self.residents {
                self.keep_fewest(|place| group.contains(&place))?;
            }
            settled_from = group.start;
        }
        Some(())
    }

    /// C6: keeps the sets after which the next scoregroup needs no upfloater, or one if it is odd.
    /// If no set passes, all stay, and the answer is false.
    fn keep_sparing(&mut self, next_score: Option<Score>) -> Option<bool> {
        if Some(self.score(self.residents)) != next_score {
            return Some(true);
        }
        let next = self.field.scoregroup(self.system.history, self.residents);
        let mut sparing = self.face.clone();
        let needed = sparing.minimise(
            |place| (place < next.start, place < next.end),
            |upper, lower| usize::from(next.contains(&upper) && lower >= next.end),
        )?;
        if needed <= 1 {
            self.face = sparing;
        }
        Some(needed <= 1)
    }

    /// The first set in the order of 3.5.4. By now all have the same scores.
    fn first(mut self) -> Option<Vec<usize>> {
        let residents = set_of(self.field.len(), 0..self.residents);
        let mut wanted: Vec<_> = self.sample().map(|place| self.score(place)).collect();
        let mut chosen = Vec::new();
        for place in self.residents..self.field.len() {
            if let Some(slot) = wanted.iter().position(|&score| score == self.score(place))
                && self.face.prefer(place, &residents)?
            {
                wanted.swap_remove(slot);
                chosen.push(place);
            }
        }
        wanted.is_empty().then_some(chosen)
    }
}
