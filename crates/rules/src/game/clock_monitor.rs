//! What a clock's readings give away about how it is set.
//!
//! Readings go missing, presses are doubled and arbiters add time unannounced, so only what no
//! rightly set clock could show is reported, and each fault once.

use std::time::Duration;

use shakmaty::{ByColor, Color};

use super::{Finding, Game};
use crate::Situation;
use crate::words::minutes;

/// The increment of Guideline III.4.
pub(crate) const ADDED_INCREMENT: Duration = Duration::from_secs(5);
/// Boards round their readings and sample them late.
const ROUNDING: Duration = Duration::from_secs(2);
/// A gain larger than this is no increment but time from the arbiter.
const LARGEST_INCREMENT: Duration = Duration::from_secs(30);
/// A doubled press or two can explain fewer small gains than this.
const GAINS_THAT_TELL: u8 = 3;

/// Whether the time of the period a player is in has reached the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PeriodTime {
    Given,
    /// The clock showed less than the period's time when the period began.
    Owed,
    /// No reading shows it either way.
    Unknown,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ClockMonitor {
    /// The last reading, and the moves completed by then.
    last: Option<(Duration, u32)>,
    /// The reading at the first press.
    first: Option<Duration>,
    /// Whether the next reading may be anything, the arbiter having reset the clock.
    trusted: bool,
    /// Time a ruling added that has yet to show.
    expected: Duration,
    /// The index of the last period whose time was seen to arrive.
    given: u32,
    /// The index of the last period whose time was seen to be missing.
    owed: u32,
    small_gains: u8,
    /// Whether a wrong setting has been reported.
    reported: bool,
    /// The period in which the player fell under five minutes (8.4).
    short_in: Option<u32>,
}

impl Game {
    /// Whether a player has to keep score at present (8.1.1, 8.4, A.2).
    pub(crate) fn must_keep_score(&self, color: Color) -> bool {
        let period = self.terms.time_control.period_index(color, self.moves_by(color));
        !self.terms.is_fast() && self.watches[color].short_in != Some(period)
    }

    pub(crate) fn period_time(&self, color: Color) -> PeriodTime {
        let period = self.terms.time_control.period_index(color, self.moves_by(color));
        match self.watches[color] {
            ClockMonitor { given, .. } if given >= period => PeriodTime::Given,
            ClockMonitor { owed, .. } if owed == period => PeriodTime::Owed,
            _ => PeriodTime::Unknown,
        }
    }

    pub(super) fn period_time_given(&mut self, color: Color) {
        self.watches[color].given =
            self.terms.time_control.period_index(color, self.moves_by(color));
    }

    pub(super) fn trust_the_next_readings(&mut self) {
        for color in Color::ALL {
            let period = self.terms.time_control.period_index(color, self.moves_by(color));
            let clock_monitor = &mut self.watches[color];
            (clock_monitor.trusted, clock_monitor.given) = (true, clock_monitor.given.min(period));
        }
    }

    pub(super) fn allow_for(&mut self, color: Color, added: Duration, set: Option<Duration>) {
        let raised = set.unwrap_or_default().saturating_sub(self.clocks[color].unwrap_or_default());
        let expected = &mut self.watches[color].expected;
        *expected = expected.saturating_add(added.max(raised));
    }

    pub(super) fn read_clock(
        &mut self,
        left: ByColor<Duration>,
        running: Option<Color>,
    ) -> Option<Finding> {
        let unstarted = running.is_none() && self.ply_count() == 0 && !self.started;
        self.started |= running.is_some();
        self.running = running;
        let [white, black] = [Color::White, Color::Black].map(|side| {
            let wrong = unstarted && self.is_short_before_the_start(side, left[side]);
            let seen = self.observe(side, left[side], false);
            seen.or_else(|| wrong.then(|| self.wrong_setting(side, left[side]))?)
        });
        white.or(black).map(Finding::Noticed)
    }

    pub(super) fn read_press(&mut self, side: Color, left: Duration) -> Option<Finding> {
        if self.moves_by(side) == 1 {
            self.watches[side].first = Some(left).filter(|left| !left.is_zero());
        }
        let seen = self.observe(side, left, true);
        let short = self.ply_count() == 2 && self.both_began_short();
        seen.or_else(|| short.then(|| self.wrong_setting(side, left))?).map(Finding::Noticed)
    }

    fn is_short_before_the_start(&self, side: Color, left: Duration) -> bool {
        // Some clocks show the first increment only once they are started.
        !left.is_zero()
            && left.saturating_add(ROUNDING) < self.terms.time_control.period(side, 0).time
    }

