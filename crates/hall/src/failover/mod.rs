//! The standby: keeping it in step, waiting for it, and which hall is in charge.

mod followers;
pub(crate) mod resending;
mod standby;
pub(crate) mod takeover;
mod takeover_check;
mod waiting;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use followers::Followers;
pub use standby::{Standby, StandbyError};
pub(crate) use takeover::{TOOK_OVER, ask_standbys};
pub use takeover::{need_hall_gone, promote};
pub(crate) use takeover_check::Doubt;
pub use waiting::Lack;

use crate::writer::OpenEvent;

const LOOK_EVERY: Duration = Duration::from_millis(250);

/// A running hall's side of all that. Clones share it.
#[derive(Clone)]
pub(crate) struct Failover {
    event: OpenEvent,
    pub(crate) followers: Arc<Followers>,
}

impl Failover {
    pub(crate) fn new(event: OpenEvent) -> Self {
        Self { event, followers: Arc::default() }
    }

    /// Until the hall closes, watches for its having slept, lost its journal or been replaced.
    pub(crate) async fn run(self) {
        let reading_clocks = async {
            loop {
                tokio::time::sleep(LOOK_EVERY).await;
                self.followers.takeover_check.must_ask(Doubt::Sleep);
            }
        };
        // An empty commit checks the journal's file, so an idle hall finds it replaced too.
        let checking = async {
            while self.event.writer.commit(|_, _| Ok(())).await.is_ok() {
                tokio::time::sleep(LOOK_EVERY).await;
            }
        };
        let watching = async { tokio::join!(reading_clocks, checking, self.watch_standbys()) };
        self.event.closing.run_until_cancelled(watching).await;
    }
}
