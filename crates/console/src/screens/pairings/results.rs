//! Entering a game's result, here and from any other screen that lists games.

use flagfall_model::{Game, GameId};
use flagfall_rules::Award;

use super::{by_number, is_second_entry, result_under_way, typed_result};
use crate::app::{App, Asking, Obstacle, Task};
use crate::keymap::{Act, Motion};
use crate::offline;
use crate::screens::Screen;

pub(crate) fn proposed_result(app: &App) -> Option<Award> {
    app.records.board_result(app.focused_game().filter(|game| !game.is_finished())?)
}

pub(crate) fn enter_result_here(app: &mut App, result: Option<Award>) {
    let Some(game) = app.focused_game().map(|game| game.id) else { return };
    enter_result(app, game, result);
    if app.overlay.is_none() && app.waiting_since.is_none() {
        move_on(app);
    }
}

/// Moves the cursor to the game whose result comes next.
pub(crate) fn move_on(app: &mut App) {
    match app.screen {
        _ if app.game.is_some() || by_number(app).is_some() => {}
        Screen::Pairings => app.go(Motion::Down),
        // The game is about to sink to the end of the hall, and the cursor is not to go with it.
        Screen::Hall => app.go(Motion::Right),
        _ => {}
    }
}

pub(crate) fn enter_result(app: &mut App, id: GameId, result: Option<Award>) {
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
    let (white, black) = (app.records.name(game.white), app.records.name(game.black));
    let board = format!("Round {}, board {} ({white} - {black})", game.round, game.board);
    if let Some(stands) = result_under_way(app, game.id).unwrap_or(game.rated_result()) {
        let by = Some(&game.entered_by).filter(|name| !name.is_empty());
        let by = by.map(|name| format!(", entered by {name}")).unwrap_or_default();
        let stands_so = match result_under_way(app, game.id) {
            Some(_) => format!("{board} was sent as {stands} before the hall was lost"),
            None => format!("{board} has {stands}{by}"),
        };
        return match result {
            Some(result) if result == stands => None,
            None => Some(format!("{stands_so}. Clear it?")),
            Some(result) => Some(format!("{stands_so}. Change it to {result}?")),
        };
    }
    let result = result?;
    app.records.ending_against(game, result).map(|ending| {
        let (due, why, article) = (ending.result(), &ending.reason, &ending.article);
        format!("{board} ended {due} ({why}, Art. {article}). Enter {result} all the same?")
    })
}
