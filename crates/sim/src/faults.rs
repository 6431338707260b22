//! What goes wrong with a device and its network.

use std::time::Duration;

use fastrand::Rng;

/// A device's clock gains or loses up to this share of the time.
const DRIFT: f64 = 0.05;
/// A clock that jumps lands anywhere up to this.
const LATEST_JUMP_MS: u64 = 6 * 3_600_000;

pub(crate) enum Fault {
    Disconnect,
    /// Reports that the hall already has are sent again.
    Duplicate,
    Restart,
    ClockJump(Duration),
}

pub(crate) struct Faults(Rng);

impl Faults {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub(crate) fn clock(&mut self) -> DeviceClock {
        DeviceClock { rate: 1.0 + DRIFT * (2.0 * self.0.f64() - 1.0), ..DeviceClock::steady() }
    }

    /// What follows one report.
    pub(crate) fn next_fault(&mut self) -> Option<Fault> {
        Some(match self.0.u32(..1000) {
            0..20 => Fault::Disconnect,
            20..45 => Fault::Duplicate,
            45..50 => Fault::Restart,
            50..55 => Fault::ClockJump(Duration::from_millis(self.0.u64(..LATEST_JUMP_MS))),
            _ => return None,
        })
    }
}

/// The clock by which a device times its reports. It is not the chess clock.
pub(crate) struct DeviceClock {
    now: Duration,
    rate: f64,
}

impl DeviceClock {
    pub(crate) fn steady() -> Self {
        Self { now: Duration::ZERO, rate: 1.0 }
    }

    pub(crate) fn advance(&mut self, by: Duration) -> Duration {
        self.now += by.mul_f64(self.rate);
        self.now
    }

    pub(crate) fn jump(&mut self, to: Duration) {
        self.now = to;
    }
}
