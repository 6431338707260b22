//! Matches between teams. Each pair of values is the first-named team's, and then the other's.
//!
//! A board at which both teams have a player is an ordinary [`Match`](crate::Match) of its round, under
//! a running number, so that tables, the Laws and ratings treat its game as any other.

use flagfall_rules::Award;

use super::{Fixture, LineUp};
use crate::{Day, PlayerId, TeamId};

/// The pairing of a team section's draft.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TeamDraft {
    /// In match order.
    pub matches: Vec<Fixture>,
    /// Who is left over.
    pub bye: Option<TeamId>,
    /// What the arbiter imposed on the pairing system.
    pub constraints: TeamConstraints,
}

/// An arbiter's wishes for one round. The system pairs all other teams.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TeamConstraints {
    /// Who must meet.
    pub forced: Vec<[TeamId; 2]>,
    /// Who must not.
    pub forbidden: Vec<[TeamId; 2]>,
    /// Who must get the pairing-allocated bye.
    pub bye: Option<TeamId>,
}

/// The matches of a published round. An individual section's round has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TeamPlay {
    /// In match order.
    pub matches: Vec<TeamMatch>,
    /// Who has the pairing-allocated bye, or a round robin's free round.
    pub bye: Option<TeamId>,
    /// When the line-ups come out by themselves. Absent: when an arbiter says.
    pub line_ups_due_at_ms: Option<i64>,
    /// What the arbiter imposed on the draft that was published.
    pub constraints: TeamConstraints,
}

/// Two teams that meet in a published round.
#[derive(Clone, Debug, PartialEq)]
pub struct TeamMatch {
    /// Its place in the pairing, from 1. A round that was changed may skip a number.
    pub number: u32,
    /// The last entry that changed it. Its games have revisions of their own.
    pub revision: u64,
    /// The first-named team is the White team, or the home team.
    pub teams: [TeamId; 2],
    /// From board 1. Empty until the line-ups are out.
    pub boards: Vec<TeamBoard>,
    /// The table of board 1, which the other boards follow. Absent while it is postponed.
    pub first_table: Option<u32>,
    /// The day of play, if it is not its round's.
    pub date: Option<Day>,
    /// It is forfeited because a team has left.
    pub forfeited_by_leaving: bool,
}

/// Who sat at one board of a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TeamBoard {
    /// Absent: that team left the board empty.
    pub players: [Option<PlayerId>; 2],
    /// How it counts for the match whatever its game's result is, as if the first-named team had White.
    pub scored: Option<Award>,
}

impl TeamDraft {
    /// All that have a match or the bye.
    pub fn teams(&self) -> impl Iterator<Item = TeamId> {
        self.matches.iter().flat_map(|it| it.teams).chain(self.bye)
    }
}

impl TeamConstraints {
    /// Whether nothing is imposed.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl TeamMatch {
    /// A fixture as match `number`, with no line-ups and no tables yet.
    pub fn new(number: u32, Fixture { teams, date }: Fixture) -> Self {
        Self {
            number,
            revision: 0,
            teams,
            boards: Vec::new(),
            first_table: None,
            date,
            forfeited_by_leaving: false,
        }
    }

    /// Whether its line-ups are out.
    pub fn has_line_ups(&self) -> bool {
        !self.boards.is_empty()
    }

    /// Whether it is to be played on another day, and has no tables.
    pub fn is_postponed(&self) -> bool {
        self.first_table.is_none() && !self.has_line_ups()
    }

    /// Whether it has its tables, and only the line-ups are lacking.
    pub fn awaits_line_ups(&self) -> bool {
        self.first_table.is_some() && !self.has_line_ups()
    }

    /// Whether an arbiter has scored it as forfeited on every board.
    pub fn is_forfeited(&self) -> bool {
        self.has_line_ups()
            && self.boards.iter().all(|board| board.scored.is_some_and(|it| !it.is_played()))
    }

    /// 0 for the first-named team and 1 for the other, if `team` is in it.
    pub fn side_of(&self, team: TeamId) -> Option<usize> {
        self.teams.iter().position(|&id| id == team)
    }

    /// Who sat for one side.
    pub fn line_up(&self, side: usize) -> LineUp {
        self.boards.iter().map(|board| board.players[side]).collect()
    }

    /// The number in its round, which a game has, of its `board`, counted from 1.
    pub fn running_number(&self, board: u32) -> u32 {
        (self.number - 1) * self.boards.len() as u32 + board
    }

    /// The board, from 1, and the side at which a player sat.
    pub fn seat_of(&self, player: PlayerId) -> Option<(u32, usize)> {
        let side = |board: &TeamBoard| board.players.iter().position(|&id| id == Some(player));
        self.boards.iter().zip(1..).find_map(|(board, number)| Some((number, side(board)?)))
    }
}
