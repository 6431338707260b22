//! The hall's counts and timings, for Prometheus. No label names a board or a person.

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;

use super::Shared;

/// In the OpenMetrics text format.
pub(super) fn text(shared: &Shared) -> Result<String, std::fmt::Error> {
    let (metrics, state) = (&shared.api.event.writer.metrics, shared.api.event.writer.snapshot());
    let mut registry = Registry::with_prefix("flagfall");
    for (name, help, histogram) in [
        (
            "sync_seconds",
            "Appending one commit to the journal and syncing it",
            &metrics.sync_seconds,
        ),
        (
            "acknowledgement_seconds",
            "From a device's message to its being on disk",
            &metrics.acknowledgement_seconds,
        ),
    ] {
        registry.register(name, help, histogram.clone());
    }
    for (name, help, counter) in [
        ("reports", "Reports received from devices", &metrics.reports),
        ("commands", "Arbiters' commands carried out", &metrics.commands),
        (
            "refused_calls",
            "Calls turned away for their join code, role, rate or epoch",
            &metrics.refused_calls,
        ),
        (
            "refused_connections",
            "Connections closed for want of room",
            &metrics.refused_connections,
        ),
        (
            "held_back",
            "Messages of devices that were made to wait for their rate",
            &metrics.held_back,
        ),
        ("backups", "Automatic backups written", &metrics.backups),
    ] {
        registry.register(name, help, counter.clone());
    }
    let (records, lags) = (&state.records, shared.api.failover.followers.lags(&state));
    let devices = records.devices.iter().filter(|device| device.connected).count();
    for (name, help, value) in [
        ("revision", "Entries in the journal", records.revision as f64),
        ("journal_bytes", "The journal's length", state.journal.bytes as f64),
        ("fault", "1 once the hall accepts nothing more", f64::from(state.fault.is_some())),
        (
            "warning",
            "1 while a backup or a standby needs attention",
            f64::from(shared.api.safety.borrow().warning),
        ),
        ("connections", "Open gRPC connections", shared.acceptor.open() as f64),
        ("devices", "Connected devices", devices as f64),
        (
            "open_incidents",
            "Alerts that wait for an arbiter",
            records.open_incidents().count() as f64,
        ),
        ("standbys", "Standbys that are following", lags.len() as f64),
        (
            "standby_lag_seconds",
            "How far the slowest of them is behind",
            lags.into_values().flatten().max().unwrap_or_default().as_secs_f64(),
        ),
    ] {
        registry.register(name, help, ConstGauge::new(value));
    }
    let mut text = String::new();
    encode(&mut text, &registry).map(|()| text)
}
