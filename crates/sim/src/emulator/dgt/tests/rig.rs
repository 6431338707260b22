//! The emulator and the real driver joined in memory, and what the driver owes of what was played.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use flagfall_board::bridge::Mode;
use flagfall_board::internals::{Output, Placement, ReportBuilder, SerialDriver, Step, steps_of};
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{Assignment, ClockSide, Report};

use crate::emulator::dgt::chain::Chain;
use crate::emulator::row::Row;
use crate::emulator::table::{Table, Touch};
use crate::emulator::{Cable, Order, Play};

const TICK: Duration = Duration::from_millis(5);

/// A position that came about, a press by a side with so many seconds left, or a clock being set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Moment {
    Position(Placement),
    Press(ClockSide, u32),
    Clock,
}

/// The emulator and the bridge's own driver and scribes, joined in memory.
pub(super) struct Rig {
    chain: Chain,
    mode: Mode,
    line: SerialDriver,
    out: Output,
    now: Duration,
    is_plugged: bool,
    /// All that the driver has written.
    pub(super) sent: Vec<u8>,
    pub(super) boards: BTreeMap<String, (ReportBuilder, Vec<Report>)>,
}

impl Rig {
    pub(super) fn new(boards: u16, speed: f64, seed: u64, cable: Cable, mode: Mode) -> Self {
        let play = Play { speed, seed, ..Play::new(boards, "3+2".parse().unwrap()) };
        let (chain, line) = (Chain::new(play, &cable), SerialDriver::new(mode));
        let (out, now, sent, boards) = Default::default();
        Self { chain, mode, line, out, now, is_plugged: true, sent, boards }
    }

    fn builder(kept: &[Report]) -> ReportBuilder {
        ReportBuilder::resume(kept, Assignment { table: 1, game: 1, ..Assignment::default() })
    }

