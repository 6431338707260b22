//! One board on a bus: what to ask it next, and what its answers mean.
//!
//! A visit reads the clock, takes the board's new events, and now and then checks all its squares.
//! Asking for events uses them up, so once that has gone unanswered the board is asked only to
//! repeat itself until it has.

use std::time::Duration;

use crate::dgt::clock::{Lever, Reading};
use crate::dgt::frame;
use crate::dgt::memory::{self, Records};
use crate::event::{BoardEvent, NamedEvent, Placement, Step, dgt_name};

/// Unanswered questions in one visit, before the next board has its turn.
const SETBACKS_A_VISIT: u32 = 3;
/// Unanswered questions in a row that make a board silent.
const SILENCE: u32 = 6;
/// A board that answers all else may have nothing to repeat, as after a power cut.
const REPEAT_TRIES: u32 = 12;
/// Each can hold the line for seconds.
const HISTORY_TRIES: u32 = 4;
const TRY_SILENT_EVERY: Duration = Duration::from_secs(2);
const CHECK_EVERY: Duration = Duration::from_secs(10);
/// After a spoilt answer events are read twice, since two damaged bytes can cancel in the checksum.
const WARY_FOR: Duration = Duration::from_secs(120);
/// Unanswered times in a row, before a board is taken not to know a question.
const OPTIONAL_TRIES: u32 = 3;
/// A new mark in the board's memory keeps its history as short as one game. One is set only after
/// this many bytes, which is more than a mark itself adds.
const BYTES_BETWEEN_MARKS: usize = 200;

/// A question, by its command byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Query {
    Clock = 0x81,
    Squares = 0x82,
    Changes = 0x83,
    Repeat = 0x84,
    Mark = 0x85,
    History = 0x86,
    Ping = 0x87,
    Hush = 0x8A,
}

impl Query {
    /// Whether a frame with this id answers it.
    pub(super) fn is_answered_by(self, id: u8) -> bool {
        match self {
            Self::Clock => id == 0x84,
            Self::Squares => id == 0x83,
            Self::Changes | Self::Repeat => frame::UPDATE_IDS.contains(&id),
            Self::Mark => id == 0x88,
            Self::History => id == 0x86,
            Self::Ping | Self::Hush => id == 0x87,
        }
    }
}

/// A question that some boards never answer. Those are asked it only now and then.
#[derive(Debug, Default)]
struct Optional {
    misses: u32,
    next_try: Duration,
}

impl Optional {
    fn is_ignored(&self) -> bool {
        self.misses >= OPTIONAL_TRIES
    }

    fn is_due(&self, now: Duration) -> bool {
        !self.is_ignored() || now >= self.next_try
    }

    /// Returns whether that was to be expected.
    fn miss(&mut self, now: Duration) -> bool {
        let was_ignored = self.is_ignored();
        (self.misses, self.next_try) = (self.misses.saturating_add(1), now + CHECK_EVERY);
        was_ignored
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Presence {
    /// It has answered nothing but pings. Colliding answers to a call can pass for one from a board
    /// that does not exist.
    Rumoured,
    Answering,
    Silent {
        next_try: Duration,
    },
}

/// How the steps gathered relate to those already passed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Continuity {
    Unbroken,
    /// The steps follow on, after a silence.
    Resumed,
    /// The steps come from the board's history, and may overlap with those passed on.
    Recalled,
}

#[derive(Debug)]
pub(super) struct Member {
    address: u16,
    presence: Presence,
    continuity: Continuity,
    unanswered: u32,
    setbacks: u32,
    clock: Optional,
    squares: Optional,
    repeats_left: u32,
    histories_left: u32,
    /// The board's last reply with events. `None` until one has been heard.
    last_packet: Option<Vec<u8>>,
    /// A reply with events that has been heard only once.
    unconfirmed: Option<Vec<u8>>,
    wary_until: Duration,
    records: Records,
    gathered: Vec<Step>,
    /// `None` while the history has no known start.
    bytes_since_mark: Option<usize>,
    /// All the squares, which count only if no event has come since.
    dump: Option<Placement>,
    /// Where the events lead, or else what the squares last read as.
    expected: Placement,
    next_check: Duration,
    lever: Lever,
    reading: Option<Reading>,
    /// The last reading, if the clock stood.
    stopped: Option<Reading>,
}

impl Member {
    pub(super) fn new(address: u16) -> Self {
        Self {
            address,
            presence: Presence::Rumoured,
            continuity: Continuity::Recalled,
            unanswered: 0,
            setbacks: 0,
            clock: Optional::default(),
            squares: Optional::default(),
            repeats_left: REPEAT_TRIES,
            histories_left: HISTORY_TRIES,
            last_packet: None,
            unconfirmed: None,
            wary_until: Duration::ZERO,
            records: Records::default(),
            gathered: Vec::new(),
            bytes_since_mark: None,
            dump: None,
            expected: Placement::BARE,
            next_check: Duration::ZERO,
            lever: Lever::default(),
            reading: None,
            stopped: None,
        }
    }

