//! Offences and penalties (Articles 11 and 12.9).

use std::collections::BTreeMap;
use std::fmt;

use shakmaty::Color;

use super::Edition;
use crate::named::named;

named! {
    /// What a player did wrong.
    pub enum Offence {
        /// Completed an illegal move. These are the rungs of the ladder.
        IllegalMove = "illegal-move",
        /// Claimed a draw wrongly.
        WrongClaim = "wrong-claim",
        /// Did not come in time.
        Forfeit = "forfeit",
        /// Forfeited as many games as expel.
        RepeatedForfeits = "repeated-forfeits",
        /// Moved with two hands, under an edition where that is no illegal move.
        TwoHands = "two-hands",
        /// Banged, lifted or knocked over the clock, or pressed it before moving.
        ClockHandling = "clock-handling",
        /// Pressed the clock with the other hand, or kept a finger on or over it.
        ClockHand = "clock-hand",
        /// Paused the clock with no good reason.
        NeedlessPause = "needless-pause",
        /// Knocked pieces over and did not reset them on their own time.
        KnockedPieces = "knocked-pieces",
        /// Did not keep score, or wrote a move ahead.
        Scoresheet = "scoresheet",
        /// Left without leave.
        Leaving = "leaving",
        /// Used notes, advice or analysis.
        Advice = "advice",
        /// Had a forbidden device.
        Device = "device",
        /// Refused a search.
        RefusedSearch = "refused-search",
        /// Distracted the opponent, as by offers, claims or a sixth look at the official's sheet.
        Distraction = "distraction",
        /// Persistently refused to obey the Laws.
        Refusal = "refusal",
    }
}

impl Offence {
    /// The article it breaks, as `edition` numbers it.
    pub fn article(self, edition: Edition) -> &'static str {
        edition.cite(match self {
            Self::IllegalMove => ["7.5.5", "7.4", "7.4"],
            Self::WrongClaim => ["9.5.3", "9.5b", "9.5b"],
            Self::Forfeit => ["6.7.1", "6.6", "6.7"],
            Self::RepeatedForfeits => ["Regulations"; 3],
            Self::TwoHands => ["4.1"; 3],
            Self::ClockHandling => ["6.2.4", "6.7", "6.8"],
            Self::ClockHand => ["6.2.3", "6.7", "6.8"],
            Self::NeedlessPause => ["6.11", "6.12", "6.13"],
            Self::KnockedPieces => ["7.4", "7.3", "7.3"],
            Self::Scoresheet => ["8.1"; 3],
            Self::Leaving => ["11.2.3", "12.2", "12"],
            Self::Advice => ["11.3.1", "12.3a", "12"],
            Self::Device => ["11.3.2.2", "12.3b", "12"],
            Self::RefusedSearch => ["11.3.3", "12.1", "12"],
            Self::Distraction => ["11.5", "12.6", "12"],
            Self::Refusal => ["11.7", "12.8", "12"],
        })
    }
}

named! {
    /// A penalty from the arbiter's menu. Not every [`Edition`] has them all.
    pub enum Sanction {
        /// A warning.
        Warning = "warning",
        /// More time for the opponent.
        TimeToOpponent = "time-to-opponent",
        /// Less time for the offender.
        TimeOff = "time-off",
        /// More points for the opponent, up to the most the game can give.
        OpponentsPointsRaised = "opponents-points-raised",
        /// Fewer points for the offender.
        PointsCut = "points-cut",
        /// Loss of the game.
        GameLost = "game-lost",
        /// The game is annulled and played again.
        Replay = "replay",
        /// A fine that was announced beforehand.
        Fine = "fine",
        /// Exclusion from one or more rounds.
        RoundBan = "round-ban",
        /// Expulsion from the event.
        Expulsion = "expulsion",
    }
}

/// A penalty given to one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Penalty {
    /// The offender.
    pub to: Color,
    /// What it is for.
    pub offence: Offence,
    /// What it consists of.
    pub sanction: Sanction,
}

/// One player's offences over an event. Collect it from the penalties they had in their games.
///
/// It displays as `illegal move ×2, distraction ×1`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conduct(BTreeMap<Offence, u32>);

impl Conduct {
    /// How often the player was penalised for `offence`.
    pub fn count(&self, offence: Offence) -> u32 {
        self.0.get(&offence).copied().unwrap_or(0)
    }

    /// How often the player was penalised at all.
    pub fn total(&self) -> u32 {
        self.0.values().sum()
    }
}

impl FromIterator<Penalty> for Conduct {
    fn from_iter<I: IntoIterator<Item = Penalty>>(penalties: I) -> Self {
        let mut counts = BTreeMap::new();
        for penalty in penalties {
            *counts.entry(penalty.offence).or_default() += 1;
        }
        Self(counts)
    }
}

impl fmt::Display for Conduct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each = self
            .0
            .iter()
            .map(|(offence, count)| format!("{} ×{count}", offence.name().replace('-', " ")));
        f.pad(&each.collect::<Vec<_>>().join(", "))
    }
}
