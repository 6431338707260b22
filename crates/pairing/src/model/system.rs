//! The pairing systems, and what each of them allows.

use super::Bye;

/// How rounds are paired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum System {
    /// The FIDE Dutch system (C.04.3).
    #[default]
    Dutch,
    /// The Lim system (C.04.4.3).
    Lim,
    /// The Dubov system (C.04.4.1).
    Dubov,
    /// The Burstein system (C.04.4.2).
    Burstein,
    /// A ladder for club evenings, on which neighbours meet.
    Keizer,
    /// A seeded bracket, which the loser of a match leaves.
    Knockout,
    /// All play all, by the Berger tables (C.05, annex 1).
    RoundRobin,
    /// All play all twice, with the first cycle's last two rounds swapped as FIDE recommends.
    DoubleRoundRobin,
    /// All play all twice, both cycles in the order of the Berger table.
    BergerDoubleRoundRobin,
}

/// What callers need to know of a system. Each system answers for itself in [`System::traits`], so
/// that a new one inherits no rule by accident.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    /// Every round follows from the pairing numbers. Nobody sits one out, no pair can be forced or
    /// forbidden, and the games of someone who leaves are forfeited.
    pub has_fixed_schedule: bool,
    /// A round is paired from the scores so far, so it waits for results and can be accelerated.
    pub pairs_by_results: bool,
    /// The pairing numbers are drawn, and do not follow the ratings.
    pub numbers_by_lot: bool,
    /// A player may ask to sit a round out.
    pub takes_requested_byes: bool,
    /// A player may enter once play has begun.
    pub takes_late_entries: bool,
    /// A match may be two games with the colours swapped.
    pub allows_double_rounds: bool,
    /// The loser of a match plays no more, and a match goes on until it has a winner.
    pub eliminates: bool,
    /// What the player who is left over in an odd field gets.
    pub left_over: Bye,
}

impl System {
    /// What it allows.
    pub fn traits(self) -> Traits {
        match self {
            Self::Dutch | Self::Lim | Self::Dubov | Self::Burstein => Traits {
                has_fixed_schedule: false,
                pairs_by_results: true,
                numbers_by_lot: false,
                takes_requested_byes: true,
                takes_late_entries: true,
                allows_double_rounds: true,
                eliminates: false,
                left_over: Bye::Pairing,
            },
            Self::Keizer => Traits {
                has_fixed_schedule: false,
                pairs_by_results: true,
                numbers_by_lot: false,
                takes_requested_byes: true,
                takes_late_entries: true,
                allows_double_rounds: false,
                eliminates: false,
                left_over: Bye::Pairing,
            },
            Self::Knockout => Traits {
                has_fixed_schedule: false,
                pairs_by_results: true,
                numbers_by_lot: false,
                takes_requested_byes: false,
                takes_late_entries: false,
                allows_double_rounds: false,
                eliminates: true,
                left_over: Bye::Zero,
            },
            Self::RoundRobin | Self::DoubleRoundRobin | Self::BergerDoubleRoundRobin => Traits {
                has_fixed_schedule: true,
                pairs_by_results: false,
                numbers_by_lot: true,
                takes_requested_byes: false,
                takes_late_entries: false,
                allows_double_rounds: false,
                eliminates: false,
                left_over: Bye::Zero,
            },
        }
    }

    /// How often each player meets every other, if all play all. The tie-break, rating and norm
    /// regulations have articles of their own for such an event.
    pub fn cycles(self) -> Option<u32> {
        match self {
            Self::Dutch
            | Self::Lim
            | Self::Dubov
            | Self::Burstein
            | Self::Keizer
            | Self::Knockout => None,
            Self::RoundRobin => Some(1),
            Self::DoubleRoundRobin | Self::BergerDoubleRoundRobin => Some(2),
        }
    }

    /// Whether all play all.
    pub fn is_round_robin(self) -> bool {
        self.cycles().is_some()
    }
}
