//! The clock that the broadcast's delay runs by.
//!
//! A laptop's wall clock steps when it is set, finds a network or wakes. The steady clock is the
//! wall clock less a lag, which takes up each such step and all the time in which no hall runs.

use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use flagfall_event::state::SteadyTime;

/// Below this the lag is left alone, so that it does not jitter with every reading.
const SMALLEST_STEP_MS: i64 = 50;

/// Milliseconds since 1970.
pub(crate) type Clock = Arc<dyn Fn() -> i64 + Send + Sync>;

/// One moment by both clocks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Now {
    pub(crate) wall_ms: i64,
    pub(crate) steady_ms: i64,
}

impl Now {
    pub(crate) fn lag_ms(self) -> i64 {
        self.wall_ms - self.steady_ms
    }
}

pub(crate) struct SteadyClock {
    wall: Clock,
    began: Instant,
    began_ms: i64,
    lag_ms: AtomicI64,
}

impl SteadyClock {
    /// Goes on from the journal's latest entry. Format 1 ran by the wall clock, so there the time
    /// since has passed.
    pub(crate) fn resume(latest: SteadyTime, wall: Clock) -> Self {
        let (began, wall_ms) = (Instant::now(), wall());
        let began_ms = if latest.is_measured { latest.ms } else { wall_ms.max(latest.ms) };
        Self { wall, began, began_ms, lag_ms: AtomicI64::new(wall_ms - began_ms) }
    }

    pub(crate) fn now(&self) -> Now {
        let counted_ms = || self.began_ms + self.began.elapsed().as_millis() as i64;
        // The thread may be held up between readings, which must not pass for a step.
        let (earliest_ms, wall_ms, latest_ms) = (counted_ms(), (self.wall)(), counted_ms());
        let steady_ms = wall_ms - self.lag_ms.load(Relaxed);
        if (earliest_ms - SMALLEST_STEP_MS..=latest_ms + SMALLEST_STEP_MS).contains(&steady_ms) {
            return Now { wall_ms, steady_ms };
        }
        self.lag_ms.store(wall_ms - latest_ms, Relaxed);
        Now { wall_ms, steady_ms: latest_ms }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY_MS: i64 = 86_400_000;

    #[test]
    fn neither_a_step_of_the_wall_clock_nor_a_stop_moves_it() {
        let wall_ms = Arc::new(AtomicI64::new(100 * DAY_MS));
        let wall: Clock = Arc::new({
            let wall_ms = wall_ms.clone();
            move || wall_ms.load(Relaxed)
        });
        let day_of = |clock: &SteadyClock| (clock.now().steady_ms + DAY_MS / 2) / DAY_MS;
        let latest = SteadyTime { ms: 7 * DAY_MS, lag_ms: 0, is_measured: true };
        let clock = SteadyClock::resume(latest, wall.clone());
        for day in [100, 101, 2, 100] {
            wall_ms.store(day * DAY_MS, Relaxed);
            assert_eq!((clock.now().wall_ms, day_of(&clock)), (day * DAY_MS, 7));
        }
        let of_format_1 = SteadyTime { is_measured: false, ..latest };
        assert_eq!(day_of(&SteadyClock::resume(of_format_1, wall)), 100);
    }
}
