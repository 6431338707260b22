//! One game looked at closely, over whichever screen it was opened from.

mod draw;
mod keys;
#[cfg(test)]
mod tests;

use flagfall_model::{Game, GameId};
use flagfall_proto::v1::{Doubt, Moves, SensorReading};

use crate::app::App;

pub(crate) use draw::{draw, preview};
pub(crate) use keys::{open, step_through, switch_pause};

#[derive(Default)]
pub(crate) struct GameScreen {
    /// The moves last fetched, which may still be those of another game.
    pub(crate) moves: Option<Moves>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenGame {
    pub(crate) id: GameId,
    /// How many plies are shown. `None` follows the play.
    pub(crate) ply: Option<usize>,
}

pub(crate) fn sensor_of<'a>(app: &'a App, game: &Game) -> Option<&'a SensorReading> {
    app.records.readings.get(game.id)?.sensor.as_ref()
}

/// What a game's squares cannot settle, if the board shows something else than the game.
pub(crate) fn doubt_of<'a>(app: &'a App, game: &Game) -> Option<(&'a SensorReading, &'a Doubt)> {
    let sensor = sensor_of(app, game).filter(|it| !it.placement.is_empty())?;
    Some((sensor, sensor.doubt.as_ref()?))
}

pub(crate) fn is_paused(app: &App, game: &Game) -> bool {
    app.records.readings.get(game.id).is_some_and(|reading| reading.paused)
}
