//! Who is to sit for a team, with which colours, and whose line-up is still to come.

use std::cmp::Reverse;

use flagfall_pairing::Colour;
use flagfall_pairing::teams::{self, TeamSystem};

use crate::{
    BoardOrder, LineUp, Player, PlayerId, Records, Round, Section, SectionId, Team, TeamMatch,
};

impl Section {
    /// The first-named team's colour on each board in a round, as the regulations give it.
    pub fn board_colours(&self, round: u32) -> Vec<Colour> {
        match (&self.settings.teams, self.scheveningen_table(round)) {
            (_, Some(table)) => table.into_iter().map(|(_, colour)| colour).collect(),
            (Some(settings), None) => settings.colours.clone(),
            (None, None) => Vec::new(),
        }
    }

    fn scheveningen_table(&self, round: u32) -> Option<Vec<(usize, Colour)>> {
        let settings = self.settings.teams.as_ref()?;
        let is_scheveningen = matches!(settings.system, TeamSystem::Scheveningen { .. });
        is_scheveningen.then(|| teams::scheveningen_round(settings.colours.len(), round as usize))
    }
}

impl BoardOrder {
    /// Whether `above` may not sit above `below`, who are both of `squad`.
    pub fn forbids(
        self,
        records: &Records,
        squad: &[PlayerId],
        above: &Player,
        below: &Player,
    ) -> bool {
        let place = |player: &Player| squad.iter().position(|&id| id == player.id);
        let rating =
            |player: &Player| records.rating_of(player).map_or(0, |it| u32::from(it.get()));
        match self {
            Self::Squad => place(above) > place(below),
            Self::Rating(tolerance) => rating(above) + tolerance < rating(below),
            Self::Free => false,
        }
    }
}

impl Records {
    /// A section's matches that have no line-ups yet, postponed or not, each with its round.
    pub fn matches_without_line_ups(
        &self,
        section: SectionId,
    ) -> impl Iterator<Item = (&Round, &TeamMatch)> {
        let matches = self
            .rounds_of(section)
            .flat_map(|round| round.team_matches().iter().map(move |of| (round, of)));
        matches.filter(|(_, of)| !of.has_line_ups())
    }

    /// The teams whose match in a round waits for a line-up that they have not handed in.
    pub fn line_ups_missing<'a>(&'a self, round: &'a Round) -> impl Iterator<Item = &'a Team> {
        let waiting = round.team_matches().iter().filter(|of| of.awaits_line_ups());
        let teams = waiting.flat_map(|of| of.teams).filter_map(|id| self.teams.get(id));
        teams.filter(|team| !self.has_handed_in(team, round.number))
    }

    /// The line-up of a team that hands in none: the top of the squad, without those who have
    /// withdrawn. In a Scheveningen, the second team's sit as the table says.
    pub fn default_line_up(&self, team: &Team, round: u32) -> LineUp {
        let Some(section) = self.sections.get(team.section) else { return LineUp::new() };
        let Some(settings) = &section.settings.teams else { return LineUp::new() };
        let squad: Vec<_> = team.squad.iter().filter_map(|&id| self.players.get(id)).collect();
        let boards = settings.colours.len();
        if let Some(table) = section.scheveningen_table(round) {
            let line_up = regulars_or_reserves(&squad, boards);
            let is_second = section.team_list.number_of(team.id) == Some(2);
            return if is_second {
                table.iter().map(|&(place, _)| line_up[place]).collect()
            } else {
                line_up
            };
        }
        let mut playing: Vec<_> =
            squad.into_iter().filter(|player| !player.withdrawn).take(boards).collect();
        let is_misplaced = |at: usize| {
            playing[..at]
                .iter()
                .any(|above| settings.board_order.forbids(self, &team.squad, above, playing[at]))
        };
        if (0..playing.len()).any(is_misplaced) {
            playing.sort_by_key(|player| Reverse(self.rating_of(player)));
        }
        let mut line_up: LineUp = playing.iter().map(|player| Some(player.id)).collect();
        line_up.resize(boards, None);
        line_up
    }

    /// Who sits for a team in a round, or else is to.
    pub fn line_up_of(&self, team: &Team, round: u32) -> LineUp {
        let paired = self.round(team.section, round).and_then(|it| it.match_of_team(team.id));
        let seated = paired
            .filter(|of| of.has_line_ups())
            .and_then(|of| Some(of.line_up(of.side_of(team.id)?)));
        seated.unwrap_or_else(|| self.line_up_to_come(team, round))
    }

    /// The line-up as handed in, or else the default. If a player has left since it was handed in, the
    /// others close up and the next of the squad comes in, so that no board is lost.
    pub fn line_up_to_come(&self, team: &Team, round: u32) -> LineUp {
        let default = self.default_line_up(team, round);
        let Some(handed_in) = team.line_ups.get(&round) else { return default };
        let available: Vec<_> = team
            .squad
            .iter()
            .filter_map(|&id| self.players.get(id))
            .filter(|it| !it.withdrawn)
            .collect();
        let (mut playing, spare): (Vec<_>, Vec<_>) =
            available.into_iter().partition(|it| handed_in.contains(&Some(it.id)));
        let wanted = handed_in.iter().flatten().count();
        if playing.len() == wanted {
            return handed_in.clone();
        }
        playing.sort_by_key(|player| handed_in.iter().position(|&seat| seat == Some(player.id)));
        let order = self
            .sections
            .get(team.section)
            .and_then(|it| Some(it.settings.teams.as_ref()?.board_order));
        let forbids = |above: &Player, below: &Player| {
            order.is_some_and(|it| it.forbids(self, &team.squad, above, below))
        };
        // A reserve comes in before a player whom the captain has rested.
        let (reserves, rested): (Vec<_>, Vec<_>) =
            spare.into_iter().partition(|it| playing.iter().all(|above| !forbids(above, it)));
        for player in reserves.into_iter().chain(rested).take(wanted - playing.len()) {
            playing.insert(
                playing.iter().position(|above| forbids(above, player)).unwrap_or(playing.len()),
                player,
            );
        }
        let mut line_up: LineUp = playing.iter().map(|player| Some(player.id)).collect();
        line_up.resize(default.len(), None);
        line_up
    }

    /// Whether a team has handed in a line-up for a round, all of whose players can still play.
    pub fn has_handed_in(&self, team: &Team, round: u32) -> bool {
        team.line_ups
            .get(&round)
            .is_some_and(|handed_in| *handed_in == self.line_up_to_come(team, round))
    }
}

/// In a Scheveningen nobody closes up: a reserve takes over the schedule of whoever has left.
fn regulars_or_reserves(squad: &[&Player], boards: usize) -> LineUp {
    let mut reserves = squad.iter().skip(boards).filter(|player| !player.withdrawn);
    let seated =
        squad.iter().take(boards).map(|it| if it.withdrawn { reserves.next() } else { Some(it) });
    let mut line_up: LineUp = seated.map(|player| Some(player?.id)).collect();
    line_up.resize(boards, None);
    line_up
}
