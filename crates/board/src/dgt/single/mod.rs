//! Single-board mode: the board speaks unasked, and is asked to confirm what it said.

mod debounce;

use std::collections::VecDeque;
use std::time::Duration;

use debounce::{Debouncer, Verdict};

use super::Output;
use super::clock::Reading;
use super::frame::{self, Frame, MEMORY};
use super::memory::Records;
use crate::event::{BoardEvent, Step, dgt_name};

const PAUSE: Duration = Duration::from_millis(100);
const PATIENCE: Duration = Duration::from_millis(500);
/// The memory takes 8.3 s.
const LONGEST_REPLY: Duration = Duration::from_secs(12);
/// An idle board is silent, and a lost change is otherwise never noticed.
const CHECK_EVERY: Duration = Duration::from_secs(2);
pub(super) const BATTERY_EVERY: Duration = Duration::from_secs(60);
/// Unanswered questions in a row that make a board silent.
const SILENCE: u32 = 4;
const MEMORY_TRIES: u32 = 3;
/// How far the memory may be ahead of the last change that the board has spoken of.
const MEMORY_LEAD: usize = 8;

const SQUARES: u8 = 0x86;
const CLOCK: u8 = 0x8D;
const CHANGE: u8 = 0x8E;
const SERIAL: u8 = 0x91;

/// All that is ever sent. Some other bytes change a board for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Idle = 0x40,
    Clock = 0x41,
    Squares = 0x42,
    Serial = 0x45,
    Memory = 0x49,
    ToBus = 0x4A,
    Push = 0x4B,
    Battery = 0x4C,
}

