//! The standings screen.

mod draw;
#[cfg(test)]
mod tests;

use flagfall_model::SectionId;
use flagfall_proto::v1::Standings;

use crate::app::App;

pub(crate) use draw::draw;

#[derive(Default)]
pub(crate) struct StandingsScreen {
    /// The standings last fetched. The pairings take their scores from them too.
    pub(crate) fetched: Option<Standings>,
}

pub(crate) fn shown(app: &App) -> Option<&Standings> {
    app.screens
        .standings
        .fetched
        .as_ref()
        .filter(|standings| Some(SectionId(standings.section)) == app.section)
}
