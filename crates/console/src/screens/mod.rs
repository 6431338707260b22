//! The screens. They only read the state.

mod alerts;
mod game;
mod hall;
mod pairings;
mod players;
mod standings;

use ratatui::Frame;
use ratatui::layout::Rect;

use crate::app::{App, Screen};
use crate::widgets::text::placeholder;

pub(crate) fn draw(app: &App, frame: &mut Frame, area: Rect) {
    let Some(section) = app.shown_section() else {
        let welcome = "This event is empty.\n\nPress n to add a section, such as Open, and then enter its players. \
            To name the event, press m and choose \"event\".";
        return placeholder(frame, area, welcome);
    };
    match (app.game.zip(app.focused_game()), app.screen) {
        (Some((open, game)), _) => game::draw(app, game, open.ply, frame, area),
        (None, Screen::Hall) => hall::draw(app, frame, area),
        (None, Screen::Pairings) => pairings::draw(app, section, frame, area),
        (None, Screen::Standings) => standings::draw(app, section, frame, area),
        (None, Screen::Players) => players::draw(app, section, frame, area),
        (None, Screen::Alerts) => alerts::draw(app, frame, area),
    }
}
