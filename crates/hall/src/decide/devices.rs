//! What devices say, and where they stand.

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{
    DeviceConnected, DeviceDisconnected, DevicePlaced, Hello, PlaceDevice, Report, Reported,
};

use super::{Context, Decision, checks};
use crate::core::DeviceLink;
use crate::state::State;
use crate::{Refusal, limits};

pub(crate) fn hello(state: &State, hello: &Hello) -> Result<DeviceConnected, Refusal> {
    let name = checks::name("the device's name", &hello.device)?;
    if hello.log == 0 {
        return Err(Refusal::invalid("the device's log id is 0; choose one at random"));
    }
    let known = state.device_named(&name);
    let table = match (hello.table, known) {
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
    for report in reports {
        if report.number > next || report.number == 0 {
            let number = report.number;
            return Err(Refusal::invalid(format!(
                "report {number} came where {next} was due; resend from {next}"
            )));
        }
        if report.number == next {
            next += 1;
            // A device that has been moved may still owe reports to the game it was reading.
            let its_game =
                state.records.games.get(report.game).is_some_and(|game| game.table == device.table)
                    || state
                        .records
                        .readings
                        .get(report.game)
                        .is_some_and(|reading| reading.device == device.id);
            let reported = Reported {
                device: device.id,
                log: link.log,
                report: Some(report),
                stray: !its_game,
            };
            changes.push(Change::Reported(reported));
        }
    }
    Ok(changes)
}

pub(crate) fn goodbye(device: u32) -> Change {
    Change::DeviceDisconnected(DeviceDisconnected { device })
}

pub(super) fn place(context: &Context, place: &PlaceDevice) -> Decision {
    if context.state.device(place.device)?.table == place.table {
        return Ok(Vec::new());
    }
    context.state.check_table(place.table)?;
    Ok(vec![Change::DevicePlaced(DevicePlaced { device: place.device, table: place.table })])
}
