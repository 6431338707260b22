//! The editions and regimes, and the figures in which they differ.

use std::fmt;
use std::str::FromStr;

use crate::words::excerpt;

/// A name that is none of the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("“{found}” is not one of {choices}")]
pub struct UnknownName {
    found: String,
    choices: String,
}

/// Finds the choice that displays as `name`, whatever the case and the word separator.
pub(crate) fn by_name<T: Copy + fmt::Display>(all: &[T], name: &str) -> Result<T, UnknownName> {
    let names: Vec<_> = all.iter().map(T::to_string).collect();
    let wanted = name.trim().replace([' ', '_'], "-");
    let found = all.iter().zip(&names).find(|(_, name)| name.eq_ignore_ascii_case(&wanted));
    let unknown = || UnknownName { found: excerpt(name), choices: names.join(", ") };
    found.map(|(&choice, _)| choice).ok_or_else(unknown)
}

/// An edition of the FIDE Laws of Chess. It parses from its year and displays as it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edition {
    /// In force from January 2023.
    #[default]
    Laws2023,
    /// In force from July 2009 to June 2014.
    Laws2009,
    /// The rulebook of 2005. Where it is silent, that of 2009 applies.
    Laws2005,
}

/// What differs from one edition to the next.
pub(crate) struct Provisions {
    pub(crate) year: &'static str,
    /// The fifth occurrence and 75 moves end the game with no claim.
    pub(crate) automatic_draws: bool,
    /// Resigning to an opponent who cannot mate is a draw.
    pub(crate) resignation_needs_mate: bool,
}

const LAWS_2023: Provisions =
    Provisions { year: "2023", automatic_draws: true, resignation_needs_mate: true };
const LAWS_2009: Provisions =
    Provisions { year: "2009", automatic_draws: false, resignation_needs_mate: false };
const LAWS_2005: Provisions = Provisions { year: "2005", ..LAWS_2009 };

impl Edition {
    /// Every edition, newest first.
    pub const ALL: &[Self] = &[Self::Laws2023, Self::Laws2009, Self::Laws2005];

    pub(crate) fn provisions(self) -> &'static Provisions {
        match self {
            Self::Laws2023 => &LAWS_2023,
            Self::Laws2009 => &LAWS_2009,
            Self::Laws2005 => &LAWS_2005,
        }
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.provisions().year)
    }
}

impl FromStr for Edition {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        by_name(Self::ALL, name)
    }
}

/// Which of the competition rules apply. The regulations name one for the whole event (A.6, B.4).
///
/// It parses from and displays as `standard`, `rapid`, `supervised-rapid`, `blitz` or
/// `supervised-blitz`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

impl Regime {
    /// Every regime, slowest first.
    pub const ALL: &[Self] =
        &[Self::Standard, Self::SupervisedRapid, Self::Rapid, Self::SupervisedBlitz, Self::Blitz];
}

impl fmt::Display for Regime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Standard => "standard",
            Self::SupervisedRapid => "supervised-rapid",
            Self::Rapid => "rapid",
            Self::SupervisedBlitz => "supervised-blitz",
            Self::Blitz => "blitz",
        })
    }
}

impl FromStr for Regime {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        by_name(Self::ALL, name)
    }
}
