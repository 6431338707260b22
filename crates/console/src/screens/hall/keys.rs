//! What the hall screen's keys do.

use flagfall_commands::VerbName;
use flagfall_model::GameId;

use super::{Filter, View, survey};
use crate::app::{App, cycled};
use crate::screens::{Screen, game};

pub(crate) fn switch_filter(app: &mut App, filter: Filter) {
    app.screens.hall.switch(filter);
    app.show(Screen::Hall);
    app.rest_cursor();
}

pub(crate) fn next_view(app: &mut App) {
    app.screens.hall.view =
        cycled(&[View::Cards, View::Lines, View::Map], app.screens.hall.view, 1);
    app.cursors[Screen::Hall as usize].key = if app.cursor().placed { app.cursor().key } else { 0 };
}

/// Offers to stop play everywhere, or to restart it if most games are stopped.
pub(crate) fn pause_all(app: &mut App) {
    let mut open = app.records.current_games();
    open.retain(|game| !game.is_finished());
    let paused = open.iter().filter(|game| game::is_paused(app, game)).count();
    let most_are_paused = 2 * paused > open.len();
    app.open_form(if most_are_paused { VerbName::ResumeHall } else { VerbName::PauseHall });
}

pub(crate) fn show_game(app: &mut App, game: GameId) {
    app.show(Screen::Hall);
    survey(app);
    if !app.list_keys().contains(&game.0) {
        app.screens.hall.switch(Filter::Everything);
    }
    app.point_at(game);
}
