//! A time control and the ways it is written out.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use shakmaty::{ByColor, Color};

use super::parse::{self, Source, TimeControlError};

/// The extra time that comes with each move (Article 6.3).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bonus {
    /// No extra time.
    #[default]
    None,
    /// Added before each move, and kept if unused.
    Increment(Duration),
    /// Runs out before the main time starts, and is lost if unused.
    Delay(Duration),
}

impl Bonus {
    /// The extra time a move, of either kind.
    pub fn per_move(self) -> Duration {
        match self {
            Self::None => Duration::ZERO,
            Self::Increment(time) | Self::Delay(time) => time,
        }
    }

    pub(crate) fn increment(self) -> Duration {
        if let Self::Increment(time) = self { time } else { Duration::ZERO }
    }
}

/// One period of a time control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Period {
    /// The moves due in it, or `None` for all that remain. A last period with a count repeats.
    pub moves: Option<u32>,
    /// The time added when it begins.
    pub time: Duration,
    /// The extra time for each of its moves.
    pub bonus: Bonus,
}

/// The periods each player has.
///
/// As arbiters write it, a bare number is minutes, and seconds after a `+`:
///
/// ```
/// use flagfall_rules::TimeControl;
///
/// let control: TimeControl = "40/90+30, 30+30".parse()?;
/// assert_eq!(control.to_string(), "40/90 min + 30 s, 30 min + 30 s");
/// assert_eq!(control.to_pgn(), "40/5400+30:1800+30");
/// assert_eq!("25 min + 10 s".parse(), TimeControl::from_pgn("1500+10"));
/// # Ok::<(), flagfall_rules::TimeControlError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// Never empty. Shared, so that copying a game copies no periods.
    pub(super) periods: ByColor<Arc<[Period]>>,
}

impl TimeControl {
    /// Reads a PGN `TimeControl` tag or TRF record 222, where a bare number is seconds.
    pub fn from_pgn(text: &str) -> Result<Self, TimeControlError> {
        parse::time_control(text, Source::Pgn)
    }

    /// Reads the free text of a report's heading, such as TRF record 122. It is read as if typed,
    /// except that in `90'/40 + 30' + 30"` the increment runs from move 1.
    pub fn from_report(text: &str) -> Result<Self, TimeControlError> {
        parse::time_control(text, Source::Report)
    }

    /// Stands in where no control has been announced. It has no time, and no clock is held to it.
    pub fn unknown() -> Self {
        Self { periods: ByColor::new_with(|_| [Period::default()].into()) }
    }

    /// False for [`TimeControl::unknown`].
    pub fn is_known(&self) -> bool {
        self.period(Color::White, 0) != Period::default()
    }

    /// As arbiters write it, like `40/90+30, 30+30`, with units only if it needs them.
    pub fn to_short(&self) -> String {
        let minutes = |time: Duration| (time.as_secs() / 60).to_string();
        let short = self.write(Color::White, ", ", minutes, ["+", " d", ""]);
        if short.parse().as_ref() == Ok(self) { short } else { self.to_string() }
    }

    /// The form of PGN and TRF, in seconds. Neither has a delay, which is written as in `300d5`.
    pub fn to_pgn(&self) -> String {
        let [white, black] = [Color::White, Color::Black]
            .map(|color| self.write(color, ":", |time| time.as_secs().to_string(), ["+", "d", ""]));
        if white == black { white } else { format!("W{white}-B{black}") }
    }

    /// A player's periods in order. There is at least one.
    pub fn periods(&self, color: Color) -> &[Period] {
        self.periods.get(color)
    }

    /// Whether both players have the same time.
    pub fn is_equal(&self) -> bool {
        self.periods.white == self.periods.black
    }

    /// The same, but for the time of one player's first period.
    #[must_use]
    pub fn with_time(&self, color: Color, time: Duration) -> Self {
        let (mut control, mut periods) = (self.clone(), self.periods(color).to_vec());
        periods[0].time = time;
        *control.periods.get_mut(color) = periods.into();
        control
    }

    /// What the clock shows before the game. The first move's increment is on it: 1:30:30 at 90+30.
    pub fn starting_time(&self, color: Color) -> Duration {
        let first = self.period(color, 0);
        first.time + first.bonus.increment()
    }

    /// The period with this index, counting the repeats of the last.
    pub(crate) fn period(&self, color: Color, index: u32) -> Period {
        let periods = self.periods(color);
        periods.get(index as usize).or(periods.last()).copied().unwrap_or_default()
    }

    /// The index of the period a player is in after completing `moves`.
    pub(crate) fn period_index(&self, color: Color, mut moves: u32) -> u32 {
        let mut index = 0;
        while let Some(due) = self.period(color, index).moves.filter(|&due| due <= moves) {
            moves -= due;
            index += 1;
        }
        index
    }

    /// The period a player is in after completing `moves`.
    pub(crate) fn period_after(&self, color: Color, moves: u32) -> Period {
        self.period(color, self.period_index(color, moves))
    }

    /// All the time a player has been given on completing `moves`, the bonuses included.
    pub(crate) fn allowance(&self, color: Color, moves: u32) -> Duration {
        let begun = self.period_index(color, moves.saturating_sub(1));
        let periods = (0..=begun).map(|index| self.period(color, index).time);
        periods.chain((0..moves).map(|done| self.period_after(color, done).bonus.per_move())).sum()
    }

    /// The number of moves a player has completed when the period with this index begins.
    pub(crate) fn moves_before(&self, color: Color, index: u32) -> u32 {
        (0..index).filter_map(|earlier| self.period(color, earlier).moves).sum()
    }

    fn write(
        &self,
        color: Color,
        separator: &str,
        time: fn(Duration) -> String,
        [plus, delay, unit]: [&str; 3],
    ) -> String {
        let periods = self.periods(color);
        // A lone delay at the end would be read as applying to every period.
        let spell_out_none = periods.iter().any(|period| matches!(period.bonus, Bonus::Delay(_)));
        let written = periods.iter().map(|period| {
            let moves = period.moves.map(|moves| format!("{moves}/")).unwrap_or_default();
            let bonus = match period.bonus {
                Bonus::None if !spell_out_none => String::new(),
                Bonus::Delay(extra) => format!("{delay}{}{unit}", extra.as_secs()),
                bonus => format!("{plus}{}{unit}", bonus.per_move().as_secs()),
            };
            format!("{moves}{}{bonus}", time(period.time))
        });
        written.collect::<Vec<_>>().join(separator)
    }
}

/// Reads what arbiters write: `90+30`, `40/90+30, 30+30`, `25 min + 10 s`, `G/60 d5`,
/// `White 5 min, Black 4 min`, or a sentence from the regulations, in one of the main languages. A
/// bare time of 300 or more, or a colon between periods, marks the PGN form, in seconds.
impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse::time_control(text, Source::Typed)
    }
}

/// Always with units, and in a form that reads back.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_known() {
            return f.pad("the event's time control");
        }
        let with_unit = |time: Duration| match time.as_secs() {
            seconds if seconds > 0 && seconds % 60 == 0 => format!("{} min", seconds / 60),
            seconds => format!("{seconds} s"),
        };
        let [white, black] = [Color::White, Color::Black]
            .map(|color| self.write(color, ", ", with_unit, [" + ", " delay ", " s"]));
        if white == black { f.pad(&white) } else { f.pad(&format!("White {white}; Black {black}")) }
    }
}
