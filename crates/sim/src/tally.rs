//! What a simulation has sent, and how soon it was safe.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;

/// What a simulation did.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Simulated tables.
    pub boards: u32,
    /// Games played to their end.
    pub games: u64,
    /// Reports made.
    pub reports: u64,
    /// Reports that the hall has on disk.
    pub acknowledged: u64,
    /// How long it ran.
    pub seconds: f64,
    /// From a report's scheduled time to its acknowledgement: the median.
    pub latency_p50_ms: f64,
    /// The 99th percentile.
    pub latency_p99_ms: f64,
    /// The worst.
    pub latency_max_ms: f64,
}

pub(crate) struct Counts {
    pub(crate) boards: u32,
    /// Tables with a game that is not played out.
    pub(crate) busy: u32,
    pub(crate) games: u64,
    pub(crate) reports: u64,
    acknowledged: u64,
    latency_us: Option<Histogram<u64>>,
}

impl Counts {
    pub(crate) fn acknowledge(&mut self, latency: Duration) {
        self.acknowledged += 1;
        if let Some(histogram) = &mut self.latency_us {
            histogram.record(latency.as_micros().try_into().unwrap_or(u64::MAX)).ok();
        }
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.busy == 0 && self.reports == self.acknowledged
    }
}

#[derive(Clone)]
pub(crate) struct Tally {
    counts: Arc<Mutex<Counts>>,
    started: Instant,
}

impl Tally {
    pub(crate) fn new() -> Self {
        let counts = Counts {
            boards: 0,
            busy: 0,
            games: 0,
            reports: 0,
            acknowledged: 0,
            latency_us: Histogram::new(3).ok(),
        };
        Self { counts: Arc::new(Mutex::new(counts)), started: Instant::now() }
    }

    pub(crate) fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn summary(&self) -> Summary {
        let counts = self.counts();
        let ms = |quantile| {
            counts
                .latency_us
                .as_ref()
                .map_or(0.0, |us| us.value_at_quantile(quantile) as f64 / 1000.0)
        };
        Summary {
            boards: counts.boards,
            games: counts.games,
            reports: counts.reports,
            acknowledged: counts.acknowledged,
            seconds: self.started.elapsed().as_secs_f64(),
            latency_p50_ms: ms(0.5),
            latency_p99_ms: ms(0.99),
            latency_max_ms: ms(1.0),
        }
    }
}
