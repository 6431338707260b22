//! The front page, and a section's pairings, standings and crosstable.

use std::collections::HashMap;

use askama::Template;
use flagfall_hall::Refusal;
use flagfall_proto::v1::{PublicGame, PublicRound, PublicSection, Side, Standing, Standings};
use flagfall_text::points_text;

use super::{Frame, Link, Pages, PlayerLabel, html, result_text, table_text};
use crate::crosstable::{Crosstable, PlayerGame};
use crate::resource::Resource;

const ROWS_ON_THE_FRONT: usize = 16;

#[derive(Template)]
#[template(path = "pairing-table.html")]
struct PairingTable<'a> {
    games: &'a [PublicGame],
    /// Who has no game, and why.
    absent: Vec<(PlayerLabel<'a>, &'static str)>,
    /// Each player's points before the round.
    points: HashMap<u32, i32>,
}

impl PairingTable<'_> {
    fn seat<'a>(&self, game: &'a PublicGame, is_white: bool) -> (PlayerLabel<'a>, String) {
        let who = PlayerLabel::of(if is_white { game.white.as_ref() } else { game.black.as_ref() });
        let points = self.points.get(&who.id).copied().map(points_text);
        (who, points.unwrap_or_default())
    }
}

#[derive(Template)]
#[template(path = "standing-table.html")]
struct StandingTable<'a> {
    rows: &'a [Standing],
    tie_breaks: &'a [String],
}

#[derive(Template)]
#[template(path = "home.html")]
struct HomePage<'a> {
    frame: Frame<'a>,
    place: String,
    sections: Vec<Summary<'a>>,
}

struct Summary<'a> {
    about: &'a PublicSection,
    pairings: Option<PairingTable<'a>>,
    standings: StandingTable<'a>,
    heading: String,
}

#[derive(Template)]
#[template(path = "pairings.html")]
struct PairingsPage<'a> {
    frame: Frame<'a>,
    rounds: Vec<Link>,
    round: &'a PublicRound,
    table: PairingTable<'a>,
}

#[derive(Template)]
#[template(path = "standings.html")]
struct StandingsPage<'a> {
    frame: Frame<'a>,
    table: StandingTable<'a>,
}

#[derive(Template)]
#[template(path = "crosstable.html")]
struct CrosstablePage<'a> {
    frame: Frame<'a>,
    crosstable: &'a Crosstable,
}

fn heading(standings: &Standings) -> String {
    match (standings.round, standings.games_in_play) {
        (0, _) => "Players".into(),
        (round, 0) => format!("Standings after round {round}"),
        (round, _) => format!("Standings during round {round}"),
    }
}

fn colour_letter(outing: &PlayerGame) -> &'static str {
    if outing.side == Side::White { "w" } else { "b" }
}

fn top<T>(rows: &[T]) -> &[T] {
    &rows[..rows.len().min(ROWS_ON_THE_FRONT)]
}

impl Pages<'_> {
    pub(crate) fn home(&self) -> Result<String, Refusal> {
        let event = self.public.event();
        let crosstables =
            event.sections.iter().map(|it| self.renderer.crosstable(self.public, it.id));
        let crosstables: Vec<_> = crosstables.collect::<Result<_, _>>()?;
        let sections = event.sections.iter().zip(&crosstables).map(|(about, crosstable)| Summary {
            about,
            pairings: crosstable.rounds.last().map(|round| PairingTable {
                games: top(&round.games),
                absent: Vec::new(),
                points: HashMap::new(),
            }),
            standings: StandingTable { rows: top(&crosstable.standings.rows), tie_breaks: &[] },
            heading: heading(&crosstable.standings),
        });
        let place: Vec<_> =
            [&*event.city, &event.federation].into_iter().filter(|it| !it.is_empty()).collect();
        let (frame, place) = (self.frame("", None), place.join(", "));
        html(&HomePage { frame, place, sections: sections.collect() })
    }

    pub(crate) fn pairings(&self, section: u32, number: u32) -> Result<String, Refusal> {
        let (about, round) = (self.public.section(section)?, self.public.round(section, number)?);
        let crosstable = self.renderer.crosstable(self.public, section)?;
        let before = match number {
            1 => Standings::default(),
            _ => self.public.standings(section, number - 1)?,
        };
        let players = self.public.players(section).iter();
        let absent = players.filter(|player| crosstable.outings(player.id, &round).is_empty());
        let mut absent: Vec<_> = absent
            .map(|it| (PlayerLabel::of(Some(it)), crosstable.absence(it.id, &round)))
            .collect();
        absent.sort_by_key(|&(_, why)| why);
        let points = before.rows.iter().map(|row| (row.player, row.points)).collect();
        html(&PairingsPage {
            frame: self.frame(format!("Round {number}"), Some(about)),
            rounds: self.rounds(about, |round| Resource::Pairings { section, round }),
            table: PairingTable { games: &round.games, absent, points },
            round: &round,
        })
    }

    pub(crate) fn standings(&self, section: u32) -> Result<String, Refusal> {
        let standings = &self.renderer.crosstable(self.public, section)?.standings;
        html(&StandingsPage {
            frame: self.frame(heading(standings), Some(self.public.section(section)?)),
            table: StandingTable { rows: &standings.rows, tie_breaks: &standings.tie_breaks },
        })
    }

    pub(crate) fn crosstable(&self, section: u32) -> Result<String, Refusal> {
        html(&CrosstablePage {
            frame: self.frame("Crosstable", Some(self.public.section(section)?)),
            crosstable: &*self.renderer.crosstable(self.public, section)?,
        })
    }
}
