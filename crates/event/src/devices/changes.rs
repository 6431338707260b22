//! Applying what devices say.

use flagfall_model::GameId;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{
    Device, DeviceConnected, DeviceDisconnected, DevicePlaced, Report, Reported,
};
use flagfall_text::{Message, message};
use prost::Message as _;

use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey, differences};
use crate::limits;
use crate::recording::feed::Finding;
use crate::recording::log::Item;
use crate::recording::squares;
use crate::state::{DeviceLogs, State};

impl State {
    /// Notes a report that no game is read from.
    fn set_aside(&mut self, device: u32, game: GameId, findings: &mut Findings) -> Option<()> {
        let reports = self.records.readings.get(game).map_or(0, |reading| reading.reports);
        if !self.is_game_of(device, game) {
            findings.push((game, Finding::Stray { device }));
        } else if reports == limits::REPORTS_IN_A_GAME {
            // The first one too many is counted, so that the arbiter is told once.
            self.records.readings.get_mut(game)?.reports += 1;
            findings.push((game, Finding::Flood));
        }
        Some(())
    }

    /// A device may not have heard yet that another game is being played at its table.
    pub(crate) fn game_meant(&self, device: u32, named: u32) -> GameId {
        let meant = self.device_logs.get(device).and_then(|logs| logs.games_meant.get(&named));
        GameId(meant.copied().filter(|_| !self.is_game_of(device, GameId(named))).unwrap_or(named))
    }

    /// A device that has been moved may still owe reports to the game it was reading.
    pub(crate) fn is_game_of(&self, device: u32, game: GameId) -> bool {
        let records = &self.records;
        records
            .games
            .get(game)
            .zip(records.devices.get(device))
            .is_some_and(|(game, device)| game.table.unwrap_or(0) == device.table)
            || records.readings.get(game).is_some_and(|reading| reading.device == device)
    }
}

/// A board's health, and its squares while it has no game, concern only the device.
pub(crate) fn names_a_game(report: &Report) -> bool {
    match &report.seen {
        Some(Seen::Health(_)) => false,
        seen => report.game != 0 || !seen.as_ref().is_some_and(squares::is_sensed),
    }
}

impl Handler for Reported {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, findings: &mut Findings) -> Option<()> {
        let report = self.report.as_ref()?;
        state.device_logs.get_mut(self.device)?.received.insert(self.log, report.number);
        let game = state.game_meant(self.device, report.game);
        let seen = report.seen.as_ref().filter(|_| report.encoded_len() <= limits::REPORT_BYTES);
        if let Some(seen) = seen {
            state.note_sight(self.device, seen, stamp);
        }
        if !names_a_game(report) {
            return Some(());
        }
        if self.stray {
            return state.set_aside(self.device, game, findings);
        }
        if let Some(seen) = seen.filter(|seen| squares::is_sensed(seen)) {
            state.prepare_for(game, self.device, seen, stamp, findings);
        }
        let item = Item::Report(Report {
            number: 0,
            game: 0,
            device_time_ms: report.device_time_ms,
            seen: seen.cloned(),
        });
        let reading = state.log(game, item, stamp, findings)?;
        reading.reports += 1;
        reading.device = self.device;
        Some(())
    }

    fn wording(&self, _: &State, _: Tense) -> Option<Message> {
        None
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }

    fn concerns_devices(&self, _: &State) -> bool {
        false
    }
}

impl Handler for DeviceConnected {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let id = self.device;
        state.device_ids.insert(self.name.clone(), id);
        let known = state.records.devices.get(id).cloned().unwrap_or_default();
        state.records.devices.put(Device {
            id,
            name: self.name.clone(),
            table: self.table,
            connected: true,
            since_at_ms: stamp.at_ms,
            speed_percent: self.speed_percent,
            credential: stamp.credential,
            ..known
        });
        let logs = state.device_logs.get(id).cloned().unwrap_or_default();
        state.device_logs.put(DeviceLogs { id, link: stamp.revision, ..logs });
        Some(())
    }

    fn wording(&self, _: &State, _: Tense) -> Option<Message> {
        None
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }

    /// A stream that the device still has must learn that it is replaced.
    fn concerns_devices(&self, before: &State) -> bool {
        before.records.devices.get(self.device).is_some_and(|device| device.connected)
    }
}

impl Handler for DeviceDisconnected {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let device = state.records.devices.get_mut(self.device)?;
        (device.connected, device.since_at_ms) = (false, stamp.at_ms);
        Some(())
    }

    fn wording(&self, _: &State, _: Tense) -> Option<Message> {
        None
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }

    fn concerns_devices(&self, _: &State) -> bool {
        false
    }
}

impl Handler for DevicePlaced {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn apply(&self, state: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        state.records.devices.get_mut(self.device)?.table = self.table;
        Some(())
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        let device = before.records.devices.get(self.device)?;
        Some(message!(
            "Device {}: {}",
            device.name,
            differences([("table", &device.table, &self.table)])
        ))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.replaces(UndoKey::Device(self.device));
        let table = ledger.before.records.devices.get(self.device)?.table;
        ledger.back(Change::DevicePlaced(Self { table, ..*self }))
    }
}
