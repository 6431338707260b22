//! The best players, overall and on each board.

use flagfall_pairing::teams::prizes::{self, BoardMeasure, BoardRule, PlayerRow};
use flagfall_text::{Cell, Table};

use super::TeamSheets;
use crate::sheet::Block;
use crate::sheets::words::titled;
use crate::{Error, Request, Sheet};

const NOBODY: &str = "Nobody has played a game.";

impl TeamSheets<'_> {
    pub(super) fn player_rows(&self, rounds: usize) -> Vec<PlayerRow> {
        prizes::best_players(self.event, rounds, &self.data.teams.board_prizes)
    }

    pub(super) fn best_players(&self, request: &Request) -> Result<Sheet, Error> {
        self.players_sheet("Best players", request, |rows| {
            vec![Block::Table(self.ranked_players(&rows))]
        })
    }

    pub(super) fn best_by_board(&self, request: &Request) -> Result<Sheet, Error> {
        self.players_sheet("Best players by board", request, |mut rows| {
            rows.sort_by_key(|row| row.board);
            let board = |rows: &[PlayerRow]| {
                let heading = match rows[0].board {
                    board if board > self.event.boards() => format!("Board {board}: reserves"),
                    board => format!("Board {board}"),
                };
                [
                    Block::Heading(heading),
                    Block::Table(self.ranked_players(rows).without(&["board"])),
                ]
            };
            rows.chunk_by(|a, b| a.board == b.board).flat_map(board).collect()
        })
    }

    fn players_sheet(
        &self,
        what: &str,
        request: &Request,
        lay_out: impl Fn(Vec<PlayerRow>) -> Vec<Block>,
    ) -> Result<Sheet, Error> {
        let (rounds, rules) =
            (self.standings_after(request.round).rounds(), &self.data.teams.board_prizes);
        let (mut sheet, mut rows) = (self.ranked_sheet(what, rounds), self.player_rows(rounds));
        if let Some(player) = request.player {
            let lack = || Error(format!("{} is in no team", self.players[player].name));
            let row = rows.iter().find(|row| row.player == player).ok_or_else(lack)?;
            return Ok(sheet.with(Block::Working(row.explain(self.event, rounds, rules))));
        }
        rows.retain(|row| row.games > 0);
        if let Some(category) = &request.category {
            let year = self.builder.year_for_ages(category.depends_on_age())?;
            rows.retain(|row| category.contains(&self.players[row.player], year));
            sheet.title += &format!(": {category}");
        }
        let nobody = rows.is_empty().then(|| NOBODY.to_owned());
        sheet.blocks.extend(lay_out(rows));
        Ok(sheet.with_text(nobody).with_text([self.board_rules()]))
    }

    /// Ranked from 1. Who has played too few games stands last, without a rank.
    fn ranked_players(&self, rows: &[PlayerRow]) -> Table {
        let columns = "rank=Rank,board=Board,name=Name,rating=Rating,team=Team,points=Pts,games=Games,\
                       percentage=%,performance=Perf.";
        let (mut grid, mut rank) = (Table::labelled(columns.split(',')), 1);
        for level in rows.chunk_by(|a, b| a.rank == b.rank) {
            for row in level {
                let player = &self.players[row.player];
                grid.push([
                    Cell::optional_number(row.qualifies.then_some(rank)),
                    Cell::number(row.board),
                    Cell::text(titled(player)),
                    Cell::optional_number(player.rating),
                    Cell::text(&self.event[row.team].name),
                    Cell::number(row.points),
                    Cell::number(row.games),
                    Cell::optional_number(row.percentage),
                    Cell::optional_number(row.performance),
                ]);
            }
            rank += level.len();
        }
        grid
    }

    fn board_rules(&self) -> String {
        let rules = &self.data.teams.board_prizes;
        let order = match rules.measure {
            BoardMeasure::Performance => "performance, then more games",
            BoardMeasure::Percentage => "percentage, then more games, then performance",
            BoardMeasure::Points => "points, then percentage, then performance",
        };
        let board = match rules.board {
            BoardRule::SquadPlace => format!(
                "A player's board is their place in the squad, and {} for a reserve.",
                self.event.boards() + 1
            ),
            BoardRule::MostPlayed => "A player's board is the one that they played on most.".into(),
        };
        let least = match rules.least_games {
            ..2 => String::new(),
            games => format!(" It takes {games} games to be ranked."),
        };
        format!("By {order}, in the games played over the board. {board}{least}")
    }
}
