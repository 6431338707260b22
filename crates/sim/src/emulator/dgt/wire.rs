//! The line that the boards share: 960 bytes a second, with collisions and damage.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;

use super::firmware::Reply;

pub(super) const BYTE_TIME: Duration = Duration::from_nanos(1_000_000_000 / 960);

pub(super) struct Wire {
    /// The chance that a byte is damaged, in either direction.
    damage: f64,
    pub(super) rng: Rng,
    /// Bytes on their way to the host, by how many byte times after the start they arrive.
    slots: BTreeMap<u32, u8>,
    /// For each board, the first slot in which it is free to send.
    free_from: Vec<u32>,
}

impl Wire {
    pub(super) fn new(boards: usize, damage: f64, seed: u64) -> Self {
        Self {
            damage,
            rng: Rng::with_seed(seed),
            slots: BTreeMap::new(),
            free_from: vec![0; boards],
        }
    }

    pub(super) fn send(&mut self, board: usize, now: Duration, reply: Option<Reply>) {
        let Some((delay, bytes)) = reply else { return };
        let slot = &mut self.free_from[board];
        *slot = (*slot).max((now + delay).div_duration_f64(BYTE_TIME) as u32 + 1);
        for byte in bytes {
            // Two boards that speak at once are not even in step, so nothing of either is left.
            self.slots.entry(*slot).and_modify(|both| *both = self.rng.u8(..)).or_insert(byte);
            *slot = slot.saturating_add(1);
        }
    }

    pub(super) fn next_arrival(&self) -> Option<Duration> {
        self.slots.first_key_value().map(|(&slot, _)| BYTE_TIME * slot)
    }

    pub(super) fn arrived(&mut self, now: Duration) -> Vec<u8> {
        let mut bytes = Vec::new();
        while self.next_arrival().is_some_and(|at| at <= now) {
            bytes.extend(self.slots.pop_first().and_then(|(_, byte)| self.carry(byte)));
        }
        bytes
    }

    /// What is left of a byte at the other end.
    pub(super) fn carry(&mut self, byte: u8) -> Option<u8> {
        if self.rng.f64() >= self.damage {
            return Some(byte);
        }
        match self.rng.u8(..4) {
            0 => None,
            1 => Some(self.rng.u8(..)),
            _ => Some(byte ^ (1 << self.rng.u8(..8))),
        }
    }
}
