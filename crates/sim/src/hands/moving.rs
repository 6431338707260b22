//! The ways of making one move, and of pressing the clock after it.

use std::time::Duration;

use shakmaty::{Bitboard, CastlingMode, CastlingSide, Move, Position as _, Role, Square, attacks};

use super::plan::Planned;
use super::table::{Hands, after, landing, origin, passed_pawn};

/// A clock that gains this much in one move has added a period's time.
const A_PERIOD: Duration = Duration::from_secs(600);

impl Hands<'_> {
    /// Makes the first of `plies`.
    pub(super) fn play(&mut self, plies: &[Planned]) {
        let [ply, later @ ..] = plies else { return };
        let (m, lingering) = (ply.m, self.lingering.take());
        // The pawn that was taken in passing goes at the latest when it is in the way.
        let path = attacks::between(origin(m), m.to()).with(m.to());
        lingering.filter(|&pawn| path.contains(pawn)).map(|pawn| self.lift(pawn));
        if self.unseen().contains(origin(m)) || self.unseen().contains(m.to()) {
            self.centre_pieces(500);
        }
        if ply.clock.is_some_and(|clock| clock > self.times[ply.by] + A_PERIOD) {
            self.done.situations.push(28);
        }
        let is_pressed = match m.castling_side() {
            Some(side) => self.castle(ply, side),
            None if m.is_en_passant() => self.take_in_passing(ply, later.is_empty()),
            None if m.is_promotion() => self.promote(ply, later),
            None => self.move_plainly(ply, later),
        };
        lingering.filter(|&pawn| !path.contains(pawn)).map(|pawn| self.lift(pawn));
        if !is_pressed {
            self.press_somehow(ply, later.is_empty());
        }
        self.moved_at = self.now;
    }

    fn press_somehow(&mut self, ply: &Planned, is_last: bool) {
        let forgets = if is_last { 150 } else { 15 };
        if !self.has_clock || !(is_last && ply.m.role() == Role::King) && self.happens(26, forgets)
        {
            return;
        }
        self.press(ply);
        if self.happens(26, 5) {
            self.press(&Planned { by: !ply.by, clock: Some(self.times[!ply.by]), ..*ply });
            self.press(ply);
        }
    }

    /// Returns whether the hands have pressed the clock, as the other ways of moving do.
    fn move_plainly(&mut self, ply: &Planned, later: &[Planned]) -> bool {
        let (m, piece) = (ply.m, landing(&self.board, ply.m, ply.by));
        let (from, to) = (origin(m), m.to());
        if self.happens(3, 70) {
            let passed = self.pick(attacks::between(from, to) & !self.board.occupied());
            let mut blurred = self.board.clone();
            blurred.extend([to].into_iter().chain(passed).map(|square| (square, piece)));
            let whole = after(&self.board, m, ply.by);
            self.scan(&blurred);
            self.scan(&whole);
            return false;
        }
        if m.is_capture() {
            self.done.situations.push(4);
        }
        let victim_goes = self.rng.u8(..3);
        if victim_goes == 0 {
            self.lift(to);
        }
        self.lift(from);
        self.slide(from, to, piece);
        if victim_goes == 1 {
            self.lift(to);
        }
        let is_early = self.has_clock && !later.is_empty() && self.happens(26, 10);
        if is_early {
            self.press(ply);
        }
        let stays =
            later.len() > 4 && later[..4].iter().all(|it| ![origin(it.m), it.m.to()].contains(&to));
        let is_tidy = !self.board.occupied().contains(to)
            && self.unseen().without(from).without(to).is_empty();
        if !(stays && is_tidy && self.happens(14, 3)) {
            self.put(to, piece);
        }
        is_early
    }

    /// Drags a piece that has been lifted over the squares before `to`, some of the time.
    fn slide(&mut self, from: Square, to: Square, piece: shakmaty::Piece) {
        let beside = attacks::king_attacks(from) & attacks::king_attacks(to);
        let path = if from.distance(to) == 2
            && !attacks::queen_attacks(from, Bitboard::EMPTY).contains(to)
        {
            beside
        } else {
            attacks::between(from, to)
        };
        let mut path: Vec<_> =
            (path & !self.board.occupied() & !self.unseen()).into_iter().collect();
        path.sort_by_key(|square| square.distance(from));
        if path.is_empty() || !self.happens(1, 200) {
            return;
        }
        let pause = self.happens(2, 200).then(|| self.rng.usize(..path.len()));
        for (index, square) in path.into_iter().enumerate() {
            if pause == Some(index) || index == 0 || self.chance(700) {
                self.put(square, piece);
                if pause == Some(index) {
                    self.wait(1000..2500);
                }
                self.lift(square);
            }
        }
    }

    fn castle(&mut self, ply: &Planned, side: CastlingSide) -> bool {
        let (king, rook, by) = (origin(ply.m), ply.m.to(), ply.by);
        let (king_to, rook_to) = (side.king_to(by), side.rook_to(by));
        if self.position.castles().mode() == CastlingMode::Chess960 {
            self.done.situations.push(8);
            self.arrange(&after(&self.board, ply.m, by));
            return false;
        }
        let mut halves = [(king, king_to, by.king()), (rook, rook_to, by.rook())];
        if self.happens(7, 150) {
            halves.reverse();
        } else {
            self.done.situations.push(6);
        }
        if self.chance(150) {
            self.lift(halves[1].0);
        }
        let is_early = halves[0].0 == king && self.chance(100);
        for (from, to, piece) in halves {
            self.lift(from);
            self.slide(from, to, piece);
            self.put(to, piece);
            if is_early && from == king {
                self.press(ply);
            }
        }
        is_early
    }

    fn take_in_passing(&mut self, ply: &Planned, is_last: bool) -> bool {
        self.done.situations.push(9);
        let (victim, goes) = (passed_pawn(ply.m), self.rng.u8(..if is_last { 3 } else { 4 }));
        victim.filter(|_| goes == 0).map(|pawn| self.lift(pawn));
        self.lift(origin(ply.m));
        self.put(ply.m.to(), ply.by.pawn());
        victim.filter(|_| goes == 1).map(|pawn| self.lift(pawn));
        self.press(ply);
        victim.filter(|_| goes == 2).map(|pawn| self.lift(pawn));
        self.lingering = victim.filter(|_| goes == 3);
        true
    }

    fn promote(&mut self, ply: &Planned, later: &[Planned]) -> bool {
        let (to, piece) = (ply.m.to(), landing(&self.board, ply.m, ply.by));
        let is_queen = matches!(ply.m, Move::Normal { promotion: Some(Role::Queen), .. });
        self.lift(to);
        if self.happens(10, 150) {
            self.put(to, piece);
            self.lift(origin(ply.m));
            return false;
        }
        self.lift(origin(ply.m));
        if is_queen && !later.is_empty() && self.happens(12, 250) {
            return false;
        }
        self.put(to, ply.by.pawn());
        self.press(ply);
        if !(is_queen && self.happens(11, 400)) {
            self.done.situations.push(10);
            self.wait(300..2500);
            self.lift(to);
            self.put(to, piece);
        }
        true
    }
}
