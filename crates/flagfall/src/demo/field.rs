//! Who plays in a demo, by which system, and for how many rounds.

use clap::ValueEnum;
use flagfall_proto::v1::PairingSystem;
use serde::{Deserialize, Serialize};

use super::Arguments;
use crate::exit::{Exit, Outcome};

pub(super) const BOARDS: usize = 4;
/// With one reserve.
pub(super) const SQUAD: usize = BOARDS + 1;
const USUAL_ROUNDS: u32 = 5;
const MOST_PLAYERS: usize = flagfall_formats::trf::MAX_PLAYERS;
const MOST_TEAMS: usize = 999;
const MOST_ROUNDS: u32 = 99;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum System {
    #[default]
    Dutch,
    Dubov,
    Burstein,
    Lim,
    Keizer,
    RoundRobin,
    DoubleRoundRobin,
    Knockout,
    TeamSwiss,
    Olympiad,
    TeamRoundRobin,
    Scheveningen,
}

impl From<System> for PairingSystem {
    fn from(system: System) -> Self {
        match system {
            System::Dutch => Self::Dutch,
            System::Dubov => Self::Dubov,
            System::Burstein => Self::Burstein,
            System::Lim => Self::Lim,
            System::Keizer => Self::Keizer,
            System::Knockout => Self::Knockout,
            System::RoundRobin => Self::RoundRobin,
            System::DoubleRoundRobin => Self::DoubleRoundRobin,
            System::TeamSwiss => Self::TeamSwiss,
            System::Olympiad => Self::Olympiad,
            System::TeamRoundRobin => Self::TeamRoundRobin,
            System::Scheveningen => Self::Scheveningen,
        }
    }
}

impl System {
    /// The system that the arguments name or imply.
    pub(super) fn asked(arguments: &Arguments) -> Outcome<Self> {
        let implied = if arguments.teams.is_some() { Self::TeamSwiss } else { Self::Dutch };
        let system = arguments.system.unwrap_or(implied);
        let name = PairingSystem::from(system);
        let names_players = arguments.players.is_some() || arguments.entries.is_some();
        match system.has_teams() {
            true if names_players => Err(Exit::BadInput.because(format!(
                "{name} is for teams, which the demo invents; give --teams in place of the players"
            ))),
            false if arguments.teams.is_some() => Err(Exit::BadInput.because(format!(
                "{name} is for individuals; teams play team-swiss, olympiad, team-round-robin or scheveningen"
            ))),
            _ => Ok(system),
        }
    }

    pub(super) fn has_teams(self) -> bool {
        match self {
            Self::Dutch
            | Self::Dubov
            | Self::Burstein
            | Self::Lim
            | Self::Keizer
            | Self::RoundRobin
            | Self::DoubleRoundRobin
            | Self::Knockout => false,
            Self::TeamSwiss | Self::Olympiad | Self::TeamRoundRobin | Self::Scheveningen => true,
        }
    }

    /// How many players or teams to invent, unless told.
    pub(super) fn usual_size(self) -> usize {
        match self {
            Self::Dutch | Self::Dubov | Self::Burstein | Self::Lim | Self::Keizer => 24,
            Self::Knockout => 14,
            Self::TeamSwiss | Self::Olympiad => 12,
            Self::RoundRobin => 10,
            Self::DoubleRoundRobin | Self::TeamRoundRobin => 6,
            Self::Scheveningen => 2,
        }
    }

    fn sides(self) -> &'static str {
        if self.has_teams() { "teams" } else { "players" }
    }

    /// The rounds of its schedule for so many players or teams. A Swiss has none.
    pub(super) fn scheduled_rounds(self, size: usize) -> Option<u32> {
        match self {
            Self::Dutch
            | Self::Dubov
            | Self::Burstein
            | Self::Lim
            | Self::Keizer
            | Self::TeamSwiss
            | Self::Olympiad => None,
            Self::Knockout => Some(flagfall_pairing::knockout::round_count(size) as u32),
            Self::RoundRobin | Self::TeamRoundRobin => Some(cycle(size)),
            Self::DoubleRoundRobin => Some(2 * cycle(size)),
            Self::Scheveningen => Some(BOARDS as u32),
        }
    }

    pub(super) fn checked_size(self, size: usize) -> Outcome<usize> {
        let (sides, most) =
            (self.sides(), if self.has_teams() { MOST_TEAMS } else { MOST_PLAYERS });
        match size {
            0 | 1 => Err(Exit::BadInput
                .because(format!("a tournament needs at least 2 {sides}, not {size}"))),
            3.. if self == Self::Scheveningen => {
                Err(Exit::BadInput.because(format!("a Scheveningen has 2 teams, not {size}")))
            }
            _ if size > most => {
                Err(Exit::TooLarge
                    .because(format!("{size} {sides} are more than the limit of {most}")))
            }
            _ => Ok(size),
        }
    }

    /// How many rounds to play. A schedule may be played in part.
    pub(super) fn checked_rounds(self, asked: Option<u32>, size: usize) -> Outcome<u32> {
        let (sides, scheduled) = (self.sides(), self.scheduled_rounds(size));
        let possible = scheduled.unwrap_or(cycle(size));
        match (asked, scheduled) {
            (_, Some(rounds)) if rounds > MOST_ROUNDS => Err(Exit::TooLarge.because(format!(
                "{size} {sides} would play {rounds} rounds, which are more than the limit of {MOST_ROUNDS}"
            ))),
            (None, Some(rounds)) => Ok(rounds),
            (None, None) if self == Self::Keizer => Ok(USUAL_ROUNDS),
// A Swiss of more than half the possible rounds may run out of legal pairings.
            (None, None) => Ok(USUAL_ROUNDS.min(possible.div_ceil(2))),
            (Some(0), _) => Err(Exit::BadInput.because("a tournament needs at least 1 round")),
            (Some(rounds), _) if rounds > MOST_ROUNDS => Err(Exit::TooLarge
                .because(format!("{rounds} rounds are more than the limit of {MOST_ROUNDS}"))),
            (Some(rounds), _) if self == Self::Keizer => Ok(rounds),
(Some(rounds), _) if rounds > possible && self == Self::Knockout => Err(Exit::BadInput.because(format!("a knockout of {size} players has {possible} rounds, not {rounds}"))),
(Some(rounds), _) if rounds > possible => Err(Exit::BadInput.because(format!(
                "{size} {sides} can play at most {possible} rounds without a rematch, not {rounds}"
            ))),
            (Some(rounds), _) => Ok(rounds),
        }
    }
}

/// The rounds in which all meet once.
fn cycle(size: usize) -> u32 {
    size.next_multiple_of(2) as u32 - 1
}
