//! Entering a game's result, here and from any other screen that lists games.

use flagfall_commands::words;
use flagfall_model::{Game, GameId, convert};
use flagfall_rules::Award;

use super::{by_number, is_second_entry, matches, result_under_way, typed_result};
use crate::app::{App, Asking, Job, Obstacle, Task};
use crate::keymap::{Act, Motion};
use crate::offline;
use crate::screens::Screen;
use crate::widgets::team_match;

pub(crate) fn proposed_result(app: &App) -> Option<Award> {
    app.records.proposed_result(app.focused_game()?)
}

/// The game that a result's key is for. On a match's own line, that is its first.
pub(crate) fn game_for_result(app: &App) -> Option<&Game> {
    app.focused_game().or_else(|| matches::first_game(app))
}

/// Enters a result as it was typed: from the side of the player who is named first.
pub(crate) fn enter_result_here(app: &mut App, typed: Option<Award>) {
    let Some(game) = game_for_result(app) else { return };
    let (id, result) = (game.id, typed.map(|it| team_match::turned(&app.records, game, it)));
    if app.focused_game().is_none() {
        app.point_at(id);
    }
    enter_and_move_on(app, id, result);
}

pub(crate) fn confirm_here(app: &mut App) {
    if let Some((game, proposed)) = app.focused_game().map(|game| game.id).zip(proposed_result(app))
    {
        enter_and_move_on(app, game, Some(proposed));
    }
}

fn enter_and_move_on(app: &mut App, game: GameId, result: Option<Award>) {
    if refuses_as_unseen(app, game) {
        return;
    }
    enter_result(app, game, result);
    if app.overlay.is_none() && app.waiting_since.is_none() {
        move_on(app);
    }
}

/// A result makes a match's next game, which a second press of the key must not score.
fn refuses_as_unseen(app: &mut App, id: GameId) -> bool {
    let Some(Game { board, leg: Some(number), .. }) = app.records.games.get(id) else {
        return false;
    };
    let refusal = format!(
        "Board {board} went on to game {number} as you pressed the key, so that game was given no result"
    );
    let is_unseen = app.has_just_appeared(id);
    match is_unseen {
        true => app.fail(refusal),
        false => app.remarks.retain(|remark| remark.text() != refusal),
    }
    is_unseen
}

/// Moves the cursor to the game whose result comes next.
pub(crate) fn move_on(app: &mut App) {
    match app.screen {
        _ if app.game.is_some() || by_number(app).is_some() => {}
        Screen::Pairings if app.shows_teams() => matches::go_to_next_game(app),
        Screen::Pairings if app.shows_a_knockout() => super::knockout::go_to_next_game(app),
        Screen::Pairings => {
            // A postponed game has no scoresheet in the pile.
            for _ in app.list_keys() {
                app.go(Motion::Down);
                if !app
                    .focused_game()
                    .is_some_and(|game| game.is_postponed() && !game.is_finished())
                {
                    break;
                }
            }
        }
        // The game is about to sink to the end of the hall, and the cursor is not to go with it.
        Screen::Hall => app.go(Motion::Right),
        _ => {}
    }
}

/// Enters a result that is given from White's side.
pub(crate) fn enter_result(app: &mut App, id: GameId, result: Option<Award>) {
    if refuses_as_unseen(app, id) {
        return;
    }
    let task = match is_second_entry(app) {
        true => Task::SecondEntry { game: id, result },
        false => Task::Result { game: id, result },
    };
    let job = app.job(task);
    let replaces = offline::make_way_for(app, &job);
    if is_second_entry(app) {
        return app.send(job);
    }
    let under_way = result_under_way(app, id).is_some_and(|typed| typed != result);
    if under_way && app.puts_off(Act::ResultOf(id, result)) {
        return;
    }
    let Some(game) = app.records.games.get(id) else { return };
    match objection(app, game, result) {
        None if replaces && result == typed_result(app, game) => {}
        Some(words) => {
            app.ask(job, Asking { obstacle: Some(Obstacle::foreseen(words)), interrupts: true })
        }
        None => app.send(job),
    }
}

/// Why the hall would want a reason for this result. The console foresees it, so that it can ask
/// while the arbiter still holds the scoresheet.
fn objection(app: &App, game: &Game, result: Option<Award>) -> Option<String> {
    let (label, players) = (app.records.board_name(game), team_match::players(&app.records, game));
    let board = format!("Round {}, board {label}{} ({players})", game.round, number_in_match(game));
    let turned = |result| team_match::turned(&app.records, game, result);
    if let Some(stands) = result_under_way(app, game.id).unwrap_or(game.rated_result()).map(turned)
    {
        let by = Some(&game.entered_by).filter(|name| !name.is_empty());
        let by = by.map(|name| format!(", entered by {name}")).unwrap_or_default();
        let stands_so = match result_under_way(app, game.id) {
            Some(_) => format!("{board} was sent as {stands} before the hall was lost"),
            None => format!("{board} has {stands}{by}"),
        };
        return match result.map(turned) {
            Some(result) if result == stands => None,
            None => Some(format!("{stands_so}. Clear it?")),
            Some(result) => Some(format!("{stands_so}. Change it to {result}?")),
        };
    }
    let result = result?;
    let today = words::day_and_minute(app.now_ms);
    // While its round's results are being typed, the digit was most likely meant for another board.
    let is_in_the_pile = |other: &Game| other.round == game.round && !other.is_postponed();
    if game.is_postponed()
        && game.date.is_none_or(|day| day.to_string() > today)
        && app.records.unfinished_games(game.section).any(is_in_the_pile)
    {
        return Some(format!("{board} is postponed. Enter {} all the same?", turned(result)));
    }
    app.records.ending_against(game, result).map(|ending| {
        let due = team_match::shown(&app.records, game, convert::award(ending.result()));
        let (why, article, result) = (&ending.reason, &ending.article, turned(result));
        format!("{board} ended {due} ({why}, Art. {article}). Enter {result} all the same?")
    })
}

fn number_in_match(game: &Game) -> String {
    game.stage.as_ref().and(game.leg).map(|leg| format!(", game {leg}")).unwrap_or_default()
}

/// A result that the hall has taken, as it was typed and with the result first.
pub(crate) fn echo(app: &App, job: &Job) -> Option<String> {
    let (id, result, what) = match job.task {
        Task::Result { game, result } => (game, result, ""),
        Task::SecondEntry { game, result } => (game, result, "Second entry "),
        _ => return None,
    };
    let (records, game) = (&app.records, app.records.games.get(id)?);
    let result = result.map_or("No result", |it| team_match::turned(records, game, it).name());
    Some(format!(
        "{what}{result} on board {} of round {}{}: {}",
        records.board_name(game),
        game.round,
        number_in_match(game),
        team_match::players(records, game)
    ))
}
