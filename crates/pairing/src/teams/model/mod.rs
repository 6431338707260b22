//! A team event as its crosstable shows it.

mod matches;
mod scoring;
mod system;
mod tournament;

pub use matches::{Board, BoardResult, TeamMatch, TeamPairing, TeamRound};
pub use scoring::{MatchScoring, Measure, Points};
pub use system::{Preferences, RankKey, SwissRules, TeamSystem};
pub use tournament::{
    Team, TeamAdjustment, TeamBan, TeamEntry, TeamIndex, TeamTournament, TeamVirtualPoints,
};
