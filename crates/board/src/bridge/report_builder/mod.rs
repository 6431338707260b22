//! Turning one board's events into reports: each thing once, under the game that it belongs to.

mod recall;

use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{
    Assignment, BoardHealth, ClockFace, ClockPress, ClockSide, Report, SquareSeen, SquaresSeen,
};

use crate::event::{BoardEvent, EMPTY, Placement, Step};

const CHANGES_IN_A_REPORT: usize = 64;
/// The most steps that are kept for a board with no table: as many as its own memory holds.
const MOST_UNFILED: usize = 4_000;

/// A game, and what to report under it.
pub(crate) type Entry = (u32, Seen);

/// How far the board has come under one game's id.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    #[default]
    Untidy,
    SetUp,
    Signalled,
    /// Whatever is played from here on is another game.
    SetUpAgain,
}

impl Phase {
    fn after(self, position: Placement) -> Self {
        match self {
            Self::Untidy if position.is_set_up() => Self::SetUp,
            Self::SetUp if position.signals_a_result() => Self::Signalled,
            Self::Signalled if position.is_set_up() => Self::SetUpAgain,
            same => same,
        }
    }
}

/// Builds one board's reports, and remembers what has been reported. It knows neither network nor
/// time.
#[derive(Debug, Default)]
pub struct ReportBuilder {
    position: Option<Placement>,
    last_press: Option<ClockPress>,
    moved_since_press: bool,
    /// The last reading of the clock, whether it was reported or not.
    face: Option<ClockFace>,
    pressed_since_face: bool,
    /// A match's next game is in play from the moment it is given. Until the clock is started for it, that
    /// shows the last game's times and flag, or is being set, and the hall would rule on it.
    awaits_clock: bool,
    health: BoardHealth,
    told_health: Option<BoardHealth>,
    /// Whether everything that has happened on the board has been heard of.
    is_abreast: bool,
    assignment: Assignment,
    /// The game that reports go under. It follows the assignment only while abreast.
    game: u32,
    is_placed: bool,
    phase: Phase,
    /// The steps since the pieces were last set up, kept while they belong to no game that the hall has given.
    unfiled: Vec<Step>,
    entries: Vec<Entry>,
}

impl ReportBuilder {
    /// Goes on from the reports that an outbox has kept, and the assignment that it last heard.
    pub fn resume(kept: &[Report], assignment: Assignment) -> Self {
        let mut builder = Self { is_placed: assignment.table != 0, assignment, ..Self::default() };
        for report in kept {
            if std::mem::replace(&mut builder.game, report.game) != report.game {
                (builder.phase, builder.unfiled) = Default::default();
            }
            for step in report.seen.iter().flat_map(steps_of) {
                builder.note(step);
            }
        }
        builder
    }

    /// Takes the hall's latest word on the board's game.
    pub fn assign(&mut self, assignment: Assignment) -> Vec<Entry> {
        self.assignment = assignment;
        if self.is_abreast {
            self.follow_assignment();
        }
        std::mem::take(&mut self.entries)
    }

    /// Takes an event of the board from the port named, and returns the reports to send.
    pub fn see(&mut self, port: &str, event: BoardEvent) -> Vec<Entry> {
        match event {
            BoardEvent::Present => (self.health.silent, self.health.port) = (false, port.into()),
            BoardEvent::Silent => {
                (self.health.silent, self.is_abreast, self.face) = (true, false, None)
            }
            BoardEvent::Steps(steps) => self.catch_up(&steps),
            BoardEvent::Memory(steps) => self.recall(&steps),
            BoardEvent::Excerpt(steps) => {
                self.recall(&recall::anchor(self.position, self.last_press, &steps));
            }
            BoardEvent::Clock(face) => self.read_clock(face),
            BoardEvent::ClockBatteryLow(low) => self.health.clock_battery_low = low,
            BoardEvent::Battery(percent) => self.health.battery_percent = Some(percent),
        }
        if self.told_health.as_ref() != Some(&self.health) {
            self.told_health = Some(self.health.clone());
            self.entries.push((self.game, Seen::Health(self.health.clone())));
        }
        std::mem::take(&mut self.entries)
    }

    fn recall(&mut self, steps: &[Step]) {
        let known = self
            .position
            .and_then(|it| recall::resume_at(it, self.last_press, self.moved_since_press, steps));
        if let Some(start) = known {
            return self.catch_up(&steps[start..]);
        }
        // With nothing to join on to, the board's past belongs to no game that is known.
        self.position = None;
        for &step in steps {
            self.note(step);
        }
        let now = Vec::from_iter(self.position.map(|it| Seen::Placement(it.to_string())));
        self.entries.extend(now.into_iter().map(|seen| (self.game, seen)));
        self.catch_up(&[]);
    }

