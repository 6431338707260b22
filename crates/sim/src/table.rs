//! One simulated table: it waits for a game, plays its script, and waits for the next.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use flagfall_board::{Device, Link, LinkError, Reporter};
use flagfall_proto::JoinCode;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{Assignment, Clocks};
use tokio::sync::mpsc;
use tokio::time::Instant;

use crate::faults::{DeviceClock, Fault, Faults};
use crate::script::Step;
use crate::tally::Tally;
use crate::{Settings, repertoire};

const UNACKNOWLEDGED_TIMED: usize = 4096;

/// A report on its way to be timed.
struct Sent {
    number: u64,
    due: Instant,
    is_move: bool,
}

/// The device is switched off and on, and forgets what it had not delivered.
struct Restart;

/// One table, from when its device is switched on.
struct Table<'a> {
    number: u32,
    restarts: u64,
    settings: &'a Settings,
    tally: &'a Tally,
    reporter: Reporter,
    sent: mpsc::Sender<Sent>,
    unacknowledged: AtomicU64,
}

/// Runs until the hall turns the device away.
pub(crate) async fn run(
    code: JoinCode,
    number: u32,
    settings: Arc<Settings>,
    tally: Tally,
) -> LinkError {
    let speed = settings.speed.filter(|_| settings.pace.is_none());
    let speed_percent = speed.map_or(0, |speed| (speed * 100.0) as u32);
    let mut device = Device::new(format!("sim-{number:04}"), number);
    device.speed_percent = speed_percent;
    let mut restarts = 0;
    loop {
        let (link, reporter) = Link::new(code.clone(), device.clone());
        let ((sent, to_time), unacknowledged) = (mpsc::channel(UNACKNOWLEDGED_TIMED), 0.into());
        let (settings, tally) = (&*settings, &tally);
        let table = Table { number, restarts, settings, tally, reporter, sent, unacknowledged };
        tokio::select! {
            error = link.run() => return error,
            Some(Restart) = table.play_games() => {}
            Some(()) = table.time_acknowledgements(to_time) => {}
        }
        tally.counts().reports -= table.unacknowledged.into_inner();
        restarts += 1;
    }
}

impl Table<'_> {
    async fn play_games(&self) -> Option<Restart> {
        let mut assignments = self.reporter.assignment();
        assignments.wait_for(|first| first.table != 0).await.ok()?;
        // A table counts as busy until it has heard from the hall, also after a restart.
        self.tally.counts().busy -= 1;
        if self.restarts == 0 {
            self.tally.note_a_connection();
        }
        if self.settings.pace.is_some() {
            self.tally.all_connected().await;
        }
        let mut last_game = 0;
        loop {
            let is_new = |next: &Assignment| self.game(next) != last_game && !next.finished;
            let next = assignments.wait_for(|next| next.game != 0 && is_new(next));
            last_game = self.game(&*next.await.ok()?);
            self.tally.counts().busy += 1;
            let is_off = |now: &Assignment| self.game(now) != last_game || now.finished;
            let is_on = |now: &Assignment| now.started || self.settings.sensor;
            let assignment =
                assignments.wait_for(|now| is_on(now) || is_off(now)).await.ok()?.clone();
            // The arbiter may end a game at any time, and then its players stop.
            tokio::select! {
                biased;
                _ = assignments.wait_for(is_off) => {}
                restart = self.play(&assignment) => if restart.is_some() {
                    return restart;
                }
            }
            self.tally.counts().busy -= 1;
        }
    }

    fn game(&self, assignment: &Assignment) -> u32 {
        repertoire::game_played(self.settings, assignment)
    }

    async fn play(&self, assignment: &Assignment) -> Option<Restart> {
        let steps = repertoire::steps(self.settings, assignment)?;
        let seed = self.settings.seed ^ u64::from(assignment.game) ^ (self.restarts << 32);
        let mut faults = self.settings.faults.then(|| Faults::new(seed));
        let mut clock = faults.as_mut().map_or_else(DeviceClock::steady, Faults::clock);
        let mut due = self.first_due();
        for step in steps.skip(assignment.reports_held as usize) {
            if self.wait_for_the_arbiter(&step).await {
                due = self.first_due();
            }
            due = self.due_after(due, &step);
            if self.tally.is_past_the_end(due) {
                return None;
            }
            match due > Instant::now() {
                true => tokio::time::sleep_until(due).await,
                false => tokio::task::yield_now().await,
            }
            if self.wait_for_the_arbiter(&step).await {
                due = Instant::now();
            }
            self.send(assignment.game, clock.advance(step.after), step.seen, due).await?;
            match faults.as_mut().and_then(Faults::next_fault) {
                Some(Fault::Disconnect) => self.reporter.cut(),
                Some(Fault::Duplicate) => self.reporter.repeat(),
                Some(Fault::ClockJump(to)) => clock.jump(to),
                Some(Fault::Restart) => return Some(Restart),
                None => {}
            }
        }
        self.tally.counts().games += 1;
        None
    }

    /// With a pace, each table has its own share of the beat.
    fn first_due(&self) -> Instant {
        let now = Instant::now();
        let Some(pace) = self.settings.pace else { return now };
        let share = pace.mul_f64(f64::from(self.number) / f64::from(self.tally.counts().boards));
        let late = (now + pace - share - self.tally.began()).as_nanos() % pace.as_nanos().max(1);
        now + pace - Duration::from_nanos(late as u64)
    }

    fn due_after(&self, last: Instant, step: &Step) -> Instant {
        match (self.settings.pace, self.settings.speed) {
            (Some(pace), _) if matches!(step.seen, Seen::Move(_)) => last + pace,
            (Some(_), _) => last,
            (None, Some(speed)) => {
                last + Duration::try_from_secs_f64(step.after.as_secs_f64() / speed)
                    .unwrap_or_default()
            }
            (None, None) => Instant::now(),
        }
    }

    async fn send(&self, game: u32, device_time: Duration, seen: Seen, due: Instant) -> Option<()> {
        // The place is taken first, so that a game cut short leaves no report untimed.
        let place = self.sent.reserve().await.ok()?;
        let is_move = matches!(seen, Seen::Move(_) | Seen::Press(_));
        let number = self.reporter.report_at(game, device_time, seen).await;
        self.tally.counts().send(due);
        self.unacknowledged.fetch_add(1, Ordering::Relaxed);
        place.send(Sent { number, due, is_move });
        Some(())
    }

    /// Holds a step back while play is stopped or a ruling is owed. Returns whether it had to.
    async fn wait_for_the_arbiter(&self, step: &Step) -> bool {
        let may_go_on = |now: &Assignment| {
            (now.started || step.is_preparation)
                && (self.settings.unattended || now.incidents_closed >= step.incidents_closed)
                && (!now.halted
                    || matches!(step.seen, Seen::Call(_) | Seen::Clocks(Clocks { running: 0, .. })))
        };
        let mut assignments = self.reporter.assignment();
        let must_wait = !may_go_on(&assignments.borrow());
        must_wait && assignments.wait_for(may_go_on).await.is_ok()
    }

    async fn time_acknowledgements(&self, mut sent: mpsc::Receiver<Sent>) -> Option<()> {
        let mut acknowledged = self.reporter.acknowledged();
        loop {
            let Sent { number, due, is_move } = sent.recv().await?;
            acknowledged.wait_for(|&through| through >= number).await.ok()?;
            self.unacknowledged.fetch_sub(1, Ordering::Relaxed);
            self.tally.counts().acknowledge(due, is_move);
        }
    }
}
