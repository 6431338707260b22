//! Everything the hall knows, as a fold over the journal.
//!
//! Its parts share memory between copies, so a clone is a snapshot that slow work can use while
//! the writer goes on.

mod editing;
mod lookup;
mod rows;
mod seating;

pub use rows::{DeviceLogs, LastIds, SecretHash, SteadyTime};

use flagfall_model::{GameId, Records};
use flagfall_proto::Table;
use flagfall_proto::v1::{HistoryEntry, Scoresheet};

use crate::recording::reading::Recording;
use crate::recording::timeline::Timeline;

/// Everything the hall knows. Cloning it is free.
#[derive(Clone, Default)]
pub struct State {
    /// What arbiters see.
    pub records: Records,
    /// What each game is read from.
    pub recordings: Table<Recording, GameId>,
    /// The journalled moves of the games that have a result.
    pub scoresheets: Table<Scoresheet, GameId>,
    /// When things happened in the games that the public sees late.
    pub timelines: Table<Timeline, GameId>,
    /// How far each device's reports have been received.
    pub device_logs: Table<DeviceLogs>,
    /// The hashes of the join codes issued.
    pub secrets: Table<SecretHash>,
    /// Who changed what, oldest first.
    pub history: imbl::Vector<HistoryEntry>,
    /// The highest ids given out.
    pub last_ids: LastIds,
    /// The steady clock at the latest entry.
    pub steady_time: SteadyTime,
    /// The last revision that may have changed what a device should be told.
    pub seating_revision: u64,
    /// The latest game at each table.
    pub seating: imbl::OrdMap<u32, GameId>,
    /// Where each request id is in the history.
    pub requests: imbl::HashMap<String, usize>,
    pub(crate) device_ids: imbl::HashMap<String, u32>,
    /// The open incidents' ids, each after its game's.
    pub open_incidents: imbl::OrdSet<(u32, u32)>,
    /// The games whose moves or result the entry being applied has touched.
    pub(crate) touched_games: Vec<GameId>,
    /// The games that got their result in format 1, and so have no scoresheet yet.
    pub(crate) unrecorded_games: imbl::OrdSet<GameId>,
}

impl State {
    /// Rebuilds the indexes that the store leaves out.
    pub fn reindex(&mut self) {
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
