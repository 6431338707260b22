//! The end of a game: the kings' signal, the analysis, and the setting up.

use std::time::Duration;

use fastrand::Rng;
use flagfall_rules::sensor::{Event, Half};
use flagfall_rules::{ByColor, Color, Verdict};
use shakmaty::{Bitboard, Position as _, Role, Square, attacks};

use super::table::Hands;

impl Hands<'_> {
    pub(super) fn finish(&mut self) {
        self.wait(2500..6000);
        if let Some((loser, after)) = self.plan.flag.filter(|_| self.has_clock) {
            self.now = self.now.max(self.moved_at + after);
            self.times[loser] = Duration::ZERO;
            let mut face = self.face(Some(loser));
            face.flags[usize::from(self.half(loser) == Half::Right)] = true;
            self.emit(Event::Face(Some(face)));
        }
        self.show_face(None);
        let Some(verdict) = self.plan.verdict else { return };
        let last = self.board.clone();
        self.signal(verdict);
        self.wait(5000..6000);
        self.show_face(None);
        if self.happens(31, 100) {
            self.arrange(&last);
            let plies = self.rng.usize(2..7);
            self.play_about(plies);
            self.arrange(&last);
        }
        if self.happens(32, 200) {
            self.arrange(self.plan.start.board());
        }
    }

    fn signal(&mut self, verdict: Verdict) {
        let squares = signal_squares(verdict, &mut self.rng);
        let mover = self.position.turn();
        let step = self
            .position
            .legal_moves()
            .into_iter()
            .find(|m| m.role() == Role::King && Bitboard::CENTER.contains(m.to()));
        if let Some(step) = step {
            self.done.situations.push(29);
            let mut stepped = squares;
            stepped[mover] = step.to();
            let fits = |other: &Square| {
                stepped[!mover] = *other;
                *other != step.to() && meaning(stepped) == verdict
            };
            let other = Bitboard::CENTER.into_iter().find(fits);
            self.place_king(mover, step.to());
            if let Some(other) = other {
                return self.place_king(!mover, other);
            }
        } else if self.happens(30, 80) {
            let wrong = if verdict == Verdict::Draw { Verdict::Win(mover) } else { Verdict::Draw };
            let wrong = signal_squares(wrong, &mut self.rng);
            self.place_kings(wrong, true);
            self.wait(200..2000);
        }
        let together = self.chance(400);
        self.place_kings(squares, together);
    }

    pub(super) fn place_kings(&mut self, squares: ByColor<Square>, lifts_both_first: bool) {
        if lifts_both_first {
            for king in self.board.kings() {
                self.lift(king);
            }
        }
        let first = Color::from_white(self.rng.bool());
        [first, !first].into_iter().for_each(|color| self.place_king(color, squares[color]));
    }

    fn place_king(&mut self, color: Color, square: Square) {
        if self.board.piece_at(square) == Some(color.king()) {
            return;
        }
        let aside =
            self.pick(attacks::king_attacks(square) & !self.board.occupied() & !Bitboard::CENTER);
        if let Some((piece, aside)) =
            self.lift(square).filter(|it| it.role != Role::King).zip(aside)
        {
            self.put(aside, piece);
        }
        self.board.king_of(color).map(|king| self.lift(king));
        self.put(square, color.king());
    }
}

pub(super) fn signal_squares(verdict: Verdict, rng: &mut Rng) -> ByColor<Square> {
    let mut centre = [Square::D4, Square::E4, Square::D5, Square::E5];
    loop {
        rng.shuffle(&mut centre);
        let squares = ByColor { white: centre[0], black: centre[1] };
        if meaning(squares) == verdict {
            return squares;
        }
    }
}

fn meaning(kings: ByColor<Square>) -> Verdict {
    match kings.map(Square::is_light) {
        ByColor { white, black } if white == black => Verdict::Win(Color::from_white(white)),
        _ => Verdict::Draw,
    }
}
