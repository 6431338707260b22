//! One spectator's stream.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use flagfall_hall::Bulletin;
use tokio::time::Instant;

use super::{Hub, Spectator, Subject};
use crate::lock;

/// Keeps proxies from closing a quiet stream, and lets a page notice a dead one.
const HEARTBEAT: Duration = Duration::from_secs(15);
/// The size of a stream's chunks. The next is rendered only when the connection has taken the last.
const CHUNK_BYTES: usize = 4096;
/// A stream with more events due than this, more than a page of boards, takes turns with other such
/// streams.
const BACKLOG: usize = 32;

enum Due {
    About(Subject),
    Selection,
}

pub(super) struct Follower {
    hub: Arc<Hub>,
    key: u64,
    spectator: Arc<Spectator>,
    /// The games followed, in order.
    selection: Vec<u32>,
    /// What the spectator will have once `due` is sent.
    serial: u64,
    due: VecDeque<Due>,
    heartbeat_at: Instant,
}

impl Follower {
    pub(super) fn new(hub: Arc<Hub>, key: u64, spectator: Arc<Spectator>) -> Self {
        let bulletin = hub.view.bulletin();
        let resumed = spectator.filter.after.strip_prefix(&format!("{:x}-", hub.run));
        let serial = resumed.and_then(|it| it.parse().ok()).filter(|&it| it <= bulletin.serial());
        Self {
            selection: serial.map(|_| spectator.filter.select(&bulletin)).unwrap_or_default(),
            serial: serial.unwrap_or(0),
            due: VecDeque::new(),
            heartbeat_at: Instant::now(),
            hub,
            key,
            spectator,
        }
    }

    /// `None` once the site is off.
    pub(super) async fn next(&mut self) -> Option<Bytes> {
        loop {
            if Instant::now() >= self.heartbeat_at {
                self.heartbeat_at = Instant::now() + HEARTBEAT;
                let now_ms = self.hub.view.now_ms();
                return Some(format!("event: time\ndata: {now_ms}\n\n").into());
            }
            if self.due.is_empty() {
                self.plan(&self.hub.view.bulletin());
            }
            if self.due.len() > BACKLOG {
                tokio::time::sleep_until(self.hub.next_turn()).await;
            }
            let bulletin = self.hub.view.bulletin();
            bulletin.need_site_on().ok()?;
            let chunk = self.chunk(&bulletin);
            drop(bulletin);
            if !chunk.is_empty() {
                return Some(chunk.into());
            }
            tokio::time::timeout_at(self.heartbeat_at, self.spectator.wake.notified()).await.ok();
        }
    }

    fn plan(&mut self, bulletin: &Bulletin) {
        if bulletin.serial() <= self.serial {
            return;
        }
        let filter = &self.spectator.filter;
        let subject = if filter.with_moves { Subject::GameWithMoves } else { Subject::Game };
        let changed = bulletin.games_changed_after(self.serial);
        let mut changed: Vec<u32> = match self.selection.is_empty() {
            true => Vec::new(),
            false => changed.filter(|game| self.selection.binary_search(game).is_ok()).collect(),
        };
        let is_recast = bulletin.outline_serial() > self.serial;
        if is_recast {
            // The result that ends a round is sent before its game drops out.
            self.selection = filter.select(bulletin);
            changed.retain(|game| self.selection.binary_search(game).is_err());
        }
        self.due.extend(changed.into_iter().map(subject).map(Due::About));
        if is_recast {
            self.due.extend([Due::About(Subject::Event), Due::Selection]);
            self.due.extend(self.selection.iter().copied().map(subject).map(Due::About));
        }
        self.serial = bulletin.serial();
    }

    /// Only the last event of a batch has an id, so a stream that is cut resumes before the batch.
    fn chunk(&mut self, bulletin: &Bulletin) -> Vec<u8> {
        let mut chunk = Vec::new();
        while chunk.len() < CHUNK_BYTES
            && let Some(due) = self.due.pop_front()
        {
            let lines = match due {
                Due::About(subject) => self.hub.lines(bulletin, subject).unwrap_or_default(),
                Due::Selection => format!("event: selection\ndata: {:?}\n", self.selection).into(),
            };
            let end = match self.due.is_empty() {
                true => format!("id: {:x}-{}\n\n", self.hub.run, self.serial),
                false => "\n".to_owned(),
            };
            chunk.reserve(lines.len() + end.len());
            chunk.extend_from_slice(&lines);
            chunk.extend_from_slice(end.as_bytes());
        }
        chunk
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        lock(&self.hub.spectators).remove(&self.key);
    }
}
