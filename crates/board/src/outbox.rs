//! Reports that the hall has not acknowledged.

use std::collections::VecDeque;
use std::time::Duration;

use flagfall_proto::v1::Report;
use flagfall_proto::v1::report::Seen;

/// The most that the hall takes in one message.
const BATCH: usize = 256;

/// One numbered log of reports. It knows neither network nor time.
#[derive(Debug, Default)]
pub(crate) struct Outbox {
    waiting: VecDeque<Report>,
    last_number: u64,
}

impl Outbox {
    pub(crate) fn record(&mut self, game: u32, at: Duration, seen: Seen) -> u64 {
        self.last_number += 1;
        let device_time_ms = at.as_millis().try_into().unwrap_or(u64::MAX);
        self.waiting.push_back(Report {
            number: self.last_number,
            game,
            device_time_ms,
            seen: Some(seen),
        });
        self.last_number
    }

    pub(crate) fn len(&self) -> usize {
        self.waiting.len()
    }

    /// The oldest reports, which stay until they are acknowledged.
    pub(crate) fn batch(&self) -> Vec<Report> {
        self.waiting.iter().take(BATCH).cloned().collect()
    }

    pub(crate) fn acknowledge(&mut self, through: u64) {
        while self.waiting.pop_front_if(|report| report.number <= through).is_some() {}
    }

    /// Whether everything from `next` on is still here to be sent.
    pub(crate) fn can_resume_from(&self, next: u64) -> bool {
        next >= self.waiting.front().map_or(self.last_number + 1, |report| report.number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(outbox: &Outbox) -> Vec<u64> {
        outbox.batch().iter().map(|report| report.number).collect()
    }

    #[test]
    fn a_report_is_resent_until_it_is_acknowledged() {
        let mut outbox = Outbox::default();
        for _ in 0..3 {
            outbox.record(1, Duration::ZERO, Seen::Flag(1));
        }
        assert_eq!(numbers(&outbox), [1, 2, 3]);
        outbox.acknowledge(2);
        outbox.acknowledge(1);
        assert_eq!(outbox.record(1, Duration::ZERO, Seen::Flag(1)), 4);
        assert_eq!(numbers(&outbox), [3, 4]);
        assert_eq!([2, 3, 5].map(|next| outbox.can_resume_from(next)), [false, true, true]);
    }

    #[test]
    fn a_backlog_goes_in_batches_that_the_hall_takes() {
        let mut outbox = Outbox::default();
        for _ in 0..300 {
            outbox.record(1, Duration::ZERO, Seen::Flag(1));
        }
        assert_eq!(numbers(&outbox), (1..=256).collect::<Vec<_>>());
    }
}
