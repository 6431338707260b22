//! The starting positions of Chess960 (Guidelines II).

use shakmaty::{Board, Color, File, Position as _, Rank, Role, Setup, Square};

use super::Position;

/// Where the knights go among the five squares left after the bishops and the queen.
const KNIGHTS: [[usize; 2]; 10] =
    [[0, 1], [0, 2], [0, 3], [0, 4], [1, 2], [1, 3], [1, 4], [2, 3], [2, 4], [3, 4]];

impl Position {
    /// The Chess960 start with this number, from 0 to 959. The normal array is 518.
    pub fn chess960(number: u16) -> Option<Self> {
        let number = usize::from(number);
        let [first_knight, second_knight] = *KNIGHTS.get(number / 96)?;
        let mut rank = vec![Role::Rook, Role::King, Role::Rook];
        let mut bishops = [number % 4 * 2 + 1, number / 4 % 4 * 2];
        bishops.sort_unstable();
        rank.insert(first_knight, Role::Knight);
        rank.insert(second_knight, Role::Knight);
        rank.insert(number / 16 % 6, Role::Queen);
        for file in bishops {
            rank.insert(file, Role::Bishop);
        }
        let mut board = Board::empty();
        for (file, role) in File::ALL.into_iter().zip(rank) {
            for color in Color::ALL {
                let second = color.relative_rank(Rank::Second);
                board.set_piece_at(Square::from_coords(file, color.backrank()), role.of(color));
                board.set_piece_at(Square::from_coords(file, second), color.pawn());
            }
        }
        Some(Setup { castling_rights: board.rooks(), board, ..Setup::initial() }.into())
    }

    /// The number of the Chess960 start that the pieces stand in, if they do.
    pub fn chess960_number(&self) -> Option<u16> {
        (0..960).find(|&n| Self::chess960(n).is_some_and(|start| start.board() == self.board()))
    }
}
