//! The single moves that can follow a guess.

use shakmaty::uci::UciMove;
use shakmaty::{Bitboard, Board, Color, Move, Position as _, Role, Square};

use super::costs;
use super::guess::{Guess, MOST_AMISS, origin};
use super::observations::{Observations, differing};
use super::order::lead_cost;
use super::variation::Evidence;

/// A reply may seem to land this many changes before the move that it answers is begun.
const OVERLAP: u32 = 2;

impl Guess {
    /// The moves that the change of these squares has completed.
    pub(super) fn steps(&self, changed: Bitboard, observed: &Observations, found: &mut Vec<Self>) {
        let (turn, wrong) = (self.line.position.turn(), self.mismatch.squares());
        let arrived = self.mismatch.surplus & observed.board.by_color(turn);
        let left = wrong & self.look.by_color(turn);
        // Castling puts two pieces on new squares.
        let is_out_of_touch = self.mismatch.surplus.count() > 2 + MOST_AMISS;
        if arrived.is_empty() || left.is_empty() || is_out_of_touch {
            return;
        }
        let (before, legal) = (found.len(), self.line.position.legal_moves());
        for &m in &legal {
            if m.is_castle() || (left.contains(origin(m)) && arrived.contains(m.to())) {
                found.extend(self.step(m, changed, observed));
            }
        }
        let no_legal_move_fits = found.len() == before;
        if no_legal_move_fits && (arrived & !self.known).count() <= 2 {
            let pairs =
                left.into_iter().flat_map(|from| arrived.into_iter().map(move |to| (from, to)));
            let mut pairs = pairs.filter(|&(from, to)| !begins_castling(&legal, turn, from, to));
            found.extend(pairs.find_map(|(from, to)| self.illegal_step(from, to, observed)));
        }
    }

    fn step(&self, m: Move, changed: Bitboard, observed: &Observations) -> Option<Self> {
        let (look, cost) = look_after(&self.look, m, self.line.position.turn(), observed);
        let squares = differing(&self.look, &look);
        let unshown = squares & look.occupied() & differing(&look, &observed.board);
        let unmoved = squares & !differing(&self.look, &observed.board);
        if (squares & changed).is_empty() || unshown.any() || unmoved.any() {
            return None;
        }
        let stands_in = m.is_promotion() && look.pawns().contains(m.to());
        let evidence = if stands_in { Evidence::StandIn } else { Evidence::Seen };
        // Of two like pieces that are both off the board, the one lifted last has moved.
        let alike =
            self.look.by_piece(m.role().of(self.line.position.turn())) & self.mismatch.missing;
        let was_lifted_first =
            !m.is_castle() && observed.changed_at(alike) > observed.changed_at(origin(m));
        let mut next = self.then(
            &[(m, evidence)],
            look,
            costs::SEEN + cost + costs::LIFTED_FIRST * i32::from(was_lifted_first),
            observed,
        );
        let landed = observed.changed_at(m.to());
        if let Some(last) = self.line.step.filter(|_| !m.is_castle()) {
            next.cost += lead_cost(landed, last.began, OVERLAP);
        }
        if !m.is_castle()
            && self.line.step.is_some_and(|last| observed.paused_between(landed, last.began))
        {
            next.find_out_of_turn(landed);
        }
        Some(next)
    }

    fn illegal_step(&self, from: Square, to: Square, observed: &Observations) -> Option<Self> {
        let position = &self.line.position;
        let (lifted, landed) = (self.look.role_at(from)?, observed.board.role_at(to)?);
        let promotion = Some(landed).filter(|&role| role != lifted);
        if promotion.is_some() && to.rank() != (!position.turn()).backrank() {
            return None;
        }
        let uci = UciMove::Normal { from, to, promotion };
        let m = position.by_hand(uci).filter(|_| position.legal(uci).is_none())?;
        let (look, _) = look_after(&self.look, m, position.turn(), observed);
        let fits = (differing(&look, &observed.board) & !self.known).is_empty();
        fits.then(|| self.then(&[(m, Evidence::Illegal)], look, costs::ILLEGAL, observed))
    }

    /// The moves by which a piece that has gone may have reached a square that does not show it.
    pub(super) fn blind_steps(
        &self,
        dead: Bitboard,
        observed: &Observations,
        found: &mut Vec<Self>,
    ) {
        let position = &self.line.position;
        let gone = self.mismatch.missing & !self.known & position.us();
        if gone.is_empty() || !self.is_sound(Some(observed)) {
            return;
        }
        for m in position.legal_moves() {
            if gone.contains(origin(m)) && !observed.board.occupied().contains(m.to()) {
                let (look, cost) = look_after(&self.look, m, position.turn(), observed);
                let cost = cost + blind_cost(m, dead);
                found.push(self.then(&[(m, Evidence::Inferred)], look, cost, observed));
            }
        }
    }
}

/// Where the pawn stands that `m` would take en passant.
pub(super) fn passed_square(m: Move) -> Square {
    Square::from_coords(m.to().file(), origin(m).rank())
}

pub(super) fn blind_cost(m: Move, dead: Bitboard) -> i32 {
    costs::BLIND + if dead.contains(m.to()) { costs::ON_A_DEAD_SQUARE } else { 0 }
}

fn begins_castling(legal: &[Move], turn: Color, from: Square, to: Square) -> bool {
    legal.iter().any(|m| {
        m.castling_side().is_some_and(|side| {
            [(origin(*m), side.king_to(turn)), (m.to(), side.rook_to(turn))].contains(&(from, to))
        })
    })
}

/// What the board should show after a move, and what it costs to assume an unseen promotion.
pub(super) fn look_after(
    before: &Board,
    m: Move,
    turn: Color,
    observed: &Observations,
) -> (Board, i32) {
    let (mut look, to) = (before.clone(), m.to());
    let carried = look.remove_piece_at(origin(m));
    if let Some(side) = m.castling_side() {
        look.discard_piece_at(to);
        look.set_piece_at(side.king_to(turn), turn.king());
        look.set_piece_at(side.rook_to(turn), turn.rook());
        return (look, 0);
    }
    let (piece, seen) = (m.promotion().unwrap_or(m.role()).of(turn), observed.board.piece_at(to));
    look.set_piece_at(to, carried.filter(|&carried| seen == Some(carried)).unwrap_or(piece));
    let passed = passed_square(m);
    if m.is_en_passant() && observed.board.piece_at(passed) != Some((!turn).pawn()) {
        look.discard_piece_at(passed);
    }
    let assumed = match m.promotion().filter(|_| seen != Some(piece)) {
        None | Some(Role::Queen) => 0,
        Some(Role::Knight) => costs::UNSEEN_KNIGHT,
        Some(_) => costs::UNSEEN_ROOK_OR_BISHOP,
    };
    (look, assumed)
}
