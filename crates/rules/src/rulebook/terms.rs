//! The terms a game is played under.

use std::time::Duration;

use super::edition::Provisions;
use super::{Edition, Regime};
use crate::words::minutes;
use crate::{Position, TimeControl};

/// What is fixed before a game starts. Make one with [`Terms::new`], then set what differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The time control.
    pub time_control: TimeControl,
    /// The edition of the Laws.
    pub edition: Edition,
    /// Standard, rapid or blitz rules. Never inferred from the time control.
    pub regime: Regime,
    /// The position the game starts from.
    pub start: Position,
    /// What the Laws leave to the event.
    pub regulations: Regulations,
    /// The piece letters that evidence and rulings are written with.
    pub language: crate::Language,
}

/// When the players may agree a draw without the arbiter's consent (9.1.1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DrawOffers {
    /// Whenever the Laws allow it.
    #[default]
    Free,
    /// Once both have completed this many moves.
    AfterMove(u32),
    /// Never.
    Never,
}

/// The settings that the Laws leave to an event's regulations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regulations {
    /// How late a player may be. `None` takes the edition's: zero, or an hour under 2005.
    pub default_time: Option<Duration>,
    /// Any restriction on agreed draws.
    pub draw_offers: DrawOffers,
    /// Whether Guidelines III were announced. The older editions need no announcement.
    pub quickplay_announced: bool,
    /// Whether both flags in an unknown order fall under III.3.1 without that announcement.
    /// On by default.
    pub both_flags_everywhere: bool,
    /// Whether the clocks must add a period's time on the move count. By default they may also
    /// wait until a side reaches zero.
    pub period_time_on_move: bool,
    /// Whether supervised blitz keeps two-minute penalties and scoresheets, as B.2 of 2023 has it.
    /// On by default.
    pub supervised_blitz_by_the_letter: bool,
    /// Whether that also holds under the older editions, whose B.2 does without scoresheets.
    pub by_the_letter_in_every_edition: bool,
    /// Whether a forbidden device loses the game. On by default.
    pub device_loses: bool,
    /// The moves that replace 50 in the endings that the 2005 rulebook names.
    pub longer_endings: Option<u32>,
    /// Which forfeit expels, 0 for none. `None` takes the edition's: the third under 2005.
    pub expelling_forfeit: Option<u32>,
    /// The time to protest, from what happened. 30 minutes by default.
    pub protest_within: Duration,
    /// The time to appeal, from the decision. 30 minutes by default.
    pub appeal_within: Duration,
}

impl Default for Regulations {
    fn default() -> Self {
        Self {
            default_time: None,
            draw_offers: DrawOffers::Free,
            quickplay_announced: false,
            both_flags_everywhere: true,
            period_time_on_move: false,
            supervised_blitz_by_the_letter: true,
            by_the_letter_in_every_edition: false,
            device_loses: true,
            longer_endings: None,
            expelling_forfeit: None,
            protest_within: minutes(30),
            appeal_within: minutes(30),
        }
    }
}

impl Terms {
    /// A standard game from the normal position under the Laws of 2023.
    pub fn new(time_control: TimeControl) -> Self {
        let (edition, regime, start, regulations, language) = Default::default();
        Self { time_control, edition, regime, start, regulations, language }
    }

    /// How late a player may be, by the regulations or else the edition (6.7.1).
    pub fn default_time(&self) -> Duration {
        self.regulations.default_time.unwrap_or(self.laws().default_time)
    }

    /// Which forfeit expels a player, if any does.
    pub fn expelling_forfeit(&self) -> Option<u32> {
        self.regulations.expelling_forfeit.or(self.laws().expelling_forfeit).filter(|&nth| nth > 0)
    }

    pub(crate) fn laws(&self) -> &'static Provisions {
        self.edition.provisions()
    }

    /// Whether A.2 and A.3 apply: no scoresheets, and under 2023 shorter penalties.
    pub(crate) fn is_fast(&self) -> bool {
        match self.regime {
            Regime::Standard => false,
            Regime::SupervisedBlitz => {
                let rules = &self.regulations;
                let applies =
                    self.edition == Edition::Laws2023 || rules.by_the_letter_in_every_edition;
                !(rules.supervised_blitz_by_the_letter && applies)
            }
            _ => true,
        }
    }

    pub(crate) fn illegal_move_penalty(&self) -> Duration {
        self.penalty(minutes(2))
    }

    pub(crate) fn wrong_claim_penalty(&self) -> Duration {
        self.penalty(self.laws().wrong_claim_penalty)
    }

    fn penalty(&self, in_standard_play: Duration) -> Duration {
        if self.is_fast() && self.laws().fast_penalties_halved {
            minutes(1)
        } else {
            in_standard_play
        }
    }

    /// Whether the arbiter must wait for a player's claim.
    pub(crate) fn waits_for_claims(&self) -> bool {
        !self.regime.is_supervised() && !self.laws().acts_on_sight
    }

    /// The moves each after which a wrong set-up or clock setting stands, if it ever does.
    pub(crate) fn set_up_limit(&self) -> Option<u32> {
        let limited = !self.regime.is_supervised()
            || (self.regime != Regime::Standard && self.laws().set_up_stands_if_supervised);
        limited.then_some(self.laws().set_up_stands_after)
    }
}