    pub(super) fn address(&self) -> u16 {
        self.address
    }

    pub(super) fn is_answering(&self) -> bool {
        self.presence == Presence::Answering
    }

    pub(super) fn is_rumoured(&self) -> bool {
        self.presence == Presence::Rumoured
    }

    pub(super) fn was_imagined(&self) -> bool {
        self.is_rumoured() && self.unanswered >= SILENCE
    }

    /// It answered a call, so it is worth asking at once.
    pub(super) fn wake(&mut self) {
        if let Presence::Silent { next_try } = &mut self.presence {
            *next_try = Duration::ZERO;
        }
    }

    /// The first question of a visit, unless the board is to be passed over.
    pub(super) fn visit(&mut self, now: Duration) -> Option<Query> {
        self.setbacks = 0;
        match self.presence {
            Presence::Silent { next_try } if now < next_try => None,
            // Every board answers a ping, which tells one that ignores a question from a silent one.
            _ if self.clock.is_ignored() && self.unanswered > 0 => Some(Query::Ping),
            _ if self.clock.is_due(now) => Some(Query::Clock),
            _ => Some(self.ask_for_events()),
        }
    }

    /// Takes an answer, and gives the visit's next question.
    pub(super) fn answered(
        &mut self,
        ask: Query,
        payload: &[u8],
        now: Duration,
        out: &mut Vec<NamedEvent>,
    ) -> Option<Query> {
        self.unanswered = 0;
        if ask == Query::Ping {
            return Some(Query::Clock);
        }
        if std::mem::replace(&mut self.presence, Presence::Answering) != Presence::Answering {
            self.tell([BoardEvent::Present], out);
        }
        let has_events = matches!(ask, Query::Changes | Query::Repeat) && !payload.is_empty();
        if has_events && now < self.wary_until {
            match self.unconfirmed.replace(payload.to_vec()) {
                Some(heard) if heard == payload => {}
                Some(_) if ask == Query::Repeat => return self.unanswered(ask, now, out),
                _ => {
                    self.repeats_left = REPEAT_TRIES;
                    return Some(Query::Repeat);
                }
            }
        }
        if matches!(ask, Query::Changes | Query::Repeat) {
            self.unconfirmed = None;
        }
        match ask {
            Query::Repeat
                if has_events
                    && self.is_new(payload)
                    && self.continuity != Continuity::Recalled =>
            {
                self.repeats_left = 0;
                return self.take_changes(payload, now, out);
            }
            Query::Clock => {
                self.clock = Optional::default();
                self.reading = Reading::read(payload).map(|it| self.lever.correct(it));
            }
            Query::Repeat => {
                // A first repeat is some earlier host's, and is in the history.
                self.last_packet.get_or_insert_with(|| payload.to_vec());
                self.take(payload);
                self.repeats_left = 0;
            }
            Query::History => {
                self.histories_left = 0;
                if let Some(history) = memory::anchored(payload) {
                    (self.records, self.gathered) = Default::default();
                    self.records.read(history, &mut self.gathered);
                    self.bytes_since_mark = Some(history.len());
                }
            }
            Query::Changes => return self.take_changes(payload, now, out),
            Query::Mark => self.bytes_since_mark = Some(0),
            Query::Squares => {
                (self.squares, self.dump) = (Optional::default(), frame::placement(payload));
            }
            Query::Ping | Query::Hush => {}
        }
        matches!(ask, Query::Clock | Query::Repeat | Query::History).then(|| self.ask_for_events())
    }

    /// Notes that no good answer came, and gives the visit's next question.
    pub(super) fn unanswered(
        &mut self,
        ask: Query,
        now: Duration,
        out: &mut Vec<NamedEvent>,
    ) -> Option<Query> {
        (self.unanswered, self.setbacks) = (self.unanswered.saturating_add(1), self.setbacks + 1);
        let was_expected = match ask {
            Query::Clock => self.clock.miss(now),
            Query::Squares => self.squares.miss(now),
            _ => false,
        };
        if !was_expected {
            self.wary_until = now + WARY_FOR;
        }
        match ask {
            // A board that gives no events is of no use on the bus, whatever else it answers.
            Query::Changes if self.is_rumoured() => self.unanswered = SILENCE,
            Query::Repeat if self.is_rumoured() => self.repeats_left = 0,
            Query::Changes => self.repeats_left = REPEAT_TRIES,
            Query::Repeat => self.repeats_left -= 1,
            Query::History => self.histories_left -= 1,
            _ => {}
        }
        if self.unanswered >= SILENCE && !self.is_rumoured() {
            if self.is_answering() {
                self.tell([BoardEvent::Silent], out);
            }
            if self.continuity == Continuity::Unbroken {
                self.continuity = Continuity::Resumed;
            }
            self.presence = Presence::Silent { next_try: now + TRY_SILENT_EVERY };
            (self.dump, self.next_check) = (None, now);
            return None;
        }
        match ask {
            _ if self.setbacks >= SETBACKS_A_VISIT || self.was_imagined() => None,
            Query::Clock if was_expected => Some(self.ask_for_events()),
            Query::Changes | Query::Repeat | Query::History => Some(self.ask_for_events()),
            Query::Clock | Query::Ping => Some(ask),
            Query::Squares | Query::Mark | Query::Hush => None,
        }
    }