impl Command {
    /// The id of the answer that every board gives.
    fn reply(self) -> Option<u8> {
        match self {
            Self::Squares => Some(SQUARES),
            Self::Serial => Some(SERIAL),
            Self::Memory => Some(MEMORY),
            Self::Idle | Self::Clock | Self::ToBus | Self::Push | Self::Battery => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Starting,
    Naming,
    /// Reading the squares, to check the memory against.
    Looking,
    Recalling,
    Following,
}

#[derive(Debug, Default)]
pub(super) struct Single {
    stage: Stage,
    /// Until naming is over, only what was heard last.
    name: Option<String>,
    debouncer: Debouncer,
    /// What was confirmed while the memory was being read, in case that fails.
    meanwhile: Vec<BoardEvent>,
    queue: VecDeque<Command>,
    awaited: Option<u8>,
    unanswered: u32,
    memory_tries: u32,
    sent_at: Duration,
    answered_at: Duration,
    deadline: Duration,
    next_check: Duration,
    next_battery: Duration,
}

impl Single {
    pub(super) fn deadline(&self) -> Duration {
        self.deadline
    }

    pub(super) fn has_answered(&self) -> bool {
        self.name.is_some()
    }

    pub(super) fn is_deserted(&self) -> bool {
        self.unanswered >= SILENCE
    }

    pub(super) fn handle(
        &mut self,
        now: Duration,
        heard: usize,
        frames: &[Frame],
        out: &mut Output,
    ) {
        // A board may send its memory unasked, and any answer then waits behind that.
        if heard > 0 && self.awaited.is_some() {
            let patience = (now + PATIENCE).min(self.answered_at + LONGEST_REPLY);
            self.deadline = self.deadline.max(patience);
        }
        for frame in frames {
            if self.hear(frame, out).is_some() && self.awaited == Some(frame.id()) {
                (self.awaited, self.unanswered, self.answered_at) = (None, 0, now);
            }
            if self.awaited.is_none() {
                self.deadline = self.sent_at + PAUSE;
            }
        }
        if now < self.deadline {
            return;
        }
        match self.awaited.take() {
            Some(MEMORY) => self.recall(None, out),
            Some(_) => self.miss(out),
            None => {}
        }
        let Some(command) = self.next_command(now) else {
            self.deadline = self.next_check;
            return;
        };
        out.bytes.push(command as u8);
        (self.awaited, self.sent_at) = (command.reply(), now);
        self.deadline = now + self.awaited.map_or(PAUSE, |_| PATIENCE);
    }

    fn next_command(&mut self, now: Duration) -> Option<Command> {
        if let Some(command) = self.queue.pop_front() {
            return Some(command);
        }
        match self.stage {
            Stage::Starting => {
                self.stage = Stage::Naming;
                Some(Command::Idle)
            }
            Stage::Naming => Some(Command::Serial),
            Stage::Recalling => Some(Command::Memory),
            Stage::Following if now >= self.next_check => {
                self.next_check = now + CHECK_EVERY;
                self.queue.extend([Command::Clock, Command::Squares]);
                // A board forgets its mode in the shortest of power cuts.
                Some(Command::Push)
            }
            // A stopped clock never repeats itself unasked.
            Stage::Looking | Stage::Following if self.debouncer.doubts_the_clock() => {
                self.queue.push_back(Command::Squares);
                Some(Command::Clock)
            }
            Stage::Looking => Some(Command::Squares),
            Stage::Following if self.debouncer.is_pending() || self.unanswered > 0 => {
                Some(Command::Squares)
            }
            Stage::Following if now >= self.next_battery => {
                self.next_battery = now + BATTERY_EVERY;
                Some(Command::Battery)
            }
            Stage::Following => None,
        }
    }

    fn miss(&mut self, out: &mut Output) {
        self.unanswered = self.unanswered.saturating_add(1);
        if self.is_deserted() {
            if self.stage != Stage::Naming {
                self.tell([BoardEvent::Silent], out);
            }
            *self = Self { unanswered: self.unanswered, ..Self::default() };
        }
    }

    /// `None` for a frame that makes no sense.
    fn hear(&mut self, frame: &Frame, out: &mut Output) -> Option<()> {
        match (frame.id(), frame.body()) {
            (SERIAL, digits) if self.stage == Stage::Naming => {
                let name = dgt_name(str::from_utf8(digits).ok()?.trim())?;
                if self.name.replace(name) == self.name {
                    self.stage = Stage::Looking;
                    self.queue.extend([Command::Push, Command::Clock]);
                    self.tell([BoardEvent::Present], out);
                }
            }
            _ if matches!(self.stage, Stage::Starting | Stage::Naming) => return None,
            (CHANGE, &[square, code]) => self.debouncer.change(frame::change(square, code)?),
            (CLOCK, bytes) => {
                let events = self.debouncer.clock(Reading::read(bytes)?);
                self.pass_on(events, out);
            }
            (SQUARES, codes) => match self.debouncer.check(frame::placement(codes)?) {
                Verdict::Unsure => {}
                Verdict::Gap => self.stage = Stage::Recalling,
                Verdict::Confirmed(events) => {
                    self.pass_on(events, out);
                    if self.stage == Stage::Looking {
                        self.stage = Stage::Recalling;
                    }
                }
            },
            (MEMORY, bytes) if self.awaited == Some(MEMORY) => self.recall(Some(bytes), out),
            _ => self.tell([BoardEvent::Battery(frame.battery_percent()?)], out),
        }
        Some(())
    }

    /// The memory has no checksum either, so it counts only if it leads to what is on the board.
    /// Older boards send all of it, and newer ones only what they have not sent before.
    fn steps_in(&self, memory: &[u8]) -> Option<Vec<Step>> {
        let (mut records, mut steps) = (Records::default(), Vec::new());
        records.read(memory, &mut steps);
        records.read(&[], &mut steps);
        let shown = self.debouncer.position();
        // The squares of which it says nothing have not changed.
        let (mut position, mut reached) = (shown, 0);
        for (count, step) in (1..).zip(&steps) {
            position.apply(step);
            reached = if position == shown { count } else { reached };
        }
        let lead = steps.split_off(reached);
        steps.push(Step::Whole(shown));
        (lead.len() <= MEMORY_LEAD).then_some(steps)
    }

    fn recall(&mut self, memory: Option<&[u8]>, out: &mut Output) {
        self.memory_tries += 1;
        let events = match memory.and_then(|memory| self.steps_in(memory)) {
            Some(steps) => {
                self.debouncer.start_afresh();
                self.meanwhile.clear();
                vec![BoardEvent::Excerpt(steps)]
            }
            None if self.memory_tries < MEMORY_TRIES => {
                // The game stands still for as long as this takes, and must not look live.
                self.tell((self.memory_tries == 1).then_some(BoardEvent::Silent), out);
                return self.stage = Stage::Looking;
            }
            None => std::mem::take(&mut self.meanwhile),
        };
        self.tell((self.memory_tries > 1).then_some(BoardEvent::Present), out);
        (self.stage, self.memory_tries, self.next_check) = (Stage::Following, 0, Duration::ZERO);
        self.tell(events, out);
    }

    fn pass_on(&mut self, events: Vec<BoardEvent>, out: &mut Output) {
        match self.stage {
            Stage::Following => self.tell(events, out),
            _ => self.meanwhile.extend(events),
        }
    }

    fn tell(&self, events: impl IntoIterator<Item = BoardEvent>, out: &mut Output) {
        let name = self.name.clone().unwrap_or_default();
        out.events.extend(events.into_iter().map(|event| (name.clone(), event)));
    }
}
