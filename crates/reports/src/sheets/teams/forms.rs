//! The papers that are put on the tables, or filled in by hand.

use std::num::NonZeroU32;

use flagfall_pairing::Colour;
use flagfall_pairing::teams::{BoardResult, TeamIndex};
use flagfall_text::{Cell, Table};

use super::TeamSheets;
use super::entries::NO_TEAM;
use super::pairings::{BOARD_COLUMNS, FIRST_SIDE};
use super::words::Seat;
use crate::sheet::Block;
use crate::sheets::rounds::SECTOR_TABLES;
use crate::sheets::words::{text, titled};
use crate::team_data::Match;
use crate::{Error, Request, Sheet};

/// In words, since `1–0` could be read from White's side or from the first-named team's.
const RESULT_BOXES: &str = "☐ White wins\u{2003}☐ Draw\u{2003}☐ Black wins\u{2003}\u{2003}absent:\u{2003}☐ White\u{2003}☐ Black";

/// `White on boards 1, 3`, for one side of a match.
fn whites(within: &Match, side: usize) -> String {
    let seats = Seat::all(within).into_iter();
    let white = seats.filter(|seat| seat.side == side && seat.colour() == Colour::White);
    match &white.map(|seat| (seat.board + 1).to_string()).collect::<Vec<_>>()[..] {
        [] => "Black on every board".into(),
        [only] => format!("White on board {only}"),
        several => format!("White on boards {}", several.join(", ")),
    }
}

