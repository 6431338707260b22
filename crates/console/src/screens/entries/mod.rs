//! The entries screen: a section's players, their check-in and their fees.

mod draw;
mod keys;
#[cfg(test)]
mod tests;

use flagfall_model::Player;

use crate::app::App;

pub(crate) use draw::draw;
pub(crate) use keys::{drop_no_shows, switch_check_in, withdraw};

/// The no-shows of the section in view, while they can be dropped.
pub(crate) fn no_shows(app: &App) -> Vec<&Player> {
    app.shown_section().map(|it| app.records.no_shows_to_drop(it)).unwrap_or_default()
}
