//! What devices say, and where they stand.

use std::collections::{BTreeMap, BTreeSet};

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{
    Device, DeviceConnected, DeviceDisconnected, DevicePlaced, Hello, PlaceDevice, Report, Reported,
};
use flagfall_text::message;

use super::changes::names_a_game;
use crate::context::{Context, Decision};
use crate::state::State;
use crate::{Refusal, checks, limits};

/// One stream of one device.
#[derive(Clone, Copy, Debug)]
pub struct DeviceLink {
    /// The credential that the stream was opened with.
    pub caller: u32,
    /// The device's id.
    pub device: u32,
    /// The log that it reports from.
    pub log: u64,
    /// The revision of its hello.
    pub(crate) opened: u64,
}

impl DeviceLink {
    pub(crate) fn is_current(&self, state: &State) -> bool {
        state.device_logs.get(self.device).is_some_and(|logs| logs.link == self.opened)
    }

    /// Whether the stream may go on.
    pub fn check(&self, state: &State) -> Result<(), Refusal> {
        state.caller(self.caller)?;
        if self.is_current(state) {
            return Ok(());
        }
        let name = &state.device(self.device)?.name;
        Err(Refusal::conflict(message!(
            "another device called {name} has connected; each needs a name of its own"
        )))
    }
}

pub(crate) fn hello(state: &State, hello: &Hello) -> Result<DeviceConnected, Refusal> {
    let name = checks::name("the device's name", &hello.device)?;
    if hello.log == 0 {
        return Err(Refusal::invalid("the device's log id is 0; choose one at random"));
    }
    let known = state.device_named(&name);
    let table = match (hello.table, known) {
        (0, Some(device)) if device.table == 0 => forgotten_table(state, hello),
        (0, Some(device)) => device.table,
        (table, Some(device)) if table == device.table => table,
        (table, _) => state.check_table(table).map(|()| table)?,
    };
    if known.is_none() {
        checks::at_most("the number of devices", state.records.devices.len() + 1, limits::DEVICES)?;
    }
    let device = known.map_or(state.records.devices.last_id() + 1, |device| device.id);
    Ok(DeviceConnected { device, name, table, speed_percent: hello.speed_percent })
}

/// Where an earlier hall had put the device. Unplaced, it would have all that it resends set aside.
fn forgotten_table(state: &State, hello: &Hello) -> u32 {
    let heard = hello.last_heard.as_ref().filter(|heard| heard.epoch < state.records.epoch());
    let Some(table) = heard.map(|heard| heard.table).filter(|&table| table != 0) else { return 0 };
    let is_taken =
        state.records.devices.iter().any(|other| other.table == table && is_board(other));
    if is_taken || state.check_table(table).is_err() { 0 } else { table }
}

fn is_board(device: &Device) -> bool {
    device.sight.as_ref().is_some_and(|it| !it.placement.is_empty())
}

/// Whatever a report says, it is recorded. Only its number is judged here.
pub(crate) fn reports(state: &State, link: &DeviceLink, reports: Vec<Report>) -> Decision {
    link.check(state)?;
    checks::at_most(
        "the number of reports in a message",
        reports.len(),
        limits::REPORTS_IN_A_MESSAGE,
    )?;
    let device = state.device(link.device)?;
    let mut next = state.received(link.device, link.log) + 1;
    let mut changes = Vec::with_capacity(reports.len());
    let mut coming = BTreeMap::new();
    for report in reports {
        if report.number > next || report.number == 0 {
            let number = report.number;
            return Err(Refusal::invalid(message!(
                "report {number} came where {next} was due; resend from {next}"
            )));
        }
        if report.number == next {
            next += 1;
            let stray = names_a_game(&report) && {
                let game = state.game_meant(device.id, report.game);
                let held = state.records.readings.get(game).map_or(0, |reading| reading.reports);
                let coming: &mut u32 = coming.entry(game).or_default();
                *coming += 1;
                !state.is_game_of(device.id, game) || held + *coming > limits::REPORTS_IN_A_GAME
            };
            let reported =
                Reported { device: device.id, log: link.log, report: Some(report), stray };
            changes.push(Change::Reported(reported));
        }
    }
    Ok(changes)
}

pub(crate) fn goodbye(device: u32) -> Change {
    Change::DeviceDisconnected(DeviceDisconnected { device })
}

pub(crate) fn place(context: &Context, place: &PlaceDevice) -> Decision {
    place_all(context.state, &BTreeMap::from([(place.device, place.table)]))
}

/// Two boards' squares would be read as one game, so a board takes its table from any other.
pub(crate) fn place_all(state: &State, tables: &BTreeMap<u32, u32>) -> Decision {
    let placed = |device, table| Change::DevicePlaced(DevicePlaced { device, table });
    let (mut changes, mut taken) = (Vec::new(), BTreeSet::new());
    state.check_table(tables.values().copied().max().unwrap_or(0))?;
    for (&id, &table) in tables {
        let device = state.device(id)?;
        if table != 0 && is_board(device) && !taken.insert(table) {
            return Err(Refusal::invalid(message!(
                "two boards cannot both stand at table {table}"
            )));
        }
        changes.extend((device.table != table).then(|| placed(id, table)));
    }
    let others = state.records.devices.iter().filter(|it| !tables.contains_key(&it.id));
    let displaced = others.filter(|device| is_board(device) && taken.contains(&device.table));
    changes.extend(displaced.map(|device| placed(device.id, 0)));
    Ok(changes)
}
