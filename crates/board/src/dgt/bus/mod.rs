//! Bus mode: one question at a time, to each board in turn, and now and then a call for new boards.

mod member;

use std::time::Duration;

use member::{Member, Query};

use super::Output;
use super::frame::{Frame, bus_command};
use super::single::{BATTERY_EVERY, Command};
use crate::event::BoardEvent;

const PING: u8 = 0x87;
const PING_REPLY_BYTES: usize = 6;
const EVERY_BOARD: u16 = 0;
/// The advised 80 ms, and time for a USB adapter to pass the bytes on.
const PATIENCE: Duration = Duration::from_millis(110);
/// A board's whole memory takes 8.3 s. Noise must not hold the line for longer.
const LONGEST_REPLY: Duration = Duration::from_secs(10);
const LONGEST_SHORT_REPLY: Duration = Duration::from_millis(500);
/// Boards answer a call at a random moment within 1.1 s.
const CALL: Duration = Duration::from_millis(1200);
const CALL_EVERY: Duration = Duration::from_secs(20);
const CALL_AFTER_COLLISION: Duration = Duration::from_secs(2);
/// Calls that bring no new board, before the next can wait. The first of all may be lost in
/// switching the boards to bus mode.
const FRUITLESS_CALLS: u32 = 2;
/// Boards that answer a call and then nothing, before a line with no others is taken for no bus.
const MOST_IMAGINED: usize = 2;
/// A wired board has no battery, and never answers.
const BATTERY_TRIES: u32 = 3;
/// A board scans its squares only four or five times a second.
const QUICKEST_ROUND: Duration = Duration::from_millis(100);
/// Ten times a usual chain.
const MOST_BOARDS: usize = 128;

#[derive(Clone, Copy, Debug, Default)]
enum Task {
    #[default]
    Resting,
    Asking {
        member: usize,
        ask: Query,
        give_up_at: Duration,
    },
    Calling {
        /// Bytes heard that were no board's whole answer.
        stray_bytes: usize,
    },
    /// The question belongs to single-board mode, so the board is off the bus meanwhile.
    ReadingBattery,
}

#[derive(Debug, Default)]
pub(super) struct Bus {
    members: Vec<Member>,
    task: Task,
    deadline: Duration,
    round_began: Duration,
    next_call: Duration,
    fruitless_calls: u32,
    imagined: usize,
    next_battery: Duration,
    battery_misses: u32,
}

impl Bus {
    pub(super) fn deadline(&self) -> Duration {
        self.deadline
    }

    /// No board has ever answered more than a ping, and enough calls have been made to say so.
    pub(super) fn is_deserted(&self) -> bool {
        let is_quiet = self.members.is_empty() && self.fruitless_calls > FRUITLESS_CALLS;
        (is_quiet || self.imagined >= MOST_IMAGINED)
            && self.members.iter().all(Member::is_rumoured)
            && matches!(self.task, Task::Resting)
    }

    pub(super) fn handle(
        &mut self,
        now: Duration,
        heard: usize,
        frames: &[Frame],
        out: &mut Output,
    ) {
        match &mut self.task {
            Task::Asking { give_up_at, .. } if heard > 0 => {
                self.deadline = (now + PATIENCE).min(*give_up_at);
            }
            Task::Calling { stray_bytes } => *stray_bytes += heard,
            _ => {}
        }
        for frame in frames {
            if let (Task::ReadingBattery, Some(percent)) = (self.task, frame.battery_percent()) {
                self.members[0].tell([BoardEvent::Battery(percent)], &mut out.events);
                (self.battery_misses, self.deadline) = (0, now);
            } else if let Some((address, payload)) = frame.on_bus() {
                self.hear(now, frame.id(), address, payload, out);
            }
        }
        if now < self.deadline {
            return;
        }
        match self.task {
            Task::Resting => {
                self.round_began = now;
                self.visit_from(0, now, out);
            }
            Task::Asking { member, ask: Query::Hush, .. } => self.hush_from(member + 1, now, out),
            Task::Asking { member, ask, .. } => {
                let next = self.members[member].unanswered(ask, now, &mut out.events);
                self.go_on(member, next, now, out);
            }
            Task::Calling { stray_bytes } => {
                self.fruitless_calls = self.fruitless_calls.saturating_add(1);
                let is_empty = !self.members.iter().any(Member::is_answering);
                self.next_call = match stray_bytes {
                    _ if is_empty || self.fruitless_calls <= FRUITLESS_CALLS => now,
                    0 => now + CALL_EVERY,
                    _ => now + CALL_AFTER_COLLISION,
                };
                self.task = Task::Resting;
                if self.next_call >= now + CALL_EVERY {
                    self.read_battery(now, out);
                }
            }
            Task::ReadingBattery => {
                out.bytes.push(Command::ToBus as u8);
                (self.task, self.deadline) = (Task::Resting, now + QUICKEST_ROUND);
            }
        }
    }

