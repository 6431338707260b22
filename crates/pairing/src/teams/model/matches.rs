//! A round between teams: its matches, and their boards.

use super::TeamIndex;
use crate::{Colour, Outcome, PlayerIndex, Score, Scoring};

/// The pairing of one round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TeamPairing {
    /// In match order. The first-named team is the White team, or the home team.
    pub matches: Vec<[TeamIndex; 2]>,
    /// Who is left over: the pairing-allocated bye, or a round robin's free round.
    pub bye: Option<TeamIndex>,
}

/// A round that has been paired. A team that is not in it has its requested bye, or is absent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TeamRound {
    /// In match order.
    pub matches: Vec<TeamMatch>,
    /// Who is left over: the pairing-allocated bye, or a round robin's free round.
    pub bye: Option<TeamIndex>,
}

/// Two teams that meet. Every pair of values in it is in the order of `teams`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamMatch {
    /// The first-named team is the White team, or the home team.
    pub teams: [TeamIndex; 2],
    /// From board 1. There is one for each board of the event, even before the line-ups are known.
    pub boards: Vec<Board>,
}

/// One board of a match, as it is scored. The game as it was played may differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// Who sat there. Absent: nobody, or nobody yet.
    pub players: [Option<PlayerIndex>; 2],
    /// The first-named team's colour on it.
    pub colour: Colour,
    /// Absent until it has a result.
    pub result: Option<[BoardResult; 2]>,
}

/// One team's side of a board. The two sides need not mirror each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoardResult {
    /// A game was played, and is scored so.
    Played(Outcome),
    /// The opponent did not come, or the other team left the board empty.
    ForfeitWin,
    /// The player did not come, or the board was left empty.
    ForfeitLoss,
}

impl BoardResult {
    /// The game points that it earns.
    pub fn points(self, scoring: &Scoring) -> Score {
        match self {
            Self::Played(Outcome::Win) | Self::ForfeitWin => scoring.win,
            Self::Played(Outcome::Draw) => scoring.draw,
            Self::Played(Outcome::Loss) => scoring.loss,
            Self::ForfeitLoss => scoring.forfeit_loss,
        }
    }
}

impl TeamMatch {
    /// Whether every board has its result.
    pub fn is_complete(&self) -> bool {
        self.boards.iter().all(|board| board.result.is_some())
    }

    /// Whether a game of it was played, or may still be, or each team won a board by forfeit. Only
    /// such a match is a meeting, and gives the teams a colour.
    pub fn is_played(&self) -> bool {
        let is_game = |side: &BoardResult| matches!(side, BoardResult::Played(_));
        let came = |side: usize| {
            let mut results = self.boards.iter().filter_map(|board| board.result);
            results.any(|sides| sides[side] == BoardResult::ForfeitWin)
        };
        self.boards.iter().any(|board| board.result.is_none_or(|sides| sides.iter().any(is_game)))
            || came(0) && came(1)
    }

    /// The game points of the boards that have a result.
    pub fn score(&self, scoring: &Scoring) -> [Score; 2] {
        let results = || self.boards.iter().filter_map(|board| board.result);
        [0, 1].map(|side| results().map(|result| result[side].points(scoring)).sum())
    }

    /// 0 for the first-named team and 1 for the other, if `team` is in it.
    pub fn side_of(&self, team: TeamIndex) -> Option<usize> {
        self.teams.iter().position(|&it| it == team)
    }
}
