//! A chess clock with White on its left.

use std::time::Duration;

use flagfall_proto::ms;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{ClockFace, ClockPress, ClockSide};
use flagfall_rules::{Clock, Color, TimeControl};

pub(super) struct TableClock {
    clock: Clock,
    mover: Color,
    thought: Duration,
    is_running: bool,
}

impl TableClock {
    pub(super) fn new(control: &TimeControl) -> Self {
        let clock = Clock::new(control);
        Self { clock, mover: Color::White, thought: Duration::ZERO, is_running: false }
    }

    pub(super) fn left(&self, color: Color) -> Duration {
        let thought = if color == self.mover { self.thought } else { Duration::ZERO };
        self.clock.left(color).saturating_sub(thought)
    }

    pub(super) fn running(&self) -> Option<Color> {
        self.is_running.then_some(self.mover)
    }

    pub(super) fn has_flagged(&self, color: Color) -> bool {
        color == self.mover && self.clock.clone().press(color, self.thought).is_err()
    }

    pub(super) fn face(&self) -> Seen {
        Seen::Face(ClockFace {
            left_ms: Some(ms(self.left(Color::White))),
            right_ms: Some(ms(self.left(Color::Black))),
            running: self.running().map_or(ClockSide::Unspecified, half).into(),
            left_flag: self.has_flagged(Color::White),
            right_flag: self.has_flagged(Color::Black),
        })
    }

    /// Lets time pass, and shows the face if a flag falls.
    pub(super) fn wait(&mut self, time: Duration) -> Option<Seen> {
        self.thought += self.is_running.then_some(time)?;
        self.has_flagged(self.mover).then(|| self.start_or_stop())
    }

    pub(super) fn start_or_stop(&mut self) -> Seen {
        self.is_running = !self.is_running && !self.has_flagged(self.mover);
        self.face()
    }

    /// Ends the turn of the side whose clock runs. A stopped clock is started.
    pub(super) fn press(&mut self) -> Seen {
        let pressed = self.running().and_then(|mover| self.clock.press(mover, self.thought).ok());
        let Some(left) = pressed else { return self.start_or_stop() };
        let side = half(self.mover).into();
        (self.mover, self.thought) = (!self.mover, Duration::ZERO);
        Seen::Press(ClockPress { side, left_over_ms: Some(ms(left)) })
    }
}

fn half(color: Color) -> ClockSide {
    color.fold_wb(ClockSide::Left, ClockSide::Right)
}
