//! The seven bytes of a clock reading.

use flagfall_proto::v1::{ClockFace, ClockSide};

use crate::event::BoardEvent;

const FROZEN_FLAG: u8 = 0x10;
const RUNNING: u8 = 0x01;
const LEVER_UP_ON_RIGHT: u8 = 0x02;
const BATTERY_LOW: u8 = 0x04;
const NO_CLOCK: u8 = 0x20;
/// Readings in a row in which only the wrong side lost time, before the lever is read the other way.
const DOUBTS: u8 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Reading {
    pub(super) face: ClockFace,
    battery_low: bool,
}

impl Reading {
    /// `None` for what is not a reading: an answer to a clock command, zeros, or an impossible time.
    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        let &[right_hours, right_minutes, right_seconds, hours, minutes, seconds, status] = bytes
        else {
            return None;
        };
        if right_hours & 0x0F == 0x0A || hours & 0x0F == 0x0A || bytes == [0; 7] {
            return None;
        }
        if status & NO_CLOCK != 0 {
            return Some(Self::default());
        }
        let running = match (status & RUNNING, status & LEVER_UP_ON_RIGHT) {
            (0, _) => ClockSide::Unspecified,
            (_, 0) => ClockSide::Left,
            _ => ClockSide::Right,
        };
        let face = ClockFace {
            left_ms: Some(ms(hours, minutes, seconds)?),
            right_ms: Some(ms(right_hours, right_minutes, right_seconds)?),
            running: running.into(),
            left_flag: hours & FROZEN_FLAG != 0,
            right_flag: right_hours & FROZEN_FLAG != 0,
        };
        Some(Self { face, battery_low: status & BATTERY_LOW != 0 })
    }

    pub(super) fn is_running(&self) -> bool {
        self.face.running() != ClockSide::Unspecified
    }

    /// Whether this is `before` again, but for a tick or two.
    pub(super) fn bears_out(&self, before: &Self) -> bool {
        let ticked = |side, now: Option<u32>, then: Option<u32>| {
            let fell = now <= then && then <= now.map(|now| now + 2_000);
            now == then || fell && self.face.running() == side
        };
        let (left_ms, right_ms) = (before.face.left_ms, before.face.right_ms);
        Self { face: ClockFace { left_ms, right_ms, ..self.face }, ..*self } == *before
            && ticked(ClockSide::Left, self.face.left_ms, left_ms)
            && ticked(ClockSide::Right, self.face.right_ms, right_ms)
    }

    pub(super) fn events(&self) -> [BoardEvent; 2] {
        [BoardEvent::Clock(self.face), BoardEvent::ClockBatteryLow(self.battery_low)]
    }
}

/// Hours are in the low half of their byte. Minutes and seconds are in decimal digits.
pub(super) fn ms(hours: u8, minutes: u8, seconds: u8) -> Option<u32> {
    let decimal = |byte: u8| {
        let (tens, units) = (u32::from(byte >> 4), u32::from(byte & 0x0F));
        (tens < 6 && units < 10).then_some(10 * tens + units)
    };
    Some(((decimal(hours & 0x0F)? * 60 + decimal(minutes)?) * 60 + decimal(seconds)?) * 1000)
}

/// Checks the lever's bit against which time is falling, as descriptions of it have differed.
#[derive(Debug, Default)]
pub(super) struct Lever {
    last: ClockFace,
    doubts: u8,
    reversed: bool,
}

impl Lever {
    pub(super) fn correct(&mut self, mut reading: Reading) -> Reading {
        let (last, now) = (std::mem::replace(&mut self.last, reading.face), reading.face);
        let falling = match (now.left_ms.cmp(&last.left_ms), now.right_ms.cmp(&last.right_ms)) {
            (left, right) if left.is_lt() && right.is_eq() => ClockSide::Left,
            (left, right) if left.is_eq() && right.is_lt() => ClockSide::Right,
            _ => ClockSide::Unspecified,
        };
        if reading.is_running() && now.running == last.running && falling != ClockSide::Unspecified
        {
            let fits = (falling == now.running()) != self.reversed;
            self.doubts = if fits { 0 } else { self.doubts + 1 };
            if self.doubts == DOUBTS {
                (self.doubts, self.reversed) = (0, !self.reversed);
            }
        }
        match now.running() {
            ClockSide::Left if self.reversed => reading.face.set_running(ClockSide::Right),
            ClockSide::Right if self.reversed => reading.face.set_running(ClockSide::Left),
            _ => {}
        }
        reading
    }
}
