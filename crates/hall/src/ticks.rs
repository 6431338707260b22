//! Telling the core that time has passed, when something is waiting for that.

use std::time::Duration;

use crate::decide;
use crate::laws::default_time;
use crate::service::Shared;

const LOOK_EVERY: Duration = Duration::from_millis(500);

pub(crate) async fn run(shared: Shared) {
    shared.closing.run_until_cancelled(watch(&shared)).await;
}

async fn watch(shared: &Shared) -> Option<()> {
    loop {
        tokio::time::sleep(LOOK_EVERY).await;
        let (state, now_ms) = (shared.writer.snapshot(), shared.writer.now_ms());
        let is_due = !default_time::overdue(&state, now_ms).is_empty()
            || !decide::boards_at_rest(&state, now_ms).is_empty();
        drop(state);
        if is_due {
            // Behind the waiting reports, or their boards would seem to be still.
            let noted = shared.writer.commit_reports(1, |core, at_ms| {
                core.time_passed(at_ms);
                Ok(())
            });
            noted.await.ok()?;
        }
    }
}