    /// Lateness shortens one side's time. Both short by the same large amount is the setting.
    fn both_began_short(&self) -> bool {
        let missing = |side: Color| {
            let start = self.terms.time_control.starting_time(side);
            Some(start.saturating_sub(self.watches[side].first?)).filter(|&gap| gap > start / 5)
        };
        let gaps = missing(Color::White).zip(missing(Color::Black));
        gaps.is_some_and(|(white, black)| white.abs_diff(black) < minutes(1))
    }

    fn wrong_setting(&mut self, side: Color, shown: Duration) -> Option<Situation> {
        let is_news = self.ending.is_none()
            && !self.watches.iter().any(|clock_monitor| clock_monitor.reported);
        self.watches[side].reported = true;
        is_news.then_some(Situation::WrongClockSetting { shown: Some((side, shown)) })
    }

    /// Takes in one side's reading. One not made at a press may be a move ahead of the record.
    fn observe(&mut self, side: Color, left: Duration, at_press: bool) -> Option<Situation> {
        self.clocks[side] = Some(left);
        // An unplugged clock reads zero.
        if left.is_zero() || self.ending.is_some() || !self.terms.time_control.is_known() {
            return None;
        }
        let (moves, ahead) = (self.moves_by(side), u32::from(!at_press));
        let gain = self.gain(side, left, moves + ahead);
        let control = &self.terms.time_control;
        let index = control.period_index(side, moves);
        let period = control.period(side, index);
        let begins_period = at_press && index > 0 && moves == control.moves_before(side, index);
        let clock_monitor = &mut self.watches[side];
        let is_first = clock_monitor.last.replace((left, moves)).is_none();
        if left < minutes(5) && period.bonus.per_move() < LARGEST_INCREMENT {
            clock_monitor.short_in = Some(index);
        }
        if !std::mem::take(&mut clock_monitor.trusted) && gain > ROUNDING {
            return self.explain(side, left, gain, moves + ahead, is_first && moves <= 1);
        }
        if begins_period && clock_monitor.given < index && left < period.time {
            clock_monitor.owed = index;
            let is_late = self.terms.regulations.period_time_on_move;
            return is_late.then_some(Situation::PeriodTimeLate { side, flag_fell: false });
        }
        None
    }

    /// By how much `left` exceeds the last reading and the bonuses since.
    fn gain(&self, side: Color, left: Duration, moves: u32) -> Duration {
        let control = &self.terms.time_control;
        let (before, since) = self.watches[side].last.unwrap_or((control.starting_time(side), 0));
        let added = if self.standing.increment_added { ADDED_INCREMENT } else { Duration::ZERO };
        let bonus = |done: u32| {
            let [this, next] =
                [done, done + 1].map(|n| control.period_after(side, n).bonus.per_move());
            this.max(next) + added
        };
        left.saturating_sub(before).saturating_sub((since..moves).map(bonus).sum())
    }

    fn explain(
        &mut self,
        side: Color,
        left: Duration,
        gain: Duration,
        moves: u32,
        is_first: bool,
    ) -> Option<Situation> {
        let control = &self.terms.time_control;
        let unannounced = self.terms.laws().wrong_claim_penalty + ADDED_INCREMENT;
        let clock_monitor = &mut self.watches[side];
        let expected = clock_monitor.expected.min(gain);
        clock_monitor.expected -= expected;
        let gain = gain - expected;
        let (index, next) =
            (control.period_index(side, moves), control.period(side, clock_monitor.given + 1));
        let has_next = control.period(side, clock_monitor.given).moves.is_some();
        if clock_monitor.given < index && gain > unannounced.min(next.time / 2) {
            clock_monitor.given = index;
            None
        } else if is_first {
            let doubled_press = control.period(side, 0).bonus.per_move() + ROUNDING;
            (gain > doubled_press).then(|| self.wrong_setting(side, left))?
        } else if has_next && gain > unannounced && gain <= next.time + unannounced {
            clock_monitor.given += 1;
            Some(Situation::PeriodTimeEarly { side, gained: gain })
        } else if gain > unannounced {
            Some(Situation::TimeGained { side, gained: gain })
        } else if gain > ROUNDING && gain <= LARGEST_INCREMENT {
            clock_monitor.small_gains = clock_monitor.small_gains.saturating_add(1);
            let tells = clock_monitor.small_gains == GAINS_THAT_TELL && !clock_monitor.reported;
            clock_monitor.reported |= tells;
            tells.then_some(Situation::WrongIncrement { side, extra: gain })
        } else {
            None
        }
    }
}
