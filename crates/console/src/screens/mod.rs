//! The screens. They only read the state.

mod alerts;
mod game;
mod hall;
mod log;
mod pairings;
mod players;
mod standings;
mod tech;

use ratatui::Frame;
use ratatui::layout::Rect;

use crate::app::{App, Screen};
use crate::widgets::text::placeholder;

const WELCOME: &str = "This event is empty.\n\nPress n to set it up. \
    From here to the prizes, the foot of the screen names the next step, and n takes it.";

pub(crate) fn draw(app: &App, frame: &mut Frame, area: Rect) {
    if let Some((open, game)) = app.game.zip(app.focused_game()) {
        return game::draw(app, game, open.ply, frame, area);
    }
    match (app.screen, app.shown_section()) {
        (Screen::Log, _) => log::draw(app, frame, area),
        (Screen::Tech, _) => tech::draw(app, frame, area),
        (_, None) if app.overlay.is_some() => {}
        (_, None) => placeholder(frame, area, WELCOME),
        (Screen::Hall, _) => hall::draw(app, frame, area),
        (Screen::Alerts, _) => alerts::draw(app, frame, area),
        (Screen::Pairings, Some(section)) => pairings::draw(app, section, frame, area),
        (Screen::Standings, Some(section)) => standings::draw(app, section, frame, area),
        (Screen::Entries, Some(section)) => players::draw(app, section, frame, area),
    }
}
