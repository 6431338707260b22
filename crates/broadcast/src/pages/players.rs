//! Finding a name, and a player's card.

use super::knockout::MatchSheet;
use super::round_name;
use crate::crosstable::NO_MEMBER;
use crate::knockout::OUT;
use askama::Template;
use deunicode::deunicode;
use flagfall_hall::Refusal;
use flagfall_pairing::working::Step;
use flagfall_proto::v1::{PublicPlayer, PublicRound, PublicSection, PublicTeam, Standing};

use super::teams::{TeamLabel, tables_text};
use super::{Frame, Pages, PlayerLabel, html, table_text};
use crate::crosstable::{Crosstable, PlayerGame};
use crate::teams::TeamTable;

/// Where a player is to sit in their section's latest round.
pub(super) struct Seat<'a> {
    pub(super) player: &'a PublicPlayer,
    pub(super) section: &'a PublicSection,
    /// The name in plain small letters, to sort and to search by.
    pub(super) key: String,
    pub(super) game: Option<SeatedGame>,
    /// Why there is no game, once there is a round.
    pub(super) absence: &'static str,
    pub(super) team: Option<SeatedTeam>,
}

/// A team, and where it plays in its section's latest round.
pub(super) struct SeatedTeam {
    pub(super) id: u32,
    pub(super) name: String,
    /// The name in plain small letters, to sort and to search by.
    pub(super) key: String,
    /// Its tables, and its opponent's name.
    pub(super) meeting: Option<(String, String)>,
    /// Why it has no tables.
    pub(super) absence: &'static str,
}

impl SeatedTeam {
    pub(super) fn new(team: &PublicTeam, table: &TeamTable, round: Option<&PublicRound>) -> Self {
        let meeting = round.and_then(|round| table.meeting(team.id, round));
        let seated = meeting.filter(|meeting| !meeting.of.postponed);
        Self {
            id: team.id,
            name: team.name.clone(),
            key: deunicode(&team.name).to_lowercase(),
            meeting: seated
                .map(|it| (tables_text(&table.rules, it.of), it.opponent().name.clone())),
            absence: match (meeting, round) {
                (None, Some(round)) => table.team_absence(team.id, round),
                (Some(_), _) => "match postponed",
                (None, None) => "",
            },
        }
    }

    fn who(&self) -> TeamLabel<'_> {
        TeamLabel::new(self.id, &self.name)
    }
}

pub(super) struct SeatedGame {
    pub(super) id: u32,
    pub(super) table: String,
    pub(super) colour: String,
    pub(super) opponent: PublicPlayer,
}

impl<'a> Seat<'a> {
    fn new(player: &'a PublicPlayer, section: &'a PublicSection, crosstable: &Crosstable) -> Self {
        let round = crosstable.rounds.last();
        let outings = round.map(|round| crosstable.outings(player.id, round)).unwrap_or_default();
        let next = outings.iter().find(|outing| outing.score().is_empty()).or(outings.last());
        Self {
            player,
            section,
            key: deunicode(&player.name).to_lowercase(),
            game: next.map(|outing| SeatedGame {
                id: outing.game.id,
                table: table_text(outing.game),
                colour: outing.side.to_string(),
                opponent: outing.opponent.clone(),
            }),
            absence: round.map_or("", |round| crosstable.absence(player.id, round)),
            team: crosstable.teams.as_ref().and_then(|table| {
                Some(SeatedTeam::new(table.squad_of(player.id)?.0, table, round))
            }),
        }
    }

    pub(super) fn round(&self) -> String {
        round_name(self.section, self.section.published_rounds)
    }

    /// Whether they have no more business in the section's rounds.
    pub(super) fn has_gone(&self) -> bool {
        self.game.is_none() && [OUT, NO_MEMBER].contains(&self.absence)
    }

    pub(super) fn who(&self) -> PlayerLabel<'_> {
        PlayerLabel::of(Some(self.player))
    }
}

impl SeatedGame {
    pub(super) fn against(&self) -> PlayerLabel<'_> {
        PlayerLabel::of(Some(&self.opponent))
    }
}

#[derive(Template)]
#[template(path = "players.html")]
struct PlayersPage<'a> {
    frame: Frame<'a>,
    seats: Vec<Seat<'a>>,
}

#[derive(Template)]
#[template(path = "player.html")]
struct PlayerPage<'a> {
    frame: Frame<'a>,
    seat: Seat<'a>,
    row: Option<&'a Standing>,
    crosstable: &'a Crosstable,
    /// Their matches, in a knockout.
    sheets: Vec<MatchSheet<'a>>,
    /// How their score comes about, in Keizer.
    working: &'a [Step],
}

impl<'a> Pages<'a> {
    /// Everyone in the event, by name.
    pub(super) fn seats(&self) -> Result<Vec<Seat<'a>>, Refusal> {
        let mut seats = Vec::new();
        for section in &self.public.event().sections {
            let crosstable = self.renderer.crosstable(self.public, section.id)?;
            let players = self.public.players(section.id).iter();
            seats.extend(players.map(|player| Seat::new(player, section, &crosstable)));
        }
        seats.sort_by(|a, b| a.key.cmp(&b.key));
        Ok(seats)
    }

    pub(crate) fn players(&self) -> Result<String, Refusal> {
        html(&PlayersPage { frame: self.frame("Find your table", None), seats: self.seats()? })
    }

    pub(crate) fn player(&self, id: u32) -> Result<String, Refusal> {
        let found = self.public.event().sections.iter().find_map(|section| {
            Some((section, self.public.players(section.id).iter().find(|it| it.id == id)?))
        });
        let (section, player) =
            found.ok_or_else(|| Refusal::not_found(format!("there is no player with id {id}")))?;
        let crosstable = &*self.renderer.crosstable(self.public, section.id)?;
        let seat = Seat::new(player, section, crosstable);
        if let Some(table) = &crosstable.teams {
            return self.team_player(seat, table, &crosstable.rounds);
        }
        let ties = crosstable.knockout.iter().flat_map(|it| it.ties());
        let ties = ties.filter(|tie| tie.has(id) && tie.board.is_some());
        html(&PlayerPage {
            sheets: ties.map(|tie| MatchSheet { tie }).collect(),
            working: crosstable.workings.get(&id).map_or(&[], |it| it.steps()),
            frame: self.frame(&player.name, Some(section)),
            seat,
            row: crosstable.row(id),
            crosstable,
        })
    }
}

impl PlayerGame<'_> {
    fn against(&self) -> PlayerLabel<'_> {
        PlayerLabel::of(Some(self.opponent))
    }
}
