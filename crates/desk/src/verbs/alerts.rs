//! Incidents that wait for an arbiter.

use clap::Subcommand;
use flagfall_formats::table::{Cell, Table};
use flagfall_proto::v1::CloseIncident;
use flagfall_proto::v1::command::Action;

use super::example;
use crate::answer::Outcome;
use crate::{Desk, Report, words};

#[derive(Clone, Subcommand)]
pub(crate) enum Verb {
    /// Show the open alerts, with their evidence
    #[command(after_help = example!("alerts"))]
    Alerts {
        /// Also those that have been dealt with
        #[arg(long)]
        all: bool,
    },
    /// Mark an alert as dealt with
    #[command(after_help = example!("dismiss 3 --reason 'move put right'"))]
    Dismiss {
        /// The alert's number
        alert: u32,
    },
}

impl Verb {
    pub(super) async fn run(self, desk: &Desk) -> Outcome {
        match self {
            Self::Alerts { all } => Ok(list(desk, all).into()),
            Self::Dismiss { alert } => {
                desk.execute(Action::CloseIncident(CloseIncident { incident: alert })).await
            }
        }
    }
}

fn list(desk: &Desk, all: bool) -> Report {
    let mut table =
        Table::new(["alert", "time", "table", "what", "article", "evidence", "closed_by"]);
    for incident in
        desk.records.incidents.iter().filter(|incident| all || incident.closed_by.is_empty())
    {
        table.push([
            Cell::number(incident.id),
            Cell::code(words::time_of_day(incident.raised_at_ms)),
            Cell::number(incident.table),
            Cell::text(&incident.summary),
            Cell::code(&incident.article),
            Cell::text(incident.evidence.join(" ")),
            Cell::text(&incident.closed_by),
        ]);
    }
    Report::table("Alerts", table)
}
