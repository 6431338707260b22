//! From a few typed letters or a number to a row of some screen.

use flagfall_commands::Search;
use flagfall_model::{GameId, PlayerId};

use crate::app::App;
use crate::screens::{Screen, hall, pairings};

const MOST_FOUND: usize = 100;

#[derive(Clone, Copy)]
pub(crate) enum Found {
    Player(PlayerId),
    /// The game at the table.
    Table(GameId),
    /// The board's [`key`](pairings::Board::key) in the round in view.
    Board(u32),
}

/// What `typed` may mean, best first: surnames before given names, and the section in view before
/// the others.
pub(super) fn find(app: &App, typed: &str) -> Vec<Found> {
    if let Ok(number) = typed.parse() {
        return numbered(app, number);
    }
    let search = Search::new(typed);
    let ranked = app.records.players.iter().filter_map(|player| {
        let name = player.name();
        Some((search.place_in(name)?.min(1), Some(player.section) != app.section, name, player.id))
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_unstable();
    ranked.into_iter().take(MOST_FOUND).map(|(.., id)| Found::Player(id)).collect()
}

/// The table, board and player with this number. What the screen in view numbers comes first.
fn numbered(app: &App, number: u32) -> Vec<Found> {
    let games = app.records.current_games();
    let table =
        games.into_iter().rfind(|it| it.table == Some(number)).map(|it| Found::Table(it.id));
    let boards = app.shown_round().into_iter().flat_map(|round| pairings::boards_of(app, round));
    let board = pairings::board_in_turn(app, boards.filter(|board| board.number == number));
    let board = board.map(|board| Found::Board(board.key()));
    let start_list = app.shown_section().map_or(&[][..], |section| &section.start_list);
    let player = number.checked_sub(1).and_then(|index| start_list.get(index as usize));
    let player = player.map(|&id| Found::Player(id));
    let all = match app.screen {
        Screen::Entries | Screen::Standings => [player, board, table],
        Screen::Pairings => [board, table, player],
        _ => [table, board, player],
    };
    all.into_iter().flatten().collect()
}

fn has_game(app: &App, player: PlayerId) -> bool {
    let board = app.records.players.get(player).and_then(|player| pairings::board_of(app, player));
    board.is_some_and(|board| board.game.is_some())
}

pub(super) fn go_to(app: &mut App, found: Found) {
    match found {
        Found::Table(game) if app.screen == Screen::Pairings => pairings::show_game(app, game),
        Found::Table(game) => hall::show_game(app, game),
        Found::Board(key) => {
            (app.screen, app.game) = (Screen::Pairings, None);
            app.screens.pairings.missing_only &= app.list_keys().contains(&key);
            app.point_at(key);
        }
        // On another screen, the result that comes next would be taken for a command.
        Found::Player(id) if pairings::by_number(app).is_some() && !has_game(app, id) => {
            let name = app.records.name(id);
            return app.fail(format!("{name} has no game in this round"));
        }
        Found::Player(id) => go_to_player(app, id),
    }
    pairings::choose_by_cursor(app);
}

/// Goes to the player's row on this screen, or failing that in the entries.
fn go_to_player(app: &mut App, id: PlayerId) {
    let Some(player) = app.records.players.get(id) else { return };
    let (section, board) =
        (player.section, pairings::board_of(app, player).map(|board| board.key()));
    let games = app.records.current_games();
    let game = games.into_iter().rfind(|game| game.has_player(id)).map(|game| game.id);
    app.show_section(section);
    match (app.screen, game, board) {
        (Screen::Hall | Screen::Alerts, Some(game), _) => hall::show_game(app, game),
        (Screen::Pairings, _, Some(key)) => go_to(app, Found::Board(key)),
        (Screen::Standings, ..) => app.point_at(id),
        _ => {
            app.show(Screen::Entries);
            app.point_at(id);
        }
    }
}
