//! Why a move is illegal, in an arbiter's words.

use shakmaty::uci::UciMove;
use shakmaty::{Move, Position as _, Role, Square, attacks};

use super::Position;
use super::irregular::{checkers, reach};
use crate::words::{piece, side};

impl Position {
    /// A clause that says what is wrong with `uci`, which must not be legal here.
    pub(crate) fn why_illegal(&self, uci: UciMove) -> String {
        let (from, to, promotion) = match uci {
            UciMove::Normal { from, to, promotion } => (from, to, promotion),
            UciMove::Null => return "the clock was pressed without a move".to_owned(),
            UciMove::Put { .. } => return "a piece cannot be put on the board".to_owned(),
        };
        let Some(mover) = self.board().piece_at(from) else {
            return format!("there is no piece on {from}");
        };
        let name = piece(mover.role);
        if mover.color != self.turn() {
            let (owner, turn) = (side(mover.color), side(self.turn()));
            return format!("the {name} on {from} is {owner}'s, and it is {turn}'s move");
        }
        if promotion.is_some()
            && (mover.role != Role::Pawn || to.rank() != (!mover.color).backrank())
        {
            return "only a pawn that reaches the last rank is promoted".to_owned();
        }
        if let Some(rook) = self.castling_rook(from, to) {
            return self.why_no_castling(from, rook);
        }
        let by_hand = self.by_hand(uci);
        let in_passing = by_hand.is_some_and(Move::is_en_passant);
        if in_passing && self.maybe_ep_square() != Some(to) {
            return "en passant is allowed only straight after the pawn's double step".to_owned();
        }
        if !in_passing && !reach(self.board(), from).contains(to) {
            return self.why_out_of_reach(mover.role, from, to);
        }
        if self.board().kings().contains(to) {
            return "a king may not be captured".to_owned();
        }
        self.why_unsafe(by_hand).unwrap_or_else(|| match promotion {
            Some(role) => format!("a pawn cannot become a {}", piece(role)),
            None => format!("the pawn was left on {to} without being promoted"),
        })
    }

    fn why_out_of_reach(&self, role: Role, from: Square, to: Square) -> String {
        let name = piece(role);
        let mut alone = shakmaty::Board::empty();
        alone.set_piece_at(from, role.of(self.turn()));
        let in_the_way = attacks::between(from, to).with(to) & self.board().occupied();
        let blocker = in_the_way.into_iter().min_by_key(|square| square.distance(from));
        match blocker.and_then(|square| Some((square, self.board().role_at(square)?))) {
            Some((square, blocker)) if reach(&alone, from).contains(to) => {
                format!("the {name} on {from} is blocked by the {} on {square}", piece(blocker))
            }
            _ => format!("a {name} cannot move from {from} to {to}"),
        }
    }

    fn why_unsafe(&self, m: Option<Move>) -> Option<String> {
        let after = self.after_any(m);
        let square = checkers(after.board(), self.turn()).first()?;
        let attacker = piece(after.board().role_at(square)?);
        let verb = if self.checkers().contains(square) { "leaves" } else { "puts" };
        Some(format!(
            "it {verb} {}'s king in check from the {attacker} on {square}",
            side(self.turn())
        ))
    }

    fn why_no_castling(&self, king: Square, rook: Square) -> String {
        let wing = shakmaty::CastlingSide::from_queen_side(rook < king);
        let (board, turn) = (self.board(), self.turn());
        let attacked = |&square: &Square| board.attacks_to(square, !turn, board.occupied()).any();
        if self.castles().rook(turn, wing) != Some(rook) {
            format!("the right to castle with the rook on {rook} has been lost")
        } else if let Some(square) = (self.castles().path(turn, wing) & board.occupied()).first() {
            format!("castling is blocked by the piece on {square}")
        } else if self.is_check() {
            "a king in check cannot castle".to_owned()
        } else if let Some(square) =
            attacks::between(king, wing.king_to(turn)).into_iter().find(attacked)
        {
            format!("the king would cross {square}, which is attacked")
        } else {
            format!("the king would be in check on {}", wing.king_to(turn))
        }
    }
}
