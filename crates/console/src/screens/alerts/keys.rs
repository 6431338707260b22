//! Ruling on the alert in focus, on whichever screen.

use flagfall_commands::VerbName;
use flagfall_model::is_grave_to_accept;

use crate::app::{App, Asking};

/// Gives the proposed ruling. A grave one shows its effect first.
pub(crate) fn accept(app: &mut App) {
    let Some(alert) = app.focused_alert() else { return };
    let is_grave = is_grave_to_accept(alert);
    let job = app.verb_job(VerbName::Accept);
    if is_grave { app.ask(job, Asking::default()) } else { app.send(job) }
}
