//! A game as the reports that its board will send.

use std::time::Duration;

use flagfall_proto::ms;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{Clocks, GameResult, MoveSeen, Side};
use flagfall_rules::{Color, TimeControl, UciMove, Verdict};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    /// Time on the game's clock since the step before.
    pub(crate) after: Duration,
    pub(crate) seen: Seen,
    /// How many of the game's incidents the arbiter must have dealt with first.
    pub(crate) incidents_closed: u32,
    /// It need not wait for the round to start.
    pub(crate) is_preparation: bool,
}

impl Step {
    fn new(after: Duration, seen: Seen) -> Self {
        Self { after, seen, incidents_closed: 0, is_preparation: false }
    }

    pub(crate) fn of_move(thought: Duration, uci: UciMove, clock: Option<Duration>) -> Self {
        Self::new(thought, Seen::Move(MoveSeen { uci: uci.to_string(), clock_ms: clock.map(ms) }))
    }
}

/// The steps, and how many incidents they cause. Every script ends with the players' signal, so
/// whoever sees that knows that the game is whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Script(pub(crate) Vec<Step>, u32);

impl Script {
    pub(crate) fn then(&mut self, after: Duration, seen: Seen) {
        self.0.push(Step { incidents_closed: self.1, ..Step::new(after, seen) });
    }

    /// `fen` is empty for the usual position.
    pub(crate) fn start_from(&mut self, fen: &str) {
        if !fen.is_empty() {
            self.then(Duration::ZERO, Seen::StartPosition(fen.into()));
        }
    }

    pub(crate) fn wait_for_the_arbiter(&mut self) {
        self.1 += 1;
    }

    pub(crate) fn start_clock(&mut self, control: &TimeControl, first: Color) {
        let [white_ms, black_ms] =
            [Color::White, Color::Black].map(|color| Some(ms(control.starting_time(color))));
        self.then(
            Duration::ZERO,
            Seen::Clocks(Clocks { white_ms, black_ms, running: side(first).into() }),
        );
    }

    pub(crate) fn play(&mut self, thought: Duration, uci: UciMove, clock: Option<Duration>) {
        self.then(thought, Step::of_move(thought, uci, clock).seen);
    }

    pub(crate) fn signal(mut self, result: GameResult) -> Self {
        self.then(Duration::from_secs(3), Seen::Result(result.into()));
        self
    }
}

impl FromIterator<Step> for Script {
    fn from_iter<T: IntoIterator<Item = Step>>(steps: T) -> Self {
        Self(steps.into_iter().collect(), 0)
    }
}

pub(crate) fn side(color: Color) -> Side {
    color.fold_wb(Side::White, Side::Black)
}

pub(crate) fn result(verdict: Verdict) -> GameResult {
    match verdict {
        Verdict::Win(winner) => winner.fold_wb(GameResult::WhiteWins, GameResult::BlackWins),
        Verdict::Draw => GameResult::Draw,
    }
}
