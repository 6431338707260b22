//! Server-sent events.
//!
//! A stream has no queue. It knows the serial that it has sent, and when the hub wakes it, it sends
//! the games that have changed since, as they now are. A game is rendered once for all streams.

mod filter;
mod follower;

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bytes::Bytes;
pub(crate) use filter::Filter;
use flagfall_hall::{PublicSnapshot, PublicView, Refusal};
use futures_util::Stream;
use tokio::sync::Notify;
use tokio::time::Instant;

use self::follower::Follower;
use crate::feeds::json;
use crate::lock;

/// Over twice the boards of the largest hall.
const MOST_GAMES_KEPT: usize = 4096;
/// Streams that are catching up get about 20 MB a second between them, and leave time for new moves.
const TURN: Duration = Duration::from_micros(200);

struct Spectator {
    filter: Filter,
    wake: Notify,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Event,
    Game(u32),
    GameWithMoves(u32),
}

pub(crate) struct Hub {
    view: PublicView,
    /// Tells this run's event ids from those of a run before a restart.
    run: i64,
    most_streams: usize,
    spectators: Mutex<HashMap<u64, Arc<Spectator>>>,
    next_key: AtomicU64,
    /// The lines of each subject's event, with the serial that they show.
    rendered: Mutex<HashMap<Subject, (u64, Bytes)>>,
    worst_lag_us: AtomicU64,
    last_turn: Mutex<Instant>,
}

impl Hub {
    pub(crate) fn new(view: PublicView, most_streams: usize) -> Self {
        let (spectators, next_key, rendered, worst_lag_us) = Default::default();
        Self {
            run: view.now_ms(),
            view,
            most_streams,
            spectators,
            next_key,
            rendered,
            worst_lag_us,
            last_turn: Mutex::new(Instant::now()),
        }
    }

    /// Wakes the streams that a change concerns, until the hall closes.
    pub(crate) async fn run(self: Arc<Self>) {
        let mut serial = 0;
        while let Ok(public) = self.view.snapshot_after(serial).await {
            let (began, concerns_all) = (Instant::now(), public.outline_serial() > serial);
            let changed = public.games_changed_after(serial);
            let changed: Vec<_> =
                changed.filter_map(|id| Some((id, public.board_of(id)?))).collect();
            for spectator in lock(&self.spectators).values() {
                if concerns_all || changed.iter().any(|&(id, at)| spectator.filter.admits(id, at)) {
                    spectator.wake.notify_one();
                }
            }
            serial = public.serial();
            // This task queues behind the streams that it woke.
            let hub = self.clone();
            tokio::spawn(async move {
                tokio::task::yield_now().await;
                hub.worst_lag_us.fetch_max(began.elapsed().as_micros() as u64, Relaxed);
            });
        }
    }

    /// When a stream that is far behind may send its next chunk.
    fn next_turn(&self) -> Instant {
        let mut last = lock(&self.last_turn);
        *last = Instant::now().max(*last + TURN);
        *last
    }

    pub(crate) fn streams(&self) -> usize {
        lock(&self.spectators).len()
    }

    /// The longest that a change took to reach its streams, since this was last asked.
    pub(crate) fn take_lag(&self) -> Duration {
        Duration::from_micros(self.worst_lag_us.swap(0, Relaxed))
    }

    pub(crate) fn follow(
        self: &Arc<Self>,
        filter: Filter,
    ) -> Result<impl Stream<Item = Result<Bytes, Infallible>> + use<>, Refusal> {
        filter.check(&self.view.snapshot())?;
        if self.streams() >= self.most_streams {
            return Err(Refusal::unavailable("there is no room for another stream; poll"));
        }
        let spectator = Arc::new(Spectator { filter, wake: Notify::new() });
        let key = self.next_key.fetch_add(1, Relaxed);
        lock(&self.spectators).insert(key, spectator.clone());
        let follower = Follower::new(self.clone(), key, spectator);
        Ok(futures_util::stream::unfold(follower, |mut follower| async {
            Some((Ok(follower.next().await?), follower))
        }))
    }

    /// An event's `event` and `data` lines, without the empty one that ends it.
    fn lines(&self, public: &PublicSnapshot, subject: Subject) -> Option<Bytes> {
        let serial = match subject {
            Subject::Event => public.outline_serial(),
            Subject::Game(id) | Subject::GameWithMoves(id) => public.serial_of(&[id]),
        };
        if let Some((_, lines)) = lock(&self.rendered).get(&subject).filter(|it| it.0 >= serial) {
            return Some(lines.clone());
        }
        let (name, data) = match subject {
            Subject::Event => ("event", json::event(public.event())),
            Subject::Game(id) => ("game", json::game(&public.game(id).ok()?)),
            Subject::GameWithMoves(id) => ("game", json::game_with_moves(&public.game(id).ok()?)),
        };
        let lines = Bytes::from(format!("event: {name}\ndata: {data}\n"));
        let mut rendered = lock(&self.rendered);
        if rendered.len() >= MOST_GAMES_KEPT {
            rendered.clear();
        }
        rendered.insert(subject, (serial, lines.clone()));
        Some(lines)
    }
}
