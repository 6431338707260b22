//! Who competes for a fund.

use std::fmt;

use crate::standings::groups::{Grouping, letter};

/// Who competes for a fund, and by which ranking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contest {
    /// Those whom the section ranks: its players, or its teams.
    #[default]
    Entrants,
    /// The players. In a team section they rank as for board prizes, whatever their board.
    Players,
    /// The teams of a team section.
    Teams,
    /// The players of one board of a team section, from 1.
    Board(usize),
    /// The teams of one band of the starting list, from 0 for band A.
    Band(usize),
    /// The clubs or federations of an individual section, by their best players.
    Groups(Grouping),
}

impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Entrants => f.write_str("entrants"),
            Self::Players => f.write_str("players"),
            Self::Teams => f.write_str("teams"),
            Self::Board(board) => write!(f, "board {board}"),
            Self::Band(band) => write!(f, "band {}", letter(band)),
            Self::Groups(grouping) => write!(f, "{grouping}s"),
        }
    }
}
