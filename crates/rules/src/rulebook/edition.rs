//! The editions and regimes, and the figures in which they differ.

use std::time::Duration;

use shakmaty::Color;
use strum::{Display, IntoStaticStr, VariantArray};

use super::Sanction;
use crate::TimeControl;
use crate::words::minutes;

/// An edition of the FIDE Laws of Chess, named by its year.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray)]
pub enum Edition {
    /// In force from January 2023.
    #[default]
    #[strum(serialize = "2023")]
    Laws2023,
    /// In force from July 2009 to June 2014.
    #[strum(serialize = "2009")]
    Laws2009,
    /// The rulebook of 2005. Where it is silent, that of 2009 applies.
    #[strum(serialize = "2005")]
    Laws2005,
}

/// Which of the competition rules apply. The regulations name one for the event (A.6, B.4).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Regime {
    /// The Laws without their appendices.
    #[default]
    Standard,
    /// Rapid with at most three games an arbiter (A.4).
    SupervisedRapid,
    /// Any other rapid (A.5).
    Rapid,
    /// Blitz with an arbiter for each game (B.2).
    SupervisedBlitz,
    /// Any other blitz (B.3).
    Blitz,
}

/// The rate of play that a time control falls under (A.1, B.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Rate {
    /// Blitz.
    Blitz,
    /// Rapid.
    Rapid,
    /// Standard.
    Standard,
}

/// What differs from one edition to the next.
pub(crate) struct Provisions {
    longest_blitz: Duration,
    longest_rapid: Duration,
    pub(crate) default_time: Duration,
    /// The arbiter may let a player start after the default time.
    pub(crate) may_excuse_lateness: bool,
    /// The fifth occurrence and 75 moves end the game with no claim.
    pub(crate) automatic_draws: bool,
    /// Resigning to an opponent who cannot mate is a draw.
    pub(crate) resignation_needs_mate: bool,
    /// The moves each player makes before a draw can be agreed.
    pub(crate) moves_before_agreement: u32,
    /// Which of a player's illegal moves loses: in unsupervised blitz, and otherwise.
    pub(crate) losing_illegal_move: (u32, u32),
    /// A loss by illegal moves is a draw if the opponent cannot mate. In blitz it always is.
    pub(crate) illegal_loss_needs_mate: bool,
    /// Two hands and a bare press are illegal moves, and a pawn left on the last rank is a queen.
    pub(crate) wider_illegal_moves: bool,
    pub(crate) wrong_claim_penalty: Duration,
    /// The penalties of Articles 7 and 9 are one minute in rapid and blitz.
    pub(crate) fast_penalties_halved: bool,
    /// Without supervision the arbiter still acts on what they see, and needs no claim.
    pub(crate) acts_on_sight: bool,
    /// The moves each after which a wrong set-up or clock setting stands without supervision.
    pub(crate) set_up_stands_after: u32,
    /// The limit on correcting a wrong set-up holds in supervised rapid and blitz as well.
    pub(crate) set_up_stands_if_supervised: bool,
    /// The moves each before which reversed colours mean a new game.
    pub(crate) colours_stand_after: u32,
    /// The quickplay finish is a guideline: announced, never in blitz, with a 5-second option.
    pub(crate) quickplay_is_guideline: bool,
    /// Both flags down in an unknown order is a draw in any period of a rapid or blitz game.
    pub(crate) both_flags_draw_when_fast: bool,
    /// The opponent of a player who loses for a device draws if unable to mate.
    pub(crate) device_win_needs_mate: bool,
    /// Away on the move without leave: when a sanction is due, and when the game is lost.
    pub(crate) absence_on_move: Option<(Duration, Duration)>,
    pub(crate) expelling_forfeit: Option<u32>,
    /// The 50 moves may be raised for the named endings.
    pub(crate) longer_endings: bool,
    sanctions: &'static [Sanction],
}

const SECOND: Duration = Duration::from_secs(1);

