//! Team events: squads, fixtures, line-ups and matches, and the clubs of an individual section.
//!
//! A team section is paired, published and closed by the verbs of any section.

pub(crate) mod club_rankings;
pub(crate) mod entries;
pub(crate) mod fixtures;
pub(crate) mod import;
pub(crate) mod line_ups;
pub(crate) mod listings;
pub(crate) mod matches;
mod naming;
mod result_keys;
pub(crate) mod results;
mod squads;

pub(crate) use self::naming::TeamOrPlayer;
