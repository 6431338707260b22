//! Telling the core that time has passed, when something is waiting for that.

use std::time::Duration;

use flagfall_event::devices::repairs;
use flagfall_event::incidents::default_time;
use flagfall_event::teams::publishing;
use flagfall_proto::v1::DelayPassed;
use flagfall_proto::v1::change::Change;

use super::OpenEvent;

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// The most that a restart sets the public back by.
const NOTE_THE_DELAY_EVERY_MS: i64 = 5000;

pub(crate) async fn run(event: OpenEvent) {
    event.closing.run_until_cancelled(watch(&event)).await;
}

async fn watch(event: &OpenEvent) -> Option<()> {
    loop {
        tokio::time::sleep(LOOK_EVERY).await;
        let (state, now_ms) = (event.writer.snapshot(), event.writer.now_ms());
        let is_due = publishing::at_the_deadline(&state, now_ms).is_some()
            || !default_time::overdue(&state, now_ms).is_empty()
            || !repairs::boards_at_rest(&state, now_ms).is_empty();
        let steady_ms = event.writer.now().steady_ms;
        let has_let_out = steady_ms - state.steady_time.ms >= NOTE_THE_DELAY_EVERY_MS
            && state.has_let_out(steady_ms);
        drop(state);
        if has_let_out {
            let noted = event.writer.commit(|core, at_ms| {
                core.record(Change::DelayPassed(DelayPassed {}), at_ms);
                Ok(())
            });
            noted.await.ok()?;
        }
        if is_due {
            // Behind the waiting reports, or their boards would seem to be still.
            let noted = event.writer.commit_reports(1, |core, at_ms| {
                core.time_passed(at_ms);
                Ok(())
            });
            noted.await.ok()?;
        }
    }
}
