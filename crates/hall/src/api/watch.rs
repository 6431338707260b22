//! Following the event. There is no queue: a slow reader gets fewer, larger updates.

use std::sync::Arc;
use std::time::Duration;

use flagfall_event::Refusal;
use flagfall_event::access::permissions::Capability;
use flagfall_model::Records;
use flagfall_proto::v1::{Safety, Update};
use tokio::sync::watch;

use super::{Api, Caller};
use crate::failover::Doubt;
use crate::writer::{Snapshot, Writer};

/// Changes that come faster than a screen is worth redrawing are sent together.
const UPDATE_INTERVAL: Duration = Duration::from_millis(25);

/// Every record, and then every change, for as long as the caller's join code is good.
pub struct Updates {
    writer: Writer,
    credential: u32,
    snapshots: watch::Receiver<Arc<Snapshot>>,
    safety: watch::Receiver<Safety>,
    /// What the reader has. `None` before the first update.
    sent: Option<Records>,
}

impl Api {
    /// Starts to follow the event.
    pub async fn watch(&self, caller: Caller) -> Result<Updates, Refusal> {
        self.permit(caller, Capability::Watch)?;
        self.failover.need_in_charge(Doubt::Sleep).await?;
        let (writer, safety) = (self.event.writer.clone(), self.safety.clone());
        Ok(Updates {
            snapshots: writer.snapshots(),
            writer,
            credential: caller.credential,
            safety,
            sent: None,
        })
    }
}

impl Updates {
    /// For a reader in this process: all the records at once, and the hall's time.
    pub fn records(&self) -> Result<(Records, i64), Refusal> {
        let snapshot = self.writer.snapshot();
        snapshot.caller(self.credential)?;
        Ok((snapshot.records.clone(), self.writer.now_ms()))
    }

    /// Waits for news, and gives all that has changed since the last update.
    pub async fn next(&mut self) -> Result<Update, Refusal> {
        if self.sent.is_some() {
            tokio::time::sleep(UPDATE_INTERVAL).await;
            let changed = tokio::select! {
                changed = self.snapshots.changed() => changed,
                changed = self.safety.changed() => changed,
            };
            changed.map_err(|_| Refusal::closing())?;
        }
        let snapshot = self.snapshots.borrow_and_update().clone();
        snapshot.caller(self.credential)?;
        let sent = self.sent.replace(snapshot.records.clone()).unwrap_or_default();
        Ok(Update {
            credential: self.credential,
            fault: snapshot.fault.clone().unwrap_or_default(),
            safety: Some(self.safety.borrow_and_update().clone()),
            sent_at_ms: self.writer.now_ms(),
            ..snapshot.records.update_since(&sent)
        })
    }
}
