//! The ratings by which teams are seeded.

use flagfall_model::{Records, Section, TeamId, convert};
use flagfall_pairing::PlayerIndex;
use flagfall_pairing::teams::{self, TeamTournament};

/// The mean ratings of a section's teams.
pub struct MeanRatings {
    ids: Vec<TeamId>,
    event: TeamTournament,
}

impl MeanRatings {
    /// As the section's squads stand.
    pub fn of(records: &Records, section: &Section) -> Self {
        let mut event = TeamTournament { colours: section.board_colours(1), ..Default::default() };
        for team in records.teams_of(section) {
            let (first, all) = (event.games.players.len(), &mut event.games.players);
            all.extend(team.squad.iter().filter_map(|&id| {
                Some((&records.players.get(id)?.ranked_by(section.settings.rank_by)).into())
            }));
            event.teams.push(teams::Team {
                squad: (first..all.len()).map(PlayerIndex).collect(),
                ..Default::default()
            });
        }
        Self { ids: records.teams_of(section).map(|team| team.id).collect(), event }
    }

    /// One team's. A team without a rated player has none.
    pub fn get(&self, team: TeamId) -> Option<u32> {
        let (index, _) = self.event.indices().zip(&self.ids).find(|&(_, &id)| id == team)?;
        convert::unless_zero(teams::mean_rating(&self.event, index))
    }
}
