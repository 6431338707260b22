//! The alerts screen: the incidents that wait for an arbiter, and those that have been closed.

mod draw;
mod keys;
#[cfg(test)]
mod tests;

use flagfall_proto::v1::Incident;

use crate::app::App;

pub(crate) use draw::{details, draw};
pub(crate) use keys::accept;

/// The open alerts, most urgent first, and then the closed ones, newest first.
pub(crate) fn in_order(app: &App) -> Vec<&Incident> {
    let mut alerts = app.records.incident_queue();
    alerts.extend(app.records.incidents.iter().rev().filter(|incident| !incident.is_open()));
    alerts
}
