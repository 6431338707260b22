//! C.04.6 as it is written: every set of upfloaters and every pairing is listed. It takes
//! exponential time, and shares no matching code with the engine.

use std::cmp::Reverse;

use crate::systems::team_swiss::TeamSwiss;
use crate::teams::{Preferences, TeamIndex, TeamPairing};
use crate::{Colour, Score, Strength};

type Pairs = Vec<[TeamIndex; 2]>;

/// Who meets whom, each pair with its top member first.
pub(super) fn pair(system: &TeamSwiss) -> Option<TeamPairing> {
    let (text, everyone) = (Text(system), Vec::from_iter(system.history.present()));
    let bye = if everyone.len() % 2 == 1 { Some(text.bye(&everyone)?) } else { None };
    let (mut rest, mut matches) = (without(&everyone, bye.as_slice()), Vec::new());
    while let Some(top) = rest.iter().map(|&team| text.score(team)).max() {
        let next = everyone.iter().map(|&team| text.score(team)).filter(|&score| score < top).max();
        let residents = text.scoregroup(&rest, Some(top));
        let upfloaters = text.upfloaters(&residents, &without(&rest, &residents), next)?;
        let bracket = [&residents[..], &upfloaters].concat();
        let pairings = text.pairings(&bracket).into_iter();
        matches.extend(pairings.min_by_key(|it| (text.faults(it, &upfloaters), identifier(it)))?);
        rest = without(&rest, &bracket);
    }
    Some(TeamPairing { matches, bye })
}

struct Text<'a>(&'a TeamSwiss<'a>);

impl Text<'_> {
    fn score(&self, team: TeamIndex) -> Score {
        self.0.history[team].score
    }

    fn scoregroup(&self, teams: &[TeamIndex], score: Option<Score>) -> Vec<TeamIndex> {
        teams.iter().copied().filter(|&team| Some(self.score(team)) == score).collect()
    }

    /// C1.
    fn may_meet(&self, teams: [TeamIndex; 2]) -> bool {
        self.0.history.met_in(teams).is_none() && !self.0.history.kept_apart(teams)
    }

    fn pairings(&self, teams: &[TeamIndex]) -> Vec<Pairs> {
        let Some(&top) = teams.iter().min() else { return vec![Vec::new()] };
        let pairs = teams.iter().map(|&other| [top, other]);
        let with = |pair: [TeamIndex; 2]| {
            let others = self.pairings(&without(teams, &pair)).into_iter();
            others.map(move |others| [vec![pair], others].concat())
        };
        pairs.filter(|&pair| pair[0] != pair[1] && self.may_meet(pair)).flat_map(with).collect()
    }

    /// C3.
    fn can_pair(&self, teams: &[TeamIndex]) -> bool {
        let Some((&first, others)) = teams.split_first() else { return true };
        others
            .iter()
            .any(|&it| self.may_meet([first, it]) && self.can_pair(&without(others, &[it])))
    }

    /// 3.4.
    fn bye(&self, teams: &[TeamIndex]) -> Option<TeamIndex> {
        let history = self.0.history;
        let allowed = teams.iter().copied().filter(|&team| history[team].bye_bar.is_none());
        allowed
            .filter(|&team| self.can_pair(&without(teams, &[team])))
            .max_by_key(|&team| (Reverse(self.score(team)), history[team].met.len(), team))
    }

    /// The sets of `size` teams from `lower` that leave both the bracket and the others pairable.
    fn sets(&self, group: &[TeamIndex], lower: &[TeamIndex], size: usize) -> Vec<Vec<TeamIndex>> {
        let mut sets = subsets(lower, size);
        sets.retain(|set| {
            self.can_pair(&[group, set].concat()) && self.can_pair(&without(lower, set))
        });
        sets
    }

    /// 3.5: C4, C5, C6, C7, and the order of the sets.
    fn upfloaters(
        &self,
        residents: &[TeamIndex],
        lower: &[TeamIndex],
        next: Option<Score>,
    ) -> Option<Vec<TeamIndex>> {
        let mut by_size = (0..=lower.len()).map(|size| self.sets(residents, lower, size));
        by_size.find(|sets| !sets.is_empty())?.into_iter().min_by_key(|set| {
            let mut written = set.clone();
            written.sort_by_key(|&team| (Reverse(self.score(team)), team));
            let ascending: Vec<_> = written.iter().rev().map(|&team| self.score(team)).collect();
            let left = without(lower, set);
            let group = self.scoregroup(&left, next);
            let fails = self.sets(&group, &without(&left, &group), group.len() % 2).is_empty();
            let floaters = set.iter().filter(|&&team| self.0.floated(team)).count();
            (Reverse(ascending), fails, floaters, written)
        })
    }

    /// C8, C9 and C10, counted team by team from the colours that each would get.
    fn faults(&self, pairs: &Pairs, upfloaters: &[TeamIndex]) -> [usize; 3] {
        let mut faults = [0; 3];
        for &pair in pairs {
            let [white, black] = self.0.allocate_colours(pair).teams;
            let sides = [(white, Colour::White, black), (black, Colour::Black, white)];
            for (team, colour, opponent) in sides {
                let denied = self.0.preference(team).filter(|wish| wish.colour != colour);
                let is_type_b = self.0.rules.preferences == Preferences::TypeB;
                faults[0] += usize::from(denied.is_some());
                faults[1] += usize::from(
                    is_type_b && denied.is_some_and(|it| it.strength == Strength::Strong),
                );
                faults[2] += usize::from(upfloaters.contains(&opponent) && self.0.floated(team));
            }
        }
        faults
    }
}

/// 3.6: the top members in order, and then their opponents.
fn identifier(pairs: &Pairs) -> Vec<TeamIndex> {
    [0, 1].into_iter().flat_map(|member| pairs.iter().map(move |pair| pair[member])).collect()
}

fn without(teams: &[TeamIndex], gone: &[TeamIndex]) -> Vec<TeamIndex> {
    teams.iter().copied().filter(|team| !gone.contains(team)).collect()
}

fn subsets(teams: &[TeamIndex], size: usize) -> Vec<Vec<TeamIndex>> {
    let Some(smaller) = size.checked_sub(1) else { return vec![Vec::new()] };
    let starting_at = |first: usize| {
        let rests = subsets(&teams[first + 1..], smaller).into_iter();
        rests.map(move |rest| [vec![teams[first]], rest].concat())
    };
    (0..teams.len()).flat_map(starting_at).collect()
}
