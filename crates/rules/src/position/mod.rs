//! A position on a real board, which need not be a legal one (Article 3.10.3).

mod chess960;
mod irregular;
mod why;

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use shakmaty::fen::{Fen, LossyFenError};
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{
    Bitboard, Board, ByColor, ByRole, Castles, CastlingMode, Chess, Color, EnPassantMode, Move,
    MoveList, Outcome, Position as _, PositionError, RemainingChecks, Role, Setup, Square,
};

use self::irregular::Irregular;
use crate::words::{excerpt, numbered};

/// Text that is not a FEN.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("“{text}” is not a FEN: {cause}")]
pub struct FenError {
    text: String,
    cause: String,
}

/// Any position, standard or Chess960, legal or not.
///
/// It parses from a FEN and displays as one, and is a [`shakmaty::Position`]. Where both kings are
/// in check, a king is missing or a pawn stands on its last rank, the pieces still move as usual.
/// Castling and en passant rights that the pieces rule out are dropped.
#[derive(Clone, Debug)]
pub struct Position(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Legal(Chess),
    Irregular(Irregular),
}

impl Position {
    /// Whether the position passes the usual checks. That does not prove a game could reach it.
    pub fn is_regular(&self) -> bool {
        matches!(self.0, Kind::Legal(_))
    }

    pub(crate) fn with_mode(setup: Setup, mode: CastlingMode) -> Self {
        let setup =
            Setup { promoted: Bitboard::EMPTY, pockets: None, remaining_checks: None, ..setup };
        let legal = (setup.clone().position(mode))
            .or_else(PositionError::ignore_invalid_castling_rights)
            .or_else(PositionError::ignore_invalid_ep_square);
        Self(legal.map_or_else(|_| Kind::Irregular(Irregular::new(setup, mode)), Kind::Legal))
    }

    /// What an arbiter would see to be wrong at a glance (A.5.4).
    pub(crate) fn glaring_fault(&self) -> Option<&'static str> {
        let board = self.board();
        let on_last_rank =
            |color: Color| (board.by_piece(color.pawn()) & (!color).backrank()).any();
        if self.is_regular() {
            None
        } else if Color::ALL.into_iter().all(|color| irregular::checkers(board, color).any()) {
            Some("both kings are in check")
        } else {
            Color::ALL.into_iter().any(on_last_rank).then_some("a pawn stands on its last rank")
        }
    }

    /// Legal moves from here, as a scoresheet has them: `4.Ng1 Ng8 5.Nf3`.
    pub(crate) fn write_line(&self, line: &[UciMove], language: crate::Language) -> String {
        let mut position = self.clone();
        let written = line.iter().enumerate().map_while(|(index, &uci)| {
            let (number, by) = (position.fullmoves().get(), position.turn());
            let san = match position.legal(uci) {
                Some(m) => language.write(SanPlus::from_move_and_play_unchecked(&mut position, m)),
                None => {
                    position = position.after_any(Some(position.by_hand(uci)?));
                    uci.to_string()
                }
            };
            Some(if index == 0 || by.is_white() { numbered(number, by, san) } else { san })
        });
        written.collect::<Vec<_>>().join(" ")
    }

    /// Equal for positions that are the same under Article 9.2.3.
    pub(crate) fn key(&self) -> Zobrist64 {
        match &self.0 {
            Kind::Legal(chess) => chess.zobrist_hash(EnPassantMode::Legal),
            Kind::Irregular(_) => self.zobrist_hash(EnPassantMode::Legal),
        }
    }

    /// The legal move that `uci` names.
    pub(crate) fn legal(&self, uci: UciMove) -> Option<Move> {
        // shakmaty lets a promotion letter pass on castling and en passant.
        uci.to_move(self).ok().filter(|m| m.promotion() == uci.promotion())
    }

    /// What a hand does that carries out `uci` whatever the Laws say, if it can be done at all.
    pub(crate) fn by_hand(&self, uci: UciMove) -> Option<Move> {
        let UciMove::Normal { from, to, promotion } = uci else { return None };
        let role = self.board().role_at(from).filter(|_| self.us().contains(from))?;
        if let Some(rook) = self.castling_rook(from, to) {
            let castle = Move::Castle { king: from, rook };
            let side = castle.castling_side()?;
            let landing = Bitboard::from(side.king_to(self.turn())).with(side.rook_to(self.turn()));
            let others = self.board().occupied().without(from).without(rook);
            return (landing & others).is_empty().then_some(castle);
        }
        if self.us().contains(to) || (promotion.is_some() && role != Role::Pawn) {
            return None;
        }
        let capture = self.board().role_at(to);
        let passed = Square::from_coords(to.file(), from.rank());
        let takes_in_passing = role == Role::Pawn
            && capture.is_none()
            && to.rank() == self.turn().relative_rank(shakmaty::Rank::Sixth)
            && shakmaty::attacks::pawn_attacks(self.turn(), from).contains(to)
            && self.their(Role::Pawn).contains(passed);
        Some(if takes_in_passing {
            Move::EnPassant { from, to }
        } else {
            Move::Normal { role, from, capture, to, promotion }
        })
    }

    /// The rook meant, if moving `from` to `to` is an attempt to castle.
    pub(crate) fn castling_rook(&self, from: Square, to: Square) -> Option<Square> {
        let rank = self.turn().backrank();
        if !self.our(Role::King).contains(from) || from.rank() != rank || to.rank() != rank {
            return None;
        }
        let rook = match (from.file().char(), to.file().char()) {
            _ if self.our(Role::Rook).contains(to) => to,
            ('e', 'g') => Square::from_coords(shakmaty::File::H, rank),
            ('e', 'c') => Square::from_coords(shakmaty::File::A, rank),
            _ => return None,
        };
        self.our(Role::Rook).contains(rook).then_some(rook)
    }

    /// The position after any move, legal or not, or after none but a press of the clock.
    pub(crate) fn after_any(&self, m: Option<Move>) -> Self {
        let setup = irregular::carry_out(self.to_setup(EnPassantMode::Always), m);
        Self::with_mode(setup, self.castles().mode())
    }
}

