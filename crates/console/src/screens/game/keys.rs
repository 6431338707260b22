//! Opening a game, stepping through its moves, and stopping its play.

use flagfall_commands::VerbName;

use super::{OpenGame, is_paused};
use crate::app::App;
use crate::keymap::{Act, Motion};

pub(crate) fn open(app: &mut App) {
    app.game = app.focused_game().map(|game| OpenGame { id: game.id, ply: None });
    app.point_at(app.cursor().key);
}

pub(crate) fn switch_pause(app: &mut App) {
    let paused = app.focused_game().is_some_and(|game| is_paused(app, game));
    app.act(Act::Run(if paused { VerbName::Resume } else { VerbName::Pause }));
}

pub(crate) fn step_through(app: &mut App, open: OpenGame, motion: Motion) {
    let plies = app.records.readings.get(open.id).map_or(0, |reading| reading.plies as usize);
    let shown = open.ply.unwrap_or(plies);
    let ply = match motion {
        Motion::Left => shown.saturating_sub(1),
        Motion::Right => shown + 1,
        Motion::PageUp => shown.saturating_sub(10),
        Motion::PageDown => shown + 10,
        Motion::First => 0,
        _ => plies,
    };
    app.game = Some(OpenGame { id: open.id, ply: Some(ply).filter(|&ply| ply < plies) });
}
