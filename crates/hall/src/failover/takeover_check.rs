//! Noticing that a standby may have taken over unseen, and asking it before anything is answered.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use flagfall_event::Refusal;

use super::Failover;

/// The hall reads its clocks several times within this, unless it has been asleep.
const SLEEP: Duration = Duration::from_secs(1);

pub(super) struct TakeoverCheck {
    times: Mutex<Times>,
    /// One caller asks, and the others wait for that answer.
    asking: tokio::sync::Mutex<()>,
}

struct Times {
    /// The steady clock stands still while a laptop sleeps, and the time of day can be set.
    last_read: (Instant, SystemTime),
    woke_at: Option<Instant>,
    standby_lost_at: Option<Instant>,
    /// When the latest round of asking that has ended began.
    asked_at: Option<Instant>,
}

/// What makes the hall ask.
#[derive(Clone, Copy)]
pub(crate) enum Doubt {
    /// The laptop has slept.
    Sleep,
    /// The laptop has slept, or a standby has stopped answering. Moves do not wait for this doubt,
    /// since boards keep them.
    SleepOrLoss,
}

impl Default for TakeoverCheck {
    fn default() -> Self {
        let (last_read, never) = ((Instant::now(), SystemTime::now()), None);
        let times = Times { last_read, woke_at: never, standby_lost_at: never, asked_at: never };
        Self { times: Mutex::new(times), asking: Default::default() }
    }
}

impl Times {
    fn read_clocks(&mut self, steady: Instant, of_day: SystemTime) {
        let last = std::mem::replace(&mut self.last_read, (steady, of_day));
        let by_the_day = of_day.duration_since(last.1).unwrap_or_default();
        if by_the_day.max(steady - last.0) > SLEEP {
            self.woke_at = Some(steady);
        }
    }

    fn must_ask(&self, doubt: Doubt) -> bool {
        self.asked_at
            < match doubt {
                Doubt::Sleep => self.woke_at,
                Doubt::SleepOrLoss => self.woke_at.max(self.standby_lost_at),
            }
    }
}

impl TakeoverCheck {
    fn times(&self) -> MutexGuard<'_, Times> {
        self.times.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn standby_lost(&self) {
        self.times().standby_lost_at = Some(Instant::now());
    }

    /// Whether the standbys must be asked. Call it several times a second, or it takes the gap for a sleep.
    pub(super) fn must_ask(&self, doubt: Doubt) -> bool {
        let mut times = self.times();
        times.read_clocks(Instant::now(), SystemTime::now());
        times.must_ask(doubt)
    }
}

impl Failover {
    /// Returns at once unless there is such a doubt. Refuses if a standby has taken over.
    pub(crate) async fn need_in_charge(&self, doubt: Doubt) -> Result<(), Refusal> {
        let takeover_check = &self.followers.takeover_check;
        if !takeover_check.must_ask(doubt) {
            return Ok(());
        }
        let _turn = takeover_check.asking.lock().await;
        while takeover_check.must_ask(doubt) {
            let began = Instant::now();
            self.stop_if_replaced(|_| true).await?;
            takeover_check.times().asked_at = Some(began);
            // Nothing reads the clocks in a hall that is closing, so each wait would pass for a sleep.
            if self.event.closing.is_cancelled() {
                break;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_on_either_clock_is_a_sleep() {
        let (tick, nap) = (Duration::from_millis(250), Duration::from_secs(60));
        for (steady, of_day, has_slept) in
            [(tick, tick, false), (nap, tick, true), (tick, nap, true)]
        {
            let takeover_check = TakeoverCheck::default();
            let mut times = takeover_check.times();
            let last = times.last_read;
            times.read_clocks(last.0 + steady, last.1 + of_day);
            assert_eq!(times.must_ask(Doubt::Sleep), has_slept);
            times.asked_at = Some(last.0);
            assert_eq!(times.must_ask(Doubt::Sleep), has_slept, "it asked before it slept");
            times.asked_at = Some(last.0 + steady);
            assert!(!times.must_ask(Doubt::Sleep));
        }
    }
}
