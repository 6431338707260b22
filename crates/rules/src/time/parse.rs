//! Reading a time control, from `90+30` to a sentence out of the regulations.

use std::sync::Arc;
use std::time::Duration;

use shakmaty::{ByColor, Color};

use super::control::{Bonus, Period, TimeControl};
use super::tokens::{MINUTE, Token, tokens};
use crate::words::excerpt;

const MOST_PERIODS: usize = 6;
const LONGEST_TIME: Duration = Duration::from_secs(24 * 3600);
/// Nobody plays five hours a side in one period, so from here a bare number is seconds.
const FEWEST_BARE_SECONDS: u64 = 300;
/// No period asks for more, so `90/40` has its numbers the wrong way round.
const MOST_MOVES: u64 = 80;

/// A time control that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("time control “{text}”: {cause}")]
pub struct TimeControlError {
    text: String,
    cause: String,
}

/// Where a text comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Pgn,
    /// Events store these texts, so one that reads must always read the same.
    Typed,
    /// A report's heading, where a `+` also joins periods that share one increment.
    Report,
}

/// The unit of a period's time when none is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bare {
    Minutes,
    Seconds,
}

pub(super) fn time_control(text: &str, source: Source) -> Result<TimeControl, TimeControlError> {
    read(text, source).map_err(|cause| TimeControlError { text: excerpt(text), cause })
}

fn read(text: &str, source: Source) -> Result<TimeControl, String> {
    let tokens = tokens(text)?;
    let bare = if source == Source::Pgn { Bare::Seconds } else { unit_of(&tokens)? };
    let sides = split_sides(&tokens)?;
    let (white, black) = (periods(sides.white, bare, source)?, periods(sides.black, bare, source)?);
    Ok(TimeControl { periods: ByColor { white, black } })
}

/// Tells the PGN form from the arbiter's, and refuses what could be either.
fn unit_of(tokens: &[Token]) -> Result<Bare, String> {
    let large = |token: &Token| matches!(token, Token::Bare(n) if n / 1000 >= FEWEST_BARE_SECONDS);
    if tokens.iter().any(large) {
        return Ok(Bare::Seconds);
    }
    for window in tokens.windows(3) {
        match *window {
            [Token::Bare(_), Token::Colon, Token::Bare(_)] => {
                return Err(
                    "a colon could mean hours or minutes; write 90 min or 1 h 30 min".into()
                );
            }
            [Token::Bare(time @ 120_000..), Token::Plus, Token::Bare(1000..=3000)] => {
                let time = time / 1000;
                return Err(format!("say which is meant, {time} s or {time} min"));
            }
            _ => {}
        }
    }
    Ok(Bare::Minutes)
}

fn split_sides(tokens: &[Token]) -> Result<ByColor<&[Token]>, String> {
    let parts: Vec<_> = tokens.split(|t| matches!(t, Token::Side(_) | Token::Versus)).collect();
    let marks = tokens.iter().filter(|t| matches!(t, Token::Side(_) | Token::Versus));
    match (&marks.copied().collect::<Vec<_>>()[..], &parts[..]) {
        ([], &[both]) => Ok(ByColor { white: both, black: both }),
        ([Token::Versus], &[white, black])
        | ([Token::Side(Color::White), Token::Side(Color::Black)], &[[], white, black])
        | ([Token::Side(Color::Black), Token::Side(Color::White)], &[[], black, white]) => {
            Ok(ByColor { white, black })
        }
        _ => Err("write unequal times as “White 5 min, Black 4 min”".to_owned()),
    }
}

/// One side's periods as they are read, left to right.
#[derive(Default)]
struct Draft {
    periods: Vec<Period>,
    /// A count written before its time, as in `40/90`.
    moves: Option<u32>,
    /// Whether a time was read and nothing has closed its period since.
    open: bool,
    /// The index of each period that was given extra time, even none.
    bonuses: Vec<usize>,
    /// The move from which a single bonus applies, if it was written for the whole game.
    bonus_from: Option<u32>,
    /// Whether the later periods were written as time added to one game, which has one bonus.
    time_is_added: bool,
    of_a_report: bool,
}

fn periods(mut tokens: &[Token], bare: Bare, source: Source) -> Result<Arc<[Period]>, String> {
    let mut draft = Draft { of_a_report: source == Source::Report, ..Draft::default() };
    while !tokens.is_empty() {
        tokens = draft.take(tokens, bare)?;
    }
    draft.finish()
}

