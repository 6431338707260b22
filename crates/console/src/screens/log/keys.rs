//! Searching the log.

use crossterm::event::{KeyCode, KeyEvent};
use tui_input::Input;

use crate::app::App;
use crate::overlays::Overlay;
use crate::widgets::input;

pub(crate) fn open_search(app: &mut App) {
    app.open(Overlay::LogSearch(app.screens.log.search.as_str().into()));
}

/// Gives `key` to the search line, and returns the line unless the key has closed it.
pub(crate) fn press_in_search(app: &mut App, mut typed: Input, key: KeyEvent) -> Option<Input> {
    match key.code {
        KeyCode::Esc => app.screens.log.search.clear(),
        KeyCode::Enter => {}
        _ => {
            input::edit(&mut typed, key);
            app.screens.log.search = typed.value().trim().to_owned();
            app.rest_cursor();
            return Some(typed);
        }
    }
    None
}
