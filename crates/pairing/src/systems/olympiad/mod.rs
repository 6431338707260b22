//! The Olympiad's pairing rules (D.02, from 2022).
//!
//! Scoregroups are paired from both ends towards the median group. Each choice is made within a
//! [`Face`](crate::matching::Face) of matchings of all the teams that are left, so none can make the
//! round impossible, and none is ever taken back (8.4).

mod colours;
mod explain;
mod group;
mod ranking;
#[cfg(test)]
mod tests;

use self::group::{Group, Pairs, Side};
use crate::Colour;
use crate::teams::pairing::{Colours, Field, History, SwissSystem};
use crate::teams::{RankKey, TeamIndex, TeamPairing, TeamPairingError};

/// The system, set up for one round.
pub(crate) struct Olympiad<'a> {
    history: &'a History<'a>,
    /// The teams that play this round, highest first.
    ranking: Vec<TeamIndex>,
    /// Each team's place in `ranking`.
    ranks: Vec<usize>,
    initial_colour: Colour,
}

/// How a round was paired.
struct Steps {
    bye: Option<TeamIndex>,
    /// In the order in which they were paired, the median group last.
    groups: Vec<(Group, Pairs)>,
}

impl<'a> Olympiad<'a> {
    pub(crate) fn new(history: &'a History<'a>, key: RankKey) -> Result<Self, TeamPairingError> {
        let ranking = ranking::ranking(history, key);
        let mut ranks = vec![0; history.tournament.teams.len()];
        ranking.iter().enumerate().for_each(|(rank, team)| ranks[team.0] = rank);
        Ok(Self { history, ranking, ranks, initial_colour: history.initial_colour(|_| true)? })
    }

    fn steps(&self, field: &Field) -> Result<Steps, TeamPairingError> {
        let bye = field.possible_byes(self.history)?.pop();
        let field = field.without(bye);
        let score = |team: &TeamIndex| self.history[*team].score;
        let scoregroups: Vec<_> = field.teams.chunk_by(|a, b| score(a) == score(b)).collect();
        let middle = field.teams.get(field.len() / 2);
        let Some(median) = scoregroups.iter().position(|it| middle.is_some_and(|t| it.contains(t)))
        else {
            return Ok(Steps { bye, groups: Vec::new() });
        };

        // 6.4. Each scoregroup is listed with the one to which its floaters go.
        let above = (0..median).map(|it| (Side::Above, it, scoregroups[it + 1]));
        let below =
            (median + 1..scoregroups.len()).rev().map(|it| (Side::Below, it, scoregroups[it - 1]));
        let (mut rest, mut groups) = (field.clone(), Vec::new());
        let (mut from_above, mut from_below) = (Vec::new(), Vec::new());
        for (side, index, next) in above.chain(below).chain([(Side::Median, median, &[][..])]) {
            let mut residents = scoregroups[index].to_vec();
            let floaters = match side {
                Side::Above => from_above.clone(),
                Side::Below => {
                    residents.reverse();
                    from_below.clone()
                }
                Side::Median => [&from_above[..], &from_below].concat(),
            };
            let group = Group {
                score: score(&residents[0]),
                side,
                floaters,
                residents,
                next: next.to_vec(),
            };
            let pairs = self.pair_group(&rest, &group).ok_or(TeamPairingError::Internal)?;
            rest = rest.without(pairs.all().flatten());
            *(if side == Side::Below { &mut from_below } else { &mut from_above }) =
                pairs.leavers.clone();
            groups.push((group, pairs));
        }
        Ok(Steps { bye, groups })
    }
}

impl SwissSystem for Olympiad<'_> {
    fn ranking(&self) -> Vec<TeamIndex> {
        self.ranking.clone()
    }

    fn pair(&self, field: &Field) -> Result<TeamPairing, TeamPairingError> {
        let Steps { bye, groups } = self.steps(field)?;
        Ok(TeamPairing { matches: groups.iter().flat_map(|(_, pairs)| pairs.all()).collect(), bye })
    }

    fn colours(&self, teams: [TeamIndex; 2]) -> Colours {
        self.allocate_colours(teams)
    }

    fn explain_round(&self, field: &Field) -> Result<Vec<String>, TeamPairingError> {
        Ok(explain::round(self, field, &self.steps(field)?))
    }

    fn explain_team(
        &self,
        field: &Field,
        team: TeamIndex,
    ) -> Result<Vec<String>, TeamPairingError> {
        explain::team(self, field, &self.steps(field)?, team)
    }

    fn objection(&self, field: &Field, narrowed: &Field) -> Result<String, TeamPairingError> {
        explain::objection(self, &self.steps(field)?, narrowed)
    }
}
