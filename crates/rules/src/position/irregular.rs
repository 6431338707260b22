//! Article 3, plainly and slowly, for positions that shakmaty refuses.

use shakmaty::{
    Bitboard, Board, Castles, CastlingMode, CastlingSide, Color, Move, MoveList, Rank, Role, Setup,
    Square, attacks,
};

#[derive(Clone, Debug)]
pub(super) struct Irregular {
    pub(super) setup: Setup,
    pub(super) castles: Castles,
}

impl Irregular {
    pub(super) fn new(mut setup: Setup, mode: CastlingMode) -> Self {
        let castles = Castles::from_setup(&setup, mode).unwrap_or_else(|possible| possible);
        setup.castling_rights = castles.castling_rights();
        let (board, turn) = (&setup.board, setup.turn);
        setup.ep_square = setup.ep_square.filter(|&square| {
            let passed = Square::from_coords(square.file(), turn.relative_rank(Rank::Fifth));
            square.rank() == turn.relative_rank(Rank::Sixth)
                && !board.occupied().contains(square)
                && board.piece_at(passed) == Some((!turn).pawn())
        });
        Self { setup, castles }
    }

    /// The moves that leave the mover's king safe. A king is never taken (1.4.1).
    pub(super) fn moves(&self) -> MoveList {
        let (board, turn) = (&self.setup.board, self.setup.turn);
        let steps = board.by_color(turn).into_iter().flat_map(|from| self.moves_from(from));
        let castles = CastlingSide::ALL.into_iter().filter_map(|side| self.castle(side));
        let safe =
            |&m: &Move| checkers(&carry_out(self.setup.clone(), Some(m)).board, turn).is_empty();
        // A board full of queens has more moves than a list can hold.
        steps.chain(castles).filter(safe).take(MoveList::new().capacity()).collect()
    }

    fn moves_from(&self, from: Square) -> Vec<Move> {
        let (board, turn) = (&self.setup.board, self.setup.turn);
        let Some(role) = board.role_at(from) else { return Vec::new() };
        let mut moves = Vec::new();
        for to in reach(board, from) & !board.kings() {
            let capture = board.role_at(to);
            let step = |promotion| Move::Normal { role, from, capture, to, promotion };
            if role == Role::Pawn && to.rank() == (!turn).backrank() {
                moves.extend(
                    [Role::Queen, Role::Rook, Role::Bishop, Role::Knight].map(Some).map(step),
                );
            } else {
                moves.push(step(None));
            }
        }
        let in_passing = (self.setup.ep_square)
            .filter(|&to| role == Role::Pawn && attacks::pawn_attacks(turn, from).contains(to));
        moves.extend(in_passing.map(|to| Move::EnPassant { from, to }));
        moves
    }

    fn castle(&self, side: CastlingSide) -> Option<Move> {
        let (board, turn) = (&self.setup.board, self.setup.turn);
        let (king, rook) = (board.king_of(turn)?, self.castles.rook(turn, side)?);
        let crossed = attacks::between(king, side.king_to(turn)).with(king);
        let attacked = |square| board.attacks_to(square, !turn, board.occupied()).any();
        let clear = (self.castles.path(turn, side) & board.occupied()).is_empty();
        (clear && !crossed.into_iter().any(attacked)).then_some(Move::Castle { king, rook })
    }
}

/// Where the piece on `from` could go if checks did not matter, castling and en passant aside.
pub(super) fn reach(board: &Board, from: Square) -> Bitboard {
    let Some(piece) = board.piece_at(from) else { return Bitboard::EMPTY };
    let attacked = board.attacks_from(from);
    if piece.role != Role::Pawn {
        return attacked & !board.by_color(piece.color);
    }
    let ahead = |square: Square| {
        square.offset(piece.color.fold_wb(8, -8)).filter(|&to| !board.occupied().contains(to))
    };
    let at_home = from.rank() == piece.color.relative_rank(Rank::Second);
    let pushes = [ahead(from), ahead(from).filter(|_| at_home).and_then(ahead)];
    pushes.into_iter().flatten().collect::<Bitboard>() | (attacked & board.by_color(!piece.color))
}

/// The pieces that attack a king of `color`.
pub(super) fn checkers(board: &Board, color: Color) -> Bitboard {
    let kings = board.by_piece(color.king()).into_iter();
    kings.flat_map(|king| board.attacks_to(king, !color, board.occupied())).collect()
}

/// Moves the pieces and the counters, asking no questions. `None` only passes the turn.
pub(super) fn carry_out(mut setup: Setup, m: Option<Move>) -> Setup {
    let turn = setup.turn;
    setup.ep_square = None;
    let zeroing = m.is_some_and(Move::is_zeroing);
    setup.halfmoves = if zeroing { 0 } else { setup.halfmoves.saturating_add(1) };
    setup.fullmoves = setup.fullmoves.saturating_add(u32::from(turn.is_black()));
    setup.turn = !turn;
    let Some((m, from)) = m.and_then(|m| Some((m, m.from()?))) else { return setup };

    let to = m.to();
    setup.castling_rights &= !Bitboard::from(from).with(to);
    if m.role() == Role::King {
        setup.castling_rights &= !Bitboard::from(turn.backrank());
    }
    setup.board.discard_piece_at(from);
    if let Some(side) = m.castling_side() {
        setup.board.discard_piece_at(to);
        setup.board.set_piece_at(side.rook_to(turn), turn.rook());
        setup.board.set_piece_at(side.king_to(turn), turn.king());
        return setup;
    }
    if m.is_en_passant() {
        setup.board.discard_piece_at(Square::from_coords(to.file(), from.rank()));
    }
    setup.board.set_piece_at(to, m.promotion().unwrap_or(m.role()).of(turn));
    if m.role() == Role::Pawn && from.offset(turn.fold_wb(16, -16)) == Some(to) {
        setup.ep_square = from.offset(turn.fold_wb(8, -8));
    }
    setup
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use shakmaty::{Chess, EnPassantMode, Position as _};

    use super::*;

    #[test]
    fn article_3_agrees_with_shakmaty_on_legal_positions() {
        let mut random = fastrand::Rng::with_seed(3);
        for start in
            ["r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R", "1rk3r1/pppppppp/8/8/8/8/PPPPPPPP/1RK3R1"]
        {
            let fen: shakmaty::fen::Fen = format!("{start} w KQkq - 0 1").parse().unwrap();
            for _ in 0..25 {
                let mut chess: Chess = fen.clone().into_position(CastlingMode::Chess960).unwrap();
                for _ in 0..120 {
                    let setup = chess.to_setup(EnPassantMode::Always);
                    let plain = Irregular::new(setup.clone(), CastlingMode::Chess960).moves();
                    let legal = chess.legal_moves();
                    assert_eq!(HashSet::<&Move>::from_iter(&plain), HashSet::from_iter(&legal));
                    let Some(m) = random.choice(legal) else { break };
                    chess.play_unchecked(m);
                    assert_eq!(carry_out(setup, Some(m)), chess.to_setup(EnPassantMode::Always));
                }
            }
        }
    }
}
