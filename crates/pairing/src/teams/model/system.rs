//! The pairing systems for teams, and what each of them allows.

use super::Measure;
use crate::{Bye, Traits};

/// How teams are paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TeamSystem {
    /// FIDE's Swiss Team system (C.04.6).
    Swiss(SwissRules),
    /// The Olympiad's pairing rules (D.02).
    Olympiad(RankKey),
    /// All play all, by the Berger tables (C.05, annex 1). Each cycle reverses the one before.
    RoundRobin {
        /// How often two teams meet.
        cycles: u32,
        /// With two cycles, the first one's last two rounds are swapped, as FIDE recommends.
        swaps_last_rounds: bool,
    },
    /// Two teams, in which each player meets all of the other team. A round is one match.
    Scheveningen {
        /// How often two players meet.
        cycles: u32,
    },
    /// Fixtures that the organiser has drawn up, which no rule gives.
    Fixtures,
}

/// What C.04.6 leaves to an event's regulations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SwissRules {
    /// The score that makes the scoregroups.
    pub primary: Measure,
    /// The other score says which of two level teams is the first, for their colours.
    pub uses_secondary: bool,
    /// When a team is due a colour.
    pub preferences: Preferences,
}

/// The kinds of colour preference in C.04.6.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preferences {
    /// Only where the colours would otherwise get out of balance.
    #[default]
    TypeA,
    /// Those are strong, and there are mild ones too.
    TypeB,
    /// No team has one.
    None,
}

/// What orders teams that are level on match points, for pairing by the Olympiad's rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RankKey {
    /// The pairing number alone (D.02 of 2022, 3.2).
    #[default]
    Number,
    /// Game points first, as in the text of 2010.
    GamePoints,
    /// The Olympiad's Sonneborn-Berger first, as in the European team events.
    SonnebornBerger,
}

impl Default for SwissRules {
    fn default() -> Self {
        Self {
            primary: Measure::MatchPoints,
            uses_secondary: true,
            preferences: Preferences::TypeA,
        }
    }
}

impl Default for TeamSystem {
    fn default() -> Self {
        Self::Swiss(SwissRules::default())
    }
}

impl TeamSystem {
    /// What it allows. Where the traits speak of a player, read a team.
    pub fn traits(self) -> Traits {
        match self {
            Self::Swiss(_) | Self::Olympiad(_) => Traits {
                has_fixed_schedule: false,
                pairs_by_results: true,
                numbers_by_lot: false,
                takes_requested_byes: true,
                takes_late_entries: true,
                allows_double_rounds: false,
                eliminates: false,
                left_over: Bye::Pairing,
            },
            Self::RoundRobin { .. } | Self::Scheveningen { .. } | Self::Fixtures => Traits {
                has_fixed_schedule: true,
                pairs_by_results: false,
                numbers_by_lot: matches!(self, Self::RoundRobin { .. }),
                takes_requested_byes: false,
                takes_late_entries: false,
                allows_double_rounds: false,
                eliminates: false,
                left_over: Bye::Zero,
            },
        }
    }

    /// The score that ranks first, unless the event's list says otherwise.
    pub fn primary(self) -> Measure {
        match self {
            Self::Swiss(rules) => rules.primary,
            Self::Scheveningen { .. } => Measure::GamePoints,
            Self::Olympiad(_) | Self::RoundRobin { .. } | Self::Fixtures => Measure::MatchPoints,
        }
    }
}
