//! From the players' lines to a crosstable in which both sides of every game agree.

use flagfall_pairing::{Bye, Entry, Outcome, PlayerIndex};

use super::player::{Cell, GameResult, PlayerLine};
use super::record::Record;
use crate::Problem;
use crate::trf::{LaterBye, MAX_PLAYERS};

/// Finds players by start number.
pub(super) struct Numbers {
    players: Vec<Option<PlayerIndex>>,
    start_numbers: Vec<usize>,
}

impl Numbers {
    pub(super) fn new(lines: &[PlayerLine]) -> Self {
        let number = |line: &PlayerLine| line.player.start_number as usize;
        let mut players = vec![None; lines.iter().map(number).max().unwrap_or(0) + 1];
        for (index, line) in lines.iter().enumerate() {
            players[number(line)] = Some(PlayerIndex(index));
        }
        Self { players, start_numbers: lines.iter().map(number).collect() }
    }

    pub(super) fn count(&self) -> usize {
        self.start_numbers.len()
    }

    pub(super) fn of(&self, player: PlayerIndex) -> usize {
        self.start_numbers[player.0]
    }

    pub(super) fn get(&self, number: usize) -> Option<PlayerIndex> {
        self.players.get(number).copied().flatten()
    }

    /// The player whom a word of `line` names.
    pub(super) fn find(&self, line: &Record, word: &str) -> Result<PlayerIndex, Problem> {
        let number = line.start_number(word)?;
        self.get(number).ok_or_else(|| line.problem(format!("there is no player {number}")))
    }

    /// The players in a range of start numbers.
    pub(super) fn between(&self, first: usize, last: usize) -> Vec<PlayerIndex> {
        (first..=last.min(MAX_PLAYERS)).filter_map(|number| self.get(number)).collect()
    }
}

pub(super) struct Crosstable<'a> {
    lines: &'a [PlayerLine],
    numbers: &'a Numbers,
    /// Start numbers whose own line is faulty, so that games against them prove nothing.
    unreadable: &'a [bool],
    /// How many players had a point without an opponent, in each round that is past.
    left_over: Vec<usize>,
}

impl<'a> Crosstable<'a> {
    pub(super) fn new(
        lines: &'a [PlayerLine],
        numbers: &'a Numbers,
        unreadable: &'a [bool],
    ) -> Self {
        let unopposed = |cell: &Cell| matches!(cell, Cell::UnopposedWin | Cell::Bye(Bye::Pairing));
        let is_game = |cell: &Cell| matches!(cell, Cell::Game { .. });
        let last_game = lines.iter().filter_map(|line| line.cells.iter().rposition(is_game)).max();
        // A bye alone shows a pairing only if nobody else is left to pair: it may be entered ahead.
        let is_settled = |&index: &usize| {
            let mut cells = lines.iter().map(|line| &line.cells[index]);
            cells.clone().any(unopposed) && cells.all(|cell| *cell != Cell::Blank)
        };
        let filled = lines.iter().map(|line| line.cells.len()).min().unwrap_or(0);
        let last = last_game.max((0..filled).rfind(is_settled));
        let mut left_over = vec![0; last.map_or(0, |index| index + 1)];
        for line in lines {
            for (count, cell) in left_over.iter_mut().zip(&line.cells) {
                *count += usize::from(unopposed(cell));
            }
        }
        Self { lines, numbers, unreadable, left_over }
    }

    /// A player's entries for the paired rounds. Byes written further on go to `later`.
    pub(super) fn entries(
        &self,
        player: PlayerIndex,
        later: &mut Vec<LaterBye>,
        problems: &mut Vec<Problem>,
    ) -> Vec<Entry> {
        let line = &self.lines[player.0];
        let paired = self.left_over.len();
        for (round, cell) in (1..).zip(&line.cells).skip(paired) {
            match *cell {
                Cell::Bye(bye) => later.push(LaterBye { player, round, bye }),
                Cell::UnopposedWin => later.push(LaterBye { player, round, bye: Bye::Full }),
                _ => {}
            }
        }
        let entry = |index: usize| {
            self.entry(player, index).unwrap_or_else(|cause| {
                let fault = |cause| Problem::at(line.line, format!("round {}: {cause}", index + 1));
                problems.extend(cause.map(fault));
                Entry::Bye(Bye::Zero)
            })
        };
        (0..paired).map(entry).collect()
    }

    fn cell(&self, player: PlayerIndex, index: usize) -> Cell {
        self.lines[player.0].cells.get(index).copied().unwrap_or(Cell::Blank)
    }

    /// A fault without a cause is one that is reported on the opponent's line.
    fn entry(&self, player: PlayerIndex, index: usize) -> Result<Entry, Option<String>> {
        let (number, colour, result) = match self.cell(player, index) {
            Cell::Blank => return Ok(Entry::Bye(Bye::Zero)),
            Cell::Bye(bye) => return Ok(Entry::Bye(bye)),
            Cell::UnopposedWin if self.left_over[index] == 1 => {
                return Ok(Entry::Bye(Bye::Pairing));
            }
            Cell::UnopposedWin => return Ok(Entry::Bye(Bye::Full)),
            Cell::Game { opponent, colour, result } => (usize::from(opponent), colour, result),
        };
        let own = self.lines[player.0].player.start_number;
        let opponent = match self.numbers.get(number) {
            _ if self.unreadable[number] => return Err(None),
            Some(opponent) if opponent != player => opponent,
            Some(_) => return Err(Some(format!("player {own} is their own opponent"))),
            None => return Err(Some(format!("the opponent, player {number}, is not in the file"))),
        };
        let other_line = self.lines[opponent.0].line;
        let unanswered =
            |has| format!("player {own} meets {number}, but {number} (line {other_line}) {has}");
        let (their_colour, their_result) = match self.cell(opponent, index) {
            Cell::Game { opponent, colour, result } if u32::from(opponent) == own => {
                (colour, result)
            }
            Cell::Game { opponent, .. } => {
                return Err(Some(unanswered(format!("meets {opponent}"))));
            }
            _ => return Err(Some(unanswered("has no opponent".into()))),
        };
        let shared = |fault: &str| {
            (player < opponent)
                .then(|| format!("players {own} and {number} (line {other_line}) {fault}"))
        };
        if colour.is_some() && colour == their_colour {
            return Err(shared("have the same colour"));
        }
        if !agree(result, their_result) {
            return Err(shared("have results that contradict each other"));
        }
        let colour = colour.or(their_colour.map(|colour| !colour));
        result.entry(opponent, colour).ok_or_else(|| shared("have no colours"))
    }
}

/// An arbiter may score a game ½-0 or 0-0, but never above a win in all (Laws, 10.2).
pub(super) fn agree(one: GameResult, other: GameResult) -> bool {
    use GameResult::{Forfeit, Pending, Played};
    match (one, other) {
        (Played { outcome: a, .. }, Played { outcome: b, .. }) => {
            a.max(b) != Outcome::Win || a.min(b) == Outcome::Loss
        }
        (Forfeit { won: a }, Forfeit { won: b }) => !(a && b),
        (Pending, Pending) => true,
        _ => false,
    }
}
