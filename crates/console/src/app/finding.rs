//! From a few typed letters or a number to a row of some screen.

use flagfall_commands::{Search, words};
use flagfall_proto::v1::Player;

use super::hall::Filter;
use super::{App, Board, Screen};

const MOST_FOUND: usize = 100;

#[derive(Clone, Copy)]
pub(crate) enum Found {
    Player(u32),
    /// The id of the game there.
    Table(u32),
    /// Its key in the round in view.
    Board(u32),
}

impl App {
    /// Surnames before given names, and the section in view before the others.
    pub(crate) fn find(&self, typed: &str) -> Vec<Found> {
        if let Ok(number) = typed.parse() {
            return self.numbered(number);
        }
        let search = Search::new(typed);
        let ranked = self.records.players.iter().filter_map(|player| {
            let name = &player.details().name;
            Some((search.place_in(name)?.min(1), player.section != self.section, name, player.id))
        });
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_unstable();
        ranked.into_iter().take(MOST_FOUND).map(|(.., id)| Found::Player(id)).collect()
    }

    /// First what a number means on this screen.
    fn numbered(&self, number: u32) -> Vec<Found> {
        let games = words::current_games(&self.records);
        let table = games.into_iter().rfind(|it| it.table == number).map(|it| Found::Table(it.id));
        let boards = self.shown_round().into_iter().flat_map(|round| self.boards_of(round));
        let board = self.board_in_turn(boards.filter(|board| board.number == number));
        let board = board.map(|board| Found::Board(board.key()));
        let start_list = self.shown_section().map_or(&[][..], |section| &section.start_list);
        let player = number.checked_sub(1).and_then(|index| start_list.get(index as usize));
        let player = player.map(|&id| Found::Player(id));
        let all = match self.screen {
            Screen::Entries | Screen::Standings => [player, board, table],
            Screen::Pairings => [board, table, player],
            _ => [table, board, player],
        };
        all.into_iter().flatten().collect()
    }

    /// Of a double round's two games, the first that has no result.
    fn board_in_turn<'a>(&self, boards: impl Iterator<Item = Board<'a>>) -> Option<Board<'a>> {
        boards.min_by_key(|board| board.game.is_some_and(|game| !self.is_missing(game)))
    }

    /// In the round in view, or in another section's latest.
    pub(crate) fn board_of(&self, player: &Player) -> Option<Board<'_>> {
        let round = match player.section == self.section {
            true => self.shown_round(),
            false => self.records.rounds_of(player.section).next_back(),
        };
        let seats = |board: &Board| [board.pairing.white, board.pairing.black].contains(&player.id);
        self.board_in_turn(self.boards_of(round?).filter(seats))
    }

    fn has_game(&self, player: u32) -> bool {
        let board = self.records.players.get(player).and_then(|player| self.board_of(player));
        board.is_some_and(|board| board.game.is_some())
    }

    pub(crate) fn go_to(&mut self, found: Found) {
        match found {
            Found::Table(game) if self.screen == Screen::Pairings => self.show_in_pairings(game),
            Found::Table(game) => self.show_in_hall(game),
            Found::Board(key) => {
                (self.screen, self.game) = (Screen::Pairings, None);
                self.entering.missing_only &= self.list_keys().contains(&key);
                self.point_at(key);
            }
            // On another screen, the result that comes next would be taken for a command.
            Found::Player(id) if self.by_number().is_some() && !self.has_game(id) => {
                let name = self.records.name(id);
                return self.fail(format!("{name} has no game in this round"));
            }
            Found::Player(id) => self.go_to_player(id),
        }
        self.choose_by_cursor();
    }

    /// The player's row on this screen, or failing that in the entries.
    fn go_to_player(&mut self, id: u32) {
        let Some(player) = self.records.players.get(id) else { return };
        let (section, board) = (player.section, self.board_of(player).map(|board| board.key()));
        let games = words::current_games(&self.records);
        let game = games.into_iter().rfind(|game| game.has_player(id)).map(|game| game.id);
        self.show_section(section);
        match (self.screen, game, board) {
            (Screen::Hall | Screen::Alerts, Some(game), _) => self.show_in_hall(game),
            (Screen::Pairings, _, Some(key)) => self.go_to(Found::Board(key)),
            (Screen::Standings, ..) => self.point_at(id),
            _ => {
                self.show(Screen::Entries);
                self.point_at(id);
            }
        }
    }

    fn show_in_hall(&mut self, game: u32) {
        self.show(Screen::Hall);
        self.survey_the_hall();
        if !self.list_keys().contains(&game) {
            self.floor.switch(Filter::Everything);
        }
        self.point_at(game);
    }
}
