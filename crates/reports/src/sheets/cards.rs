//! A player's games on a card.

use flagfall_formats::table::Cell;
use flagfall_pairing::standings::Row;
use flagfall_pairing::{PlayerIndex, Tournament};

use super::Clerk;
use super::words::{mark, text, title, titled};
use crate::sheet::Block;
use crate::{Grid, Sheet};

impl Clerk<'_> {
    /// One player's card comes with the working of their place.
    pub(super) fn cards(&self, only: Option<PlayerIndex>) -> Sheet {
        let mut rows: Vec<_> = self.standings().rows().iter().collect();
        rows.sort_by_key(|row| row.player);
        let Some(player) = only else {
            let card = |row: &Row| {
                let player = &self.tournament[row.player];
                let heading =
                    Block::Heading(format!("{}. {}", player.start_number, titled(player)));
                vec![
                    heading,
                    Block::Text(self.summary(row)),
                    Block::Grid(self.games(self.tournament, row.player, |_| true)),
                ]
            };
            return Sheet::new("Player cards")
                .with(Block::Slips(rows.into_iter().map(card).collect()));
        };
        Sheet::new(format!("Player card: {}", titled(&self.tournament[player])))
            .with(Block::Grid(self.games(self.tournament, player, |_| true)))
            .with_text([self.summary(rows[player.0])])
            .with(Block::Working(self.standings().explain(self.tournament, player)))
    }

    fn summary(&self, row: &Row) -> String {
        let (player, rated) = (&self.tournament[row.player], &self.ratings().rows()[row.player.0]);
        let facts = [
            ("", player.federation.clone()),
            ("", player.club.clone()),
            ("FIDE id ", text(player.fide_id)),
            ("rating ", text(player.rating)),
            ("points ", row.points.to_string()),
            ("place ", row.rank.to_string()),
            ("performance ", text(rated.performance)),
            ("change ", text(rated.change.map(|change| format!("{:+}", change.points)))),
            ("first rating ", text(rated.first_rating)),
        ];
        let known = facts.iter().filter(|(_, value)| !value.is_empty());
        known.map(|(label, value)| format!("{label}{value}")).collect::<Vec<_>>().join(" · ")
    }

    pub(super) fn games(
        &self,
        results: &Tournament,
        player: PlayerIndex,
        wanted: impl Fn(usize) -> bool,
    ) -> Grid {
        let columns = "round=Round,colour=Colour,start=No,name=Opponent,title=Title,rating=Rating,\
            federation=Fed,fide_id=FIDE id,result=Result,total=Total";
        let mut grid = Grid::new(columns.split(','));
        for round in (1..=self.tournament.paired_rounds()).filter(|&round| wanted(round)) {
            let entry = results[player].entry(round);
            let opponent = entry.opponent().map(|opponent| &self.tournament[opponent]);
            let absence = || Cell::code(text(self.absence(player, round)));
            grid.push([
                self.round_cell(round),
                Cell::code(text(entry.colour())),
                Cell::optional_number(opponent.map(|opponent| opponent.start_number)),
                opponent.map_or_else(absence, |opponent| Cell::text(&opponent.name)),
                opponent.map_or(Cell::Empty, title),
                Cell::optional_number(opponent.and_then(|opponent| opponent.rating)),
                Cell::text(opponent.map_or("", |opponent| &opponent.federation)),
                Cell::optional_number(opponent.and_then(|opponent| opponent.fide_id)),
                Cell::code(opponent.map_or("", |_| mark(entry))),
                Cell::number(results.points(player, round)),
            ]);
        }
        grid
    }
}
