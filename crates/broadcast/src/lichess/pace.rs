//! When the next request may go. The limit is the account's, so all rounds share one pace.

use std::time::{Duration, Instant};

const USUAL_PUSHES_A_MINUTE: u32 = 120;
const AFTER_TOO_MANY: Duration = Duration::from_secs(60);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(60);
const MOST_SLOWINGS: u32 = 4;

#[derive(Default)]
pub(super) struct Pace {
    /// 0: the usual number.
    pub(super) pushes_a_minute: u32,
    /// Each doubles the gap, for as long as the hall runs.
    slowings: u32,
    failures: u32,
    next: Option<Instant>,
}

impl Pace {
    /// A twentieth longer than the limit needs, as requests do not arrive evenly.
    pub(super) fn gap(&self) -> Duration {
        let pushes =
            if self.pushes_a_minute == 0 { USUAL_PUSHES_A_MINUTE } else { self.pushes_a_minute };
        Duration::from_secs(63 << self.slowings) / pushes
    }

    pub(super) fn wait(&self, now: Instant) -> Duration {
        self.next.map_or(Duration::ZERO, |next| next.saturating_duration_since(now))
    }

    pub(super) fn is_backing_off(&self) -> bool {
        self.failures > 0
    }

    pub(super) fn answered(&mut self, asked: Instant) {
        (self.failures, self.next) = (0, Some(asked + self.gap()));
    }

    pub(super) fn failed(&mut self, now: Instant) {
        self.failures = self.failures.saturating_add(1);
        let back_off = self.gap() * (1 << self.failures.min(16));
        self.next = Some(now + back_off.min(LONGEST_BACK_OFF).max(self.gap()));
    }

    pub(super) fn too_many(&mut self, now: Instant) {
        self.slowings = MOST_SLOWINGS.min(self.slowings + 1);
        (self.failures, self.next) = (1, Some(now + AFTER_TOO_MANY));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_429_costs_a_minute_and_halves_the_rate() {
        let (mut pace, now) = (Pace::default(), Instant::now());
        pace.answered(now);
        assert_eq!(pace.wait(now), Duration::from_millis(525));
        pace.too_many(now);
        assert_eq!(pace.wait(now), Duration::from_secs(60));
        pace.answered(now);
        assert_eq!(pace.wait(now), Duration::from_millis(1050));
    }

    #[test]
    fn failures_double_the_wait_up_to_a_minute() {
        let (mut pace, now) = (Pace::default(), Instant::now());
        let waits = [(); 8].map(|()| {
            pace.failed(now);
            pace.wait(now).as_secs()
        });
        assert_eq!(waits, [1, 2, 4, 8, 16, 33, 60, 60]);
    }
}
