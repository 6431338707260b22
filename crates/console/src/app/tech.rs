//! How the e-boards and the hall's services stand.

use flagfall_desk::words;
use flagfall_proto::v1::{Device, Outlet, OutletState};

use super::{App, Screen};
use crate::widgets::text::counted;

fn is_amiss(device: &Device) -> bool {
    !device.connected || device.table == 0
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
    /// Those that need seeing to first, and then by table.
    pub(crate) fn devices(&self) -> Vec<&Device> {
        let mut devices: Vec<_> = self.records.devices.iter().collect();
        devices.sort_by_key(|device| (!is_amiss(device), device.table));
        devices
    }

    pub(crate) fn focused_device(&self) -> Option<&Device> {
        self.records.devices.get(self.cursor().key).filter(|_| self.shows(Screen::Tech))
    }

    pub(crate) fn unready_boards(&self) -> usize {
        self.records.devices.iter().filter(|device| is_amiss(device)).count()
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
        let delays = &self.records.broadcasts.iter().next()?.delay_seconds;
        let seconds = delays.get(&self.section).or(delays.get(&0)).filter(|&&it| it != 0)?;
        Some(format!("delay {}", words::clock(seconds.saturating_mul(1000))))
    }

    /// How many things on that screen need seeing to.
    pub(crate) fn tech_troubles(&self) -> usize {
        let is_unsafe = self.hall.safety.as_ref().is_some_and(|safety| safety.warning);
        self.unready_boards() + self.failing_outlets().count() + usize::from(is_unsafe)
    }
}
