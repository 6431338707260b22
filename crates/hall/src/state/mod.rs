//! Everything the hall knows, as a fold over the journal.
//!
//! Its parts share memory between copies, so a clone is a snapshot that slow work can use while
//! the writer goes on.

mod apply;
pub(crate) mod broadcast;
mod day;
mod devices;
mod feed;
mod game_log;
mod history;
mod keeping;
mod laws;
mod lookup;
mod play;
mod reckoning;
mod reversal;
mod scope;
mod scoresheets;
mod seating;
pub(crate) mod sensor;
mod shown;
mod visible;

use flagfall_proto::v1::{DeviceLogs, HistoryEntry, LastIds, Scoresheet, SecretHash, SteadyTime};
use flagfall_proto::{Records, Table};

pub(crate) use devices::names_a_game;
pub(crate) use feed::Noticed;
pub(crate) use history::game_label;
pub(crate) use play::Play;

#[derive(Clone, Default)]
pub(crate) struct State {
    /// What arbiters see.
    pub(crate) records: Records,
    /// By game id.
    pub(crate) plays: Table<Play>,
    /// The journalled moves of the games that have a result.
    pub(crate) scoresheets: Table<Scoresheet>,
    /// When things happened in the games that the public sees late.
    pub(crate) timelines: Table<broadcast::Timeline>,
    pub(crate) device_logs: Table<DeviceLogs>,
    pub(crate) secrets: Table<SecretHash>,
    pub(crate) history: imbl::Vector<HistoryEntry>,
    pub(crate) last_ids: LastIds,
    pub(crate) steady_time: SteadyTime,
    /// The last revision that may have changed what a device should be told.
    pub(crate) seating_revision: u64,
    /// The latest game at each table.
    seating: imbl::OrdMap<u32, u32>,
    /// Where each request id is in the history.
    requests: imbl::HashMap<String, usize>,
    device_ids: imbl::HashMap<String, u32>,
    /// Each with its game's id first.
    open_incidents: imbl::OrdSet<(u32, u32)>,
    /// The games whose moves or result the entry being applied has touched.
    touched_games: Vec<u32>,
    /// The games that got their result in format 1, and so have no scoresheet yet.
    unrecorded_games: imbl::OrdSet<u32>,
}

impl State {
    /// Rebuilds the indexes that the store leaves out.
    pub(crate) fn reindex(&mut self) {
        self.seat_games();
        self.find_unrecorded_games();
        self.open_incidents =
            self.records.open_incidents().map(|open| (open.game, open.id)).collect();
        let requests =
            self.history.iter().enumerate().filter(|(_, entry)| !entry.request_id.is_empty());
        self.requests = requests.map(|(index, entry)| (entry.request_id.clone(), index)).collect();
        self.device_ids =
            self.records.devices.iter().map(|device| (device.name.clone(), device.id)).collect();
    }
}
