//! Teams, their regulations and their matches.

mod matches;
mod settings;
mod team;

pub use matches::{TeamBoard, TeamConstraints, TeamDraft, TeamMatch, TeamPlay};
pub use settings::{BoardOrder, IneligiblePenalty, TeamBan, TeamSettings, TeamVirtualPoints};
pub use team::{Fixture, LineUp, Team, TeamList};