impl Default for Position {
    fn default() -> Self {
        Chess::new().into()
    }
}

impl From<Chess> for Position {
    fn from(chess: Chess) -> Self {
        // A `Chess` may have been built with its checks waived.
        Self::with_mode(chess.to_setup(EnPassantMode::Always), chess.castles().mode())
    }
}

/// Castling rights that only Chess960 allows make it a Chess960 position.
impl From<Setup> for Position {
    fn from(setup: Setup) -> Self {
        let mode = CastlingMode::detect(&setup);
        Self::with_mode(setup, mode)
    }
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        match text.split_whitespace().collect::<Vec<_>>().join(" ").parse::<Fen>() {
            Ok(fen) => Ok(fen.into_setup().into()),
            Err(error) => Err(FenError { text: excerpt(text), cause: error.to_string() }),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fen = Fen::try_from_setup(self.to_setup(EnPassantMode::Legal));
        fen.unwrap_or_else(LossyFenError::ignore).fmt(f)
    }
}

/// Equal when their FENs are.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.to_setup(EnPassantMode::Legal) == other.to_setup(EnPassantMode::Legal)
    }
}

impl Eq for Position {}

impl shakmaty::Position for Position {
    fn board(&self) -> &Board {
        match &self.0 {
            Kind::Legal(chess) => chess.board(),
            Kind::Irregular(irregular) => &irregular.setup.board,
        }
    }

    fn turn(&self) -> Color {
        match &self.0 {
            Kind::Legal(chess) => chess.turn(),
            Kind::Irregular(irregular) => irregular.setup.turn,
        }
    }

    fn castles(&self) -> &Castles {
        match &self.0 {
            Kind::Legal(chess) => chess.castles(),
            Kind::Irregular(irregular) => &irregular.castles,
        }
    }

    fn maybe_ep_square(&self) -> Option<Square> {
        match &self.0 {
            Kind::Legal(chess) => chess.maybe_ep_square(),
            Kind::Irregular(irregular) => irregular.setup.ep_square,
        }
    }

    fn halfmoves(&self) -> u32 {
        match &self.0 {
            Kind::Legal(chess) => chess.halfmoves(),
            Kind::Irregular(irregular) => irregular.setup.halfmoves,
        }
    }

    fn fullmoves(&self) -> NonZeroU32 {
        match &self.0 {
            Kind::Legal(chess) => chess.fullmoves(),
            Kind::Irregular(irregular) => irregular.setup.fullmoves,
        }
    }

    fn legal_moves(&self) -> MoveList {
        match &self.0 {
            Kind::Legal(chess) => chess.legal_moves(),
            Kind::Irregular(irregular) => irregular.moves(),
        }
    }

    fn san_candidates(&self, role: Role, to: Square) -> MoveList {
        if let Kind::Legal(chess) = &self.0 {
            return chess.san_candidates(role, to);
        }
        let mut moves = self.legal_moves();
        moves.retain(|m| !m.is_castle() && m.role() == role && m.to() == to);
        moves
    }

    fn play_unchecked(&mut self, m: Move) {
        match &mut self.0 {
            Kind::Legal(chess) => chess.play_unchecked(m),
            Kind::Irregular(_) => *self = self.after_any(Some(m)),
        }
    }

    fn has_insufficient_material(&self, color: Color) -> bool {
        match &self.0 {
            Kind::Legal(chess) => chess.has_insufficient_material(color),
            Kind::Irregular(_) => (self.board().by_color(color) & !self.board().kings()).is_empty(),
        }
    }

    fn promoted(&self) -> Bitboard {
        Bitboard::EMPTY
    }

    fn pockets(&self) -> Option<&ByColor<ByRole<u8>>> {
        None
    }

    fn remaining_checks(&self) -> Option<&ByColor<RemainingChecks>> {
        None
    }

    fn is_variant_end(&self) -> bool {
        false
    }

    fn variant_outcome(&self) -> Outcome {
        Outcome::Unknown
    }
}
