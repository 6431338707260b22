//! A whole tournament: its rules and its crosstable.

use std::ops::{Index, RangeInclusive};

use super::{Colour, Player, PlayerIndex, Score, Scoring, System};
use crate::systems::burstein;

/// Points added for pairing only (C.04.7).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VirtualPoints {
    /// The points to add.
    pub points: Score,
    /// In which rounds, counted from 1.
    pub rounds: RangeInclusive<usize>,
    /// The players who get them.
    pub players: RangeInclusive<PlayerIndex>,
}

/// Players of whom no two may meet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ForbiddenGroup {
    /// In which rounds, counted from 1.
    pub rounds: RangeInclusive<usize>,
    /// The players.
    pub players: Vec<PlayerIndex>,
}

/// A bonus or a penalty for one player, which counts for pairing and standings alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Adjustment {
    /// The player.
    pub player: PlayerIndex,
    /// The round that it is counted with, from 1.
    pub round: usize,
    /// How much. A penalty is negative.
    pub points: Score,
}

/// One section of an event, as far as it has been played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tournament {
    /// The players in pairing-number order.
    pub players: Vec<Player>,
    /// How many rounds were announced, if that is known.
    pub planned_rounds: Option<usize>,
    /// How rounds are paired.
    pub system: System,
    /// The point system.
    pub scoring: Scoring,
    /// The colour drawn for the first player in round 1, if it was recorded.
    pub initial_colour: Option<Colour>,
    /// Acceleration. Where two lines cover one player and round, the later holds.
    pub acceleration: Vec<VirtualPoints>,
    /// Who may not meet.
    pub forbidden: Vec<ForbiddenGroup>,
    /// Bonuses and penalties.
    pub adjustments: Vec<Adjustment>,
    /// Each pairing of a Swiss plays two games, with colours swapped. Every round number here
    /// then counts games, as a TRF does: the first pairing fills rounds 1 and 2.
    /// See [`Tournament::by_match`].
    pub double_rounds: bool,
    /// Two players may meet again once this many rounds have passed since they last met. `None`:
    /// never. A double round counts as one. With this set, rules give way where a Swiss round has no
    /// legal pairing, and [`review`](crate::review) says which.
    pub rematch_after: Option<u32>,
    /// A round robin of four is played by the US Chess table for quads, not by Berger's.
    pub quad: bool,
    /// What the Keizer system goes by.
    pub keizer: crate::keizer::Rules,
}

impl Index<PlayerIndex> for Tournament {
    type Output = Player;

    fn index(&self, player: PlayerIndex) -> &Player {
        &self.players[player.0]
    }
}

impl Tournament {
    /// Every player's index, in pairing-number order.
    pub fn indices(&self) -> impl DoubleEndedIterator<Item = PlayerIndex> + use<> {
        (0..self.players.len()).map(PlayerIndex)
    }

    /// The system whose rules pair `round`. Burstein's seeding rounds are Dutch.
    pub fn system_in(&self, round: usize) -> System {
        let games = self.games_a_pairing();
        let seeding = self
            .planned_rounds
            .map_or(0, |planned| burstein::seeding_rounds(planned.div_ceil(games)));
        match self.system {
            System::Burstein if round <= seeding * games => System::Dutch,
            system => system,
        }
    }

    /// The last round that has been paired, or 0.
    pub fn paired_rounds(&self) -> usize {
        let last_paired =
            |player: &Player| player.rounds.iter().rposition(|entry| entry.was_paired());
        self.players.iter().filter_map(last_paired).max().map_or(0, |index| index + 1)
    }

    /// The points a player has earned in the first `rounds` rounds.
    pub fn points(&self, player: PlayerIndex, rounds: usize) -> Score {
        let earned = (1..=rounds).map(|round| self.scoring.points(self[player].entry(round)));
        earned.sum::<Score>() + self.adjustment(player, rounds)
    }

    /// The part of those points that is bonuses and penalties.
    pub(crate) fn adjustment(&self, player: PlayerIndex, rounds: usize) -> Score {
        let own = self.adjustments.iter().filter(|it| it.player == player && it.round <= rounds);
        own.map(|adjustment| adjustment.points).sum()
    }

    /// The virtual points a player carries when `round` is paired.
    pub fn virtual_points(&self, player: PlayerIndex, round: usize) -> Score {
        let applies =
            |line: &&VirtualPoints| line.rounds.contains(&round) && line.players.contains(&player);
        self.acceleration.iter().rfind(applies).map_or(Score::ZERO, |line| line.points)
    }
}