impl Draft {
    /// Reads one phrase and returns what follows it.
    fn take<'t>(&mut self, tokens: &'t [Token], bare: Bare) -> Result<&'t [Token], String> {
        use Token::{After, Bare as N, Delay, Increment, Move, Moves, Plus, Slash, Time};
        match *tokens {
            [N(count), Moves, ..] => self.count(count).map(|()| &tokens[2..]),
            [N(_), Slash, N(_), Moves, ..] => self.time(tokens[0], bare).map(|()| &tokens[1..]),
            [N(count), Slash, N(_) | Time { .. }, ..] => {
                self.open = false;
                self.count(count).map(|()| &tokens[2..])
            }
            [time @ Time { .. }, Slash, N(count), ..] => {
                self.time(time, bare)?;
                self.count(count).map(|()| &tokens[3..])
            }
            [After, N(last), ..] => self.after(last, &tokens[2..]).map(|()| &tokens[2..]),
            [Move, N(first @ 2000..), ..] if self.unended().is_some() => {
                self.after(first - 1000, &[]).map(|()| &tokens[2..])
            }
            [Move, N(first), ..] => {
                self.bonus_from = Some(u32::try_from(first / 1000).unwrap_or(u32::MAX));
                Ok(&tokens[2..])
            }
            [Plus, N(_), Moves, ..] | [Plus, Time { unit: MINUTE.., .. }, ..]
                if self.of_a_report =>
            {
                (self.open, self.time_is_added) = (false, true);
                Ok(&tokens[1..])
            }
            [Plus, N(_), Slash, N(_) | Time { .. }, ..] => Ok(&tokens[1..]),
            [kind @ (Increment | Delay), extra @ (N(_) | Time { .. }), ..]
            | [kind @ Delay, Slash, extra @ N(_), ..] => {
                self.bonus_from.get_or_insert(1);
                let length = if tokens[1] == Slash { 3 } else { 2 };
                self.bonus(extra, kind).map(|()| &tokens[length..])
            }
            [Plus, N(_) | Time { unit: 1, .. }, ..] => self.suffixed_bonus(&tokens[1..]),
            [Time { unit: 1, .. }, Increment | Delay | Move, ..]
            | [Time { .. }, Slash, Move, ..]
                if !self.periods.is_empty() && !Self::is_prefixed_bonus(&tokens[1..]) =>
            {
                self.suffixed_bonus(tokens)
            }
            [Time { millis, unit: 1 }, ..] if self.takes_as_bonus(millis) => {
                self.bonus_from.get_or_insert(1);
                self.suffixed_bonus(tokens)
            }
            [time @ (N(_) | Time { .. }), ..] => self.time(time, bare).map(|()| &tokens[1..]),
            // “+ 30 s per move (Fischer)”.
            [Increment, ..] if self.has_increment() => Ok(&tokens[1..]),
            [Increment | Delay, ..] => Err("the seconds a move are missing".to_owned()),
            [Plus] => Err("the increment is missing after the +".to_owned()),
            [Token::Separator | Token::Colon | Plus, ..] => {
                self.open = false;
                Ok(&tokens[1..])
            }
            _ => Ok(tokens.get(1..).unwrap_or_default()),
        }
    }

    /// Whether seconds that follow the last period's time with no `+` can only be its increment.
    /// `2 min 30 s` could as well be one time.
    fn takes_as_bonus(&self, millis: u64) -> bool {
        let is_plain = |last: &Period| {
            let could_be_one_time = millis.is_multiple_of(15_000) && last.time.as_secs() < 15 * 60;
            last.moves.is_none() && !could_be_one_time
        };
        self.moves.is_none() && self.periods.last().is_some_and(is_plain)
    }

    fn has_increment(&self) -> bool {
        self.periods.last().is_some_and(|last| matches!(last.bonus, Bonus::Increment(_)))
    }

    /// The period before the last, if nothing has said when it ends.
    fn unended(&self) -> Option<usize> {
        self.periods.len().checked_sub(2).filter(|&index| self.periods[index].moves.is_none())
    }

    /// Reads “after move 40”, said of the time before it, of the time in `next`, or of a bonus.
    fn after(&mut self, thousandths: u64, next: &[Token]) -> Result<(), String> {
        let last = self.periods.len().checked_sub(1).ok_or("the main time comes first")?;
        let next = next.iter().find(|token| !matches!(token, Token::Plus | Token::Separator));
        let adds_time = matches!(next, Some(Token::Time { unit: MINUTE.., .. }));
        let moves = u32::try_from(thousandths / 1000).unwrap_or(u32::MAX);
        let before = |index| self.periods[..index].iter().filter_map(|it| it.moves).sum::<u32>();
        let ended = self.unended().or(adds_time.then_some(last));
        match ended.map(|index| (index, moves.saturating_sub(before(index)))) {
            Some((index, count)) if self.periods[index].moves.is_none_or(|own| own == count) => {
                self.periods[index].moves = Some(move_count(u64::from(count) * 1000)?);
                self.time_is_added = true;
            }
            None if self.bonuses.contains(&last) => self.bonus_from = Some(moves.saturating_add(1)),
            None if before(last) == moves => self.time_is_added = true,
            _ => return Err(format!("no period ends with move {moves}")),
        }
        Ok(())
    }

    fn is_prefixed_bonus(tokens: &[Token]) -> bool {
        matches!(tokens, [Token::Increment | Token::Delay, Token::Bare(_) | Token::Time { .. }, ..])
    }

    /// Reads `30`, `30 s/move`, `30 s increment` or `5 s delay`.
    fn suffixed_bonus<'t>(&mut self, tokens: &'t [Token]) -> Result<&'t [Token], String> {
        let (kind, length) = match tokens[1..] {
            [kind @ (Token::Increment | Token::Delay | Token::Move), ..] => (kind, 2),
            [Token::Slash, Token::Move, ..] => (Token::Move, 3),
            _ => (Token::Plus, 1),
        };
        if kind != Token::Plus || !self.open {
            self.bonus_from.get_or_insert(1);
        }
        self.bonus(tokens[0], kind)?;
        // In “30 s from move 61” the word also belongs to the number after it.
        let names_a_move = kind == Token::Move
            && matches!(tokens.get(length), Some(Token::Bare(_)))
            && tokens.get(length + 1) != Some(&Token::Moves);
        Ok(&tokens[length - usize::from(names_a_move)..])
    }

    fn count(&mut self, thousandths: u64) -> Result<(), String> {
        let count = Some(move_count(thousandths)?);
        match self.periods.last_mut() {
            Some(period) if self.open && period.moves.is_none() => period.moves = count,
            _ => self.moves = count,
        }
        Ok(())
    }

    fn time(&mut self, token: Token, bare: Bare) -> Result<(), String> {
        let time = duration(token, if bare == Bare::Minutes { MINUTE } else { 1 })?;
        self.periods.push(Period { moves: self.moves.take(), time, bonus: Bonus::None });
        self.open = true;
        Ok(())
    }

    fn bonus(&mut self, token: Token, kind: Token) -> Result<(), String> {
        let extra = duration(token, 1)?;
        let last = self.periods.len().checked_sub(1).ok_or("the main time comes first")?;
        if self.bonuses.contains(&last) {
            return Err("a period has one increment or delay; separate periods by commas".into());
        }
        self.bonuses.push(last);
        self.periods[last].bonus = match kind {
            _ if extra.is_zero() => Bonus::None,
            Token::Delay => Bonus::Delay(extra),
            _ => Bonus::Increment(extra),
        };
        Ok(())
    }

    fn finish(mut self) -> Result<Arc<[Period]>, String> {
        let Some((&last, earlier)) = self.periods.split_last().filter(|_| self.moves.is_none())
        else {
            return Err("a time is missing; write for example 90+30 or 40/90+30, 30+30".to_owned());
        };
        if earlier.iter().any(|period| period.moves.is_none()) {
            return Err("each period but the last needs its moves, as in 40/90, 30".to_owned());
        }
        if earlier.len() >= MOST_PERIODS {
            return Err(format!("there are more than {MOST_PERIODS} periods"));
        }
        let from = self.bonus_from.or(self.time_is_added.then_some(1));
        let carries_on = self.time_is_added || self.of_a_report;
        match (from, &self.bonuses[..]) {
            (Some(from), &[only]) if only == earlier.len() => self.spread(last.bonus, from)?,
            (Some(1), [0]) if carries_on => self.spread(self.periods[0].bonus, 1)?,
            _ => {}
        }
        if self.periods.iter().any(|period| (period.time + period.bonus.per_move()).is_zero()) {
            return Err("a period has no time".to_owned());
        }
        Ok(self.periods.into())
    }

    /// Gives `bonus` to every period from the one that begins with move `from`.
    fn spread(&mut self, bonus: Bonus, from: u32) -> Result<(), String> {
        let (mut first_move, mut begun) = (1, false);
        for period in &mut self.periods {
            begun |= first_move == from;
            if begun {
                period.bonus = bonus;
            }
            first_move += period.moves.unwrap_or(0);
        }
        if begun { Ok(()) } else { Err(format!("no period begins with move {from}")) }
    }
}

fn move_count(thousandths: u64) -> Result<u32, String> {
    match thousandths / 1000 {
        count @ 1..=MOST_MOVES if thousandths.is_multiple_of(1000) => Ok(count as u32),
        _ => Err(format!("a period has 1 to {MOST_MOVES} moves, written first as in 40/90")),
    }
}

fn duration(token: Token, bare_unit: u64) -> Result<Duration, String> {
    let time = Duration::from_millis(match token {
        Token::Bare(number) => number * bare_unit,
        Token::Time { millis, .. } => millis,
        _ => 0,
    });
    if time.subsec_millis() != 0 {
        Err("times are whole seconds".to_owned())
    } else if time > LONGEST_TIME {
        Err("a time is longer than 24 hours".to_owned())
    } else {
        Ok(time)
    }
}
