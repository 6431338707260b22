//! What hands do while their owner thinks.

use std::time::Duration;

use flagfall_rules::sensor::{Event, Face};
use shakmaty::{Bitboard, Move, Position as _, Role, Square};

use super::ending::signal_squares;
use super::plan::Planned;
use super::table::{Hands, after, origin};

/// About what the making of a move takes out of the time spent on it.
const MAKING: Duration = Duration::from_millis(900);

impl Hands<'_> {
    /// Passes the time until `next`, which is one of the last `plies_left`.
    pub(super) fn think(&mut self, next: &Planned, plies_left: usize) {
        self.centre_pieces(400);
        if self.lingering.is_none() && self.unseen().is_empty() {
            self.fidget();
            self.meddle_with_the_clock(next, plies_left);
        }
        self.now = self.now.max(self.moved_at + next.thought.saturating_sub(MAKING));
        if self.lingering.is_none() && self.unseen().is_empty() {
            self.hesitate(next, plies_left);
        }
    }

    /// Each piece that is off its sensor finds it again, so many times in a thousand.
    pub(super) fn centre_pieces(&mut self, per_mille: u32) {
        for square in self.unseen() {
            if let Some(piece) =
                self.position.board().piece_at(square).filter(|_| self.chance(per_mille))
            {
                self.put(square, piece);
            }
        }
    }

    fn fidget(&mut self) {
        let pieces = self.board.occupied();
        if self.happens(13, 40) {
            self.touch(pieces, 1);
        }
        if self.happens(14, 6) {
            let times = self.rng.usize(2..5);
            self.touch(pieces, times);
        }
        if self.happens(15, 4) {
            let (before, centre) = (self.board.clone(), self.pick(pieces).unwrap_or(Square::E4));
            pieces
                .into_iter()
                .filter(|it| it.distance(centre) <= 2)
                .take(7)
                .for_each(|it| self.set(it, None));
            self.wait(1000..4000);
            self.arrange(&before);
        }
        if self.happens(14, 3) {
            self.pick(pieces & !self.board.kings()).map(|square| self.lift(square));
        }
    }

    fn touch(&mut self, among: Bitboard, times: usize) {
        let Some(square) = self.pick(among) else { return };
        for _ in 0..times {
            if let Some(piece) = self.lift(square) {
                self.put(square, piece);
            }
        }
    }

    fn meddle_with_the_clock(&mut self, next: &Planned, plies_left: usize) {
        if !self.has_clock || plies_left == self.plan.plies.len() || !self.happens(27, 2) {
            return;
        }
        match self.rng.u8(..3) {
            0 => self.show_face(None),
            1 => self.emit(Event::Face(None)),
            _ => self.emit(Event::Face(Some(Face::default()))),
        }
        self.wait(2000..8000);
        self.show_face(Some(next.by));
    }

    /// Something is begun, and thought better of.
    fn hesitate(&mut self, next: &Planned, plies_left: usize) {
        let (before, legal) = (self.board.clone(), self.position.legal_moves());
        let victims = legal.iter().filter(|m| m.is_capture()).map(|m| m.to()).collect::<Bitboard>();
        if victims.any() && self.happens(5, 20) {
            self.touch(victims, 1);
        }
        let may_be_tried = |m: &Move| {
            let mut position = self.position.clone();
            position.play_unchecked(*m);
            *m != next.m && !m.is_promotion() && !position.legal_moves().is_empty()
        };
        let Some(other) = self.rng.choice(legal).filter(may_be_tried) else { return };
        if self.happens(16, 20) {
            self.arrange(&after(&before, other, next.by));
            self.wait(300..2500);
            let is_plain =
                |m: Move| matches!(m, Move::Normal { capture: None, promotion: None, .. });
            if origin(other) == origin(next.m) && is_plain(other) && is_plain(next.m) {
                self.lift(other.to());
                return;
            }
        } else if self.happens(17, 4) {
            self.arrange(&after(&before, other, next.by));
            self.press(&Planned { m: other, ..*next });
            self.wait(1000..6000);
        } else if self.has_clock && self.happens(21, 1) {
            self.move_illegally(next);
            self.show_face(None);
            self.wait(3000..9000);
            self.arrange(&before);
            self.show_face(Some(next.by));
        } else if plies_left > 2 && self.happens(30, 1) {
            let verdict = self.plan.verdict.unwrap_or(flagfall_rules::Verdict::Draw);
            let squares = signal_squares(verdict, &mut self.rng);
            self.place_kings(squares, true);
            self.wait(200..800);
        }
        self.arrange(&before);
    }

    /// Puts a piece on an empty square that it cannot reach, and presses the clock.
    pub(super) fn move_illegally(&mut self, instead_of: &Planned) -> Option<Move> {
        let ours = self.board.by_color(instead_of.by);
        let from = self.pick(ours & !self.board.kings() & !self.board.pawns())?;
        let to = self
            .pick(!self.board.occupied() & !self.board.attacks_from(from) & !Bitboard::BACKRANKS)?;
        let role = self.board.role_at(from).unwrap_or(Role::Pawn);
        let m = Move::Normal { role, from, capture: None, to, promotion: None };
        self.arrange(&after(&self.board, m, instead_of.by));
        self.press(instead_of);
        Some(m)
    }
}
