//! What an arbiter can do to a reading.

use std::time::Duration;

use shakmaty::uci::UciMove;
use shakmaty::{Bitboard, Color, Position as _, Setup};

use super::confirm::Confirmed;
use super::guess::Guess;
use super::guesses::Guesses;
use super::line::{Evidence, Line};
use super::sight::{Sight, turned};
use super::{Event, Reader};
use crate::Position;

impl Reader {
    /// Reads the board the other way round from now on, and the clock with it.
    pub fn flip(&mut self) {
        self.flipped = !self.flipped;
        self.halves.turn();
        self.see(turned(&self.sight.board), None);
        self.set_up |= self.agrees();
        self.review();
    }

    /// Gives each player the other half of the clock, for the earlier moves too.
    pub fn swap_clock(&mut self) {
        self.halves.swap_for_good();
    }

    /// Whether there are moves that [`Self::accept`] would confirm, or take back.
    pub fn can_accept(&self) -> bool {
        self.confirmed.held.is_some() && (self.agrees() || self.end.is_some())
    }

    /// Confirms the line that was waiting for the arbiter.
    pub fn accept(&mut self) {
        let Some((line, _)) = self.confirmed.held.take() else { return };
        self.confirmed.set(&line);
        self.cleared = false;
        if let Some(end) = &mut self.end {
            end.unsure = None;
        }
        let mut guess = self.guesses.shown.clone();
        guess.unsure = None;
        self.guesses = Guesses::new(guess);
    }

    /// The board as a position to go on from. Castling rights stay where king and rook are home.
    /// Without `turn`, it is the turn of whoever has it in the last line that was read.
    pub fn position_on_the_board(&self, turn: Option<Color>) -> Position {
        let last = &self.guesses.shown.line.position;
        let turn = turn.unwrap_or(last.turn());
        let setup = Setup {
            board: self.sight.board.clone(),
            turn,
            castling_rights: last.castles().castling_rights(),
            fullmoves: last
                .fullmoves()
                .saturating_add(u32::from(last.turn().is_black() && turn.is_white())),
            ..Setup::empty()
        };
        Position::with_mode(setup, last.castles().mode())
    }

    /// The arbiter has put the game at `position`, after so many plies, of which the first `kept`
    /// are as they were. Nothing more is read until the pieces stand so, or one move further.
    pub fn restore(&mut self, position: &Position, plies: usize, kept: usize) {
        let next = self.guesses.shown.line.back_to(plies + 1);
        let undone = next
            .uci()
            .filter(|_| next.depth <= self.confirmed.line.depth || next.has(Evidence::Illegal));
        self.start_from(position, plies, kept);
        self.restoring = Some(undone);
        self.read(Bitboard::FULL);
        self.review();
    }

    /// The same for moves from a scoresheet. If the board once showed `position`, the `events`
    /// after that are read again, so the moves that followed are not lost.
    pub fn retrace(
        &mut self,
        position: &Position,
        plies: usize,
        kept: usize,
        events: &[(Event, Option<Duration>)],
    ) {
        let (wanted, mut board) =
            (self.oriented(position.board()), self.oriented(self.start.position.board()));
        let mut showed = None;
        for (index, (event, _)) in events.iter().enumerate() {
            if event.change(&mut board) && board == wanted {
                showed = Some(index);
            }
        }
        if showed.is_some() {
            (self.sight, self.changed_at) = (Sight::new(position.board().clone()), None);
        }
        let quiet = self.quiet;
        self.start_from(position, plies, kept);
        match showed {
            Some(index) => {
                events[index + 1..].iter().for_each(|(event, at)| self.apply(event, *at))
            }
            None => self.read(Bitboard::FULL),
        }
        self.quiet = quiet;
        self.review();
    }

    fn start_from(&mut self, position: &Position, plies: usize, kept: usize) {
        let earlier = self.confirmed.line.history().find(|line| line.depth <= kept).cloned();
        let line = if plies == 0 && *position == self.start.position {
            self.start.clone()
        } else {
            Line::given(position.clone(), plies, earlier)
        };
        if turned(&self.sight.board) == *position.board() {
            (self.flipped, self.sight) = (!self.flipped, Sight::new(position.board().clone()));
            self.halves.turn();
        }
        self.confirmed = Confirmed::new(&line);
        self.guesses = Guesses::new(Guess::new(line, 0, &self.sight));
        (self.end, self.fleeting, self.restoring) = (None, None, None);
        (self.cleared, self.set_up, self.quiet, self.astray) = (false, true, Duration::ZERO, 0);
    }

    pub(super) fn await_restoring(&mut self, undone: Option<UciMove>, changed: Bitboard) {
        let mut next = Vec::new();
        self.guesses.shown.steps(changed, &self.sight, &mut next);
        let is_new = |guess: &Guess| {
            guess.line.uci() != undone
                && !guess.line.has(Evidence::Illegal)
                && guess.mismatch.squares().is_empty()
        };
        if self.guesses.shown.mismatch.squares().is_empty() || next.iter().any(is_new) {
            self.restoring = None;
            self.read(changed);
        }
    }
}
