//! A board as an arbiter names it: `12`, or `3.2` for board 2 of match 3.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use flagfall_model::{Game, Records, Section};
use flagfall_text::Cell;

use crate::CommandError;
use crate::answer::Outcome;

/// A board as an arbiter names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardNumber {
    /// Its number in the round. That runs on through a team section's matches.
    Running(u32),
    /// A match's number, and the board's within it.
    OfMatch(u32, u32),
}

impl BoardNumber {
    /// What people call the board that has this running number.
    pub fn new(section: &Section, running: u32) -> Self {
        let boards = section.settings.teams.as_ref().map(|it| it.boards()).filter(|&it| it > 0);
        match boards.zip(running.checked_sub(1)) {
            Some((boards, before)) => Self::OfMatch(before / boards + 1, before % boards + 1),
            None => Self::Running(running),
        }
    }

    /// What people call a game's board.
    pub fn of(records: &Records, game: &Game) -> Self {
        let section = records.sections.get(game.section);
        section.map_or(Self::Running(game.board), |section| Self::new(section, game.board))
    }

    /// Its running number, which its game has.
    pub fn running(self, section: &Section) -> Result<u32, CommandError> {
        let (number, board) = match self {
            Self::Running(running) => return Ok(running),
            Self::OfMatch(number, board) => (number, board),
        };
        let cause = match section.settings.teams.as_ref().map(|it| it.boards()) {
            None => format!("{} has no teams, so its boards have plain numbers", section.name()),
            Some(_) if number == 0 => "matches are numbered from 1".into(),
            Some(boards) if (1..=boards).contains(&board) => {
                return Ok((number - 1).saturating_mul(boards).saturating_add(board));
            }
            Some(boards) => format!("a match has boards 1 to {boards}"),
        };
        Err(CommandError::input(format!("there is no board {self}: {cause}")))
    }

    /// Its match and its board there. Where a plain number could be taken for either, `instead` says
    /// what to type for a whole match.
    pub(crate) fn in_its_match(self, instead: &str) -> Outcome<(u32, u32)> {
        match self {
            Self::OfMatch(number, board) => Ok((number, board)),
            Self::Running(number) => Err(CommandError::input(format!(
                "{number} could be a match or a board; name a board with its match, like {number}.1. \
                 For a whole match, use {instead}"
            ))),
        }
    }

    /// For a verb that is about whole matches in a team section: the match's number there, and
    /// otherwise the board's.
    pub(crate) fn pairing(self, section: &Section) -> Outcome<u32> {
        match self {
            Self::OfMatch(number, _) => self.running(section).map(|_| number),
            Self::Running(number) => Ok(number),
        }
    }

    /// `3.10` is no number, or a spreadsheet would make it `3.1`.
    pub(crate) fn cell(self) -> Cell {
        match self {
            Self::Running(running) => Cell::number(running),
            Self::OfMatch(..) => Cell::code(self),
        }
    }
}

impl FromStr for BoardNumber {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        match text.split_once('.') {
            Some((number, board)) => Ok(Self::OfMatch(number.parse()?, board.parse()?)),
            None => text.parse().map(Self::Running),
        }
    }
}

impl fmt::Display for BoardNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Running(running) => write!(f, "{running}"),
            Self::OfMatch(number, board) => write!(f, "{number}.{board}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::league;

    #[test]
    fn a_board_of_a_match_has_a_running_number_and_reads_back() {
        let records = league();
        let section = records.only_section().unwrap();
        let running = |typed: &str| {
            typed.parse::<BoardNumber>().unwrap().running(section).map_err(|it| it.to_string())
        };
        for (typed, number) in [("1.1", 1), ("1.4", 4), ("3.2", 10)] {
            assert_eq!(running(typed), Ok(number));
            assert_eq!(BoardNumber::new(section, number).to_string(), typed);
        }
        assert_eq!(running("10"), Ok(10));
        assert_eq!(running("3.5").unwrap_err(), "there is no board 3.5: a match has boards 1 to 4");
        assert!(running("0.1").is_err() && running("2.0").is_err());
        assert!(["3.", "3.2.1", "x"].iter().all(|typed| typed.parse::<BoardNumber>().is_err()));
    }
}
