//! Pairing a round, whatever the system.

use std::cmp::Reverse;

use crate::systems::{burstein, double, dubov, dutch, keizer, lim, round_robin, swiss};
use crate::{Deadlock, Pair, PlayerIndex, RoundPairing, System, Tournament};

/// Why a round was not paired.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PairingError {
    /// Every pairing breaks an absolute rule. The Chief Arbiter decides what to do.
    #[error("no legal pairing exists: {0}")]
    NoLegalPairing(Deadlock),
    /// The colour drawn for round 1 is not recorded, and no game shows it.
    #[error("the initial colour is not known; draw it by lot and record it")]
    UnknownInitialColour,
    /// The last round has rules of its own, so the number of rounds must be known.
    #[error("the number of rounds is not known; the last round is paired differently")]
    UnknownRoundCount,
    /// The round is 0, or beyond the planned ones.
    #[error(
        "there is no round {round} in a tournament of {planned} rounds; to play more, raise the number of rounds"
    )]
    NoSuchRound {
        /// The round asked for.
        round: usize,
        /// How many there are.
        planned: usize,
    },
    /// Nobody has an entry for an earlier round.
    #[error("round {round} cannot be paired before round {missing}")]
    EarlierRoundMissing {
        /// The round asked for.
        round: usize,
        /// The first round without entries.
        missing: usize,
    },
    /// Two lines of the crosstable contradict each other.
    #[error("player {start_number}, round {round}: {cause}")]
    InconsistentCrosstable {
        /// The player whose entry is at fault.
        start_number: u32,
        /// The round of that entry.
        round: usize,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// An index beyond the list of players.
    #[error("the tournament has no player in place {}", .0.0.saturating_add(1))]
    UnknownPlayer(PlayerIndex),
    /// The field is larger than the engine takes.
    #[error("{players} players are more than the limit of {limit}")]
    TooManyPlayers {
        /// How many there are.
        players: usize,
        /// How many there may be.
        limit: usize,
    },
    /// Forced pairs and a forced bye that cannot all be granted.
    #[error("{0}")]
    ImpossibleRequest(String),
    /// The engine's check of its own work failed.
    #[error("the pairing engine failed a check of its own work; please report this with the TRF")]
    Internal,
    /// What was asked for does not exist in the tournament's system.
    #[error("this is not available for the tournament's pairing system")]
    UnsupportedSystem,
}

/// Pairs `round`, counted from 1, from the entries of the rounds before it.
///
/// A player with a full-point, half-point or zero-point bye on record for `round` sits out. All other
/// entries for `round` and later are ignored, so a past round is paired as it should have been.
/// Games without a result count as draws. Boards come in [`BoardOrder::Fide`].
pub fn pair(tournament: &Tournament, round: usize) -> Result<RoundPairing, PairingError> {
    if tournament.double_rounds {
        return double::pair(tournament, round);
    }
    match tournament.system_in(round) {
        System::Dutch => dutch::pair(tournament, round),
        System::Lim => lim::pair(tournament, round),
        System::Dubov => dubov::pair(tournament, round),
        System::Burstein => burstein::pair(tournament, round),
        System::Keizer => keizer::pair(tournament, round),
        System::Knockout => Err(PairingError::UnsupportedSystem),
        System::RoundRobin | System::DoubleRoundRobin | System::BergerDoubleRoundRobin => {
            round_robin::pair(tournament, round)
        }
    }
}

/// Which scores put the boards of a Swiss round in order. They differ only under acceleration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardOrder {
    /// With virtual points, as C.04.7 asks.
    Fide,
    /// Without them, as bbpPairings lists its boards.
    RealScores,
}

impl RoundPairing {
    /// Sorts the boards of `round` by the higher score, the sum of the scores, and the pairing
    /// number of the higher-ranked player (C.04.2, 3.6).
    pub fn sort_boards(&mut self, tournament: &Tournament, round: usize, order: BoardOrder) {
        let scores = match order {
            BoardOrder::Fide => swiss::pairing_scores(tournament, round),
            BoardOrder::RealScores => swiss::real_scores(tournament, round),
        };
        let rank = |player: PlayerIndex| (Reverse(scores.get(player.0).copied()), player);
        self.pairs.sort_by_key(|&Pair { white, black }| {
            let (higher, lower) = (rank(white).min(rank(black)), rank(white).max(rank(black)));
            (higher.0, lower.0, higher.1)
        });
    }
}