    pub(super) fn run(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds / TICK.as_secs_f64()) as u32 {
            self.now += TICK;
            self.sent.extend(&self.out.bytes);
            let sent = Some(std::mem::take(&mut self.out.bytes)).filter(|_| self.is_plugged);
            let heard = self.chain.exchange(self.now, &sent.unwrap_or_default());
            self.line.handle(self.now, if self.is_plugged { &heard } else { &[] }, &mut self.out);
            for (name, event) in self.out.events.drain(..) {
                let (builder, kept) =
                    self.boards.entry(name).or_insert_with(|| (Self::builder(&[]), Vec::new()));
                let device_time_ms = self.now.as_millis() as u64;
                let report =
                    |(game, seen)| Report { number: 0, game, device_time_ms, seen: Some(seen) };
                kept.extend(builder.see("port", event).into_iter().map(report));
            }
        }
        self
    }

    pub(super) fn order(&mut self, order: Order) -> &mut Self {
        self.chain.obey(order);
        self
    }

    pub(super) fn unplug_for(&mut self, seconds: f64) -> &mut Self {
        self.is_plugged = false;
        self.run(seconds).is_plugged = true;
        self
    }

    /// All is lost but the outboxes, a reply on its way included.
    pub(super) fn restart_bridge(&mut self) -> &mut Self {
        self.line = SerialDriver::new(self.mode);
        self.boards.values_mut().for_each(|(builder, kept)| *builder = Self::builder(kept));
        self
    }

    pub(super) fn finish(&mut self) -> &mut Self {
        while !self.chain.row.news.iter().any(|line| line.starts_with("over")) {
            self.run(1.0);
        }
        self.run(30.0)
    }

    fn reports(&self, board: usize) -> impl Iterator<Item = &Report> {
        self.boards[&format!("dgt-0{}", 1001 + board)].1.iter().filter(|report| report.game == 1)
    }

    pub(super) fn seen(&self, board: usize) -> impl Iterator<Item = &Seen> {
        self.reports(board).flat_map(|report| &report.seen)
    }

    /// The board's reports as moments. With no checksum, a position counts only where the driver
    /// checked all the squares, which is the last of those reported at one time.
    fn moments(&self, board: usize, link: Link) -> Vec<Moment> {
        let (mut now, mut moments) = (placement(&Table::new(0)), Vec::new());
        let reports = Vec::from_iter(self.reports(board));
        for batch in reports.chunk_by(|a, b| a.device_time_ms == b.device_time_ms) {
            let before = now;
            for step in batch.iter().flat_map(|report| &report.seen).flat_map(steps_of) {
                now.apply(&step);
                moments.extend(match step {
                    Step::Press(press) => {
                        Some(Moment::Press(press.side(), press.left_over_ms() / 1000))
                    }
                    _ => (link != Link::SingleDamaged).then_some(Moment::Position(now)),
                });
            }
            moments.extend(
                (link == Link::SingleDamaged && now != before).then_some(Moment::Position(now)),
            );
        }
        moments
    }

    pub(super) fn silences(&self, board: usize) -> usize {
        self.seen(board).filter(|seen| matches!(seen, Seen::Health(it) if it.silent)).count()
    }

    /// What happened on each board, and when, to a tenth of a second.
    fn played(&self) -> Vec<Vec<(u32, Moment)>> {
        let mut row = Row::new(self.chain.row.play().clone());
        let position = |table: &Table| Moment::Position(placement(table));
        let mut played = Vec::from_iter(row.tables.iter().map(|it| vec![(0, position(it))]));
        row.obey(Order::Go, |_, _, _| {});
        for tenth in 0..10_000 {
            row.advance(Duration::from_millis(100), |index, table, touch| match touch {
                Touch::Square(..) => played[index].push((tenth, position(table))),
                Touch::Lever(side, ms) => {
                    played[index].push((tenth, Moment::Press(side, ms / 1000)))
                }
                Touch::Clock => played[index].push((tenth, Moment::Clock)),
            });
        }
        played
    }

    /// Asserts that each board's reports are what happened on it, in order, with nothing added, and
    /// that they end where it did. Returns the presses that are missing.
    #[track_caller]
    pub(super) fn missing_presses(&self, link: Link) -> Vec<(u32, Moment)> {
        let (played, row) = (self.played(), &self.chain.row);
        assert_eq!(self.boards.len(), played.len(), "boards found: {:?}", self.boards.keys());
        let (mut missing, seed) = (Vec::new(), row.play().seed);
        for (board, played) in played.iter().enumerate() {
            let all = 0..played.len();
            let clock = Vec::from_iter(all.clone().filter(|&at| !played[at].1.is_position()));
            let mut owed =
                BTreeSet::from_iter(clock.iter().filter(|&&at| played[at].1 != Moment::Clock));
            let hurried = clock.windows(2).filter(|two| played[two[1]].0 - played[two[0]].0 < 10);
            for at in hurried.flatten().filter(|_| link != Link::Bus) {
                owed.remove(at);
            }
            let (moments, mut rest) = (self.moments(board, link), [all.clone(), all]);
            for (count, moment) in moments.iter().enumerate() {
                let may_lag = link == Link::SingleDamaged && !moment.is_position();
                let Some(at) = rest[usize::from(may_lag)].find(|&at| played[at].1 == *moment)
                else {
                    panic!("seed {seed}, board {board}, step {count}: {moment:?} is made up");
                };
                owed.remove(&at);
            }
            let end = Moment::Position(placement(&row.tables[board]));
            assert_eq!(moments.iter().rfind(|it| it.is_position()), Some(&end), "seed {seed}");
            missing.extend(owed.into_iter().map(|&at| played[at]));
        }
        missing
    }
}

/// How much a driver can know.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Link {
    /// Every change and every press.
    Bus,
    /// A press shows in two readings that agree, so not if the clock is touched again at once.
    Single,
    /// A damaged reading also puts a press off until the next.
    SingleDamaged,
}

impl Moment {
    fn is_position(self) -> bool {
        matches!(self, Self::Position(_))
    }
}

fn placement(table: &Table) -> Placement {
    Placement::from_fen(&table.pieces.to_string()).unwrap()
}
