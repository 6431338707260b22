//! What a simulation has sent, and how soon it was safe.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hdrhistogram::Histogram;
use tokio::sync::watch;
use tokio::time::Instant;

/// What a simulation did.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Summary {
    /// Simulated tables.
    pub boards: u32,
    /// Games played to their end.
    pub games: u64,
    /// Reports sent.
    pub reports: u64,
    /// Reports that the hall has on disk.
    pub acknowledged: u64,
    /// The moves among those. A board that sees squares counts its presses of the clock.
    pub moves: u64,
    /// How long it ran.
    pub seconds: f64,
    /// From the first report's scheduled time to the last acknowledgement.
    pub play_seconds: f64,
    /// `moves` over `play_seconds`.
    pub moves_per_second: f64,
    /// From a report's scheduled time to its acknowledgement: the median.
    pub latency_p50_ms: f64,
    /// The 90th percentile.
    pub latency_p90_ms: f64,
    /// The 99th percentile of the latency.
    pub latency_p99_ms: f64,
    /// The 99.9th percentile of the latency.
    pub latency_p999_ms: f64,
    /// The worst latency.
    pub latency_max_ms: f64,
}

#[derive(Default)]
pub(crate) struct Counts {
    pub(crate) boards: u32,
    connected: u32,
    /// Tables with a game that is not played out, or that have yet to hear from the hall.
    pub(crate) busy: u32,
    pub(crate) games: u64,
    pub(crate) reports: u64,
    acknowledged: u64,
    moves: u64,
    first_due: Option<Instant>,
    last_acknowledged: Option<Instant>,
    latency_us: Option<Histogram<u64>>,
}

impl Counts {
    pub(crate) fn send(&mut self, due: Instant) {
        self.reports += 1;
        self.first_due.get_or_insert(due);
    }

    pub(crate) fn acknowledge(&mut self, due: Instant, is_move: bool) {
        let now = *self.last_acknowledged.insert(Instant::now());
        self.acknowledged += 1;
        self.moves += u64::from(is_move);
        if let Some(histogram) = &mut self.latency_us {
            histogram.record((now - due).as_micros().try_into().unwrap_or(u64::MAX)).ok();
        }
    }

    pub(crate) fn is_acknowledged(&self) -> bool {
        self.reports == self.acknowledged
    }
}

#[derive(Clone)]
pub(crate) struct Tally {
    counts: Arc<Mutex<Counts>>,
    all_connected: watch::Sender<bool>,
    began: Instant,
    /// How long after the first report the last may be due.
    length: Option<Duration>,
}

impl Tally {
    pub(crate) fn new(length: Option<Duration>) -> Self {
        let counts = Counts { latency_us: Histogram::new(3).ok(), ..Counts::default() };
        let (counts, all_connected) = (Arc::new(Mutex::new(counts)), watch::Sender::default());
        Self { counts, all_connected, began: Instant::now(), length }
    }

    pub(crate) fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn began(&self) -> Instant {
        self.began
    }

    pub(crate) fn note_a_connection(&self) {
        let mut counts = self.counts();
        counts.connected += 1;
        if counts.connected == counts.boards {
            self.all_connected.send_replace(true);
        }
    }

    pub(crate) async fn all_connected(&self) {
        drop(self.all_connected.subscribe().wait_for(|&all| all).await);
    }

    pub(crate) fn is_past_the_end(&self, time: Instant) -> bool {
        self.length.is_some_and(|it| self.counts().first_due.is_some_and(|first| time - first > it))
    }

    pub(crate) fn summary(&self) -> Summary {
        let counts = self.counts();
        let ms = |quantile| {
            counts
                .latency_us
                .as_ref()
                .map_or(0.0, |us| us.value_at_quantile(quantile) as f64 / 1000.0)
        };
        let play = counts.first_due.zip(counts.last_acknowledged);
        let play_seconds = play.map_or(0.0, |(first, last)| (last - first).as_secs_f64());
        Summary {
            boards: counts.boards,
            games: counts.games,
            reports: counts.reports,
            acknowledged: counts.acknowledged,
            moves: counts.moves,
            seconds: self.began.elapsed().as_secs_f64(),
            play_seconds,
            moves_per_second: counts.moves as f64 / play_seconds.max(f64::EPSILON),
            latency_p50_ms: ms(0.5),
            latency_p90_ms: ms(0.9),
            latency_p99_ms: ms(0.99),
            latency_p999_ms: ms(0.999),
            latency_max_ms: ms(1.0),
        }
    }
}
