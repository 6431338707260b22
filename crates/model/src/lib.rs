//! An event as checked types: sections, players, teams, rounds, matches and games, and questions about them.
//!
//! [`Records`] holds them all. The hall keeps one, and a client mirrors it. The generated messages of
//! the same names are the wire's and the journal's, and [`convert`] is the only way between the two.

pub mod convert;
mod game;
mod ids;
pub mod knockout;
mod player;
mod preset;
mod queries;
mod ratings;
mod records;
pub mod regulations;
mod round;
mod section;
mod settings;
mod teams;

pub use game::{Finish, Game, Scored, notation};
pub use ids::{GameId, PlayerId, RoundId, SectionId, TeamId};
pub use player::{Details, Player};
pub use preset::Preset;
pub use queries::{
    BoardState, BoardView, Boards, Clock, Discrepancy, Need, Problem, Sector, Step, TableReadiness,
    device_order, is_grave_to_accept,
};
pub use ratings::Ratings;
pub use records::Records;
pub use round::{Constraints, Draft, Match, Pairing, Play, Round, Stage};
pub use section::{Reckoning, Section};
pub use settings::{Acceleration, Ban, Settings, VirtualPoints};
pub use teams::{
    BoardOrder, Fixture, IneligiblePenalty, LineUp, Team, TeamBan, TeamBoard, TeamConstraints,
    TeamDraft, TeamList, TeamMatch, TeamPlay, TeamSettings, TeamVirtualPoints,
};

/// A day in the hall's time zone.
pub type Day = jiff::civil::Date;
