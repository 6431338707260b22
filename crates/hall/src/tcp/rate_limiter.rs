//! Token buckets, one for each machine or device.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Past this many buckets, those that are full again are forgotten.
const TIDY_FROM: usize = 4096;

/// A rate limit.
#[derive(Clone, Copy)]
pub struct Rate {
    /// So many at once.
    pub burst: f64,
    /// And so many more each second.
    pub per_second: f64,
}

/// One [`Rate`] for each key.
pub struct RateLimiter<K> {
    rate: Rate,
    /// When each will be full again.
    full_at: Mutex<HashMap<K, Instant>>,
}

impl<K: Eq + Hash> RateLimiter<K> {
    /// With every bucket full.
    pub fn new(rate: Rate) -> Self {
        Self { rate, full_at: Mutex::default() }
    }

    fn time_for(&self, count: f64) -> Duration {
        Duration::from_secs_f64(count / self.rate.per_second)
    }

    /// Spends, into debt if need be, and returns how long that debt lasts.
    pub(crate) fn spend(&self, key: K, count: usize, now: Instant) -> Duration {
        let mut all = self.full_at.lock().unwrap_or_else(PoisonError::into_inner);
        if all.len() >= TIDY_FROM && all.len() == all.capacity() {
            all.retain(|_, full_at| *full_at > now);
        }
        let full_at = all.entry(key).or_insert(now);
        *full_at = now.max(*full_at) + self.time_for(count as f64);
        full_at.duration_since(now).saturating_sub(self.time_for(self.rate.burst))
    }

    pub(crate) fn has_left(&self, key: &K, now: Instant) -> bool {
        let all = self.full_at.lock().unwrap_or_else(PoisonError::into_inner);
        let spent = all.get(key).map(|full_at| full_at.duration_since(now)).unwrap_or_default();
        spent <= self.time_for(self.rate.burst - 1.0)
    }

    /// Spends one, if there is one.
    pub fn take(&self, key: K, now: Instant) -> bool {
        let has_left = self.has_left(&key, now);
        self.spend(key, has_left.into(), now);
        has_left
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_free_and_the_rest_comes_at_the_rate_for_each_key_alone() {
        let (limiter, start) =
            (RateLimiter::new(Rate { burst: 3.0, per_second: 0.5 }), Instant::now());
        let take = |key, second| limiter.take(key, start + Duration::from_secs(second));
        assert_eq!(
            [0, 0, 0, 0, 1, 2, 2].map(|second| take('a', second)),
            [true, true, true, false, false, true, false]
        );
        assert!(take('b', 2));
        assert_eq!(limiter.spend('c', 5, start), Duration::from_secs(4));
    }
}
