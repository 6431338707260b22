//! The pages of a team section.

mod matches;
mod players;
mod ranking;
mod squads;

use askama::Template;
use flagfall_proto::v1::{PublicMatchSide, PublicSection, PublicTeam};

pub(super) use self::matches::{MatchTable, tables_text};
pub(super) use self::ranking::RankingTable;
use super::{Link, Pages};
use crate::resource::Resource;

/// A team's name, as a link.
#[derive(Template)]
#[template(path = "teams/who.html")]
pub(super) struct TeamLabel<'a> {
    id: u32,
    name: &'a str,
}

impl<'a> TeamLabel<'a> {
    pub(super) fn new(id: u32, name: &'a str) -> Self {
        Self { id, name }
    }

    pub(super) fn of(team: &'a PublicTeam) -> Self {
        Self::new(team.id, &team.name)
    }

    pub(super) fn on(side: &'a PublicMatchSide) -> Self {
        Self::new(side.team, &side.name)
    }
}

/// The tabs that only a team section has.
pub(super) fn tabs(about: &PublicSection) -> Vec<(&'static str, Resource)> {
    let (section, Some(rules)) = (about.id, &about.teams) else { return Vec::new() };
    let mut tabs = vec![
        ("Teams", Resource::Teams { section }),
        ("Players", Resource::TeamPlayers { section }),
    ];
    tabs.extend(rules.has_schedule.then_some(("Schedule", Resource::Schedule { section })));
    tabs.push(("Statistics", Resource::Statistics { section }));
    tabs
}

/// The page whose tab stands for this one.
pub(super) fn tab_of(page: Resource) -> Resource {
    match page {
        Resource::StandingsAfter { section, .. } => Resource::Standings { section },
        Resource::Squads { section } => Resource::Teams { section },
        Resource::BestPlayers { section } => Resource::TeamPlayers { section },
        Resource::BracketFrom { section, .. } => Resource::Bracket { section },
        page => page,
    }
}

impl Pages<'_> {
    /// Links to the pages that share a tab.
    fn views<const N: usize>(&self, pages: [(&str, Resource); N]) -> Vec<Link> {
        pages
            .map(|(text, to)| Link { text: text.into(), to, is_current: to == self.resource })
            .into()
    }
}
