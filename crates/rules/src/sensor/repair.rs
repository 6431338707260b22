//! What an arbiter can do to a reading.

use std::time::Duration;

use shakmaty::uci::UciMove;
use shakmaty::{Bitboard, Board, Color, Position as _, Setup};

use super::confirm::Confirmed;
use super::ending::FIDDLING;
use super::guess::Guess;
use super::guesses::Guesses;
use super::observations::turned;
use super::reader::Stage;
use super::variation::{Evidence, Variation};
use super::{Event, Reader, Timed};
use crate::{Game, Position};

impl Reader {
    /// Reads the board the other way round for good, and the clock with it. The game's `events`
    /// are read again from where the confirmed moves end. A placement with no pieces marks the
    /// point among them at which the board was exchanged.
    pub fn flip(&mut self, events: &[Timed]) {
        (self.flipped, self.is_flip_fixed) = (!self.flipped, true);
        self.halves.turn();
        self.observed.reset(turned(&self.observed.board));
        let line = self.confirmed.line.clone();
        let showing = self.showings(&line.position, events).last().copied();
        let since = showing.map(|index| (line.position.board().clone(), &events[index + 1..]));
        self.read_again(line, since);
    }

    /// The squares now come from another board. Nothing is read until its pieces show the game.
    pub fn exchange_board(&mut self) {
        (self.is_flip_fixed, self.changed_at) = (false, None);
        self.halves.loosen();
        self.await_the_pieces();
    }

    fn await_the_pieces(&mut self) {
        if self.guesses.shown.line.depth > 0 {
            self.restoring = Some(None);
        }
    }

    /// Gives each player the other half of the clock, for the earlier moves too.
    pub fn swap_clock(&mut self) {
        self.halves.swap_for_good();
    }

    /// Whether [`Self::accept`] would confirm or vouch for moves, or take some back.
    pub fn can_accept(&self) -> bool {
        let is_held = self.confirmed.held.is_some() && self.end.is_some();
        let is_provisional = !self.cleared && !self.provisional().is_empty();
        let has_waiting_moves = is_provisional || self.confirmed.held.is_some();
        is_held
            || self.doubt().is_some_and(|doubt| doubt.questions_moves())
            || (self.agrees() && has_waiting_moves)
    }

    /// Confirms the line that was waiting for the arbiter, or else the provisional moves.
    pub fn accept(&mut self) {
        if self.doubt().is_some_and(|doubt| doubt.questions_moves()) {
            return self.confirmed.answer();
        }
        let mut guess = self.guesses.shown.clone();
        let shown = Some(guess.line.clone()).filter(|_| self.end.is_none() && !self.cleared);
        let Some(line) = self.confirmed.held.take().map(|(held, _)| held).or(shown) else { return };
        self.confirmed.set(&line);
        if let Some(end) = &mut self.end {
            end.unsure = None;
        }
        self.cleared &= self.end.is_some();
        guess.unsure = None;
        self.guesses = Guesses::new(guess);
    }

    /// The game is not over after all, whatever the board has shown.
    pub fn reopen(&mut self) {
        (self.end, self.fleeting, self.cleared) = (None, None, false);
    }

