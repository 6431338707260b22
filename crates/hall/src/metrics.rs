//! What the hall counts and times.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};

pub(crate) struct Metrics {
    pub(crate) sync_seconds: Histogram,
    pub(crate) acknowledgement_seconds: Histogram,
    pub(crate) reports: Counter,
    pub(crate) commands: Counter,
    pub(crate) refused_calls: Counter,
    pub(crate) refused_connections: Counter,
    pub(crate) held_back: Counter,
    pub(crate) backups: Counter,
}

impl Default for Metrics {
    fn default() -> Self {
        let timing = || Histogram::new(exponential_buckets(0.000_25, 2.0, 14));
        let (reports, commands, refused_calls, refused_connections, held_back, backups) =
            Default::default();
        Self {
            sync_seconds: timing(),
            acknowledgement_seconds: timing(),
            reports,
            commands,
            refused_calls,
            refused_connections,
            held_back,
            backups,
        }
    }
}
