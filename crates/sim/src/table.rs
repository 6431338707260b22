//! One simulated table: it waits for a game, plays its script, and waits for the next.

use std::sync::Arc;
use std::time::Duration;

use flagfall_board::{Device, Link, LinkError, Reporter};
use flagfall_proto::JoinCode;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{Assignment, Clocks, Seat};
use flagfall_rules::{ByColor, TimeControl};
use tokio::sync::mpsc;
use tokio::time::Instant;

use crate::invented::Board;
use crate::script::{Script, Step};
use crate::tally::Tally;
use crate::{Settings, recorded, staged};

/// With faults on, the connection drops after about one report in this many.
const REPORTS_BETWEEN_CUTS: u32 = 40;
const UNACKNOWLEDGED_TIMED: usize = 4096;

struct Table {
    settings: Arc<Settings>,
    reporter: Reporter,
    tally: Tally,
    /// Each report's number and scheduled time, on their way to be timed.
    sent: mpsc::Sender<(u64, Instant)>,
}

/// Runs until the hall turns the device away.
pub(crate) async fn run(
    code: JoinCode,
    table: u32,
    settings: Arc<Settings>,
    tally: Tally,
) -> LinkError {
    let speed_percent = settings.speed.map_or(0, |speed| (speed * 100.0) as u32);
    let (link, reporter) =
        Link::new(code, Device { name: format!("sim-{table:04}"), table, speed_percent });
    let (sent, to_time) = mpsc::channel(UNACKNOWLEDGED_TIMED);
    let table = Table { settings, reporter, tally, sent };
    let playing = async {
        tokio::join!(table.play_games(), table.time_acknowledgements(to_time));
        std::future::pending().await
    };
    tokio::select! {
        error = link.run() => error,
        never = playing => never,
    }
}

impl Table {
    async fn play_games(&self) -> Option<()> {
        let mut assignments = self.reporter.assignment();
        let mut last_game = 0;
        loop {
            last_game = assignments
                .wait_for(|next| next.game != 0 && next.game != last_game && !next.finished)
                .await
                .ok()?
                .game;
            self.tally.counts().busy += 1;
            let is_off = |now: &Assignment| now.game != last_game || now.finished;
            let assignment =
                assignments.wait_for(|now| now.started || is_off(now)).await.ok()?.clone();
            // The arbiter may end a game at any time, and then its players stop.
            tokio::select! {
                biased;
                _ = assignments.wait_for(is_off) => {}
                () = self.play(&assignment) => {}
            }
            self.tally.counts().busy -= 1;
        }
    }

    async fn play(&self, assignment: &Assignment) {
        let Some(script) = self.script(assignment) else { return };
        let mut faults = fastrand::Rng::with_seed(self.settings.seed ^ u64::from(assignment.game));
        let mut due = Instant::now();
        for step in script.0.into_iter().skip(assignment.reports_held as usize) {
            if let Some(speed) = self.settings.speed {
                due += Duration::try_from_secs_f64(step.after.as_secs_f64() / speed)
                    .unwrap_or_default();
                tokio::time::sleep_until(due).await;
            } else {
                tokio::task::yield_now().await;
                due = Instant::now();
            }
            if self.wait_for_the_arbiter(&step).await {
                due = Instant::now();
            }
            // The place is taken first, so that a game cut short leaves no report untimed.
            let Ok(place) = self.sent.reserve().await else { return };
            place.send((self.reporter.report(assignment.game, step.seen).await, due));
            self.tally.counts().reports += 1;
            if self.settings.faults && faults.u32(..REPORTS_BETWEEN_CUTS) == 0 {
                self.reporter.cut();
            }
        }
        self.tally.counts().games += 1;
    }

    /// Holds a step back while play is stopped or a ruling is owed. Returns whether it had to.
    async fn wait_for_the_arbiter(&self, step: &Step) -> bool {
        let may_go_on = |now: &Assignment| {
            (self.settings.unattended || now.incidents_closed >= step.incidents_closed)
                && (!now.halted
                    || matches!(step.seen, Seen::Call(_) | Seen::Clocks(Clocks { running: 0, .. })))
        };
        let mut assignments = self.reporter.assignment();
        let must_wait = !may_go_on(&assignments.borrow());
        must_wait && assignments.wait_for(may_go_on).await.is_ok()
    }

    fn script(&self, assignment: &Assignment) -> Option<Script> {
        let control = TimeControl::from_pgn(&assignment.time_control).ok()?;
        let games = &self.settings.games;
        // Game ids follow the boards and the rounds, so the file is played in order and wraps round.
        let place = assignment.game as usize - 1;
        let scene = self.settings.stage.get(place).map(|&kind| staged::scene(kind, &control));
        if let Some(index) = place.checked_rem(games.len()).filter(|_| scene.is_none()) {
            return Some(recorded::script(&games[index], &control));
        }
        let rating = |seat: &Option<Seat>| seat.as_ref().map_or(0, |seat| seat.rating);
        let ratings =
            ByColor { white: rating(&assignment.white), black: rating(&assignment.black) };
        let seed = fastrand::Rng::with_seed(self.settings.seed).u64(..)
            ^ fastrand::Rng::with_seed(!u64::from(assignment.game)).u64(..);
        let board = scene.unwrap_or_else(|| {
            let mut board = Board::new(&assignment.start_position, &control);
            board.start_clock();
            board
        });
        Some(board.finish(seed, ratings))
    }

    async fn time_acknowledgements(&self, mut sent: mpsc::Receiver<(u64, Instant)>) -> Option<()> {
        let mut acknowledged = self.reporter.acknowledged();
        loop {
            let (number, due) = sent.recv().await?;
            acknowledged.wait_for(|&through| through >= number).await.ok()?;
            self.tally.counts().acknowledge(due.elapsed());
        }
    }
}