    /// The board as a position to go on from. Castling rights stay where king and rook are home.
    pub fn position_on_the_board(&self, turn: Color) -> Position {
        let last = &self.guesses.shown.line.position;

        let setup = Setup {
            board: self.observed.board.clone(),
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
        self.start_from(self.given(position, plies, kept));
        self.restoring = Some(undone);
        self.read(Bitboard::FULL);
        self.review();
    }

    /// Puts the reader at `game`, whose moves came from a scoresheet, and of which the first `kept`
    /// plies are as they were. The `events` after them are read again as by [`Self::flip`], so the
    /// moves that followed are not lost.
    pub fn retrace(&mut self, game: &Game, kept: usize, events: &[Timed]) {
        let showings = self.showings(game.position(), events);
        let showing = if game.repetitions() > 1 { showings.last() } else { showings.first() };
        let since =
            |position: &Position, &index: &usize| (position.board().clone(), &events[index + 1..]);
        // In a gap the board never showed it, and the search goes on from it to what came next.
        let since = showing.map(|index| since(game.position(), index)).or_else(|| {
            let last_kept = game.position_at(kept)?;
            self.showings(&last_kept, events).first().map(|index| since(&last_kept, index))
        });
        self.read_again(self.given(game.position(), game.ply_count(), kept), since);
    }

    /// The events after which the board showed `position`, leaving out any fiddling before the game.
    fn showings(&self, position: &Position, events: &[Timed]) -> Vec<usize> {
        let [wanted, start] = [position, &self.start.position].map(|it| self.oriented(it.board()));
        let (mut showings, mut board, mut presses) = (Vec::new(), start.clone(), 0);
        for (index, (event, _)) in events.iter().enumerate() {
            presses += usize::from(matches!(event, Event::Press(_)));
            if !is_an_exchange(event) && event.change(&mut board) {
                if board == start && presses < FIDDLING {
                    showings.clear();
                }
                showings.extend((board == wanted).then_some(index));
            }
        }
        showings
    }

    /// Goes on from `line`, with what the board showed at some time and the events since.
    fn read_again(&mut self, line: Variation, since: Option<(Board, &[Timed])>) {
        let quiet = self.quiet;
        if let Some((board, _)) = &since {
            self.observed.reset(board.clone());
            self.changed_at = None;
            self.reopen();
        }
        // What was played before a result is no analysis, though it is read after it.
        let stage = std::mem::replace(&mut self.stage, Stage::InPlay);
        self.start_from(line);
        match since {
            Some((_, events)) => events.iter().for_each(|(event, at)| match event {
                _ if is_an_exchange(event) => self.await_the_pieces(),
                _ => self.apply(event, *at),
            }),
            None => self.read(Bitboard::FULL),
        }
        self.review();
        self.rest(quiet);
        if stage == Stage::Scored {
            self.score();
        }
        self.stage = stage;
    }

    fn given(&self, position: &Position, plies: usize, kept: usize) -> Variation {
        if plies == 0 && *position == self.start.position {
            return self.start.clone();
        }
        let earlier = self.confirmed.line.history().find(|line| line.depth <= kept).cloned();
        Variation::given(position.clone(), plies, earlier)
    }

    fn start_from(&mut self, line: Variation) {
        let board = line.position.board();
        if !self.is_flip_fixed && turned(&self.observed.board) == *board {
            self.flipped = !self.flipped;
            self.observed.reset(board.clone());
            self.halves.turn();
        }
        self.end = self.end.take().and_then(|end| end.after(&line));
        self.cleared &= self.end.is_some();
        self.confirmed = Confirmed::new(&line);
        self.guesses = Guesses::new(Guess::new(line, 0, &self.observed));
        (self.fleeting, self.restoring, self.set_up) = (None, None, true);
        (self.quiet, self.astray, self.unread_presses) = (Duration::ZERO, 0, 0);
    }

    pub(super) fn await_restoring(&mut self, undone: Option<UciMove>, changed: Bitboard) {
        let (awaited, mut trial) = (&self.guesses.shown, self.guesses.clone());
        // A board that is plugged in late may be several moves on.
        trial.extend(changed, undone.is_none() && changed.more_than_one(), &self.observed);
        let Guess { line, mismatch, .. } = &trial.shown;
        let next = line.back_to(awaited.line.depth + 1);
        let has_gone_on = mismatch.squares().is_empty()
            && line.contains(&awaited.line)
            && next.uci() != undone
            && !next.has(Evidence::Illegal);
        if awaited.mismatch.squares().is_empty() || has_gone_on {
            self.restoring = None;
            self.read(changed);
        }
    }
}

fn is_an_exchange(event: &Event) -> bool {
    matches!(event, Event::Placement(board) if board.occupied().is_empty())
}