    /// Takes a reply with events. Replies have no numbers, so one that equals the last is taken for
    /// a repeat; were it not, it would leave every square as it is.
    pub(super) fn take(&mut self, packet: &[u8]) {
        let is_new = self.is_new(packet);
        if is_new || packet.is_empty() {
            self.records.read(packet, &mut self.gathered);
        }
        if is_new {
            self.last_packet = Some(packet.to_vec());
            self.bytes_since_mark = self.bytes_since_mark.map(|bytes| bytes + packet.len());
        }
        self.dump.take_if(|_| !packet.is_empty());
    }

    fn is_new(&self, packet: &[u8]) -> bool {
        self.last_packet.as_ref().is_some_and(|last| last != packet)
    }

    fn ask_for_events(&self) -> Query {
        match (self.repeats_left, self.histories_left) {
            (1.., _) => Query::Repeat,
            (0, 1..) => Query::History,
            (0, 0) => Query::Changes,
        }
    }

    fn take_changes(
        &mut self,
        packet: &[u8],
        now: Duration,
        out: &mut Vec<NamedEvent>,
    ) -> Option<Query> {
        self.last_packet.get_or_insert_default();
        self.take(packet);
        // A board that lost power may also have lost its place among the events.
        if self.continuity != Continuity::Recalled && packet.contains(&memory::POWER_UP) {
            (self.continuity, self.histories_left) = (Continuity::Recalled, HISTORY_TRIES);
            return Some(Query::History);
        }
        self.gathered.iter().for_each(|step| self.expected.apply(step));
        // Squares that the events do not explain have to be read twice.
        let dump =
            self.dump.take().filter(|&dump| std::mem::replace(&mut self.expected, dump) == dump);
        self.gathered.extend(dump.map(Step::Whole));
        self.pass_on(out);
        if dump.is_some() {
            self.next_check = now + CHECK_EVERY;
        }
        let is_set_up = dump.is_some_and(|dump| dump.is_set_up());
        if self.bytes_since_mark.is_none_or(|bytes| is_set_up && bytes > BYTES_BETWEEN_MARKS) {
            return Some(Query::Mark);
        }
        let is_due = now >= self.next_check && self.squares.is_due(now);
        (is_due && packet.is_empty()).then_some(Query::Squares)
    }

    /// Events carry no time, so a clock is taken to have started before them and stopped after.
    fn pass_on(&mut self, out: &mut Vec<NamedEvent>) {
        let (steps, mut reading) = (std::mem::take(&mut self.gathered), self.reading.take());
        let stopped = self.stopped.filter(|_| self.continuity == Continuity::Unbroken);
        self.stopped = reading.map_or(stopped, |now| (!now.is_running()).then_some(now));
        let first_press = steps.iter().find_map(|step| match step {
            Step::Press(press) => Some(press.side),
            _ => None,
        });
        let started = match (stopped, first_press) {
            // The reading may be from after the presses, whose increments would then count twice.
            (Some(mut stopped), Some(side)) if stopped.face.left_ms.is_some() => {
                stopped.face.running = side;
                reading.is_some_and(|now| now.is_running()).then_some(stopped)
            }
            _ => reading.take_if(|now| stopped.is_some() && now.is_running()),
        };
        let events = match std::mem::replace(&mut self.continuity, Continuity::Unbroken) {
            Continuity::Unbroken if steps.is_empty() => None,
            Continuity::Unbroken | Continuity::Resumed => Some(BoardEvent::Steps(steps)),
            Continuity::Recalled => Some(BoardEvent::Memory(steps)),
        };
        let [before, after] =
            [started, reading].map(|it| it.into_iter().flat_map(|it| it.events()));
        self.tell(before.chain(events).chain(after), out);
    }

    pub(super) fn tell(
        &self,
        events: impl IntoIterator<Item = BoardEvent>,
        out: &mut Vec<NamedEvent>,
    ) {
        let name = dgt_name(&self.address.to_string()).unwrap_or_default();
        out.extend(events.into_iter().map(|event| (name.clone(), event)));
    }
}
