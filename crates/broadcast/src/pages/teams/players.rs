//! The players of a team section: by rating, the best, and one's card.

use std::cmp::Reverse;

use askama::Template;
use flagfall_hall::Refusal;
use flagfall_proto::v1::{BoardMeasure, PublicBestPlayer, PublicPlayer, PublicRound, PublicTeam};
use flagfall_text::{plural, points_text};

use super::TeamLabel;
use crate::pages::players::Seat;
use crate::pages::{Frame, Link, Pages, PlayerLabel, html};
use crate::resource::Resource;
use crate::teams::TeamTable;

/// How many places each list of the best shows.
const BEST_OVERALL: u32 = 50;
const BEST_ON_A_BOARD: u32 = 20;

struct Member<'a> {
    player: &'a PublicPlayer,
    team: &'a PublicTeam,
    /// In the squad, from 1.
    place: usize,
}

#[derive(Template)]
#[template(path = "teams/players.html")]
struct PlayersPage<'a> {
    frame: Frame<'a>,
    views: Vec<Link>,
    members: Vec<Member<'a>>,
}

struct BestList<'a> {
    title: String,
    /// Each with its rank in this list.
    rows: Vec<(u32, Member<'a>, &'a PublicBestPlayer)>,
}

#[derive(Template)]
#[template(path = "teams/best.html")]
struct BestPage<'a> {
    frame: Frame<'a>,
    views: Vec<Link>,
    rule: String,
    lists: Vec<BestList<'a>>,
}

#[derive(Template)]
#[template(path = "teams/player.html")]
struct PlayerPage<'a> {
    frame: Frame<'a>,
    seat: Seat<'a>,
    member: Option<Member<'a>>,
    merit: Option<&'a PublicBestPlayer>,
    table: &'a TeamTable,
    rounds: &'a [PublicRound],
}

fn member(table: &TeamTable, player: u32) -> Option<Member<'_>> {
    let (team, place) = table.squad_of(player)?;
    Some(Member { player: &team.squad[place], team, place: place + 1 })
}

fn best_lists(table: &TeamTable) -> Vec<BestList<'_>> {
    let list = |title: String, most: u32, rank: &dyn Fn(&PublicBestPlayer) -> u32| {
        let rows = table.about.best_players.iter().filter(|row| (1..=most).contains(&rank(row)));
        let rows = rows.filter_map(|row| Some((rank(row), member(table, row.player)?, row)));
        BestList { title, rows: rows.collect() }
    };
    let boards = table.rules.boards;
    let by_board = (1..=boards + 1).map(|board| {
        let title = if board > boards { "Reserves".into() } else { format!("Board {board}") };
        list(title, BEST_ON_A_BOARD, &|row| if row.board == board { row.board_rank } else { 0 })
    });
    let overall = list("All boards".into(), BEST_OVERALL, &|row| row.rank);
    by_board.chain([overall]).filter(|list| !list.rows.is_empty()).collect()
}

fn rule(table: &TeamTable) -> String {
    let prizes = table.about.board_prizes.unwrap_or_default();
    let measure = match prizes.measure() {
        BoardMeasure::Unspecified | BoardMeasure::Performance => "performance rating",
        BoardMeasure::Percentage => "percentage",
        BoardMeasure::Points => "points",
    };
    let least = prizes.least_games.max(1);
    let games = plural!(least, "1 game", "{least} games");
    let board = match prizes.by_board_most_played {
        true => "the board on which they played most",
        false => "the board of their place in the squad",
    };
    format!(
        "By {measure}, from at least {games} played over the board. Players compete on {board}."
    )
}

impl<'a> Pages<'a> {
    fn player_views(&self, section: u32) -> Vec<Link> {
        self.views([
            ("By rating", Resource::TeamPlayers { section }),
            ("By name", Resource::Players {}),
            ("Best players", Resource::BestPlayers { section }),
        ])
    }

    pub(crate) fn team_players(&self, section: u32) -> Result<String, Refusal> {
        let crosstable = self.renderer.crosstable(self.public, section)?;
        let table = crosstable.with_teams()?;
        let players = table.about.teams.iter().flat_map(|team| &team.squad);
        let mut members: Vec<_> = players.filter_map(|player| member(table, player.id)).collect();
        members.sort_by_key(|member| Reverse(member.player.rating));
        let views = self.player_views(section);
        html(&PlayersPage {
            frame: self.frame("Players", Some(self.public.section(section)?)),
            views,
            members,
        })
    }

    pub(crate) fn best_players(&self, section: u32) -> Result<String, Refusal> {
        let crosstable = self.renderer.crosstable(self.public, section)?;
        let table = crosstable.with_teams()?;
        html(&BestPage {
            frame: self.frame("Best players", Some(self.public.section(section)?)),
            views: self.player_views(section),
            rule: rule(table),
            lists: best_lists(table),
        })
    }

    pub(in crate::pages) fn team_player(
        &self,
        seat: Seat,
        table: &TeamTable,
        rounds: &[PublicRound],
    ) -> Result<String, Refusal> {
        let player = seat.player;
        html(&PlayerPage {
            frame: self.frame(&player.name, Some(seat.section)),
            member: member(table, player.id),
            merit: table.merit(player.id).filter(|merit| merit.games > 0),
            seat,
            table,
            rounds,
        })
    }
}
