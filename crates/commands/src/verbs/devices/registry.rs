//! The devices that the hall has heard from, and their tables.

use flagfall_proto::v1::PlaceDevice;
use flagfall_proto::v1::command::Action;
use flagfall_text::{Cell, Table, yes_no};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::{CommandError, Desk, Report, words};

verbs! {
    /// Show the boards and clocks that the hall has heard from
    #[example("devices")]
    #[facts(Kind::Report, Scope::Hall)]
    Devices,
    /// Say at which table a device stands
    #[example("place dgt-23946 12")]
    #[facts(Kind::Change, Scope::Device)]
    Place {
        /// The device's name
        device: String,
        /// Its table; 0 for none
        table: u32,
    },
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        match self {
            Self::Devices => Ok(devices(desk).into()),
            Self::Place { device, table } => {
                let found = desk.records.devices.iter().find(|each| each.name == device.trim());
                let found = found.ok_or_else(|| {
                    CommandError::input(format!(
                        "no device called {device:?} has connected; see `devices`"
                    ))
                })?;
                desk.execute(Action::PlaceDevice(PlaceDevice { device: found.id, table })).await
            }
        }
    }
}

fn devices(desk: &Desk) -> Report {
    let mut devices: Vec<_> = desk.records.devices.iter().collect();
    devices.sort_by_key(|device| (device.table, &device.name));
    let mut table = Table::new(["device", "table", "connected", "since"]);
    for device in devices {
        table.push([
            Cell::text(&device.name),
            Cell::optional_number(Some(device.table).filter(|&table| table != 0)),
            Cell::code(yes_no(device.connected)),
            Cell::code(words::date_and_time(device.since_at_ms)),
        ]);
    }
    Report::table("Devices", table)
}
