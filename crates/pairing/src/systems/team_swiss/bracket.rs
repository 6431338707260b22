//! Pairing a scoregroup with its upfloaters (3.6; C8 to C10).

use super::{TeamSwiss, upfloaters};
use crate::matching::{Bits, Face, set_of};
use crate::teams::pairing::Field;
use crate::teams::{Preferences, TeamIndex};
use crate::{Preference, Score, Strength};

/// A scoregroup as it was paired.
pub(super) struct Bracket {
    pub(super) score: Score,
    /// In pairing-number order.
    pub(super) residents: Vec<TeamIndex>,
    /// By score, then by pairing number.
    pub(super) upfloaters: Vec<TeamIndex>,
    /// C6.
    pub(super) spares_the_next_group: bool,
    /// The top member of each pair first, and the pairs in the order of their top members.
    pub(super) pairs: Vec<[TeamIndex; 2]>,
}

/// All that C8 to C10 ask of a team.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Seat {
    preference: Option<Preference>,
    is_upfloater: bool,
    floated: bool,
}

/// What one pair adds to C8, C9 and C10.
pub(super) fn faults(a: Seat, b: Seat) -> [bool; 3] {
    let clash = a.preference.zip(b.preference).filter(|(a, b)| a.colour == b.colour);
    [
        clash.is_some(),
        clash.is_some_and(|(a, b)| a.strength.min(b.strength) == Strength::Strong),
        a.is_upfloater && b.floated || b.is_upfloater && a.floated,
    ]
}

impl TeamSwiss<'_> {
    /// Pairs the top scoregroup of `field`, which can be paired as a whole.
    pub(super) fn top_bracket(&self, field: &Field, next_score: Option<Score>) -> Option<Bracket> {
        let residents = field.scoregroup(self.history, 0);
        let score = self.history[field.teams[0]].score;
        let upfloaters = upfloaters::choose(self, field, residents.end, next_score)?;
        let mut places: Vec<_> = residents.clone().chain(upfloaters.places.clone()).collect();
        places.sort_by_key(|&place| field.teams[place]);
        Some(Bracket {
            score,
            residents: field.teams[residents].to_vec(),
            upfloaters: upfloaters.places.iter().map(|&place| field.teams[place]).collect(),
            spares_the_next_group: upfloaters.spare_the_next_group,
            pairs: self.best_pairs(field.only(&places), score)?,
        })
    }

    /// `team` in the bracket on `score`.
    pub(super) fn seat(&self, team: TeamIndex, score: Score) -> Seat {
        Seat {
            preference: self.preference(team),
            is_upfloater: self.history[team].score < score,
            floated: self.floated(team),
        }
    }

    /// C9 is Type B's alone. Under Type A every preference is strong, so it would repeat C8.
    pub(super) fn criteria(&self) -> &'static [usize] {
        if self.rules.preferences == Preferences::TypeB { &[0, 1, 2] } else { &[0, 2] }
    }

    /// `bracket` is in pairing-number order.
    fn best_pairs(&self, bracket: Field, score: Score) -> Option<Vec<[TeamIndex; 2]>> {
        let Field { teams, graph } = bracket;
        let seats: Vec<_> = teams.iter().map(|&team| self.seat(team, score)).collect();
        let mut face = Face::new(graph).ok()?;
        for &criterion in self.criteria() {
            let cost = |a: usize, b: usize| usize::from(faults(seats[a], seats[b])[criterion]);
            face.minimise(|seat| seats[seat], cost)?;
        }
        let everyone = set_of(teams.len(), 0..teams.len());
        let tops = top_members(&mut face, teams.len())?.into_iter();
        tops.map(|top| Some([teams[top], teams[face.fix_first(top, &everyone)?]])).collect()
    }
}

/// Keeps the pairings with the smallest top members. The identifier lists all of them before any
/// opponent, so they are settled first.
fn top_members(face: &mut Face, size: usize) -> Option<Vec<usize>> {
    let mut later = set_of(size, 0..size);
    let mut tops = Vec::new();
    for seat in 0..size {
        later.discard(seat);
        if tops.len() < size / 2 && face.prefer(seat, &later)? {
            tops.push(seat);
        }
    }
    Some(tops)
}
