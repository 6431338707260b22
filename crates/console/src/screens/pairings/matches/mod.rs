//! A team section's round: its matches, each with its boards under it.

mod draw;
mod keys;
#[cfg(test)]
mod tests;

use flagfall_model::{BoardView, Fixture, Game, Round, TeamId, TeamMatch};

use super::is_shown;
use crate::app::{App, RowKey};
use crate::screens::Screen;

pub(super) use draw::draw;
pub(crate) use keys::{
    edit_line_ups, enter_other_result, forfeit, go_to_next_game, reverse, show_match,
    switch_postponed,
};

/// A line of a team section's pairings.
#[derive(Clone, Copy)]
pub(crate) enum Row<'a> {
    /// A match of a draft, with its number.
    Drafted(u32, Fixture),
    Match(&'a TeamMatch),
    Board(&'a TeamMatch, BoardView<'a>),
}

impl<'a> Row<'a> {
    pub(crate) fn key(&self) -> u32 {
        match *self {
            Self::Drafted(number, _) => RowKey::Match(number).into(),
            Self::Match(of) => RowKey::Match(of.number).into(),
            Self::Board(_, BoardView { game: Some(game), .. }) => game.id.0,
            Self::Board(of, board) => RowKey::EmptyBoard(of.running_number(board.number)).into(),
        }
    }

    fn game(&self) -> Option<&'a Game> {
        if let Self::Board(_, board) = self { board.game } else { None }
    }
}

/// The lines that the pairings list. A match that has no game at all takes a single one.
pub(crate) fn rows(app: &App) -> Vec<Row<'_>> {
    let Some(round) = app.shown_round() else { return Vec::new() };
    if let Some(draft) = round.draft() {
        let numbered = draft.teams.matches.iter().zip(1..);
        return numbered.map(|(&fixture, number)| Row::Drafted(number, fixture)).collect();
    }
    let (mut rows, missing_only) = (Vec::new(), app.screens.pairings.missing_only);
    for of in round.team_matches() {
        let mut boards = app.records.boards_of(round, of);
        let has_games = boards.iter().any(|board| board.game.is_some());
        boards
            .retain(|board| board.game.map_or(has_games && !missing_only, |it| is_shown(app, it)));
        if !missing_only || !boards.is_empty() || !of.has_line_ups() {
            rows.push(Row::Match(of));
            rows.extend(boards.into_iter().map(|board| Row::Board(of, board)));
        }
    }
    rows
}

/// The number of the match in focus, and of its board if one is. A draft's matches count too.
pub(crate) fn focused_place(app: &App) -> Option<(u32, Option<u32>)> {
    if let Some(game) = app.focused_game() {
        return app.records.team_match_of(game).map(|(of, board)| (of.number, Some(board)));
    }
    match RowKey::of(app.cursor().key).filter(|_| app.shows(Screen::Pairings))? {
        RowKey::Match(number) => Some((number, None)),
        RowKey::EmptyBoard(running) => {
            let (boards, before) =
                (app.shown_section()?.settings.teams.as_ref()?.boards(), running - 1);
            Some((before.checked_div(boards)? + 1, Some(before % boards + 1)))
        }
        RowKey::Team(_) | RowKey::Club(_) | RowKey::Phone(_) | RowKey::Seat(_) => None,
    }
}

/// The published match under the pairings' cursor, on its own line or on a board's.
pub(crate) fn focused(app: &App) -> Option<(&Round, &TeamMatch)> {
    let round = app.shown_round().filter(|_| app.shows(Screen::Pairings))?;
    Some((round, round.team_match(focused_place(app)?.0)?))
}

/// A match's games in board order.
pub(super) fn games_of<'a>(
    app: &'a App,
    round: &Round,
    of: &TeamMatch,
) -> impl Iterator<Item = &'a Game> + use<'a> {
    app.records.boards_of(round, of).into_iter().filter_map(|board| board.game)
}

/// While the cursor is on a match's own line, the first game that is listed under it.
pub(super) fn first_game(app: &App) -> Option<&Game> {
    let (round, of) = focused(app).filter(|_| matches!(focused_place(app), Some((_, None))))?;
    games_of(app, round, of).find(|game| is_shown(app, game))
}

/// The teams of a round's match, in a draft too.
pub(crate) fn teams_in(round: &Round, number: u32) -> Option<[TeamId; 2]> {
    match round.draft() {
        Some(draft) => Some(draft.teams.matches.get(number.checked_sub(1)? as usize)?.teams),
        None => Some(round.team_match(number)?.teams),
    }
}
