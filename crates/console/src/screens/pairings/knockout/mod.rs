//! A knockout's round: a line for each match, which shows its game in turn.

mod draw;
#[cfg(test)]
mod tests;

pub(super) use draw::{draw, state_of_the_match};
use flagfall_model::Game;
use flagfall_model::knockout::MatchState;
use flagfall_proto::v1::{AwardMatch, ChooseColours, knockout_action};

use super::{is_missing, shown_boards};
use crate::app::{App, Asking, Task};
use crate::overlays::{Choice, Prompt};
use crate::widgets::knockout::score;

/// Whether the pairings have a line for this game of a knockout.
pub(super) fn is_listed(app: &App, game: &Game) -> bool {
    let in_turn = || app.records.game_in_turn(app.records.match_of(game)?);
    let screen = &app.screens.pairings;
    screen.all_games || screen.second || in_turn().is_some_and(|it| it.id == game.id)
}

pub(crate) fn awaits_bids(app: &App, game: &Game) -> bool {
    game.stage.is_some()
        && score(&app.records, game).is_some_and(|it| it.state == MatchState::AwaitsBids)
}

/// Lists every game of each match, or only the one in turn again.
pub(crate) fn switch_view(app: &mut App) {
    let of = app.focused_game().and_then(|game| app.records.match_of(game));
    if let Some(in_turn) = of.and_then(|of| app.records.game_in_turn(of)).map(|game| game.id) {
        app.point_at(in_turn);
    }
    app.screens.pairings.all_games ^= true;
}

/// Moves the cursor down to the next game that waits for a result, if there is one.
pub(super) fn go_to_next_game(app: &mut App) {
    let below = shown_boards(app).into_iter().skip(app.cursor().index + 1);
    let mut games = below.filter_map(|board| board.game);
    if let Some(next) = games.find(|it| is_missing(app, it) && !it.is_postponed()).map(|it| it.id) {
        app.point_at(next);
    }
}

pub(crate) fn reverse_colours(app: &mut App) {
    let Some(game) = app.focused_game() else { return };
    let choose = ChooseColours { game: game.id.0, white: game.black.0 };
    let action = knockout_action::Action::ChooseColours(choose).into();
    app.ask(app.job(Task::Action(action)), Asking::default());
}

/// Asks to whom the match is awarded.
pub(crate) fn award(app: &mut App) {
    let Some(game) = app.focused_game() else { return };
    let Some(score) = score(&app.records, game) else { return };
    let choice = |words: String, winner: u32| {
        let (section, round, board) = (game.section.0, game.round, game.board);
        let award =
            knockout_action::Action::AwardMatch(AwardMatch { section, round, board, winner });
        let job = app.job(Task::Action(award.into()));
        Choice::new(words, "", |app| app.ask(job, Asking::default()))
    };
    let players = score.sides.map(|id| choice(app.records.distinct_name(id), id.0));
    let by_games = score.awarded.then(|| choice("Nobody: its games decide".into(), 0));
    let about = format!("Who goes through on board {}, whatever the games say?", game.board);
    app.open(Prompt::choose("Award the match", about, players.into_iter().chain(by_games)));
}
