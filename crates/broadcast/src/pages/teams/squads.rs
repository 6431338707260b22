//! The teams by starting rank, their squads, and one team's page.

use askama::Template;
use flagfall_hall::Refusal;
use flagfall_proto::v1::{PublicRound, PublicTeam, TeamStanding};
use flagfall_text::points_text;

use super::TeamLabel;
use super::matches::MatchSheet;
use crate::pages::{Frame, Link, Pages, PlayerLabel, html};
use crate::resource::Resource;
use crate::teams::TeamTable;

/// A squad, with what each player scored in each round.
#[derive(Template)]
#[template(path = "teams/squad.html")]
struct Squad<'a> {
    table: &'a TeamTable,
    team: &'a PublicTeam,
    rounds: &'a [PublicRound],
}

#[derive(Template)]
#[template(path = "teams/teams.html")]
struct TeamsPage<'a> {
    frame: Frame<'a>,
    views: Vec<Link>,
    teams: &'a [PublicTeam],
}

#[derive(Template)]
#[template(path = "teams/squads.html")]
struct SquadsPage<'a> {
    frame: Frame<'a>,
    views: Vec<Link>,
    squads: Vec<Squad<'a>>,
}

#[derive(Template)]
#[template(path = "teams/team.html")]
struct TeamPage<'a> {
    frame: Frame<'a>,
    team: &'a PublicTeam,
    row: Option<&'a TeamStanding>,
    squad: Squad<'a>,
}

impl<'a> TeamPage<'a> {
    fn details(&self) -> Vec<(&'static str, &'a str)> {
        let PublicTeam { captain, club, federation, venue, .. } = self.team;
        let details =
            [("Captain", captain), ("Club", club), ("Federation", federation), ("Venue", venue)];
        details
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(name, text)| (name, &**text))
            .collect()
    }

    fn sheet(&self, round: &'a PublicRound) -> Option<MatchSheet<'a>> {
        let table = self.squad.table;
        let of = table.meeting(self.team.id, round)?.of;
        Some(MatchSheet { rules: &table.rules, round, of, names_round: true })
    }

    /// `Round 3: -1 MP`, for each bonus or penalty.
    fn adjustments(&self) -> Vec<String> {
        let lines = self.team.adjustments.iter().map(|(round, points)| {
            let parts = [(points.match_points, "MP"), (points.game_points, "GP")].into_iter();
            let parts = parts.filter(|&(points, _)| points != 0).map(|(points, measure)| {
                format!("{}{} {measure}", if points > 0 { "+" } else { "" }, points_text(points))
            });
            format!("Round {round}: {}", parts.collect::<Vec<_>>().join(", "))
        });
        lines.collect()
    }
}

impl Pages<'_> {
    fn team_views(&self, section: u32) -> Vec<Link> {
        self.views([
            ("Starting rank", Resource::Teams { section }),
            ("Squads", Resource::Squads { section }),
        ])
    }

    pub(crate) fn teams(&self, section: u32) -> Result<String, Refusal> {
        html(&TeamsPage {
            frame: self.frame("Teams", Some(self.public.section(section)?)),
            views: self.team_views(section),
            teams: &self.renderer.crosstable(self.public, section)?.with_teams()?.about.teams,
        })
    }

    pub(crate) fn squads(&self, section: u32) -> Result<String, Refusal> {
        let crosstable = self.renderer.crosstable(self.public, section)?;
        let (table, rounds) = (crosstable.with_teams()?, &crosstable.rounds);
        html(&SquadsPage {
            frame: self.frame("Squads", Some(self.public.section(section)?)),
            views: self.team_views(section),
            squads: table.about.teams.iter().map(|team| Squad { table, team, rounds }).collect(),
        })
    }

    pub(crate) fn team(&self, id: u32) -> Result<String, Refusal> {
        let missing = || Refusal::not_found(format!("there is no team with id {id}"));
        let mut sections = self.public.event().sections.iter();
        let section =
            sections.find(|it| self.public.team_ids(it.id).contains(&id)).ok_or_else(missing)?;
        let crosstable = self.renderer.crosstable(self.public, section.id)?;
        let table = crosstable.with_teams()?;
        let team = table.team(id).ok_or_else(missing)?;
        html(&TeamPage {
            frame: self.frame(&team.name, Some(section)),
            row: crosstable.standings.teams.iter().find(|row| row.team == id),
            squad: Squad { table, team, rounds: &crosstable.rounds },
            team,
        })
    }
}
