//! The one view that the public has. Every public outlet is built from it alone.
//!
//! It holds published rounds and, once each section's delay has passed, moves, clocks and confirmed
//! results. Its types have no room for a draft, a proposal, an incident or a date of birth, and it
//! alone shortens the names of hidden players.

mod bulletin;
mod changes;
mod delayed;
mod names;
mod outlets;
mod outline;
mod site_folder;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use flagfall_proto::v1::Outlet;

use crate::Refusal;
use crate::service::Shared;

pub use bulletin::{Bulletin, PgnResults};
pub use outlets::Outlets;

/// Changes that come closer together than this are looked at as one.
const PACE: Duration = Duration::from_millis(5);

/// What all who use one hall's public view share.
#[derive(Default)]
pub(crate) struct Noticeboard {
    latest: Mutex<Option<Arc<Bulletin>>>,
    /// By kind of outlet.
    health: Mutex<BTreeMap<&'static str, Vec<Outlet>>>,
}

/// What anyone may see of a running hall, to hand to a broadcast.
#[derive(Clone)]
pub struct PublicView(Shared);

impl PublicView {
    pub(crate) fn new(shared: Shared) -> Self {
        Self(shared)
    }

    /// The hall's time, in milliseconds since 1970.
    #[doc(hidden)]
    pub fn now_ms(&self) -> i64 {
        self.0.writer.now_ms()
    }

    /// What is public at this moment. It takes in everything that the hall has acknowledged.
    #[doc(hidden)]
    pub fn bulletin(&self) -> Arc<Bulletin> {
        let mut latest = self.0.broadcast.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let (snapshot, now) = (self.0.writer.snapshot(), self.0.writer.now());
        let bulletin = match &*latest {
            Some(last) if last.holds_for(&snapshot, now) => return last.clone(),
            Some(last) => last.followed_by(snapshot, now),
            None => Bulletin::first(snapshot, now),
        };
        latest.insert(Arc::new(bulletin)).clone()
    }

    /// Waits for a bulletin whose [serial](Bulletin::serial) is past this one. There is no queue: a
    /// slow reader skips to the latest.
    #[doc(hidden)]
    pub async fn bulletin_after(&self, serial: u64) -> Result<Arc<Bulletin>, Refusal> {
        let mut snapshots = self.0.writer.snapshots();
        loop {
            tokio::time::sleep(PACE).await;
            snapshots.mark_unchanged();
            let bulletin = self.bulletin();
            if bulletin.serial() > serial {
                return Ok(bulletin);
            }
            // The public's clocks run by the wall clock, so a step in it is looked for now and then.
            let steady_ms = self.0.writer.now().steady_ms;
            let wait_ms = bulletin.due_at_ms.saturating_sub(steady_ms).clamp(0, 5000);
            let wait = Duration::from_millis(wait_ms.unsigned_abs());
            if let Ok(Err(_)) = tokio::time::timeout(wait, snapshots.changed()).await {
                return Err(Refusal::closing());
            }
        }
    }
}
