//! The papers of one round.

use std::num::NonZeroU32;

use flagfall_pairing::{Bye, Entry, PlayerIndex, Score};
use flagfall_text::{Cell, Table};

use super::SheetBuilder;
use super::words::{NOT_YET, table, text, titled};
use crate::sheet::Block;
use crate::{Board, Error, Request, Sheet};

pub(super) const SECTOR_TABLES: u32 = 20;
pub(super) const RESULT_BOXES: &str = "☐ 1–0\u{2003}☐ ½–½\u{2003}☐ 0–1\u{2003}\u{2003}by forfeit:\u{2003}☐ +/−\u{2003}☐ −/+\u{2003}☐ −/−";

impl SheetBuilder<'_> {
    pub(super) fn pairings(&self, title: &str, round: usize) -> Sheet {
        let mut grid = Table::labelled([
            "board=Board",
            "table=Table",
            "white=No",
            "white_name=White",
            "white_rating=Rating",
            "white_points=Pts",
            "result=Result",
            "black=No",
            "black_name=Black",
            "black_rating=Rating",
            "black_points=Pts",
        ]);
        let points = self.points_after(round - 1);
        let side = |index: PlayerIndex| {
            let player = &self.tournament[index];
            vec![
                Cell::number(player.start_number),
                Cell::text(titled(player)),
                Cell::optional_number(player.rating),
                Cell::number(points[index.0]),
            ]
        };
        let boards = self.data.boards_of(round);
        for board in &boards {
            let place = vec![Cell::number(board.number), table(board)];
            let result = vec![Cell::code(self.match_result(round, board))];
            grid.push([place, side(board.pair.white), result, side(board.pair.black)].concat());
        }
        for index in self.tournament.indices() {
            if let Some(why) = self
                .absence(index, round)
                .filter(|&why| why != "withdrawn" && self.is_listed(index, round))
            {
                let nobody =
                    vec![Cell::Empty, Cell::Empty, Cell::code(why), Cell::Empty, Cell::Empty];
                grid.push([vec![Cell::Empty; 2], side(index), nobody].concat());
            }
        }
        if boards.iter().all(|board| board.number == board.table) {
            grid = grid.without(&["table"]);
        }
        self.of_pairing(title, round).with(Block::Table(grid)).with_text(self.early_leavers())
    }

    /// A club's pairings have only those who came, or score without coming.
    fn is_listed(&self, player: PlayerIndex, round: usize) -> bool {
        !self.is_club_night() || self.tournament[player].entry(round) != Entry::Bye(Bye::Zero)
    }

    /// An empty sheet that says which pairing it has, so that an old one can be taken off the wall.
    pub(super) fn of_pairing(&self, title: &str, round: usize) -> Sheet {
        let mut sheet = Sheet::of_round(title, round);
        if let Some(changes) = self.data.amendments.get(&round) {
            sheet.title += &format!(" (revision {} of the pairing)", changes + 1);
        }
        sheet
    }

    pub(super) fn sector_sheets(&self, round: usize, request: &Request) -> Vec<Sheet> {
        let size = request.sector_tables.map_or(SECTOR_TABLES, NonZeroU32::get);
        let mut boards = self.data.boards_of(round);
        boards.retain(|board| board.table != 0);
        if let Some(knockout) = &self.data.knockout {
            let in_play: Vec<_> =
                knockout.matches(round).filter(|of| of.game_in_turn().is_some()).collect();
            boards.retain(|board| in_play.iter().any(|of| of.board == Some(board.number)));
        }
        boards.sort_by_key(|board| board.table);
        let results: &[&str] = match self.tournament.double_rounds {
            true => &["game_1=Game 1", "game_2=Game 2 (colours swapped)"],
            false => &["result=Result"],
        };
        let sector = |boards: &[Board]| {
            let columns = ["table=Table", "board=Board", "white=White", "black=Black"];
            let mut grid =
                Table::labelled(columns.iter().chain(results).chain(&["remarks=Remarks"]));
            for board in boards {
                let sides = [board.pair.white, board.pair.black];
                let names = sides.map(|side| Cell::text(titled(&self.tournament[side])));
                let blanks = vec![Cell::Empty; results.len() + 1];
                grid.push(
                    [table(board), Cell::number(board.number)]
                        .into_iter()
                        .chain(names)
                        .chain(blanks),
                );
            }
            let title = format!("Tables {} to {}", boards[0].table, boards[boards.len() - 1].table);
            self.of_pairing(&title, round)
                .with(Block::Table(grid))
                .with(Block::signatures(["Sector arbiter"]))
        };
        let sectors = boards.chunk_by(|a, b| (a.table - 1) / size == (b.table - 1) / size);
        let mut sheets: Vec<_> = sectors.map(sector).collect();
        if sheets.is_empty() {
            sheets.push(
                Sheet::of_round("Sector sheets", round).with_text(["No game has a table.".into()]),
            );
        }
        sheets
    }

    pub(super) fn pairings_by_name(&self, round: usize) -> Sheet {
        let columns = "start=No,name=Name,points=Pts,table=Table,colour=Colour,opponent=Opponent";
        let mut grid = Table::labelled(columns.split(','));
        let points = self.points_after(round - 1);
        let mut seats = vec![None; self.tournament.players.len()];
        for board in self.data.boards_of(round) {
            seats[board.pair.white.0] = Some((table(&board), "White", board.pair.black));
            seats[board.pair.black.0] = Some((table(&board), "Black", board.pair.white));
        }
        for index in self.by_name().into_iter().filter(|&it| self.is_listed(it, round)) {
            let seat = match seats[index.0].take() {
                Some((table, colour, opponent)) => {
                    let opponent = Cell::text(&self.tournament[opponent].name);
                    [table, Cell::code(colour), opponent]
                }
                None => [Cell::Empty, Cell::Empty, Cell::code(text(self.absence(index, round)))],
            };
            let points = Cell::number(points[index.0]);
            grid.push(self.who(index).into_iter().chain([points]).chain(seat));
        }
        self.of_pairing("Pairings by name", round)
            .with(Block::Table(grid))
            .with_text(self.early_leavers())
    }

    pub(super) fn result_slips(&self, round: usize, only: Option<u32>) -> Result<Sheet, Error> {
        let slip = |board: &Board| {
            let side = |index: PlayerIndex| {
                let player = &self.tournament[index];
                format!("{} ({})", titled(player), player.start_number)
            };
            let (round, number, table) = (self.round_of(round), board.number, table(board));
            let players = [
                ("Event", self.data.trf.info.name.clone()),
                ("White", side(board.pair.white)),
                ("Black", side(board.pair.black)),
            ];
            let games: &[&str] = match self.tournament.double_rounds {
                true => &["Game 1", "Game 2, colours swapped"],
                false => &["Result"],
            };
            vec![
                Block::Heading(format!(
                    "Round {round} · board {number} · table {}",
                    table.as_str()
                )),
                Block::facts(
                    players.into_iter().chain(games.iter().map(|&it| (it, RESULT_BOXES.into()))),
                ),
                Block::signatures(["White", "Black", "Arbiter"]),
            ]
        };
        let is_to_be_played = |board: &&Board| {
            let mut entries =
                self.legs(round).map(|leg| self.tournament[board.pair.white].entry(leg));
            !entries.all(|entry| matches!(entry, Entry::Forfeit { .. }))
        };
        let slips = match only {
            Some(number) => vec![slip(&self.board(round, number)?)],
            None => self.data.boards_of(round).iter().filter(is_to_be_played).map(slip).collect(),
        };
        Ok(Sheet::of_round("Result slips", round).with(Block::Slips(slips)))
    }

    pub(super) fn absentees(&self, round: usize) -> Sheet {
        let mut grid = Table::labelled(["start=No", "name=Name", "reason=Reason", "points=Worth"]);
        for index in self.by_name() {
            let entry = self.tournament[index].entry(round);
            let forfeited = matches!(entry, Entry::Forfeit { won: false, .. });
            let absence = self.absence(index, round).filter(|&why| why != NOT_YET);
            if let Some(why) = absence.or(forfeited.then_some("lost by forfeit")) {
                let entries = self.legs(round).map(|leg| self.tournament[index].entry(leg));
                let worth = Cell::number(
                    entries.map(|it| self.tournament.scoring.points(it)).sum::<Score>(),
                );
                grid.push(self.who(index).into_iter().chain([Cell::code(why), worth]));
            }
        }
        // On a ladder its worth changes with every later round.
        let grid = if self.is_ladder() { grid.without(&["points"]) } else { grid };
        Sheet::of_round("Byes and absentees", round).with_table(grid, "Everybody is paired.")
    }

    pub(super) fn missing_results(&self, only: Option<usize>) -> Sheet {
        let columns = "round=Round,board=Board,table=Table,white=White,black=Black,result=Result";
        let mut grid = Table::labelled(columns.split(','));
        for round in only.map_or(1..=self.tournament.paired_rounds(), |round| self.legs(round)) {
            let boards = self.data.boards_of(round);
            for board in boards.iter().filter(|board| self.result(round, board).is_empty()) {
                grid.push([
                    self.round_cell(round),
                    Cell::number(board.number),
                    table(board),
                    Cell::text(&self.tournament[board.pair.white].name),
                    Cell::text(&self.tournament[board.pair.black].name),
                    Cell::Empty,
                ]);
            }
        }
        Sheet { round: only, ..Sheet::new("Missing results") }
            .with_table(grid, "Every game has its result.")
    }
}