    /// Every board would answer at once, so this is only for a board that a call has just shown to
    /// be alone on its line, as a wireless one is.
    fn read_battery(&mut self, now: Duration, out: &mut Output) {
        let is_due = now >= self.next_battery && self.battery_misses < BATTERY_TRIES;
        if is_due && self.members.len() == 1 {
            out.bytes.push(Command::Battery as u8);
            (self.next_battery, self.battery_misses) =
                (now + BATTERY_EVERY, self.battery_misses + 1);
            (self.task, self.deadline) = (Task::ReadingBattery, now + LONGEST_SHORT_REPLY);
        }
    }

    fn hear(&mut self, now: Duration, id: u8, address: u16, payload: &[u8], out: &mut Output) {
        let sender = self.members.iter().position(|member| member.address() == address);
        match (&mut self.task, sender) {
            (&mut Task::Asking { member, ask, .. }, Some(sender))
                if member == sender && ask.is_answered_by(id) =>
            {
                if ask == Query::Hush {
                    return self.hush_from(member + 1, now, out);
                }
                let next = self.members[member].answered(ask, payload, now, &mut out.events);
                self.go_on(member, next, now, out);
            }
            // The board has let go of these events, however late they come.
            (_, Some(sender)) if Query::Changes.is_answered_by(id) => {
                self.members[sender].take(payload)
            }
            (Task::Calling { stray_bytes }, _) if id == PING && address != EVERY_BOARD => {
                *stray_bytes = stray_bytes.saturating_sub(PING_REPLY_BYTES);
                match sender {
                    Some(sender) => self.members[sender].wake(),
                    None if self.members.len() < MOST_BOARDS => {
                        self.members.push(Member::new(address));
                        self.fruitless_calls = 0;
                    }
                    None => {}
                }
            }
            _ => {}
        }
    }

    fn go_on(&mut self, member: usize, next: Option<Query>, now: Duration, out: &mut Output) {
        match next {
            Some(ask) => self.ask(member, ask, now, out),
            None => self.visit_from(member + 1, now, out),
        }
    }

    fn visit_from(&mut self, first: usize, now: Duration, out: &mut Output) {
        let mut members = self.members.iter_mut().enumerate().skip(first);
        if let Some((member, ask)) = members.find_map(|(index, it)| Some((index, it.visit(now)?))) {
            return self.ask(member, ask, now, out);
        }
        self.imagined += self.members.extract_if(.., |member| member.was_imagined()).count();
        if now >= self.next_call {
            self.hush_from(0, now, out);
        } else {
            (self.task, self.deadline) = (Task::Resting, self.round_began + QUICKEST_ROUND);
        }
    }

    /// Tells each known board to let the coming call pass, and then makes it.
    fn hush_from(&mut self, first: usize, now: Duration, out: &mut Output) {
        match (first..self.members.len()).find(|&index| self.members[index].is_answering()) {
            Some(member) => self.ask(member, Query::Hush, now, out),
            None => {
                out.bytes.extend(bus_command(PING, EVERY_BOARD));
                (self.task, self.deadline) = (Task::Calling { stray_bytes: 0 }, now + CALL);
            }
        }
    }

    fn ask(&mut self, member: usize, ask: Query, now: Duration, out: &mut Output) {
        out.bytes.extend(bus_command(ask as u8, self.members[member].address()));
        let (first_byte, whole) = match ask {
            Query::Changes | Query::Repeat | Query::History => (PATIENCE, LONGEST_REPLY),
            Query::Mark => (2 * PATIENCE, LONGEST_SHORT_REPLY),
            Query::Clock | Query::Squares | Query::Ping | Query::Hush => {
                (PATIENCE, LONGEST_SHORT_REPLY)
            }
        };
        self.task = Task::Asking { member, ask, give_up_at: now + whole };
        self.deadline = now + first_byte;
    }
}
