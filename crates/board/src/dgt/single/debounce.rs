//! Believing a board only when it has said a thing twice.
//!
//! Single-board mode has no checksum, and one damaged byte can turn e4 into e3. So changes are held
//! until a reading of all the squares agrees with them, and a clock reading until the next does.

use flagfall_proto::v1::ClockFace;

use crate::dgt::clock::{Lever, Reading};
use crate::event::{BoardEvent, Placement, Step};

/// More squares than this in disagreement are not one damaged message, but a gap.
const DAMAGED_SQUARES: usize = 2;
/// The most that is held for a board that never confirms anything.
const MOST_HELD: usize = 1024;
/// A clock reading that nothing bears out holds the squares back for this many checks at most.
const CLOCK_PATIENCE: u8 = 5;

#[derive(Debug)]
enum Held {
    Change(Step),
    Clock { reading: Reading, believed: bool },
}

pub(super) enum Verdict {
    /// The squares must be read again.
    Unsure,
    Confirmed(Vec<BoardEvent>),
    /// The board is far from where its changes lead.
    Gap,
}

/// Holds a board's changes and clock readings back until a second reading confirms them.
#[derive(Debug)]
pub(super) struct Debouncer {
    /// Where the changes heard so far lead.
    position: Placement,
    /// A reading of the squares that disagreed with `position`, with the changes since.
    rival: Option<Placement>,
    /// The position has to be passed on whole.
    is_untold: bool,
    held: Vec<Held>,
    lever: Lever,
    last_reading: Option<Reading>,
    waits_for_the_clock: u8,
    told_face: ClockFace,
}

impl Default for Debouncer {
    fn default() -> Self {
        Self {
            position: Placement::BARE,
            rival: None,
            is_untold: true,
            held: Vec::new(),
            lever: Lever::default(),
            last_reading: None,
            waits_for_the_clock: 0,
            told_face: ClockFace::default(),
        }
    }
}

impl Debouncer {
    pub(super) fn position(&self) -> Placement {
        self.position
    }

    pub(super) fn is_pending(&self) -> bool {
        !self.held.is_empty() || self.rival.is_some() || self.is_untold
    }

    pub(super) fn doubts_the_clock(&self) -> bool {
        let mut beliefs = self.held.iter().filter_map(|held| match held {
            Held::Clock { believed, .. } => Some(*believed),
            Held::Change(_) => None,
        });
        beliefs.next_back() == Some(false)
    }

    /// Forgets what is held, which the board's memory has covered.
    pub(super) fn start_afresh(&mut self) {
        self.held.clear();
        self.is_untold = false;
        self.told_face = self.last_reading.unwrap_or_default().face;
    }

    pub(super) fn change(&mut self, step: Step) {
        self.position.apply(&step);
        if let Some(rival) = &mut self.rival {
            rival.apply(&step);
        }
        self.hold(Held::Change(step));
    }

    /// A mere tick is passed on at once, unless something is held before it.
    pub(super) fn clock(&mut self, reading: Reading) -> Vec<BoardEvent> {
        let reading = self.lever.correct(reading);
        let believed = self.last_reading.replace(reading).is_some_and(|it| reading.bears_out(&it));
        if believed && !self.is_pending() {
            return self.release_clock(reading);
        }
        let last = self.held.iter_mut().rfind(|held| matches!(held, Held::Clock { .. }));
        if let Some(Held::Clock { believed: last_believed, .. }) = last {
            *last_believed |= believed;
        }
        self.hold(Held::Clock { reading, believed });
        Vec::new()
    }

    /// Compares a reading of all the squares with what was heard.
    pub(super) fn check(&mut self, shown: Placement) -> Verdict {
        let disagreements = self.position.changes_to(&shown).len();
        let rival = self.rival.take();
        if disagreements > 0 {
            if rival != Some(shown) {
                self.rival = Some(shown);
                return Verdict::Unsure;
            }
            (self.position, self.is_untold) = (shown, true);
        }
        if disagreements > DAMAGED_SQUARES {
            (self.held, self.is_untold) = (vec![Held::Change(Step::Whole(shown))], false);
            return Verdict::Gap;
        }
        if self.doubts_the_clock() && self.waits_for_the_clock < CLOCK_PATIENCE {
            self.waits_for_the_clock += 1;
            return Verdict::Unsure;
        }
        self.waits_for_the_clock = 0;
        let is_untold = std::mem::take(&mut self.is_untold);
        let mut events =
            Vec::from_iter(is_untold.then(|| BoardEvent::Steps(vec![Step::Whole(shown)])));
        for held in std::mem::take(&mut self.held) {
            match (held, events.last_mut()) {
                (Held::Change(_), _) if is_untold => {}
                (Held::Change(step), Some(BoardEvent::Steps(steps))) => steps.push(step),
                (Held::Change(step), _) => events.push(BoardEvent::Steps(vec![step])),
                (Held::Clock { reading, believed: true }, _) => {
                    events.extend(self.release_clock(reading));
                }
                (Held::Clock { .. }, _) => {}
            }
        }
        Verdict::Confirmed(events)
    }

    fn release_clock(&mut self, reading: Reading) -> Vec<BoardEvent> {
        let before = std::mem::replace(&mut self.told_face, reading.face);
        let press = Step::press_between(&before, &reading.face);
        press
            .map(|press| BoardEvent::Steps(vec![press]))
            .into_iter()
            .chain(reading.events())
            .collect()
    }

    fn hold(&mut self, held: Held) {
        if self.held.len() == MOST_HELD {
            self.held.clear();
            self.is_untold = true;
        }
        self.held.push(held);
    }
}