    /// If a new game began unheard, it gets the steps since the pieces were last set up.
    fn catch_up(&mut self, steps: &[Step]) {
        let began_unheard =
            self.assignment.game != self.game && self.assignment.started && self.is_placed;
        let set_up = began_unheard.then(|| recall::last_set_up(self.position, steps)).flatten();
        let (earlier, later) = steps.split_at(set_up.unwrap_or(steps.len()));
        self.file(earlier);
        if self.position.is_some() {
            self.is_abreast = true;
            self.follow_assignment();
        }
        self.file(later);
    }

    fn follow_assignment(&mut self) {
        let Assignment { table, game, leg, started, finished, reports_held, .. } = self.assignment;
        let was_placed = std::mem::replace(&mut self.is_placed, table != 0);
        let is_new = std::mem::replace(&mut self.game, game) != game;
        let is_settled = self.is_placed && (is_new || !was_placed);
        let unfiled = if is_settled { std::mem::take(&mut self.unfiled) } else { Vec::new() };
        if !is_new {
            return;
        }
        (self.phase, self.awaits_clock) = (Phase::default(), leg > 1);
        // A board brings along the moves already played on it if it is given its table late, or if its players
        // began a match's next game before the last result was confirmed.
        let is_late = (!was_placed || leg > 1)
            && started
            && !finished
            && reports_held == 0
            && !unfiled.is_empty();
        let now = self.position.take().map(Step::Whole);
        self.file(if is_late { &unfiled } else { now.as_slice() });
        self.face = self.face.filter(|_| !self.awaits_clock);
        self.entries.extend(self.face.map(|face| (game, Seen::Face(face))));
    }

    fn file(&mut self, steps: &[Step]) {
        for &step in steps {
            if !self.note(step) {
                continue;
            }
            let seen = match step {
                Step::Whole(placement) => Seen::Placement(placement.to_string()),
                Step::Press(press) => Seen::Press(press),
                Step::Square { square, piece } => {
                    let piece = (piece != EMPTY).then_some(char::from(piece)).into_iter().collect();
                    let change = SquareSeen { square: square.into(), piece };
                    if let Some((_, Seen::Squares(last))) = self.entries.last_mut()
                        && last.changes.len() < CHANGES_IN_A_REPORT
                    {
                        last.changes.push(change);
                        continue;
                    }
                    Seen::Squares(SquaresSeen { changes: vec![change] })
                }
            };
            self.entries.push((self.game, seen));
        }
    }

    /// Follows a step, and says whether it was news.
    fn note(&mut self, step: Step) -> bool {
        let before = self.position;
        match (step, &mut self.position) {
            (Step::Whole(placement), _) => self.position = Some(placement),
            (_, None) => return false,
            (Step::Press(press), _) => {
                (self.last_press, self.pressed_since_face) = (Some(press), true);
                self.awaits_clock = false;
            }
            (Step::Square { .. }, Some(position)) => position.apply(&step),
        }
        let has_moved = self.position != before;
        let is_news = has_moved || matches!(step, Step::Press(_));
        if is_news {
            self.moved_since_press = has_moved;
        }
        self.phase = self.position.map_or(self.phase, |position| self.phase.after(position));
        if is_news && (!self.is_placed || self.phase == Phase::SetUpAgain) {
            match self.position.filter(|position| has_moved && position.is_set_up()) {
                Some(set_up) => self.unfiled = vec![Step::Whole(set_up)],
                None if (1..MOST_UNFILED).contains(&self.unfiled.len()) => self.unfiled.push(step),
                None => self.unfiled.clear(),
            }
        }
        is_news
    }

    /// Reports a reading unless ticks and presses explain it.
    fn read_clock(&mut self, now: ClockFace) {
        self.awaits_clock &= self.phase == Phase::Untidy || now.running() == ClockSide::Unspecified;
        if self.awaits_clock {
            return;
        }
        let pressed = std::mem::take(&mut self.pressed_since_face);
        let explains = |before: ClockFace| {
            let times = ClockFace { left_ms: now.left_ms, right_ms: now.right_ms, ..before };
            match (before.running(), now.running()) {
                (ClockSide::Unspecified, _) | (_, ClockSide::Unspecified) => before == now,
                _ if (ClockFace { running: now.running, ..times }) != now => false,
                (was, is) if pressed || was != is => true,
                (ClockSide::Left, _) => {
                    now.left_ms <= before.left_ms && now.right_ms == before.right_ms
                }
                _ => now.right_ms <= before.right_ms && now.left_ms == before.left_ms,
            }
        };
        if !self.face.replace(now).is_some_and(explains) {
            self.entries.push((self.game, Seen::Face(now)));
        }
    }
}

/// The steps that a report stands for.
pub fn steps_of(seen: &Seen) -> Vec<Step> {
    let step = |change: &SquareSeen| {
        let piece = change.piece.bytes().next().unwrap_or(EMPTY);
        Some(Step::Square { square: change.square.try_into().ok()?, piece })
    };
    match seen {
        Seen::Placement(text) => Vec::from_iter(Placement::from_fen(text).map(Step::Whole)),
        Seen::Squares(squares) => squares.changes.iter().filter_map(step).collect(),
        Seen::Press(press) => vec![Step::Press(*press)],
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests;
