//! One board's link, and the task that feeds it.

use std::sync::Arc;
use std::time::Duration;

use flagfall_proto::v1::{Assignment, Seat};
use tokio::sync::{mpsc, watch};
use tonic::Code;

use super::QUEUE;
use super::report_builder::ReportBuilder;
use crate::event::BoardEvent;
use crate::{Link, LinkError, Reporter};

/// How long to leave a name to the device that took it over, while the board still answers here.
const YIELD_FOR: Duration = Duration::from_secs(3);

pub(super) struct BoardLink {
    name: String,
    pub(super) reporter: Reporter,
    /// The port on which the board answers.
    port: watch::Sender<Option<Arc<str>>>,
    events: mpsc::Sender<(Arc<str>, BoardEvent)>,
}

impl BoardLink {
    /// A station, and the work that keeps it going until the hall turns it away.
    pub(super) fn new(
        name: String,
        link: Link,
        reporter: Reporter,
    ) -> (Self, impl Future<Output = LinkError>) {
        let ((events, queue), (port, ports)) = (mpsc::channel(QUEUE), watch::channel(None));
        let board_link = Self { name: name.clone(), reporter: reporter.clone(), port, events };
        let work = async move {
            tokio::select! {
                error = stay_linked(&name, &link, ports) => error,
                never = record(&name, &reporter, queue) => never,
            }
        };
        (board_link, work)
    }

    pub(super) fn is_answering(&self) -> bool {
        self.port.borrow().is_some()
    }

    pub(super) async fn hear(&mut self, port: Arc<str>, event: BoardEvent) {
        let (name, own) = (&self.name, self.port.borrow().clone());
        match (own, &event) {
            // Two boards' squares under one name would be read as one game.
            (Some(own), _) if own != port => {
                if event == BoardEvent::Present {
                    tracing::warn!("{name} answers on both {own} and {port}; {port} is ignored");
                }
                return;
            }
            (Some(_), BoardEvent::Silent) => {
                tracing::warn!("{name} has gone silent on {port}");
                self.port.send_replace(None);
            }
            (Some(_), _) | (None, BoardEvent::Silent) => {}
            (None, _) => {
                tracing::info!("{name} answers on {port}");
                self.port.send_replace(Some(port.clone()));
                self.events.send((port.clone(), BoardEvent::Present)).await.ok();
            }
        }
        self.events.send((port, event)).await.ok();
    }
}

/// A board that is carried to another bridge takes its name along, and may come back.
async fn stay_linked(
    name: &str,
    link: &Link,
    mut port: watch::Receiver<Option<Arc<str>>>,
) -> LinkError {
    loop {
        match link.run().await {
            LinkError::Refused(status) if status.code() == Code::Aborted => {
                tracing::warn!("{name} is being reported by another bridge");
            }
            error => return error,
        }
        tokio::time::sleep(YIELD_FOR).await;
        drop(port.wait_for(Option::is_some).await);
    }
}

async fn record<Never>(
    name: &str,
    reporter: &Reporter,
    mut events: mpsc::Receiver<(Arc<str>, BoardEvent)>,
) -> Never {
    let mut assignments = reporter.assignment();
    let mut builder =
        ReportBuilder::resume(&reporter.kept(), assignments.borrow_and_update().clone());
    let mut told = None;
    loop {
        let entries = tokio::select! {
            biased;
            Ok(()) = assignments.changed() => {
                let assignment = assignments.borrow_and_update().clone();
                let place = Some((assignment.table, assignment.game));
                if std::mem::replace(&mut told, place) != place {
                    tracing::info!("{name} {}", whereabouts(&assignment));
                }
                builder.assign(assignment)
            }
            Some((port, event)) = events.recv() => builder.see(&port, event),
        };
        for (game, seen) in entries {
            reporter.report(game, seen).await;
        }
    }
}

fn whereabouts(assignment: &Assignment) -> String {
    let Assignment { table, round, white, black, .. } = assignment;
    let name =
        |seat: &Option<Seat>| seat.as_ref().map(|seat| seat.name.clone()).unwrap_or_default();
    match (table, assignment.game) {
        (0, _) => "has no table yet; an arbiter gives it one in the console".into(),
        (_, 0) => format!("is at table {table}, which has no game"),
        _ => format!("is at table {table}: round {round}, {} - {}", name(white), name(black)),
    }
}
