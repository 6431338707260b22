//! One spectator's stream.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use flagfall_hall::PublicSnapshot;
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
        let public = hub.view.snapshot();
        let resumed = spectator.filter.after.strip_prefix(&format!("{:x}-", hub.run));
        let serial = resumed.and_then(|it| it.parse().ok()).filter(|&it| it <= public.serial());
        Self {
            selection: serial.map(|_| spectator.filter.select(&public)).unwrap_or_default(),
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
                self.plan(&self.hub.view.snapshot());
            }
            if self.due.len() > BACKLOG {
                tokio::time::sleep_until(self.hub.next_turn()).await;
            }
            let public = self.hub.view.snapshot();
            public.need_site_on().ok()?;
            let chunk = self.chunk(&public);
            drop(public);
            if !chunk.is_empty() {
                return Some(chunk.into());
            }
            tokio::time::timeout_at(self.heartbeat_at, self.spectator.wake.notified()).await.ok();
        }
    }

    fn plan(&mut self, public: &PublicSnapshot) {
        if public.serial() <= self.serial {
            return;
        }
        let filter = &self.spectator.filter;
        let subject = if filter.with_moves { Subject::GameWithMoves } else { Subject::Game };
        let changed = public.games_changed_after(self.serial);
        let mut changed: Vec<u32> = match self.selection.is_empty() {
            true => Vec::new(),
            false => changed.filter(|game| self.selection.binary_search(game).is_ok()).collect(),
        };
        let is_recast = public.outline_serial() > self.serial;
        if is_recast {
            // The result that ends a round is sent before its game drops out.
            self.selection = filter.select(public);
            changed.retain(|game| self.selection.binary_search(game).is_err());
        }
        self.due.extend(changed.into_iter().map(subject).map(Due::About));
        if is_recast {
            self.due.extend([Due::About(Subject::Event), Due::Selection]);
            self.due.extend(self.selection.iter().copied().map(subject).map(Due::About));
        }
        self.serial = public.serial();
    }

    /// Only the last event of a batch has an id, so a stream that is cut resumes before the batch.
    fn chunk(&mut self, public: &PublicSnapshot) -> Vec<u8> {
        let mut chunk = Vec::new();
        while chunk.len() < CHUNK_BYTES
            && let Some(due) = self.due.pop_front()
        {
            let lines = match due {
                Due::About(subject) => self.hub.lines(public, subject).unwrap_or_default(),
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
