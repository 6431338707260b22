//! How far each player of a knockout has come, and by which games.

use flagfall_pairing::PlayerIndex;
use flagfall_pairing::standings::Standings;
use flagfall_text::{Cell, Table};

use super::Knockout;
use crate::Sheet;
use crate::sheet::Block;
use crate::sheets::words::{known_facts, mark, text, title};

impl Knockout<'_> {
    pub(in crate::sheets) fn reached(&self, player: PlayerIndex) -> &str {
        self.data.reached.get(player.0).map_or("", String::as_str)
    }

    /// The standings of an earlier round do not say how far anybody came after it.
    pub(in crate::sheets) fn with_rows(&self, sheet: Sheet, standings: &Standings) -> Sheet {
        let columns =
            "rank=Rank,start=No,name=Name,title=Title,rating=Rating,federation=Fed,reached=Reached";
        let mut grid = Table::labelled(columns.split(','));
        let (tournament, rounds) = (self.builder.tournament, standings.rounds());
        let is_earlier = rounds < self.builder.standings().rounds();
        for row in standings.rows() {
            let went_on = is_earlier
                && self
                    .data
                    .matches(rounds + 1)
                    .flat_map(|of| of.sides)
                    .any(|it| it.player() == Some(row.player));
            let reached =
                if went_on { self.round_name(rounds + 1) } else { self.reached(row.player).into() };
            let (player, [start, name]) = (&tournament[row.player], self.builder.who(row.player));
            let (rank, rating) = (Cell::number(row.rank), Cell::optional_number(player.rating));
            grid.push([
                rank,
                start,
                name,
                title(player),
                rating,
                Cell::text(&player.federation),
                Cell::code(reached),
            ]);
        }
        sheet.with_table(grid, "There is nobody to rank.")
    }

    pub(super) fn cards(&self, only: Option<PlayerIndex>) -> Sheet {
        let card = |player| [Block::Text(self.summary(player)), Block::Table(self.games(player))];
        if let Some(player) = only {
            let sheet = Sheet::new(format!("Player card: {}", self.name(player)));
            return card(player).into_iter().fold(sheet, Sheet::with);
        }
        let headed = |player| {
            let number = self.builder.tournament[player].start_number;
            let heading = Block::Heading(format!("{number}. {}", self.name(player)));
            [heading].into_iter().chain(card(player)).collect()
        };
        Sheet::new("Player cards")
            .with(Block::Slips(self.builder.tournament.indices().map(headed).collect()))
    }

    fn summary(&self, index: PlayerIndex) -> String {
        let (player, rated) =
            (&self.builder.tournament[index], &self.builder.ratings().rows()[index.0]);
        let row = self.builder.standings().rows().iter().find(|row| row.player == index);
        known_facts(&[
            ("", player.federation.clone()),
            ("", player.club.clone()),
            ("FIDE id ", text(player.fide_id)),
            ("rating ", text(player.rating)),
            ("reached: ", self.reached(index).to_lowercase()),
            ("place ", text(row.map(|row| row.rank))),
            ("change ", text(rated.change.map(|change| format!("{:+}", change.points)))),
        ])
    }

    fn games(&self, player: PlayerIndex) -> Table {
        let columns = "round=Round,game=Game,stage=Stage,colour=Colour,start=No,name=Opponent,rating=Rating,result=Result";
        let mut grid = Table::labelled(columns.split(','));
        for (round, game) in self.data.games() {
            let sides = [game.pair.white, game.pair.black];
            let Some(side) = sides.iter().position(|&it| it == player) else { continue };
            let (entry, opponent) = (game.entries[side], sides[1 - side]);
            let [start, name] = self.builder.who(opponent);
            grid.push([
                Cell::number(round),
                Cell::number(game.number),
                Cell::code(&game.stage),
                Cell::code(text(entry.colour())),
                start,
                name,
                Cell::optional_number(self.builder.tournament[opponent].rating),
                Cell::code(mark(entry)),
            ]);
        }
        grid
    }
}
