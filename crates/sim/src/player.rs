//! A player who looks one move ahead: enough for positions that look like chess.

use fastrand::Rng;
use shakmaty::{Board, Chess, Color, Move, Position, Rank, Role, Square};

fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 100,
        Role::Knight | Role::Bishop => 300,
        Role::Rook => 500,
        Role::Queen => 900,
        Role::King => 0,
    }
}

/// How far `color` is ahead, in hundredths of a pawn.
pub(crate) fn lead(board: &Board, color: Color) -> i32 {
    board
        .iter()
        .map(|(_, piece)| if piece.color == color { value(piece.role) } else { -value(piece.role) })
        .sum()
}

/// The move that looks best through a haze of up to `haze` hundredths of a pawn.
pub(crate) fn choose(position: &Chess, haze: i32, rng: &mut Rng) -> Option<Move> {
    let moves = position.legal_moves().into_iter();
    moves
        .map(|choice| (appeal(position, choice) + rng.i32(0..=haze), choice))
        .max_by_key(|&(appeal, _)| appeal)
        .map(|(_, choice)| choice)
}

fn appeal(position: &Chess, choice: Move) -> i32 {
    let mut after = position.clone();
    after.play_unchecked(choice);
    if after.is_check() && after.is_checkmate() {
        return 10_000;
    }
    let gain = choice.capture().map_or(0, value) + choice.promotion().map_or(0, value);
    gain - worst_loss(after.board(), position.turn()) + style(position, choice)
}

/// What the opponent wins with their best capture, allowing for one recapture.
fn worst_loss(board: &Board, color: Color) -> i32 {
    let loss = |square: Square| {
        let attackers = board.attacks_to(square, !color, board.occupied());
        let cheapest = attackers.into_iter().filter_map(|from| board.role_at(from)).min()?;
        let worth = value(board.role_at(square)?);
        match (board.attacks_to(square, color, board.occupied()).any(), cheapest) {
            (false, _) => Some(worth),
            (true, Role::King) => None,
            (true, attacker) => Some(worth - value(attacker)),
        }
    };
    board.by_color(color).into_iter().filter_map(loss).fold(0, i32::max)
}

fn style(position: &Chess, choice: Move) -> i32 {
    let (color, Some(from)) = (position.turn(), choice.from()) else { return 0 };
    let centrality = |square: Square| {
        -((2 * i32::from(square.file()) - 7).abs() + (2 * i32::from(square.rank()) - 7).abs())
    };
    let towards_centre = centrality(choice.to()) - centrality(from);
    let endgame = position.board().queens().is_empty();
    match choice.role() {
        _ if choice.is_castle() => 70,
        Role::King if endgame => 3 * towards_centre,
        Role::King => -50,
        Role::Pawn if endgame => 15,
        Role::Pawn => towards_centre + centrality(choice.to()) + 10,
        Role::Knight | Role::Bishop if from.rank() == color.relative_rank(Rank::First) => {
            35 + 2 * towards_centre
        }
        Role::Rook | Role::Queen if position.fullmoves().get() < 12 => -25,
        _ => 2 * towards_centre,
    }
}
