//! From a few typed letters or a number to a row of some screen.

use flagfall_commands::Search;
use flagfall_model::{GameId, PlayerId, Team, TeamId};

use crate::app::{App, RowKey};
use crate::screens::{Screen, hall, pairings, standings};

const MOST_FOUND: usize = 100;

#[derive(Clone, Copy)]
pub(crate) enum Found {
    Player(PlayerId),
    /// The game at the table.
    Table(GameId),
    /// The board's [`key`](pairings::Board::key) in the round in view.
    Board(u32),
    Team(TeamId),
    /// A match's number in the round in view.
    Match(u32),
}

/// What `typed` may mean, best first: teams before players, surnames before given names, and the
/// section in view before the others.
pub(super) fn find(app: &App, typed: &str) -> Vec<Found> {
    if let Ok(number) = typed.parse() {
        return numbered(app, number);
    }
    if let Some(game) =
        app.shown_round().and_then(|round| pairings::game_labelled(app, round, typed))
    {
        return vec![Found::Board(game.id.0)];
    }
    let search = Search::new(typed);
    let teams = app.records.teams.iter().filter_map(|team| {
        Some((
            search.place_in(team.name())?.min(1),
            Some(team.section) != app.section,
            team.name(),
            team.id,
        ))
    });
    let mut teams: Vec<_> = teams.collect();
    teams.sort_unstable();
    let ranked = app.records.players.iter().filter_map(|player| {
        let name = player.name();
        Some((search.place_in(name)?.min(1), Some(player.section) != app.section, name, player.id))
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_unstable();
    let teams = teams.into_iter().map(|(.., id)| Found::Team(id));
    teams.chain(ranked.into_iter().map(|(.., id)| Found::Player(id))).take(MOST_FOUND).collect()
}

/// The table, board and player with this number, or the table, match and team. What the screen in
/// view numbers comes first.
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
    let (board, player) = match app.shown_section().filter(|section| section.has_teams()) {
        Some(section) => (
            app.shown_round()
                .and_then(|round| pairings::matches::teams_in(round, number))
                .map(|_| Found::Match(number)),
            number
                .checked_sub(1)
                .and_then(|index| section.team_list.teams.get(index as usize))
                .map(|&id| Found::Team(id)),
        ),
        None => (board, player),
    };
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
        Found::Match(number) => return go_to(app, Found::Board(RowKey::Match(number).into())),
        Found::Team(id) => return go_to_team(app, id),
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
        (Screen::Standings, ..) if standings::shows_the_bracket(app) => {
            standings::bracket::point_at(app, id)
        }
        (Screen::Standings, ..) => {
            standings::show_view(app, standings::View::Players);
            app.point_at(id);
        }
        _ => {
            app.screens.entries.teams_only = false;
            app.show(Screen::Entries);
            app.point_at(id);
        }
    }
}

/// The number and the teams of a team's match in the round in view, or in its own section's latest.
pub(super) fn match_of(app: &App, team: &Team) -> Option<(u32, [TeamId; 2])> {
    let round = match Some(team.section) == app.section {
        true => app.shown_round()?,
        false => app.records.rounds_of(team.section).next_back()?,
    };
    let drafted = round.draft().into_iter().flat_map(|draft| (1..).zip(&draft.teams.matches));
    let published = round.team_matches().iter().map(|of| (of.number, of.teams));
    drafted
        .map(|(number, it)| (number, it.teams))
        .chain(published)
        .find(|(_, teams)| teams.contains(&team.id))
}

/// Goes to the team's row in the standings or the entries, and from elsewhere to its match.
fn go_to_team(app: &mut App, id: TeamId) {
    let Some(team) = app.records.teams.get(id) else { return };
    let (section, paired) = (team.section, match_of(app, team));
    if paired.is_none() && pairings::by_number(app).is_some() {
        return app.fail(format!("{} has no match in this round", team.name()));
    }
    app.show_section(section);
    match (app.screen, paired) {
        (Screen::Standings, _) => standings::show_view(app, standings::View::Teams),
        (Screen::Entries, _) | (_, None) => app.show(Screen::Entries),
        (_, Some((number, _))) => return go_to(app, Found::Match(number)),
    }
    app.point_at(RowKey::Team(id));
}
