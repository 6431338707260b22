//! The log screen: the history of who changed what.

mod draw;
mod keys;
#[cfg(test)]
mod tests;

use flagfall_proto::v1::{History, HistoryEntry};

use crate::app::App;
use crate::screens::Screen;

pub(crate) use draw::draw;
pub(crate) use keys::{open_search, press_in_search};

#[derive(Default)]
pub(crate) struct LogScreen {
    /// The entries last fetched, newest first.
    pub(crate) history: History,
    /// Only entries with this text are fetched.
    pub(crate) search: String,
}

pub(crate) fn focused_entry(app: &App) -> Option<&HistoryEntry> {
    app.screens.log.history.entries.get(app.cursor().index).filter(|_| app.shows(Screen::Log))
}
