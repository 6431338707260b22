//! How the e-boards and the hall's services stand.

use std::collections::HashSet;

use flagfall_commands::words;
use flagfall_proto::v1::{Device, Doubt, Game, Outlet, OutletState, SensorReading};
use flagfall_proto::{Records, Step, counted};

use super::{App, Screen};

/// Checking every board's pieces and clock is too much for each frame.
const CHECK_EVERY_MS: i64 = 1000;

/// An e-board, or a table that has none.
pub(crate) struct Station {
    /// The device's id, or for a bare table a number that no device has.
    pub(crate) key: u32,
    pub(crate) table: u32,
    /// Empty if it is ready.
    pub(crate) problems: String,
}

#[derive(Default)]
pub(crate) struct Readiness {
    /// Those that need seeing to first, and then by table.
    pub(crate) stations: Vec<Station>,
    checked_at_ms: Option<i64>,
}

fn stations(records: &Records) -> Vec<Station> {
    let wired: HashSet<_> = records.devices.iter().map(|device| device.table).collect();
    let stations = flagfall_commands::readiness(records).into_iter().filter_map(|row| {
        // Most tables of most halls have no e-board. Only a gap in a row of them is worth a look.
        let is_gap = wired.contains(&(row.table + 1))
            && (row.table == 1 || wired.contains(&row.table.wrapping_sub(1)));
        let key = row.device.map(|device| device.id).or(is_gap.then(|| u32::MAX - row.table))?;
        let problems: Vec<_> = row.problems.iter().map(ToString::to_string).collect();
        Some(Station { key, table: row.table, problems: problems.join("; ") })
    });
    let mut stations: Vec<_> = stations.collect();
    stations.sort_by_key(|station| station.problems.is_empty());
    stations
}

pub(crate) fn outlet_state(outlet: &Outlet) -> String {
    match (outlet.state(), outlet.refused.len()) {
        (OutletState::Working, 0) => "working".into(),
        (OutletState::Working, refused) => format!("refuses {}", counted(refused, "game")),
        (OutletState::Retrying, _) => "retrying".into(),
        _ => "stopped".into(),
    }
}

impl App {
    /// While it is in view, and before a round.
    pub(super) fn check_readiness(&mut self) {
        let step = || self.shown_section().map(|section| self.records.next_step(section));
        let is_recent = self
            .readiness
            .checked_at_ms
            .is_some_and(|at_ms| (0..CHECK_EVERY_MS).contains(&(self.now_ms - at_ms)));
        if !is_recent
            && (self.screen == Screen::Tech
                || matches!(step(), Some(Step::Publish(_) | Step::Start(_))))
        {
            self.readiness =
                Readiness { stations: stations(&self.records), checked_at_ms: Some(self.now_ms) };
        }
    }

    pub(crate) fn sensor_of(&self, game: &Game) -> Option<&SensorReading> {
        self.records.readings.get(game.id)?.sensor.as_ref()
    }

    /// What a game's squares cannot settle, if the board shows something else than the game.
    pub(crate) fn doubt_of(&self, game: &Game) -> Option<(&SensorReading, &Doubt)> {
        let sensor = self.sensor_of(game).filter(|it| !it.placement.is_empty())?;
        Some((sensor, sensor.doubt.as_ref()?))
    }

    pub(crate) fn focused_device(&self) -> Option<&Device> {
        self.records.devices.get(self.cursor().key).filter(|_| self.shows(Screen::Tech))
    }

    pub(crate) fn unready_boards(&self) -> usize {
        self.readiness.stations.iter().take_while(|station| !station.problems.is_empty()).count()
    }

    pub(crate) fn failing_outlets(&self) -> impl Iterator<Item = &Outlet> {
        let outlets = self.outlets.outlets.iter();
        outlets.filter(|it| it.state() != OutletState::Working || !it.refused.is_empty())
    }

    /// Why another site will not take a game.
    pub(crate) fn refusal_of(&self, game: u32) -> Option<&str> {
        let mut refused = self.outlets.outlets.iter().flat_map(|outlet| &outlet.refused);
        refused.find(|it| it.game == game).map(|it| it.why.as_str())
    }

    /// How long the public waits for the section in view, if it does.
    pub(crate) fn delay(&self) -> Option<String> {
        let seconds =
            Some(self.records.broadcast().delay_of(self.section)).filter(|&it| it != 0)?;
        Some(format!("delay {}", words::clock(seconds.saturating_mul(1000))))
    }

    /// How many things on that screen need seeing to.
    pub(crate) fn tech_troubles(&self) -> usize {
        let is_unsafe = self.hall.safety.as_ref().is_some_and(|safety| safety.warning);
        // Silent at a table, or heard from and at none.
        let boards =
            self.records.devices.iter().filter(|it| it.silent_since().is_some() == (it.table != 0));
        let is_checked = self
            .readiness
            .checked_at_ms
            .is_some_and(|at_ms| self.now_ms - at_ms < 2 * CHECK_EVERY_MS);
        (if is_checked { self.unready_boards() } else { boards.count() })
            + self.failing_outlets().count()
            + usize::from(is_unsafe)
    }
}
