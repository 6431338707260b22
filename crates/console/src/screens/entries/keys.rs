//! What the entries' keys do.

use flagfall_commands::{FieldName, VerbName};
use flagfall_model::Game;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{Withdraw, day_action};

use super::no_shows;
use crate::app::{App, Asking, Task};
use crate::keymap::Act;
use crate::keymap::Motion;

pub(crate) fn switch_check_in(app: &mut App) {
    let Some(player) = app.focused_player() else { return };
    let task = Task::CheckIn { player: player.id, present: !player.checked_in, pay: false };
    app.send(app.job(task));
    app.go(Motion::Down);
}

/// Withdraws the player, or brings them back. Once a round has begun, only the arbiter knows whether the player's game is being played.
pub(crate) fn withdraw(app: &mut App) {
    let Some(player) = app.focused_player() else { return };
    if player.withdrawn {
        return app.act(Act::Run(VerbName::BringBack));
    }
    let mut form = app.form(VerbName::Withdraw);
    let records = &app.records;
    let is_in_doubt = |game: &&Game| {
        game.has_player(player.id)
            && !game.is_postponed()
            && records.round_of(game).is_some_and(|it| records.has_begun(it))
            && !records.has_moves(game)
    };
    let Some(game) = records.unfinished_games(player.section).find(is_in_doubt) else {
        return app.submit(app.job(Task::Form(form)));
    };
    let opponent = records.name(if game.white == player.id { game.black } else { game.white });
    form.about = format!(
        "Round {} board {} has no result. Does {opponent} win it by forfeit? If it is being played, Del switches that off.",
        game.round,
        records.board_name(game)
    );
    app.edit_form(form.switched(FieldName::Forfeit, true));
    app.pass(FieldName::Player);
}

pub(crate) fn drop_no_shows(app: &mut App) {
    let players = no_shows(app).iter().map(|player| player.id.0).collect();
    let withdraw = Withdraw { players, forfeit: false };
    if withdraw.players.is_empty() {
        return app.notice = "Nobody lost the last round by forfeit.".into();
    }
    let action: Action = day_action::Action::Withdraw(withdraw).into();
    app.ask(app.job(Task::Action(action)), Asking::default());
}
