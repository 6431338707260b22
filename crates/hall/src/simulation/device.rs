//! A board that keeps to the protocol: it numbers its reports, keeps them, and resends.

use fastrand::Rng;
use flagfall_event::devices::DeviceLink;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{Assignment, Hello, MoveSeen, Report};
use shakmaty::{CastlingMode, Chess, Position};

pub(super) struct Device {
    pub(super) table: u32,
    pub(super) reports: Vec<Report>,
    /// The most that any hall has acknowledged.
    pub(super) acknowledged: u64,
    pub(super) stream: Option<Stream>,
    pub(super) epoch: u32,
    game: u32,
    position: Chess,
}

#[derive(Clone, Copy)]
pub(super) struct Stream {
    pub(super) machine: usize,
    pub(super) life: u32,
    pub(super) link: DeviceLink,
    /// How much that hall says it holds.
    pub(super) held: u64,
}

impl Device {
    pub(super) fn new(table: u32) -> Self {
        let (reports, acknowledged, stream, epoch, game, position) = Default::default();
        Self { table, reports, acknowledged, stream, epoch, game, position }
    }

    pub(super) fn name(&self) -> String {
        format!("board {}", self.table)
    }

    pub(super) fn hello(&self) -> Hello {
        Hello {
            device: self.name(),
            log: 1,
            table: self.table,
            epoch: self.epoch,
            ..Default::default()
        }
    }

    pub(super) fn hear(&mut self, assignment: &Assignment) {
        if assignment.game > self.game {
            (self.game, self.position) = (assignment.game, Chess::default());
        }
    }

    /// Now and then the move is nonsense, which must be kept all the same.
    pub(super) fn play(&mut self, rng: &mut Rng) {
        let Some(chosen) = rng.choice(self.position.legal_moves()).filter(|_| self.game != 0)
        else {
            return;
        };
        let uci = if rng.u8(..30) == 0 {
            "a1h7".into()
        } else {
            self.position.play_unchecked(chosen);
            chosen.to_uci(CastlingMode::Standard).to_string()
        };
        let seen = Some(Seen::Move(MoveSeen { uci, clock_ms: None }));
        let number = self.reports.len() as u64 + 1;
        self.reports.push(Report { number, game: self.game, device_time_ms: number, seen });
    }

    pub(super) fn batch(&self, held: u64) -> Vec<Report> {
        self.reports.iter().skip(held as usize).take(5).cloned().collect()
    }
}