/// The teams that get a paper, each with its match and its side of it, if a round is paired.
struct Recipients<'a> {
    round: Option<usize>,
    teams: Vec<(TeamIndex, Option<(Match<'a>, usize)>)>,
}

impl<'a> TeamSheets<'a> {
    fn recipients(&self, request: &Request) -> Result<Recipients<'a>, Error> {
        let only = self.team_for(request)?;
        let Ok(round) = self.builder.round_for(request) else {
            let teams = self.teams(only).filter(|&team| !self.has_left(team));
            return Ok(Recipients { round: None, teams: teams.map(|team| (team, None)).collect() });
        };
        let mut teams = Vec::new();
        for within in self.matches_for(round, request)? {
            teams.extend([0, 1].map(|side| (within.of.teams[side], Some((within.clone(), side)))));
        }
        teams.retain(|(team, _)| only.is_none_or(|only| only == *team));
        Ok(Recipients { round: Some(round), teams })
    }

    /// Before the first pairing, the round and the opponent are left blank.
    pub(super) fn line_up_forms(&self, request: &Request) -> Result<Sheet, Error> {
        let Recipients { round, teams } = self.recipients(request)?;
        let none = self.event.teams.is_empty().then(|| NO_TEAM.to_owned());
        let forms = teams.into_iter().map(|(team, paired)| self.line_up_form(team, paired));
        Ok(Sheet { round, ..Sheet::new("Line-up forms") }
            .with(Block::Slips(forms.collect()))
            .with_text(none))
    }

    fn line_up_form(&self, team: TeamIndex, paired: Option<(Match, usize)>) -> Vec<Block> {
        let mut squad =
            Table::labelled(["place=No", "name=Name", "rating=Rating", "board=Plays on board"]);
        for (place, &index) in (1..).zip(&self.event[team].squad) {
            let player = &self.players[index];
            if !self.player_has_left(index) {
                let rating = Cell::optional_number(player.rating);
                squad.push([Cell::number(place), Cell::text(titled(player)), rating, Cell::Empty]);
            }
        }
        let facts = match paired {
            Some((within, side)) => Block::known([
                ("Event", self.data.trf.info.name.clone()),
                ("Round", format!("{}, match {}", within.round, within.place.number)),
                ("Against", self.event[within.of.teams[1 - side]].name.clone()),
                ("Colours", whites(&within, side)),
                ("Due", text(self.data.teams.line_ups_due.get(&within.round))),
            ]),
            None => Block::facts(["Round", "Against"].map(|label| (label, String::new()))),
        };
        vec![
            Block::Heading(format!("Line-up of {}", self.event[team].name)),
            facts,
            Block::Form(squad),
            Block::signatures([self.captain_line(team), "Time handed in".into(), "Arbiter".into()]),
        ]
    }

    fn captain_line(&self, team: TeamIndex) -> String {
        let name = self.data.trf.decisions.captains.get(&team).map(|name| format!(": {name}"));
        format!("Captain of {}{}", self.event[team].name, text(name))
    }

    pub(super) fn table_signs(&self, request: &Request) -> Result<Sheet, Error> {
        let Recipients { round, mut teams } = self.recipients(request)?;
        teams.retain(|(_, paired)| {
            paired.as_ref().is_none_or(|(within, _)| !within.place.postponed)
        });
        let sign = |(team, paired): (TeamIndex, Option<(Match, usize)>)| {
            let about = match paired {
                Some((within, side)) => {
                    let colour = Seat::all(&within).get(side).map(Seat::colour);
                    format!("{} · {} on board 1", self.whereabouts(&within), text(colour))
                }
                None => self.federation(team).to_owned(),
            };
            (self.event[team].name.clone(), about)
        };
        let signs = Block::PlaceCards(teams.into_iter().map(sign).collect());
        Ok(Sheet { round, ..Sheet::new("Table signs") }.with(signs))
    }

    /// `Round 2 · match 3 · tables 9–12`.
    fn whereabouts(&self, within: &Match) -> String {
        let tables = within.place.first_table.map(|_| format!(" · tables {}", self.tables(within)));
        format!("Round {} · match {}{}", within.round, within.place.number, text(tables))
    }

    /// Until the line-ups are out, the names are left to be written in.
    pub(super) fn match_sheets(&self, round: usize, matches: &[Match]) -> Sheet {
        let slip = |within: &Match| {
            let [first, second] = within.of.teams.map(|team| &self.event[team].name);
            let mut grid = Table::labelled(BOARD_COLUMNS);
            (0..within.of.boards.len()).for_each(|board| grid.push(self.board_row(within, board)));
            let score = if within.of.is_complete() { self.score(within, 0) } else { String::new() };
            let total = [
                vec![Cell::code("match"), Cell::code("Total"), Cell::Empty],
                vec![Cell::Empty, Cell::text(first), Cell::Empty, Cell::Empty, Cell::code(score)],
                vec![Cell::Empty, Cell::text(second), Cell::Empty, Cell::Empty],
            ];
            grid.push(total.concat());
            let signers = within.of.teams.map(|team| self.captain_line(team));
            let head = [
                Block::Heading(format!(
                    "{}: {}",
                    self.whereabouts(within),
                    self.match_name(within)
                )),
                Block::Form(grid.without(&["table", "first", "second"])),
                Block::Text(format!("Write every result from the side of {first}.")),
            ];
            let remarks = self.scored_otherwise(within).into_iter().map(Block::Text);
            let signatures = Block::signatures(signers.into_iter().chain(["Arbiter".into()]));
            head.into_iter().chain(remarks).chain([signatures]).collect()
        };
        self.builder
            .of_pairing("Match sheets", round)
            .with(Block::Slips(matches.iter().map(slip).collect()))
    }

    pub(super) fn result_slips(&self, round: usize, request: &Request) -> Result<Sheet, Error> {
        let (matches, mut slips) = (self.matches_for(round, request)?, Vec::new());
        if !matches.iter().any(Match::has_line_ups) {
            return Err(Error(format!(
                "the line-ups of round {round} are not out; match-sheets has room to write them in"
            )));
        }
        for within in &matches {
            let is_wanted = |&at: &usize| {
                let board = &within.of.boards[at];
                let is_game = |result: &BoardResult| matches!(result, BoardResult::Played(_));
                let is_to_be_played = board.result.is_none_or(|both| both.iter().any(is_game));
                request.board.map_or(is_to_be_played, |only| only == within.running_number(at))
            };
            let boards = (0..within.of.boards.len()).filter(is_wanted);
            slips.extend(boards.filter_map(|board| self.result_slip(within, board)));
        }
        Ok(Sheet::of_round("Result slips", round).with(Block::Slips(slips)))
    }

    fn result_slip(&self, within: &Match, board: usize) -> Option<Vec<Block>> {
        let seats = Seat::both(within, board);
        let [first, second] = seats.each_ref().map(|seat| {
            let (name, team) =
                (titled(&self.players[seat.player()?]), &self.event[seat.team()].name);
            Some((seat.colour().to_string(), format!("{name} ({team})")))
        });
        let table = Some(self.table(within, board)).filter(|table| *table != Cell::Empty);
        let table = text(table.map(|table| format!(" · table {}", table.as_str())));
        let event = ("Event".to_owned(), self.data.trf.info.name.clone());
        Some(vec![
            Block::Heading(format!(
                "Round {} · board {}{table}",
                within.round,
                within.label(board)
            )),
            Block::Facts(vec![event, first?, second?, ("Result".into(), RESULT_BOXES.into())]),
            Block::signatures(
                seats.iter().map(|seat| seat.colour().to_string()).chain(["Arbiter".into()]),
            ),
        ])
    }

    /// A match stays whole, in the sector of its first table.
    pub(super) fn sector_sheets(&self, round: usize, request: &Request) -> Vec<Sheet> {
        let size = request.sector_tables.map_or(SECTOR_TABLES, NonZeroU32::get);
        let first_table =
            |within: &Match| within.place.first_table.unwrap_or(within.running_number(0));
        let mut matches = self.data.matches_of(round);
        matches.retain(|within| !within.place.postponed);
        matches.sort_by_key(first_table);
        let sector = |matches: &[Match]| {
            let mut grid = Table::labelled(BOARD_COLUMNS);
            for within in matches {
                grid.push(self.match_row(within));
                (0..within.of.boards.len())
                    .for_each(|board| grid.push(self.board_row(within, board)));
            }
            let last = first_table(&matches[matches.len() - 1])
                + self.event.boards().saturating_sub(1) as u32;
            let grid = grid.without(&["first_rating", "second_rating"]).without_empty(&["table"]);
            (self
                .builder
                .of_pairing(&format!("Tables {} to {last}", first_table(&matches[0])), round))
            .with(Block::Grouped(grid))
            .with_text([FIRST_SIDE.into()])
            .with(Block::signatures(["Sector arbiter"]))
        };
        let sector_of = |within: &Match| first_table(within).saturating_sub(1) / size;
        let mut sheets: Vec<_> =
            matches.chunk_by(|a, b| sector_of(a) == sector_of(b)).map(sector).collect();
        if sheets.is_empty() {
            sheets.push(
                Sheet::of_round("Sector sheets", round).with_text(["No match has tables.".into()]),
            );
        }
        sheets
    }
}
