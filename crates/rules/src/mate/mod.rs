//! "Can this side still mate?", with both players helping (Articles 5.1.2, 5.2.2, 6.9, 7.5.5).
//!
//! The search is chasolver's, by Miguel Ambrona. This module keeps from it the positions it cannot
//! take, and believes no mating line until it has been replayed.

mod shorten;

use std::collections::HashSet;
use std::panic::catch_unwind;

use chasolver::Winnability;
use shakmaty::uci::UciMove;
use shakmaty::{Bitboard, CastlingSide, Color, Position as _, Square};

use crate::Position;

/// How many positions are followed while Chess960 castling rights last.
const MOST_POSITIONS_WITH_RIGHTS: usize = 2000;

/// Whether a side can mate by some series of legal moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CanMate {
    /// The side can mate by this line, which is empty if the mate is on the board.
    Yes(Vec<UciMove>),
    /// It is proved that the side cannot mate.
    No,
    /// The search gave up. The arbiter has to decide.
    Undecided,
}

/// A search that a game's result waits for. It can be sent to another thread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MateQuestion {
    /// The position to search.
    pub position: Position,
    /// The side that would win.
    pub side: Color,
}

impl MateQuestion {
    /// Runs [`can_mate`], which blocks, and shortens any mating line for a person to follow.
    pub fn search(&self) -> MateAnswer {
        let can_mate = match can_mate(&self.position, self.side) {
            CanMate::Yes(line) => CanMate::Yes(shorten::shortened(&self.position, self.side, line)),
            other => other,
        };
        MateAnswer { position: self.position.clone(), side: self.side, can_mate }
    }
}

/// A finished search, as plain data to record and to feed back as [`crate::Input::MateAnswer`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MateAnswer {
    /// The position searched, by which a game knows an answer that came too late.
    pub position: Position,
    /// The side that would win.
    pub side: Color,
    /// What was found.
    pub can_mate: CanMate,
}

/// The full search. It usually takes under a millisecond, but can block for seconds and use over
/// 100 MB, and cannot be cancelled. The 75-move and five-fold rules are left out of account.
pub fn can_mate(position: &Position, side: Color) -> CanMate {
    if position.is_checkmate() {
        return if position.turn() == side { CanMate::No } else { CanMate::Yes(Vec::new()) };
    }
    if position.has_insufficient_material(side) || position.is_stalemate() {
        return CanMate::No;
    }
    match search(position, side) {
        CanMate::No if hides_castling(position) => search_through_castling(position, side),
        answer => answer,
    }
}

/// The quick test. `true` is a proof; `false` says nothing.
pub(crate) fn plainly_cannot_mate(position: &Position, side: Color) -> bool {
    position.has_insufficient_material(side) || quickly_unwinnable(position, &[side])
}

/// The quick test for both sides.
pub(crate) fn plainly_dead(position: &Position) -> bool {
    position.is_insufficient_material() || quickly_unwinnable(position, &Color::ALL)
}

fn quickly_unwinnable(position: &Position, sides: &[Color]) -> bool {
    let Some(board) = solver_board(position).filter(|_| !hides_castling(position)) else {
        return false;
    };
    let unwinnable = |&side| chasolver::is_unwinnable_fast(&board, solver_color(side));
    catch_unwind(|| sides.iter().all(unwinnable)).unwrap_or(false)
}

/// Whether `line` is legal from `position` and ends with `side` giving mate.
pub(crate) fn mates(position: &Position, side: Color, line: &[UciMove]) -> bool {
    let end = line.iter().try_fold(position.clone(), |mut position, &uci| {
        position.play_unchecked(position.legal(uci)?);
        Some(position)
    });
    end.is_some_and(|end| end.is_checkmate() && end.turn() != side)
}

/// Asks the solver, which does not see Chess960 castling rights.
fn search(position: &Position, side: Color) -> CanMate {
    let Some(board) = solver_board(position) else { return CanMate::Undecided };
    match catch_unwind(|| chasolver::winnability(&board, solver_color(side))) {
        Ok(Some(Winnability::Unwinnable)) => CanMate::No,
        Ok(Some(Winnability::Winnable { helpmate })) => {
            let line: Option<Vec<_>> =
                helpmate.iter().map(|m| m.to_string().parse().ok()).collect();
            line.filter(|line| mates(position, side, line)).map_or(CanMate::Undecided, CanMate::Yes)
        }
        Ok(None) | Err(_) => CanMate::Undecided,
    }
}

/// With no mate that avoids castling, any mate must follow it: tries every way to castle.
fn search_through_castling(start: &Position, side: Color) -> CanMate {
    let mut seen = HashSet::from([start.key()]);
    let mut open = vec![(start.clone(), Vec::new())];
    let mut answer = CanMate::No;
    while let Some((position, line)) = open.pop() {
        for m in position.legal_moves() {
            let next = position.after_any(Some(m));
            if !(m.is_castle() || hides_castling(&next)) || !seen.insert(next.key()) {
                continue;
            }
            if seen.len() > MOST_POSITIONS_WITH_RIGHTS {
                return CanMate::Undecided;
            }
            let line = [&line[..], &[UciMove::from_chess960(m)]].concat();
            match m.is_castle().then(|| search(&next, side)) {
                Some(CanMate::Yes(rest)) => return CanMate::Yes([line, rest].concat()),
                Some(CanMate::Undecided) => answer = CanMate::Undecided,
                _ => {}
            }
            if hides_castling(&next) {
                open.push((next, line));
            }
        }
    }
    answer
}

/// The rooks that may castle from the usual squares with a king on its own.
fn usual_rights(position: &Position) -> Bitboard {
    let kings = position.board().kings();
    let at_home = |color: Color| {
        kings & position.board().by_color(color)
            == Bitboard::from(color.fold_wb(Square::E1, Square::E8))
    };
    let ranks = Color::ALL.into_iter().filter(|&color| at_home(color));
    let ranks: Bitboard = ranks.flat_map(|color| Bitboard::from(color.backrank())).collect();
    position.castles().castling_rights() & Bitboard::CORNERS & ranks
}

fn hides_castling(position: &Position) -> bool {
    usual_rights(position) != position.castles().castling_rights()
}

fn solver_color(color: Color) -> chess::Color {
    color.fold_wb(chess::Color::White, chess::Color::Black)
}

/// The solver's own board, unless the position would overrun its tables.
fn solver_board(position: &Position) -> Option<chess::Board> {
    let board = position.board();
    let fits = |color| board.by_color(color).count() <= 16 && board.king_of(color).is_some();
    if !Color::ALL.into_iter().all(fits) || (board.pawns() & Bitboard::BACKRANKS).any() {
        return None;
    }
    let mut builder = chess::BoardBuilder::new();
    for (square, piece) in board {
        let role = chess::ALL_PIECES[usize::from(piece.role) - 1];
        builder.piece(chess::ALL_SQUARES[usize::from(square)], role, solver_color(piece.color));
    }
    let rights = usual_rights(position);
    for color in Color::ALL {
        let has =
            |wing| position.castles().rook(color, wing).is_some_and(|rook| rights.contains(rook));
        let index = usize::from(has(CastlingSide::KingSide))
            + 2 * usize::from(has(CastlingSide::QueenSide));
        builder.castle_rights(solver_color(color), chess::CastleRights::from_index(index));
    }
    let passed = position.legal_ep_square().map(|square| usize::from(square.file()));
    builder
        .side_to_move(solver_color(position.turn()))
        .en_passant(passed.map(chess::File::from_index));
    chess::Board::try_from(&builder).ok()
}
