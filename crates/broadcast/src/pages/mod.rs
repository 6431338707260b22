//! The web pages. Tables are rendered here and need no script; boards are drawn in the browser.
//!
//! Links are relative to a `<base>`, so the site works under any path and as plain files.

mod clubs;
mod games;
mod knockout;
mod players;
mod related;
mod screens;
mod sections;
mod teams;

use self::related::Related;
use crate::knockout::round_name;
use askama::Template;
use flagfall_hall::{OrRefuse, PublicSnapshot, Refusal};
use flagfall_proto::v1::{
    GameResult, PublicGame, PublicPlayer, PublicSection, PublicTeamRules, Standing,
};
use flagfall_text::minutes_or_seconds;

use crate::crosstable::{no_teams, scores};
use crate::renderer::Renderer;
use crate::resource::Resource;

const ROWS_ON_THE_FRONT: usize = 16;

macro_rules! assets {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../assets/", $name)))),*] };
}

/// Each file's name and text.
pub(crate) const ASSETS: &[(&str, &str)] = assets![
    "site.css",
    "boards.css",
    "teams.css",
    "knockout.css",
    "screens.css",
    "pieces.css",
    "icon.svg",
    "theme.js",
    "site.js",
    "board.js",
    "card.js",
    "clock.js",
    "dom.js",
    "feed.js",
    "game.js",
    "grid.js",
    "link.js",
    "matches.js",
    "position.js",
    "screens.js",
    "tables.js"
];

pub(crate) struct Pages<'a> {
    pub(crate) renderer: &'a Renderer,
    pub(crate) public: &'a PublicSnapshot,
    pub(crate) resource: Resource,
}

/// What stands around a page's content.
struct Frame<'a> {
    root: String,
    event: &'a str,
    title: String,
    sections: Vec<Link>,
    tabs: Vec<Link>,
    /// The broadcast's delay, such as `15 min`, or empty.
    delay: String,
    /// The sections that this one settles, follows from or leads to.
    related: Vec<Related>,
}

struct Link {
    text: String,
    to: Resource,
    is_current: bool,
}

/// A name with its title and rating.
#[derive(Template, Default)]
#[template(path = "who.html")]
struct PlayerLabel<'a> {
    id: u32,
    name: &'a str,
    title: &'a str,
    rating: u32,
}

impl<'a> PlayerLabel<'a> {
    fn of(player: Option<&'a PublicPlayer>) -> Self {
        player.map_or_else(Self::default, |it| Self {
            id: it.id,
            name: &it.name,
            title: &it.title,
            rating: it.rating,
        })
    }

    fn without_rating(self) -> Self {
        Self { rating: 0, ..self }
    }

    fn in_row(row: &'a Standing) -> Self {
        Self { id: row.player, name: &row.name, title: &row.title, rating: 0 }
    }
}

impl<'a> Pages<'a> {
    fn frame(&self, title: impl Into<String>, section: Option<&PublicSection>) -> Frame<'a> {
        let event = self.public.event();
        let link = |each: &PublicSection| Link {
            text: each.name.clone(),
            to: front_of(each),
            is_current: section.is_some_and(|section| section.id == each.id),
        };
        let only = event.sections.first().filter(|_| event.sections.len() == 1);
        let delay = section.or(only).map_or(0, |section| section.delay_seconds);
        Frame {
            root: format!("./{}", "../".repeat(self.resource.to_string().matches('/').count())),
            event: match (&*event.name, only) {
                ("", Some(only)) => &only.name,
                ("", None) => "Flagfall",
                (name, _) => name,
            },
            title: title.into(),
            sections: event.sections.iter().filter(|_| only.is_none()).map(link).collect(),
            tabs: section.or(only).map(|section| self.tabs(section)).unwrap_or_default(),
            delay: minutes_or_seconds(delay).map(|it| it.to_string()).unwrap_or_default(),
            related: section.map(|it| self.related(it)).unwrap_or_default(),
        }
    }

    pub(crate) fn team_rules(&self, section: u32) -> Result<&'a PublicTeamRules, Refusal> {
        self.public.section(section)?.teams.as_ref().ok_or_else(no_teams)
    }

    fn tabs(&self, about: &PublicSection) -> Vec<Link> {
        let section = about.id;
        let mut tabs = Vec::new();
        if about.published_rounds > 0 {
            tabs.push(("Boards", Resource::Boards { section, round: about.live_round }));
            tabs.push(("Pairings", front_of(about)));
        }
        tabs.extend(about.knockout.as_ref().map(|_| ("Bracket", Resource::Bracket { section })));
        tabs.push(("Standings", Resource::Standings { section }));
        tabs.extend(
            about.knockout.is_none().then_some(("Crosstable", Resource::Crosstable { section })),
        );
        tabs.extend(about.ranks_groups.then_some(("Teams", Resource::Clubs { section })));
        tabs.extend(teams::tabs(about));
        let kind = std::mem::discriminant::<Resource>;
        let link = |(text, to): (&str, Resource)| Link {
            text: text.into(),
            to,
            is_current: kind(&to) == kind(&teams::tab_of(self.resource)),
        };
        tabs.into_iter().map(link).collect()
    }

    /// A link to each published round's page of one kind.
    fn rounds(&self, section: &PublicSection, page: impl Fn(u32) -> Resource) -> Vec<Link> {
        let link = |round: u32| Link {
            text: round.to_string(),
            to: page(round),
            is_current: page(round) == self.resource,
        };
        (1..=section.published_rounds).map(link).collect()
    }
}

fn front_of(section: &PublicSection) -> Resource {
    match section.published_rounds {
        0 if section.teams.is_some() => Resource::Teams { section: section.id },
        0 if section.knockout.is_some() => Resource::Bracket { section: section.id },
        0 => Resource::Standings { section: section.id },
        round => Resource::Pairings { section: section.id, round },
    }
}

/// `1–0`, `½–½`, `+ / −`, or empty.
fn result_text(game: &PublicGame) -> String {
    result_in_words(game.result())
}

fn result_in_words(result: GameResult) -> String {
    let between = match result {
        GameResult::Unspecified => "",
        result if result.is_played() => "–",
        _ => " / ",
    };
    scores(result).join(between)
}

/// `12`, or `3.2` for board 2 of match 3.
fn board_text(game: &PublicGame) -> String {
    game.team_match
        .as_ref()
        .map_or(game.board.to_string(), |of| format!("{}.{}", of.number, of.board))
}

fn table_text(game: &PublicGame) -> String {
    if game.postponed { "later".into() } else { game.table.to_string() }
}

fn html(page: &impl Template) -> Result<String, Refusal> {
    page.render().or_refuse(Refusal::failed)
}
