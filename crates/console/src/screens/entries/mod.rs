//! The entries screen: a section's players, their check-in and their fees.

mod draw;
mod keys;
pub(crate) mod teams;
#[cfg(test)]
mod tests;

use flagfall_model::{Player, PlayerId};

use crate::app::{App, RowKey};

pub(crate) use draw::draw;
pub(crate) use keys::{drop_no_shows, switch_check_in, withdraw};

#[derive(Default)]
pub(crate) struct EntriesScreen {
    /// A team section's squads are hidden.
    pub(crate) teams_only: bool,
}

pub(crate) fn row_keys(app: &App) -> Vec<u32> {
    match app.shown_section() {
        Some(section) if section.has_teams() => {
            teams::rows(app, section).iter().map(teams::Row::key).collect()
        }
        Some(section) => PlayerId::numbers(&section.start_list),
        None => Vec::new(),
    }
}

/// Hides a team section's squads, or shows them again.
pub(crate) fn switch_view(app: &mut App) {
    if let Some(team) = app.focused_team().map(|team| team.id) {
        app.point_at(RowKey::Team(team));
    }
    app.screens.entries.teams_only ^= true;
}

/// The no-shows of the section in view, while they can be dropped.
pub(crate) fn no_shows(app: &App) -> Vec<&Player> {
    app.shown_section().map(|it| app.records.no_shows_to_drop(it)).unwrap_or_default()
}
