//! When the next request may go. The limits are the account's, so all rounds share them.

use std::time::{Duration, Instant};

const USUAL_PUSHES_A_MINUTE: u32 = 120;
const AFTER_TOO_MANY: Duration = Duration::from_secs(60);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(60);
const MOST_SLOWINGS: u32 = 4;
const RECOVERY: Duration = Duration::from_secs(5 * 60);
const LONGEST_CREATION_BACK_OFF: Duration = Duration::from_secs(10 * 60);

#[derive(Default)]
pub(super) struct RateLimiter {
    /// 0: the usual number.
    pub(super) pushes_a_minute: u32,
    /// Each doubles the gap.
    slowings: u32,
    /// When one of them ends, unless there is another first.
    recovers_at: Option<Instant>,
    failures: u32,
    next: Option<Instant>,
}

impl RateLimiter {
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
        while let Some(at) = self.recovers_at.filter(|&at| asked >= at) {
            self.slowings -= 1;
            self.recovers_at = (self.slowings > 0).then_some(at + RECOVERY);
        }
        (self.failures, self.next) = (0, Some(asked + self.gap()));
    }

    pub(super) fn failed(&mut self, now: Instant) {
        self.failures = self.failures.saturating_add(1);
        let back_off = self.gap() * (1 << self.failures.min(16));
        self.next = Some(now + back_off.min(LONGEST_BACK_OFF).max(self.gap()));
    }

    pub(super) fn too_many(&mut self, now: Instant) {
        self.slowings = MOST_SLOWINGS.min(self.slowings + 1);
        self.recovers_at = Some(now + RECOVERY);
        (self.failures, self.next) = (1, Some(now + AFTER_TOO_MANY));
    }
}

/// A limit on creating tournaments or rounds. It lasts up to a day, and has no bearing on pushes.
#[derive(Default)]
pub(super) struct CreationLimit {
    back_off: Duration,
    next_try: Option<Instant>,
}

impl CreationLimit {
    pub(super) fn reached(&mut self, now: Instant) {
        self.back_off = (2 * self.back_off).clamp(AFTER_TOO_MANY, LONGEST_CREATION_BACK_OFF);
        self.next_try = Some(now + self.back_off);
    }

    pub(super) fn holds(&self, now: Instant) -> bool {
        self.next_try.is_some_and(|at| now < at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_429_costs_a_minute_and_halves_the_rate() {
        let (mut pace, now) = (RateLimiter::default(), Instant::now());
        pace.answered(now);
        assert_eq!(pace.wait(now), Duration::from_millis(525));
        pace.too_many(now);
        assert_eq!(pace.wait(now), Duration::from_secs(60));
        pace.answered(now);
        assert_eq!(pace.wait(now), Duration::from_millis(1050));
    }

    #[test]
    fn the_rate_doubles_again_with_every_five_minutes_that_bring_no_429() {
        let (mut pace, now) = (RateLimiter::default(), Instant::now());
        (0..3).for_each(|_| pace.too_many(now));
        let gaps = [4, 5, 9, 15, 600].map(|minutes| {
            pace.answered(now + Duration::from_secs(60 * minutes));
            pace.gap().as_millis()
        });
        assert_eq!(gaps, [4200, 2100, 2100, 525, 525]);
    }

    #[test]
    fn a_refused_creation_is_tried_again_after_one_to_ten_minutes() {
        let (mut limit, now) = (CreationLimit::default(), Instant::now());
        let waits = [(); 6].map(|()| {
            limit.reached(now);
            (0..).find(|minutes| !limit.holds(now + Duration::from_secs(60 * minutes))).unwrap()
        });
        assert_eq!(waits, [1, 2, 4, 8, 10, 10]);
    }

    #[test]
    fn failures_double_the_wait_up_to_a_minute() {
        let (mut pace, now) = (RateLimiter::default(), Instant::now());
        let waits = [(); 8].map(|()| {
            pace.failed(now);
            pace.wait(now).as_secs()
        });
        assert_eq!(waits, [1, 2, 4, 8, 16, 33, 60, 60]);
    }
}
