//! Applying what devices say.

use flagfall_proto::v1::game_log_item::Item;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{Device, DeviceConnected, DeviceLogs, Report, Reported};
use prost::Message;

use crate::dispatch::apply::Stamp;
use crate::limits;
use crate::recording::feed::Noticed;
use crate::recording::squares;
use crate::state::State;

impl State {
    pub fn take_report(
        &mut self,
        reported: &Reported,
        stamp: &Stamp,
        noticed: &mut Vec<(u32, Noticed)>,
    ) -> Option<()> {
        let report = reported.report.as_ref()?;
        self.device_logs.get_mut(reported.device)?.received.insert(reported.log, report.number);
        let game = self.game_meant(reported.device, report.game);
        let seen = report.seen.as_ref().filter(|_| report.encoded_len() <= limits::REPORT_BYTES);
        if let Some(seen) = seen {
            self.note_sight(reported.device, seen, stamp);
        }
        if !names_a_game(report) {
            return Some(());
        }
        if reported.stray {
            return self.set_aside(reported.device, game, noticed);
        }
        if let Some(seen) = seen.filter(|seen| squares::is_sensed(seen)) {
            self.prepare_for(game, reported.device, seen, stamp, noticed);
        }
        let item = Item::Report(Report {
            number: 0,
            game: 0,
            device_time_ms: report.device_time_ms,
            seen: seen.cloned(),
        });
        let reading = self.log(game, item, stamp, noticed)?;
        reading.reports += 1;
        reading.device = reported.device;
        Some(())
    }

    fn set_aside(
        &mut self,
        device: u32,
        game: u32,
        noticed: &mut Vec<(u32, Noticed)>,
    ) -> Option<()> {
        let reports = self.records.readings.get(game).map_or(0, |reading| reading.reports);
        if !self.is_game_of(device, game) {
            noticed.push((game, Noticed::Stray { device }));
        } else if reports == limits::REPORTS_IN_A_GAME {
            // The first one too many is counted, so that the arbiter is told once.
            self.records.readings.get_mut(game)?.reports += 1;
            noticed.push((game, Noticed::Flood));
        }
        Some(())
    }

    /// A device may not have heard yet that another game is being played at its table.
    pub fn game_meant(&self, device: u32, named: u32) -> u32 {
        let meant = self.device_logs.get(device).and_then(|logs| logs.games_meant.get(&named));
        meant.copied().filter(|_| !self.is_game_of(device, named)).unwrap_or(named)
    }

    /// A device that has been moved may still owe reports to the game it was reading.
    pub fn is_game_of(&self, device: u32, game: u32) -> bool {
        let records = &self.records;
        records
            .games
            .get(game)
            .zip(records.devices.get(device))
            .is_some_and(|(game, device)| game.table == device.table)
            || records.readings.get(game).is_some_and(|reading| reading.device == device)
    }

    pub fn connect_device(&mut self, hello: &DeviceConnected, stamp: &Stamp) {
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
        let before = self.device_logs.get(id).cloned().unwrap_or_default();
        self.device_logs.put(DeviceLogs { id, link: stamp.revision, ..before });
    }
}

/// A board's health, and its squares while it has no game, concern only the device.
pub fn names_a_game(report: &Report) -> bool {
    match &report.seen {
        Some(Seen::Health(_)) => false,
        seen => report.game != 0 || !seen.as_ref().is_some_and(squares::is_sensed),
    }
}
