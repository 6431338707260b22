//! The regulations that only a team section has, parsed.

use flagfall_pairing::standings::Category;
use flagfall_pairing::teams::standings::TeamTieBreak;
use flagfall_pairing::teams::{MatchScoring, Points, TeamSystem};
use flagfall_pairing::{Colour, Score};

use crate::TeamId;

/// The regulations that only a team section has.
#[derive(Clone, Debug, PartialEq)]
pub struct TeamSettings {
    /// How teams are paired, unless fixtures are typed in. See [`Section::team_system`](crate::Section::team_system).
    pub system: TeamSystem,
    /// The first-named team's colour on each board, from board 1.
    pub colours: Vec<Colour>,
    /// The most players in a squad. Absent: any number.
    pub squad_size: Option<u32>,
    /// What a match is worth.
    pub scoring: MatchScoring,
    /// In the order applied.
    pub tie_breaks: Vec<TeamTieBreak>,
    /// Teams of one club do not meet in so many first rounds.
    pub clubs_apart_rounds: u32,
    /// Who must not meet.
    pub bans: Vec<TeamBan>,
    /// Acceleration other than Baku's.
    pub virtual_points: Vec<TeamVirtualPoints>,
    /// The order in which a line-up must sit.
    pub board_order: BoardOrder,
    /// Whom every line-up must have: how many, of which category, and that as it was written.
    pub required: Vec<(u32, Category, String)>,
    /// Line-ups are due this long before a round's scheduled start. Absent: when an arbiter says.
    pub line_up_minutes: Option<u32>,
    /// What a team loses for a player who should not have played.
    pub ineligible_penalty: IneligiblePenalty,
    /// Game points that a team loses, beyond the board, for each that it forfeits.
    pub default_penalty: Score,
    /// A team that leaves a round robin with under half its matches played stays in the table.
    pub keeps_early_leavers: bool,
}

/// The order in which a line-up must sit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardOrder {
    /// That of the squad. Anybody may rest, and the others close up.
    Squad,
    /// Nobody sits below a player who is rated lower by more than this.
    Rating(u32),
    /// Any.
    Free,
}

/// What a team loses for a player who should not have played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IneligiblePenalty {
    /// That board.
    Board,
    /// That board, and all below it.
    BoardsBelow,
    /// Every board.
    Match,
}

/// Teams of which no two may meet.
#[derive(Clone, Debug, PartialEq)]
pub struct TeamBan {
    /// The first round in which it holds.
    pub first_round: u32,
    /// The last. Absent: it holds to the end.
    pub last_round: Option<u32>,
    /// Who is kept apart.
    pub teams: Vec<TeamId>,
}

/// Points that some teams get for pairing only.
#[derive(Clone, Debug, PartialEq)]
pub struct TeamVirtualPoints {
    /// How many.
    pub points: Points,
    /// The first round in which they count.
    pub first_round: u32,
    /// The last.
    pub last_round: u32,
    /// Who gets them.
    pub teams: Vec<TeamId>,
}

impl TeamSettings {
    /// How many boards a match has.
    pub fn boards(&self) -> u32 {
        self.colours.len() as u32
    }
}
