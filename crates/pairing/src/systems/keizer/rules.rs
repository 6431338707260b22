//! The settings in which clubs differ, and what a crosstable does not show of their members.

use std::collections::BTreeMap;

use super::fractions::{Share, lcm};
use crate::PlayerIndex;

/// A club's settings, and what it has recorded of its members. `default()` has the usual ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The value of the first place. Each next one has one less, but at least 1. `None`: one and a
    /// half times the number of players on the ladder, rounded up.
    pub top_value: Option<u32>,
    /// A score begins with the player's own value.
    pub own_value: bool,
    /// The share of the opponent's value for a win.
    pub win: Share,
    /// The same for a draw.
    pub draw: Share,
    /// The same for a loss.
    pub loss: Share,
    /// The share of the player's own value for an absence with notice.
    pub notice: Share,
    /// How many such absences count. Any more are as if without notice.
    pub notice_limit: u32,
    /// The share of the own value for an absence without notice.
    pub absent: Share,
    /// The same for being left over in an odd field.
    pub left_over: Share,
    /// The same for being away for the club's team, or on duty.
    pub duty: Share,
    /// The same for each round before a newcomer joined, up to `notice_limit` of them.
    pub missed: Share,
    /// The same for a win by forfeit. `None`: it counts as a win.
    pub forfeit_win: Option<Share>,
    /// The same for a loss by forfeit.
    pub forfeit_loss: Share,
    /// Whoever withdraws leaves the ladder, and is worth this share of each opponent's own value to
    /// them. `None`: they keep a place and a value.
    pub leaver: Option<Share>,
    /// How earlier rounds are scored again.
    pub revaluing: Revaluing,
    /// The season is cut into periods of this many rounds, in each of which two players meet once
    /// at most. [`rematch_after`](crate::Tournament::rematch_after) holds beside it, if it is set.
    pub period_rounds: Option<u32>,
    /// Who has White.
    pub colours: ColourRule,
    /// Where a newcomer comes onto the ladder.
    pub newcomers: Newcomers,
    /// Whoever is not listed was there from the start, and gave no notice of any absence.
    pub members: BTreeMap<PlayerIndex, Member>,
}

/// How earlier rounds are scored again after an evening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Revaluing {
    /// With each new order's values, until the order stands. It can cycle, so 20 times at most.
    Repeat,
    /// Once, with the values from before the evening.
    Once,
    /// Not at all: a round keeps the values that it was played with.
    Frozen,
}

/// Who has White. If that is level, their last game is reversed, or else the lower-ranked has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourRule {
    /// Whoever has the lower count of Whites less Blacks.
    Balance,
    /// Whoever has had it less often.
    FewerWhites,
}

/// Where somebody who joins in mid-season comes onto the ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Newcomers {
    /// At the place that they have among its players in the start list.
    ByRating,
    /// Last.
    Foot,
}

/// When a player belonged to the ladder, and why they missed rounds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Member {
    /// Their first round, if they joined in mid-season.
    pub joined_in: Option<usize>,
    /// The first round without them, if they have withdrawn.
    pub left_in: Option<usize>,
    /// By round.
    pub absences: BTreeMap<usize, Absence>,
}

/// Why a player misses a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    /// They gave notice.
    Notice,
    /// They are away for the club's team, or on duty.
    Duty,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            top_value: None,
            own_value: true,
            win: Share::ONE,
            draw: Share::of(1, 2),
            loss: Share::ZERO,
            notice: Share::of(1, 3),
            notice_limit: 5,
            absent: Share::ZERO,
            left_over: Share::of(2, 3),
            duty: Share::of(2, 3),
            missed: Share::of(1, 3),
            forfeit_win: None,
            forfeit_loss: Share::ZERO,
            leaver: None,
            revaluing: Revaluing::Repeat,
            period_rounds: None,
            colours: ColourRule::Balance,
            newcomers: Newcomers::ByRating,
            members: BTreeMap::new(),
        }
    }
}

impl Rules {
    /// Into how many parts a point is cut, so that every term and every bonus is a whole number.
    pub(super) fn unit(&self) -> i128 {
        let of_games = [self.win, self.draw, self.loss, self.forfeit_loss];
        let of_absences = [self.notice, self.absent, self.left_over, self.duty, self.missed];
        let shares = of_games.into_iter().chain(of_absences).chain(self.forfeit_win);
        shares.map(Share::denominator).fold(100, lcm) * self.leaver.map_or(1, Share::denominator)
    }

    /// The value of a place, from 0, on a ladder of so many players.
    pub(super) fn value(&self, place: usize, players: usize) -> u32 {
        let top = self.top_value.unwrap_or((players + players.div_ceil(2)) as u32);
        top.saturating_sub(place as u32).max(1)
    }
}
