//! The standings screen.

mod draw;
#[cfg(test)]
mod tests;

use flagfall_proto::v1::Standings;

pub(crate) use draw::draw;

use crate::app::App;

#[derive(Default)]
pub(crate) struct StandingsScreen {
    /// The standings last fetched. The pairings take their scores from them too.
    pub(crate) fetched: Option<Standings>,
}

pub(crate) fn shown(app: &App) -> Option<&Standings> {
    app.screens.standings.fetched.as_ref().filter(|standings| standings.section == app.section)
}
