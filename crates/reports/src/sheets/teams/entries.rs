//! The teams and their squads, before play.

use std::collections::HashMap;

use flagfall_formats::entries::name_key;
use flagfall_pairing::PlayerIndex;
use flagfall_pairing::teams::TeamIndex;
use flagfall_text::{Cell, Table};

use super::TeamSheets;
use crate::sheet::Block;
use crate::sheets::words::{text, title, titled};
use crate::{Request, Sheet};

pub(super) const NO_TEAM: &str = "No team has been entered.";

impl TeamSheets<'_> {
    pub(super) fn start_list(&self) -> Sheet {
        let columns = "start=No,name=Team,federation=Fed,rating=Rating,players=Players,\
                       captain=Captain,club=Club,venue=Venue,remark=Remark";
        let mut grid = Table::labelled(columns.split(','));
        for team in self.event.indices() {
            grid.push(self.who(team).into_iter().chain([
                Cell::text(self.federation(team)),
                self.rating(team),
                Cell::number(self.event[team].squad.len()),
                Cell::text(self.captain(team)),
                Cell::text(text(self.data.trf.decisions.team_clubs.get(&team))),
                Cell::text(text(self.data.teams.venues.get(&team))),
                Cell::code(if self.has_left(team) { "withdrawn" } else { "" }),
            ]));
        }
        let grid = grid.without_empty(&["federation", "captain", "club", "venue", "remark"]);
        let mean = "A team's rating is the mean of its highest ratings, one for each board.";
        Sheet::new("Teams by starting rank").with_table(grid, NO_TEAM).with_text([mean.into()])
    }

    pub(super) fn squads(&self, only: Option<TeamIndex>) -> Sheet {
        let columns = "row=,number=No,name=Name,title=Title,rating=Rating,federation=Fed,\
                       fide_id=FIDE id,remark=Remark";
        let mut grid = Table::labelled(columns.split(','));
        for team in self.teams(only) {
            let [number, name] = self.who(team);
            let captain = self.data.trf.decisions.captains.get(&team);
            let captain = text(captain.map(|captain| format!("Captain: {captain}")));
            grid.push([
                Cell::code("team"),
                number,
                name,
                Cell::Empty,
                self.rating(team),
                Cell::text(self.federation(team)),
                Cell::Empty,
                Cell::text(if self.has_left(team) { "withdrawn" } else { &captain }),
            ]);
            for (place, &index) in (1..).zip(&self.event[team].squad) {
                let player = &self.players[index];
                grid.push([
                    Cell::code("player"),
                    Cell::number(place),
                    Cell::text(&player.name),
                    title(player),
                    Cell::optional_number(player.rating),
                    Cell::text(&player.federation),
                    Cell::optional_number(player.fide_id),
                    Cell::code(if self.player_has_left(index) { "withdrawn" } else { "" }),
                ]);
            }
        }
        let none = grid.is_empty().then(|| NO_TEAM.to_owned());
        let grid = grid.without_empty(&["title", "federation", "fide_id", "remark"]);
        Sheet::new("Squads").with(Block::Grouped(grid)).with_text(none)
    }

    pub(super) fn player_has_left(&self, player: PlayerIndex) -> bool {
        self.data.trf.decisions.withdrawn.contains(&player)
    }

    /// The teams' problems come first, since they stand in the way of the line-ups.
    pub(super) fn problems(&self) -> Sheet {
        let mut grid = Table::labelled(["start=No", "name=Name", "team=Team", "problem=Problem"]);
        let (mut names, boards) = (HashMap::new(), self.event.boards());
        for team in self.event.indices().filter(|&team| !self.has_left(team)) {
            let own = &self.event[team];
            let players = own.squad.iter().filter(|&&it| !self.player_has_left(it)).count();
            let namesake = names.insert(name_key(&own.name), own.number);
            let problems = [
                (players < boards).then(|| format!("a short squad: {players} for {boards} boards")),
                namesake.map(|other| format!("the same name as team {other}")),
            ];
            for problem in problems.into_iter().flatten() {
                grid.push([Cell::Empty, Cell::Empty, Cell::text(&own.name), Cell::text(problem)]);
            }
        }
        for player in self.players.indices() {
            if self.team_of(player).is_none() && !self.player_has_left(player) {
                let problem = [Cell::Empty, Cell::text("in no team")];
                grid.push([self.builder.who(player), problem].concat());
            }
        }
        for row in self.with_team_column(&self.builder.problem_grid()).rows() {
            grid.push(row.clone());
        }
        self.builder.problems(grid)
    }

    /// Squad by squad.
    pub(super) fn place_cards(&self, request: &Request) -> Sheet {
        let card = |&index: &PlayerIndex| {
            let player = &self.players[index];
            let mut about = vec![self.team_name(index).to_owned(), text(player.rating)];
            about.retain(|part| !part.is_empty());
            (titled(player), about.join(" · "))
        };
        let cards = match request.player {
            Some(player) => vec![card(&player)],
            None => self
                .teams(request.team)
                .flat_map(|team| &self.event[team].squad)
                .map(card)
                .collect(),
        };
        Sheet::new("Place cards").with(Block::PlaceCards(cards))
    }
}
