//! Everybody's opponents and results on one sheet.

use flagfall_pairing::standings::{Row, Standings};
use flagfall_pairing::{Colour, Entry, PlayerIndex, norms};
use flagfall_text::{Cell, Table};

use super::SheetBuilder;
use super::standings::{score_cells, score_columns};
use super::words::{mark, title};
use crate::Sheet;
use crate::sheet::Block;

/// A larger round robin would not fit across a page as a square.
pub(super) const SQUARE_PLAYERS: usize = 24;
const SWISS_KEY: &str = "Each round shows the opponent's start number, the colour (w, b) and the \
    result: + and − are forfeits, * is in play, P is postponed. \
    F, H and Z are full-, half- and zero-point byes.";
const SQUARE_KEY: &str = "Each column is the opponent with that start number: + and − are \
    forfeits, * is in play, P is postponed.";

impl SheetBuilder<'_> {
    pub(super) fn crosstable(&self, round: Option<usize>) -> Sheet {
        let standings = self.standings_after(round);
        let grid = self.results_grid(&standings, &[], |_| Vec::new());
        self.with_key(self.ranked_sheet("Crosstable", &standings), grid, &standings)
    }

    pub(super) fn final_crosstable(&self) -> Sheet {
        let standings = self.standings();
        let more = [
            "average=Opp. rating",
            "performance=Perf.",
            "expected=Exp.",
            "change=Change",
            "first_rating=First rating",
            "final_class=Category",
            "norms=Norms",
        ];
        let grid = self.results_grid(standings, &more, |player| self.final_figures(player));
        let grid = grid.without_empty(&["first_rating", "final_class", "norms"]);
        let mut sheet = self.ranked_sheet("Crosstable", standings).warned(self.provisional());
        sheet.title = "Final crosstable".into();
        self.with_key(sheet, grid, standings).with(Block::signatures([self.chief()]))
    }

    fn with_key(&self, sheet: Sheet, grid: Table, standings: &Standings) -> Sheet {
        let key = if self.is_square() { SQUARE_KEY } else { SWISS_KEY };
        sheet.with(Block::Table(grid)).with_text(self.remarks(standings)).with_text([key.into()])
    }

    fn final_figures(&self, player: PlayerIndex) -> Vec<Cell> {
        let rated = &self.ratings().rows()[player.0];
        let classed = self.classification().map(|classes| &classes.rows()[player.0]);
        let verdicts = self.norms().verdicts();
        let own = verdicts[verdicts.partition_point(|verdict| verdict.player < player)..].iter();
        let titles = (own.take_while(|verdict| verdict.player == player))
            .filter(|verdict| matches!(verdict.status, norms::Status::Made(_)));
        let mut norms: Vec<_> = titles.map(|verdict| verdict.title.to_string()).collect();
        norms.extend(classed.into_iter().flat_map(|row| self.national_norms(row, false)));
        vec![
            Cell::optional_number(rated.average_opponent),
            Cell::optional_number(rated.performance),
            Cell::optional_number(rated.change.map(|change| change.expected)),
            Cell::optional_number(rated.change.map(|change| format!("{:+}", change.points))),
            Cell::optional_number(rated.first_rating),
            Cell::text(self.class_name(classed.and_then(|row| row.final_class))),
            Cell::text(norms.join(", ")),
        ]
    }

    fn is_square(&self) -> bool {
        self.tournament.system.is_round_robin() && self.tournament.players.len() <= SQUARE_PLAYERS
    }

    fn results_grid(
        &self,
        standings: &Standings,
        more_columns: &[&str],
        more_cells: impl Fn(PlayerIndex) -> Vec<Cell>,
    ) -> Table {
        let columns = "rank=Rank,start=No,name=Name,title=Title,rating=Rating,federation=Fed";
        let mut columns: Vec<_> = columns.split(',').map(String::from).collect();
        let mut rows: Vec<&Row> = standings.rows().iter().collect();
        if self.is_square() {
            let numbers = self.tournament.players.iter().map(|player| player.start_number);
            columns.extend(numbers.map(|number| format!("against_{number}={number}")));
            rows.sort_by_key(|row| row.player);
        } else {
            let rounds = (1..=standings.rounds()).map(|round| self.round_name(round));
            columns.extend(rounds.map(|round| format!("round_{round}={round}")));
        }
        columns.extend(score_columns(standings).chain(more_columns.iter().map(|&c| c.into())));
        let mut grid = Table::labelled(columns);
        for row in rows {
            let (player, [start, name]) = (&self.tournament[row.player], self.who(row.player));
            let (rank, rating) = (Cell::number(row.rank), Cell::optional_number(player.rating));
            let who = [rank, start, name, title(player), rating, Cell::text(&player.federation)];
            let results =
                self.results_of(row.player, standings.rounds()).into_iter().map(Cell::Code);
            let figures = score_cells(standings, row).chain(more_cells(row.player));
            grid.push(who.into_iter().chain(results).chain(figures));
        }
        grid.without_empty(&["title", "federation"])
    }

    fn results_of(&self, player: PlayerIndex, rounds: usize) -> Vec<String> {
        let entries = || (1..=rounds).map(|round| (round, self.tournament[player].entry(round)));
        let against = |opponent| {
            let games = entries().filter(|(_, entry)| entry.opponent() == Some(opponent));
            let marks = games
                .map(|(round, entry)| self.mark_in(round, entry))
                .collect::<Vec<_>>()
                .join(" ");
            if opponent == player { "×".into() } else { marks }
        };
        if self.is_square() {
            return self.tournament.indices().map(against).collect();
        }
        entries().map(|(round, entry)| self.game_cell(round, entry)).collect()
    }

    fn game_cell(&self, round: usize, entry: Entry) -> String {
        let Some(opponent) = entry.opponent() else { return mark(entry).into() };
        let colour = match entry.colour() {
            Some(Colour::White) => "w",
            Some(Colour::Black) => "b",
            None => " ",
        };
        format!("{}{colour}{}", self.tournament[opponent].start_number, self.mark_in(round, entry))
    }
}
