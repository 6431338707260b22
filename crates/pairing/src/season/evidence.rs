//! What entries say about who somebody is.

use std::collections::BTreeSet;

use super::names::{Likeness, Name};
use super::{Entrant, Seat};
use crate::standings::groups::name_key;
use crate::{BirthDate, Sex};

/// All that is known of one person, from the entries that are known to be theirs.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    pub(super) seats: BTreeSet<Seat>,
    /// The seats that the arbiter has said are somebody else's.
    pub(super) others: BTreeSet<Seat>,
    pub(super) names: BTreeSet<Name>,
    pub(super) fide_ids: BTreeSet<u64>,
    pub(super) national_ids: BTreeSet<String>,
    births: BTreeSet<BirthDate>,
    clubs: BTreeSet<String>,
    federations: BTreeSet<String>,
    is_female: BTreeSet<bool>,
}

/// Whether two people who are known so far may be one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    /// Nothing suggests it, or something rules it out.
    Two,
    /// Only the arbiter can know, for this reason.
    Doubtful(&'static str),
    /// They have one name, and nothing speaks against it.
    Named,
    /// They have one name, and one year of birth or one club.
    Attested,
    /// They have one id.
    Identified,
}

/// A [`Relation`] as a step of a scale, the weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    None,
    Doubtful,
    Named,
    Attested,
}

impl Relation {
    pub(super) fn strength(self) -> Strength {
        match self {
            Self::Two => Strength::None,
            Self::Doubtful(_) => Strength::Doubtful,
            Self::Named => Strength::Named,
            Self::Attested | Self::Identified => Strength::Attested,
        }
    }
}

/// `None` unless both have a value.
fn agree<T: Ord>(ours: &BTreeSet<T>, theirs: &BTreeSet<T>) -> Option<bool> {
    (!ours.is_empty() && !theirs.is_empty()).then(|| !ours.is_disjoint(theirs))
}

impl Evidence {
    pub(super) fn of(seat: Seat, entrant: &Entrant) -> Self {
        let player = &entrant.player;
        let known = |text: &str| Some(name_key(text)).filter(|it| !it.is_empty()).into_iter();
        Self {
            seats: [seat].into(),
            others: BTreeSet::new(),
            names: [Name::new(&player.name)].into(),
            fide_ids: player.fide_id.into_iter().collect(),
            national_ids: known(entrant.national_id.trim().trim_start_matches('0')).collect(),
            births: player.born.into_iter().collect(),
            clubs: known(&player.club).collect(),
            federations: known(&player.federation).collect(),
            is_female: player.sex.map(|sex| sex == Sex::Female).into_iter().collect(),
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.seats.extend(other.seats);
        self.others.extend(other.others);
        self.names.extend(other.names);
        self.fide_ids.extend(other.fide_ids);
        self.national_ids.extend(other.national_ids);
        self.births.extend(other.births);
        self.clubs.extend(other.clubs);
        self.federations.extend(other.federations);
        self.is_female.extend(other.is_female);
    }

    /// Why they cannot be one, whatever their entries say.
    pub(super) fn obstacle(&self, other: &Self) -> Option<&'static str> {
        let section = |seat: &Seat| (seat.event, seat.section);
        if self.seats.iter().any(|a| other.seats.iter().any(|b| section(a) == section(b))) {
            return Some("they would have two places in one section");
        }
        let are_parted = !self.others.is_disjoint(&other.seats);
        are_parted.then_some("another answer says that they are two people")
    }

    pub(super) fn relation(&self, other: &Self) -> Relation {
        if self.obstacle(other).is_some() {
            return Relation::Two;
        }
        let names = self.names.iter().flat_map(|a| other.names.iter().map(|b| a.likeness(b)));
        let likeness = names.max().unwrap_or(Likeness::Unlike);
        let are_compatriots = agree(&self.federations, &other.federations) != Some(false);
        // Each federation numbers its own players.
        let national = agree(&self.national_ids, &other.national_ids).filter(|_| are_compatriots);
        match agree(&self.fide_ids, &other.fide_ids).or(national) {
            Some(false) => Relation::Two,
            // A mistyped id is somebody else's, who may be of the family.
            Some(true) if likeness < Likeness::Similar => {
                Relation::Doubtful("one id, but different names")
            }
            Some(true) if likeness < Likeness::Same && self.years_apart(other) > Some(1) => {
                Relation::Doubtful("one id, but different names and years of birth")
            }
            Some(true) => Relation::Identified,
            None => self.by_name(other, likeness, are_compatriots),
        }
    }

    fn years_apart(&self, other: &Self) -> Option<u16> {
        let apart = |a: &BirthDate| other.births.iter().map(|b| a.year.abs_diff(b.year)).min();
        self.births.iter().filter_map(apart).min()
    }

    fn by_name(&self, other: &Self, likeness: Likeness, are_compatriots: bool) -> Relation {
        let days = |of: &Self| of.births.iter().filter_map(|it| it.month_and_day).collect();
        let (years, club) = (self.years_apart(other), agree(&self.clubs, &other.clubs));
        let against = [
            (years == Some(1), "one name, but born a year apart"),
            (agree(&days(self), &days(other)) == Some(false), "one name, but different birthdays"),
            (agree(&self.is_female, &other.is_female) == Some(false), "one name, but two sexes"),
            (!are_compatriots, "one name, but different federations"),
            (club == Some(false) && years.is_none(), "one name, but different clubs"),
        ];
        let against = against.into_iter().find_map(|(holds, why)| holds.then_some(why));
        let is_attested = years == Some(0) || club == Some(true);
        match (likeness, against) {
            _ if years > Some(1) => Relation::Two,
            (Likeness::Same, Some(why)) => Relation::Doubtful(why),
            (Likeness::Same, None) if is_attested => Relation::Attested,
            (Likeness::Same, None) => Relation::Named,
            (Likeness::Close, None) => Relation::Doubtful("nearly one name"),
            (Likeness::Close, Some(_)) | (Likeness::Similar, None) if is_attested => {
                Relation::Doubtful("nearly one name, and one club or year of birth")
            }
            _ => Relation::Two,
        }
    }
}
