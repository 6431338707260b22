//! What an arbiter imposes on the next round, whether players or teams are paired.

use flagfall_model::{Constraints, PlayerId, Records, Round, Section, TeamConstraints, TeamId};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{PairRound, PairTeams, teams_action};

/// By the ids of players, or in a team section of teams.
#[derive(Default)]
pub(super) struct Wishes {
    forced: Vec<[u32; 2]>,
    forbidden: Vec<[u32; 2]>,
    bye: Option<u32>,
}

fn recast<A: Copy, B: From<A>>(pairs: &[[A; 2]]) -> Vec<[B; 2]> {
    pairs.iter().map(|pair| pair.map(B::from)).collect()
}

fn is_same([first, second]: [u32; 2], other: [u32; 2]) -> bool {
    [[first, second], [second, first]].contains(&other)
}

impl Wishes {
    /// Those of the section's draft, if it has one.
    pub(super) fn of_draft(records: &Records, section: &Section) -> Self {
        match records.rounds_of(section.id).next_back().and_then(Round::draft) {
            Some(draft) if section.has_teams() => {
                let TeamConstraints { forced, forbidden, bye } = &draft.teams.constraints;
                Self {
                    forced: recast(forced),
                    forbidden: recast(forbidden),
                    bye: bye.map(u32::from),
                }
            }
            Some(draft) => {
                let Constraints { forced, forbidden, bye } = &draft.constraints;
                Self {
                    forced: recast(forced),
                    forbidden: recast(forbidden),
                    bye: bye.map(u32::from),
                }
            }
            None => Self::default(),
        }
    }

    pub(super) fn force(&mut self, pair: [u32; 2]) {
        self.release(pair);
        self.forbidden.retain(|&other| !is_same(other, pair));
        self.forced.push(pair);
    }

    pub(super) fn forbid(&mut self, pair: [u32; 2]) {
        self.forced.retain(|&other| !is_same(other, pair));
        self.forbidden.push(pair);
    }

    pub(super) fn give_bye(&mut self, id: u32) {
        self.release([id; 2]);
        self.bye = Some(id);
    }

    /// The latest wish for a player or a team replaces any earlier one.
    fn release(&mut self, ids: [u32; 2]) {
        self.forced.retain(|pair| !pair.iter().any(|id| ids.contains(id)));
        self.bye.take_if(|bye| ids.contains(bye));
    }

    /// The action that pairs a round with them.
    pub(super) fn pair(self, section: &Section, round: u32, unfinished_as_draws: bool) -> Action {
        let (Self { forced, forbidden, bye }, has_teams, section) =
            (self, section.has_teams(), section.id.0);
        if has_teams {
            let wishes = TeamConstraints {
                forced: recast(&forced),
                forbidden: recast(&forbidden),
                bye: bye.map(TeamId),
            };
            let constraints = Some((&wishes).into());
            return teams_action::Action::Pair(PairTeams {
                section,
                round,
                unfinished_as_draws,
                constraints,
            })
            .into();
        }
        let wishes = Constraints {
            forced: recast(&forced),
            forbidden: recast(&forbidden),
            bye: bye.map(PlayerId),
        };
        Action::PairRound(PairRound {
            section,
            round,
            unfinished_as_draws,
            constraints: Some((&wishes).into()),
        })
    }
}
