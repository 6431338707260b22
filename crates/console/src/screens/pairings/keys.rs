//! What the pairings' own keys do, above all those that type a board's number.

use crossterm::event::KeyCode;
use flagfall_commands::{FieldName, VerbName};
use flagfall_model::{GameId, notation};
use flagfall_rules::Award;

use super::results::enter_result;
use super::{ByNumber, by_number, numbered_game};
use crate::app::App;
use crate::screens::Screen;

const LONGEST_NUMBER: usize = 4;

/// Turns entering results by board number on or off.
pub(crate) fn switch_by_number(app: &mut App) {
    let is_on = by_number(app).is_some();
    app.screens.pairings.by_number = (!is_on).then(ByNumber::default);
    if !app.shows(Screen::Pairings) {
        app.show(Screen::Pairings);
    }
}

pub(crate) fn switch_second_entry(app: &mut App) {
    app.screens.pairings.second ^= true;
    app.rest_cursor();
}

/// Opens the form that forces a pair. Without a draft, the cursor names no player for it.
pub(crate) fn force(app: &mut App) {
    let form = app.form(VerbName::Force);
    let has_draft = app.shown_draft().is_some();
    app.edit_form(if has_draft { form } else { form.with(FieldName::Player, "") });
}

pub(crate) fn show_game(app: &mut App, id: GameId) {
    let Some((section, round)) = app.records.games.get(id).map(|it| (it.section, it.round)) else {
        return;
    };
    app.show_section(section);
    app.show(Screen::Pairings);
    app.round = Some(round).filter(|_| app.shown_round().is_some_and(|it| it.number != round));
    app.screens.pairings.missing_only &= app.list_keys().contains(&id.0);
    app.point_at(id);
}

/// Drops a half-typed board number, which was meant for what the screen showed before.
pub(crate) fn forget_number(app: &mut App) {
    app.screens.pairings.by_number.iter_mut().for_each(|number| *number = ByNumber::default());
    app.screens.pairings.number_is_outdated = false;
}

/// Chooses the board under the cursor, so that the next digit is its result and not a board number.
pub(crate) fn choose_by_cursor(app: &mut App) {
    if let Some(game) = by_number(app).and(app.focused_game()) {
        let typed = game.board.to_string();
        app.screens.pairings.by_number = Some(ByNumber { typed, chosen: true });
        app.screens.pairings.number_is_outdated = false;
    }
}

/// Handles `key` as part of a board's number or as its result, and returns whether it was either.
pub(crate) fn by_number_takes(app: &mut App, key: KeyCode) -> bool {
    let Some(ByNumber { typed, chosen }) = by_number(app) else { return false };
    let (mut typed, chosen) = (typed.clone(), *chosen);
    let mut legend = app.preferences.result_keys.legend();
    let result = match key {
        KeyCode::Char('+') => Some(Some(Award::WhiteWins)),
        KeyCode::Char('=' | '*') => Some(Some(Award::Draw)),
        KeyCode::Char('-') => Some(Some(Award::BlackWins)),
        KeyCode::Char(digit) if chosen => legend.find(|it| it.0 == digit).map(|it| it.1),
        _ => None,
    };
    let (mut next, mut taken) = (Some(ByNumber::default()), true);
    match (key, result) {
        (_, Some(result)) if app.screens.pairings.number_is_outdated => app.fail(format!(
            "The round changed while board {typed} was being typed, so {} was not entered",
            notation(result)
        )),
        (_, Some(result)) => match numbered_game(app).map(|game| game.id) {
            Some(game) => enter_result(app, game, result),
            None if typed.is_empty() => app.notice = "First type the board's number.".into(),
            None => app.fail(format!(
                "There is no board {typed}, so {} was not entered",
                notation(result)
            )),
        },
        (KeyCode::Char(digit @ '0'..='9'), _) if chosen => {
            app.fail(format!("{digit} is no result, so board {typed} was not given one"))
        }
        (KeyCode::Char(digit @ '0'..='9'), _) => {
            typed.extend((typed.len() < LONGEST_NUMBER).then_some(digit));
            next = Some(ByNumber { typed, chosen });
        }
        (KeyCode::Enter | KeyCode::Char(' '), _) => {
            next = Some(ByNumber { chosen: !typed.is_empty(), typed })
        }
        (KeyCode::Backspace, _) => {
            typed.truncate(typed.len().saturating_sub(usize::from(!chosen)));
            next = Some(ByNumber { typed, chosen: false });
        }
        (KeyCode::Esc, _) if !typed.is_empty() => {}
        (KeyCode::Esc, _) if app.remarks.iter().all(|it| it.is_stopped()) => next = None,
        _ => taken = false,
    }
    app.screens.pairings.number_is_outdated &= next.as_ref().is_some_and(|it| !it.typed.is_empty());
    app.screens.pairings.by_number = next;
    if let Some(game) = numbered_game(app).map(|game| game.id) {
        app.point_at(game);
    }
    taken
}
