//! Why a round between teams was not paired.

use super::TeamDeadlock;
use crate::teams::TeamIndex;

/// Why a round between teams was not paired.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TeamPairingError {
    /// Every pairing breaks an absolute rule. The Chief Arbiter decides what to do.
    #[error("no legal pairing exists: {0}")]
    NoLegalPairing(TeamDeadlock),
    /// The system is [`Fixtures`](crate::teams::TeamSystem::Fixtures).
    #[error("the fixtures are drawn up by the organiser, so no rule pairs a round; type them in")]
    TypedFixtures,
    /// What was asked for exists only in a Swiss.
    #[error("the matches follow a fixed schedule; this is available only in a Swiss")]
    FixedSchedule,
    /// A Scheveningen has some other number of teams than two.
    #[error("a Scheveningen is played between two teams, but there are {0}")]
    NotTwoTeams(usize),
    /// The colour drawn for round 1 is not recorded, and no match shows it.
    #[error("the initial colour is not known; draw it by lot and record it")]
    UnknownInitialColour,
    /// The last rounds have rules of their own, so the number of rounds must be known.
    #[error("the number of rounds is not known; the last two rounds are paired differently")]
    UnknownRoundCount,
    /// The round is 0, or beyond the planned ones.
    #[error("there is no round {round} in a tournament of {planned} rounds")]
    NoSuchRound {
        /// The round asked for.
        round: usize,
        /// How many there are.
        planned: usize,
    },
    /// An earlier round has not been paired.
    #[error("round {round} cannot be paired before round {missing}")]
    EarlierRoundMissing {
        /// The round asked for.
        round: usize,
        /// The first round that is not paired.
        missing: usize,
    },
    /// An index beyond the list of teams.
    #[error("the tournament has no team in place {}", .0.0.saturating_add(1))]
    UnknownTeam(TeamIndex),
    /// The field is larger than the engine takes.
    #[error("{teams} teams are more than the limit of {limit}")]
    TooManyTeams {
        /// How many there are.
        teams: usize,
        /// How many there may be.
        limit: usize,
    },
    /// Forced matches and a forced bye that cannot all be granted.
    #[error("{0}")]
    ImpossibleRequest(String),
    /// The engine's check of its own work failed.
    #[error("the pairing engine failed a check of its own work; please report this with the TRF")]
    Internal,
}
