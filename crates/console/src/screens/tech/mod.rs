//! The tech screen: how the e-boards and the hall's services stand.

mod draw;
#[cfg(test)]
mod tests;

use flagfall_commands::words;
use flagfall_model::{GameId, Records, SectionId, Step};
use flagfall_proto::v1::{Device, Outlet, OutletList, OutletState};
use flagfall_text::{plural, short_clock};

use crate::app::App;
use crate::screens::Screen;

pub(crate) use draw::draw;

/// Checking every board's pieces and clock is too much for each frame.
const CHECK_EVERY_MS: i64 = 1000;

/// An e-board, or a table that has none.
pub(crate) struct Station {
    /// The device's id, or for a bare table a number that no device has.
    pub(crate) key: u32,
    pub(crate) table: Option<u32>,
    /// Empty if it is ready.
    pub(crate) problems: String,
}

#[derive(Default)]
pub(crate) struct TechScreen {
    /// Stations with a problem come first, and each group is by table.
    pub(crate) stations: Vec<Station>,
    checked_at_ms: Option<i64>,
    pub(crate) outlets: OutletList,
}

fn stations(records: &Records) -> Vec<Station> {
    let stations = records.readiness().into_iter().filter_map(|row| {
        let key = row
            .device
            .map(|device| device.id)
            .or(row.table.filter(|_| row.is_gap).map(|it| u32::MAX - it))?;
        Some(Station { key, table: row.table, problems: words::problems(&row.problems) })
    });
    let mut stations: Vec<_> = stations.collect();
    stations.sort_by_key(|station| station.problems.is_empty());
    stations
}

pub(crate) fn outlet_state(outlet: &Outlet) -> String {
    match (outlet.state(), outlet.refused.len()) {
        (OutletState::Working, 0) => "working".into(),
        (OutletState::Working, refused) => {
            plural!(refused, "refuses 1 game", "refuses {refused} games").to_string()
        }
        (OutletState::Retrying, _) => "retrying".into(),
        _ => "stopped".into(),
    }
}

/// Checks the e-boards while the tech screen is in view, and before a round starts.
pub(crate) fn check_readiness(app: &mut App) {
    let step = || app.shown_section().map(|section| app.records.next_step(section));
    let is_recent = app
        .screens
        .tech
        .checked_at_ms
        .is_some_and(|at_ms| (0..CHECK_EVERY_MS).contains(&(app.now_ms - at_ms)));
    if !is_recent
        && (app.screen == Screen::Tech || matches!(step(), Some(Step::Publish(_) | Step::Start(_))))
    {
        app.screens.tech.stations = stations(&app.records);
        app.screens.tech.checked_at_ms = Some(app.now_ms);
    }
}

pub(crate) fn focused_device(app: &App) -> Option<&Device> {
    app.records.devices.get(app.cursor().key).filter(|_| app.shows(Screen::Tech))
}

pub(crate) fn unready_boards(app: &App) -> usize {
    app.screens.tech.stations.iter().take_while(|station| !station.problems.is_empty()).count()
}

pub(crate) fn failing_outlets(app: &App) -> impl Iterator<Item = &Outlet> {
    let outlets = app.screens.tech.outlets.outlets.iter();
    outlets.filter(|it| it.state() != OutletState::Working || !it.refused.is_empty())
}

/// Why another site will not take a game.
pub(crate) fn refusal_of(app: &App, game: GameId) -> Option<&str> {
    let mut refused = app.screens.tech.outlets.outlets.iter().flat_map(|outlet| &outlet.refused);
    refused.find(|it| it.game == game.0).map(|it| it.why.as_str())
}

/// How long the public waits for the section in view, if it does.
pub(crate) fn delay(app: &App) -> Option<String> {
    let seconds = Some(app.records.broadcast.delay_of(SectionId::or_zero(app.section)))
        .filter(|&it| it != 0)?;
    Some(format!("delay {}", short_clock(seconds.saturating_mul(1000))))
}

/// How many things on the tech screen need seeing to, for its tab.
pub(crate) fn troubles(app: &App) -> usize {
    let is_unsafe = app.hall.safety.as_ref().is_some_and(|safety| safety.warning);
    // A board needs seeing to if it is silent at a table, or is heard from and has no table.
    let boards =
        app.records.devices.iter().filter(|it| it.silent_since().is_some() == (it.table != 0));
    let is_checked =
        app.screens.tech.checked_at_ms.is_some_and(|at_ms| app.now_ms - at_ms < 2 * CHECK_EVERY_MS);
    (if is_checked { unready_boards(app) } else { boards.count() })
        + failing_outlets(app).count()
        + usize::from(is_unsafe)
}
