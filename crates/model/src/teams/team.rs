//! A team, and a section's list of them.

use std::collections::BTreeMap;

use flagfall_pairing::Bye;
use flagfall_pairing::teams::Points;
use flagfall_proto::v1::TeamDetails;

use crate::{Day, PlayerId, SectionId, TeamId};

/// Who plays on each board, from board 1. `None` leaves a board empty.
pub type LineUp = Vec<Option<PlayerId>>;

/// A team.
#[derive(Clone, Debug, PartialEq)]
pub struct Team {
    /// Its id.
    pub id: TeamId,
    /// The last entry that changed its details or its squad.
    pub revision: u64,
    /// Its section.
    pub section: SectionId,
    /// Its name, club and captain.
    pub details: TeamDetails,
    /// Its players in board order, reserves last.
    pub squad: Vec<PlayerId>,
    /// It is left out of every round that is not yet published.
    pub withdrawn: bool,
    /// The rounds that it sits out by request.
    pub byes: BTreeMap<u32, Bye>,
    /// Bonuses and penalties, by round.
    pub adjustments: BTreeMap<u32, Points>,
    /// What its captain has handed in, by round. Never public. Who sat where is in the match.
    pub line_ups: BTreeMap<u32, LineUp>,
}

/// A section's teams in order, and what follows from that order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TeamList {
    /// In pairing-number order.
    pub teams: Vec<TeamId>,
    /// The order was drawn or typed in, and no longer follows the ratings.
    pub fixed: bool,
    /// Under Baku acceleration, the last team of the top group, fixed by round 1.
    pub last_accelerated: Option<TeamId>,
    /// A league's own schedule, from round 1. Empty: the Berger table's.
    pub fixtures: Vec<Vec<Fixture>>,
}

/// Two teams that are to meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// The first-named team is the White team, or the home team.
    pub teams: [TeamId; 2],
    /// The day of play, if it is not its round's.
    pub date: Option<Day>,
}

impl Team {
    /// One that has just been entered.
    pub fn new(id: TeamId, section: SectionId) -> Self {
        Self {
            id,
            revision: 0,
            section,
            details: TeamDetails::default(),
            squad: Vec::new(),
            withdrawn: false,
            byes: BTreeMap::new(),
            adjustments: BTreeMap::new(),
            line_ups: BTreeMap::new(),
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.details.name
    }

    /// Its bonus or penalty for a round.
    pub fn adjustment(&self, round: u32) -> Points {
        self.adjustments.get(&round).copied().unwrap_or_default()
    }

    /// Sets that, where nought takes it back.
    pub fn set_adjustment(&mut self, round: u32, points: Points) {
        match points == Points::default() {
            true => self.adjustments.remove(&round),
            false => self.adjustments.insert(round, points),
        };
    }

    /// Whether it is to be paired in `round` of a Swiss, as things stand.
    pub fn is_expected_in(&self, round: u32) -> bool {
        !self.withdrawn && !self.byes.contains_key(&round)
    }
}

impl TeamList {
    /// A team's pairing number, from 1.
    pub fn number_of(&self, team: TeamId) -> Option<u32> {
        self.teams.iter().position(|&id| id == team).map(|index| index as u32 + 1)
    }
}

impl From<[TeamId; 2]> for Fixture {
    fn from(teams: [TeamId; 2]) -> Self {
        Self { teams, date: None }
    }
}
