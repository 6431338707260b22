//! What the pairings' own keys do, above all those that type a board's number.

use crossterm::event::KeyCode;
use flagfall_commands::{FieldName, VerbName};
use flagfall_model::{GameId, notation};
use flagfall_rules::Award;

use super::results::enter_result;
use super::{ByNumber, by_number, game_for_result, numbered_game};
use crate::app::App;
use crate::screens::Screen;
use crate::widgets::team_match;

const LONGEST_NUMBER: usize = 4;
/// Like `123.10`.
const LONGEST_LABEL: usize = 6;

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
    if app
        .records
        .games
        .get(id)
        .is_some_and(|it| it.stage.is_some() && !super::knockout::is_listed(app, it))
    {
        app.screens.pairings.all_games = true;
    }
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
    if let Some(game) = by_number(app).and(game_for_result(app)) {
        let (typed, runs_on) = (app.records.board_name(game), app.focused_game().is_none());
        app.screens.pairings.by_number = Some(ByNumber { typed, chosen: true, runs_on });
        app.screens.pairings.number_is_outdated = false;
    }
}

/// Handles `key` as part of a board's number or as its result, and returns whether it was either.
pub(crate) fn by_number_takes(app: &mut App, key: KeyCode) -> bool {
    let Some(&ByNumber { ref typed, chosen, runs_on }) = by_number(app) else { return false };
    let (mut typed, has_teams) = (typed.clone(), app.shows_teams());
    let names_a_match = has_teams && !typed.is_empty() && !typed.contains('.');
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
        (_, Some(result)) => match numbered_game(app) {
            Some(game) => {
                let (id, result) =
                    (game.id, result.map(|it| team_match::turned(&app.records, game, it)));
                if runs_on {
                    next = next_of_match(app, &typed).or(next);
                }
                enter_result(app, id, result);
            }
            None if names_a_match => app.fail(format!(
                "{typed} names no board, so {} was not entered. Type a board like {typed}.1",
                notation(result)
            )),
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
            let longest = if has_teams { LONGEST_LABEL } else { LONGEST_NUMBER };
            typed.extend((typed.len() < longest).then_some(digit));
            next = Some(ByNumber::typing(typed));
        }
        (KeyCode::Char('.' | ','), _) if names_a_match => {
            next = Some(ByNumber::typing(typed + "."))
        }
        (KeyCode::Enter | KeyCode::Char(' '), _) if names_a_match => {
            // With no game to run on from, the next digits must still not begin another number.
            let stuck = ByNumber { typed: typed.clone(), chosen: true, runs_on: false };
            next = next_of_match(app, &format!("{typed}.0")).or(Some(stuck));
        }
        (KeyCode::Enter | KeyCode::Char(' '), _) => {
            next = Some(ByNumber { chosen: !typed.is_empty(), typed, runs_on })
        }
        (KeyCode::Backspace, _) => {
            typed.truncate(typed.len().saturating_sub(usize::from(!chosen)));
            next = Some(ByNumber::typing(typed));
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

/// The entry that waits for the result of a match's next game after the board `label`.
fn next_of_match(app: &App, label: &str) -> Option<ByNumber> {
    let (number, board) = label.split_once('.')?;
    let (round, board): (_, u32) = (app.shown_round()?, board.parse().ok()?);
    let boards = app.records.boards_of(round, round.team_match(number.parse().ok()?)?);
    let next = boards.iter().find(|it| it.number > board && it.game.is_some())?;
    Some(ByNumber { typed: format!("{number}.{}", next.number), chosen: true, runs_on: true })
}