const LAWS_2023: Provisions = Provisions {
    longest_blitz: minutes(10),
    longest_rapid: minutes(60).saturating_sub(SECOND),
    default_time: Duration::ZERO,
    may_excuse_lateness: true,
    automatic_draws: true,
    resignation_needs_mate: true,
    moves_before_agreement: 1,
    losing_illegal_move: (2, 2),
    illegal_loss_needs_mate: true,
    wider_illegal_moves: true,
    wrong_claim_penalty: minutes(2),
    fast_penalties_halved: true,
    acts_on_sight: true,
    set_up_stands_after: 10,
    set_up_stands_if_supervised: false,
    colours_stand_after: 10,
    quickplay_is_guideline: true,
    both_flags_draw_when_fast: false,
    device_win_needs_mate: false,
    absence_on_move: None,
    expelling_forfeit: None,
    longer_endings: false,
    sanctions: &[
        Sanction::Warning,
        Sanction::TimeToOpponent,
        Sanction::TimeOff,
        Sanction::OpponentsPointsRaised,
        Sanction::PointsCut,
        Sanction::GameLost,
        Sanction::Fine,
        Sanction::RoundBan,
        Sanction::Expulsion,
    ],
};

const LAWS_2009: Provisions = Provisions {
    longest_blitz: minutes(15).saturating_sub(SECOND),
    may_excuse_lateness: false,
    automatic_draws: false,
    resignation_needs_mate: false,
    moves_before_agreement: 0,
    losing_illegal_move: (1, 3),
    wider_illegal_moves: false,
    wrong_claim_penalty: minutes(3),
    fast_penalties_halved: false,
    acts_on_sight: false,
    set_up_stands_after: 3,
    colours_stand_after: 0,
    quickplay_is_guideline: false,
    device_win_needs_mate: true,
    sanctions: &[
        Sanction::Warning,
        Sanction::TimeToOpponent,
        Sanction::TimeOff,
        Sanction::OpponentsPointsRaised,
        Sanction::PointsCut,
        Sanction::GameLost,
        Sanction::Expulsion,
    ],
    ..LAWS_2023
};

const LAWS_2005: Provisions = Provisions {
    longest_rapid: minutes(60),
    default_time: minutes(60),
    may_excuse_lateness: true,
    illegal_loss_needs_mate: false,
    set_up_stands_if_supervised: true,
    both_flags_draw_when_fast: true,
    absence_on_move: Some((minutes(5), minutes(15))),
    expelling_forfeit: Some(3),
    longer_endings: true,
    sanctions: &[
        Sanction::Warning,
        Sanction::TimeToOpponent,
        Sanction::TimeOff,
        Sanction::OpponentsPointsRaised,
        Sanction::PointsCut,
        Sanction::GameLost,
        Sanction::Replay,
        Sanction::Expulsion,
    ],
    ..LAWS_2009
};

impl Edition {
    /// The rate of play, by the time that the player with less of it has for 60 moves.
    pub fn rate(self, control: &TimeControl) -> Rate {
        let [white, black] = Color::ALL.map(|color| control.allowance(color, 60));
        match white.min(black) {
            time if time <= self.provisions().longest_blitz => Rate::Blitz,
            time if time <= self.provisions().longest_rapid => Rate::Rapid,
            _ => Rate::Standard,
        }
    }

    /// The penalties an arbiter may choose from, mildest first (12.9).
    pub(crate) fn sanctions(self) -> &'static [Sanction] {
        self.provisions().sanctions
    }

    pub(crate) fn provisions(self) -> &'static Provisions {
        match self {
            Self::Laws2023 => &LAWS_2023,
            Self::Laws2009 => &LAWS_2009,
            Self::Laws2005 => &LAWS_2005,
        }
    }

    /// Picks this edition's number for an article, given newest first.
    pub(crate) fn cite(self, [of_2023, of_2009, of_2005]: [&'static str; 3]) -> &'static str {
        match self {
            Self::Laws2023 => of_2023,
            Self::Laws2009 => of_2009,
            Self::Laws2005 => of_2005,
        }
    }
}

impl Regime {
    /// The rate of play it is meant for, to check a section's settings against [`Edition::rate`].
    pub fn rate(self) -> Rate {
        match self {
            Self::Standard => Rate::Standard,
            Self::SupervisedRapid | Self::Rapid => Rate::Rapid,
            Self::SupervisedBlitz | Self::Blitz => Rate::Blitz,
        }
    }

    /// Whether an arbiter watches each game, so that the rules of standard play apply.
    pub fn is_supervised(self) -> bool {
        !matches!(self, Self::Rapid | Self::Blitz)
    }
}
