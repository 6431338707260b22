//! Offences and penalties (Articles 11 and 12.9).

use std::collections::BTreeMap;
use std::fmt;

use shakmaty::Color;
use strum::{Display, IntoStaticStr, VariantArray};

use super::Edition;

/// What a player did wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Offence {
    /// Completed an illegal move. These are the rungs of the ladder.
    IllegalMove,
    /// Claimed a draw wrongly.
    WrongClaim,
    /// Did not come in time.
    Forfeit,
    /// Forfeited as many games as expel.
    RepeatedForfeits,
    /// Moved with two hands, under an edition where that is no illegal move.
    TwoHands,
    /// Banged, lifted or knocked over the clock, or pressed it before moving.
    ClockHandling,
    /// Pressed the clock with the other hand, or kept a finger on or over it.
    ClockHand,
    /// Paused the clock with no good reason.
    NeedlessPause,
    /// Knocked pieces over and did not reset them on their own time.
    KnockedPieces,
    /// Did not keep score, or wrote a move ahead.
    Scoresheet,
    /// Left without leave.
    Leaving,
    /// Used notes, advice or analysis.
    Advice,
    /// Had a forbidden device.
    Device,
    /// Refused a search.
    RefusedSearch,
    /// Distracted the opponent, as by offers, claims or a sixth look at the official's sheet.
    Distraction,
    /// Persistently refused to obey the Laws.
    Refusal,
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

/// A penalty from the arbiter's menu. Not every [`Edition`] has them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Sanction {
    /// A warning.
    Warning,
    /// More time for the opponent.
    TimeToOpponent,
    /// Less time for the offender.
    TimeOff,
    /// More points for the opponent, up to the most the game can give.
    OpponentsPointsRaised,
    /// Fewer points for the offender.
    PointsCut,
    /// Loss of the game.
    GameLost,
    /// The game is annulled and played again.
    Replay,
    /// A fine that was announced beforehand.
    Fine,
    /// Exclusion from one or more rounds.
    RoundBan,
    /// Expulsion from the event.
    Expulsion,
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
