//! Applying what devices say.

use flagfall_proto::v1::game_log_item::Item;
use flagfall_proto::v1::{Device, DeviceConnected, DeviceLogs, Report, Reported};

use super::apply::Stamp;
use super::{Noticed, State};

impl State {
    pub(super) fn take_report(
        &mut self,
        reported: &Reported,
        stamp: &Stamp,
        noticed: &mut Vec<(u32, Noticed)>,
    ) -> Option<()> {
        let report = reported.report.as_ref()?;
        self.device_logs.get_mut(reported.device)?.received.insert(reported.log, report.number);
        if reported.stray {
            noticed.push((report.game, Noticed::Stray { device: reported.device }));
            return Some(());
        }
        let seen_only = Report { number: 0, game: 0, ..report.clone() };
        let reading = self.log(report.game, Item::Report(seen_only), stamp, noticed)?;
        reading.reports += 1;
        reading.device = reported.device;
        Some(())
    }

    pub(super) fn connect_device(&mut self, hello: &DeviceConnected, stamp: &Stamp) {
        let id = hello.device;
        self.device_ids.insert(hello.name.clone(), id);
        let before = self.records.devices.get(id).cloned().unwrap_or_default();
        self.records.devices.put(Device {
            id,
            name: hello.name.clone(),
            table: hello.table,
            connected: true,
            since_at_ms: stamp.at_ms,
            speed_percent: hello.speed_percent,
            credential: stamp.credential,
            ..before
        });
        let received =
            self.device_logs.get(id).map(|logs| logs.received.clone()).unwrap_or_default();
        self.device_logs.put(DeviceLogs { id, received, link: stamp.revision });
    }
}
