//! Who plays.

use std::fmt;
use std::num::NonZeroU16;

use super::{Bye, Entry};

/// A player's place in [`Tournament::players`](super::Tournament::players), from 0: the pairing
/// number less one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerIndex(pub usize);

/// A published rating. An unrated player has `None`, never zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(NonZeroU16);

impl Rating {
    /// The rating of that many points, or `None` for zero.
    pub fn new(points: u16) -> Option<Self> {
        NonZeroU16::new(points).map(Self)
    }

    /// The rating in points.
    pub fn get(self) -> u16 {
        self.0.get()
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A FIDE title. The order is that of the start list (C.04.2, 2.2): the smallest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Title {
    /// Grandmaster.
    Gm,
    /// International Master.
    Im,
    /// Woman Grandmaster.
    Wgm,
    /// FIDE Master.
    Fm,
    /// Woman International Master.
    Wim,
    /// Candidate Master.
    Cm,
    /// Woman FIDE Master.
    Wfm,
    /// Woman Candidate Master.
    Wcm,
}

impl Title {
    /// Every title, in start-list order.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// The usual abbreviation, such as `WGM`.
    pub fn code(self) -> &'static str {
        self.into()
    }

    /// Reads an abbreviation in any letter case, or its older form without the `M` (`g`, `wf`).
    pub fn from_code(code: &str) -> Option<Self> {
        let code = code.trim().to_ascii_uppercase();
        let old_codes = ["G", "M", "WG", "F", "WM", "C", "WF", "WC"];
        Self::ALL
            .iter()
            .copied()
            .find(|&title| title.code() == code || old_codes[title as usize] == code)
    }
}

/// A player's sex as FIDE records it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sex {
    /// `m` in a TRF.
    Male,
    /// `w` in a TRF.
    Female,
}

/// A date of birth. Rating lists give only the year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BirthDate {
    /// The year.
    pub year: u16,
    /// The month and the day, both from 1, if known.
    pub month_and_day: Option<(u8, u8)>,
}

/// `2001-02-03`, or `2001`.
impl fmt::Display for BirthDate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.month_and_day {
            Some((month, day)) => write!(f, "{:04}-{month:02}-{day:02}", self.year),
            None => write!(f, "{:04}", self.year),
        }
    }
}

/// One line of the crosstable.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// The number that files and printouts show. It may have gaps; nothing is computed from it.
    pub start_number: u32,
    /// `Surname, Given`.
    pub name: String,
    /// The rating that the event uses.
    pub rating: Option<Rating>,
    /// The FIDE title.
    pub title: Option<Title>,
    /// The sex.
    pub sex: Option<Sex>,
    /// The federation's three letters, or empty.
    pub federation: String,
    /// The FIDE id.
    pub fide_id: Option<u64>,
    /// The date of birth.
    pub born: Option<BirthDate>,
    /// The club, or empty.
    pub club: String,
    /// Any words by which prizes are given, such as a school year, or empty.
    pub group: String,
    /// One entry a round, from round 1. A player who already has an entry for the round being
    /// paired sits it out.
    pub rounds: Vec<Entry>,
}

impl Player {
    /// The entry for `round`, counted from 1. A round without one is an absence.
    pub fn entry(&self, round: usize) -> Entry {
        let recorded = round.checked_sub(1).and_then(|index| self.rounds.get(index));
        recorded.copied().unwrap_or(Entry::Bye(Bye::Zero))
    }

    /// The entries recorded for the rounds before `round`.
    pub fn before(&self, round: usize) -> &[Entry] {
        &self.rounds[..round.saturating_sub(1).min(self.rounds.len())]
    }

    /// Whether the player has a bye or an absence on record for `round`, and so is not paired.
    pub fn sits_out(&self, round: usize) -> bool {
        self.rounds.len() >= round && !self.entry(round).was_paired()
    }
}
