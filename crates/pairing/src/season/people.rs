//! Who is who across a season's events.

use std::collections::{BTreeMap, BTreeSet};

use super::evidence::{Evidence, Relation, Strength};
use super::names::Name;
use super::{Event, Seat};

/// What the arbiter says of two entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Verdict {
    /// They are one person's.
    Same,
    /// They are two people's.
    Different,
}

/// A verdict on two entries. It holds for all the other entries of those people too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The entries.
    pub seats: [Seat; 2],
    /// The verdict.
    pub verdict: Verdict,
}

/// Two people who may be one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The entries of each, in order. Neither list is empty.
    pub people: [Vec<Seat>; 2],
    /// Why it cannot be known.
    pub why: &'static str,
}

/// An answer which joins two entries that cannot be one person's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{why}")]
pub struct Contradiction {
    /// The entries.
    pub seats: [Seat; 2],
    why: &'static str,
}

/// The people of a season, each with their entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct People {
    people: Vec<Vec<Seat>>,
    questions: Vec<Question>,
}

impl People {
    /// Joins entries by the arbiter's answers, then by FIDE id or national id, and then by name
    /// where that leaves no choice.
    pub fn of(events: &[Event], answers: &[Answer]) -> Result<Self, Contradiction> {
        let mut known = Known::new(events);
        known.follow(answers)?;
        known.join_by_id();
        let mut questions = Vec::new();
        for namesakes in known.sharing(|person| person.names.clone()) {
            while known.join_namesakes(&namesakes) {}
        }
        for (pair, relation) in known.open_pairs() {
            let why = match relation {
                Relation::Doubtful(why) => why,
                _ => "more than one player has this name",
            };
            let people = pair.map(|it| known.people[&it].seats.iter().copied().collect());
            questions.push(Question { people, why });
        }
        let people = known.people.into_values().map(|it| it.seats.into_iter().collect());
        Ok(Self { people: people.collect(), questions })
    }

    /// Each person's entries, in the order of the events. Until the [questions](Self::questions)
    /// are answered, one person may be here twice.
    pub fn all(&self) -> &[Vec<Seat>] {
        &self.people
    }

    /// What only the arbiter can know.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }
}

/// The people as far as they are known. Each goes by their first seat.
struct Known {
    people: BTreeMap<Seat, Evidence>,
    owners: BTreeMap<Seat, Seat>,
}

impl Known {
    fn new(events: &[Event]) -> Self {
        let seats = Seat::all(events);
        Self {
            people: seats.iter().map(|&it| (it, Evidence::of(it, it.entrant(events)))).collect(),
            owners: seats.iter().map(|&it| (it, it)).collect(),
        }
    }

    fn person(&self, seat: Seat) -> &Evidence {
        &self.people[&self.owners[&seat]]
    }

    fn relation(&self, one: Seat, other: Seat) -> Relation {
        self.person(one).relation(self.person(other))
    }

    fn join(&mut self, one: Seat, other: Seat) {
        let (one, other) = (self.owners[&one], self.owners[&other]);
        let (first, later) = (one.min(other), one.max(other));
        if first != later
            && let Some(evidence) = self.people.remove(&later)
        {
            self.owners.extend(evidence.seats.iter().map(|&seat| (seat, first)));
            self.people.entry(first).or_default().absorb(evidence);
        }
    }

    fn follow(&mut self, answers: &[Answer]) -> Result<(), Contradiction> {
        let said = |verdict| answers.iter().filter(move |it| it.verdict == verdict);
        for &Answer { seats: [one, other], .. } in said(Verdict::Different) {
            self.people.entry(one).or_default().others.insert(other);
            self.people.entry(other).or_default().others.insert(one);
        }
        for &Answer { seats: seats @ [one, other], .. } in said(Verdict::Same) {
            if self.owners[&one] != self.owners[&other]
                && let Some(why) = self.person(one).obstacle(self.person(other))
            {
                return Err(Contradiction { seats, why });
            }
            self.join(one, other);
        }
        Ok(())
    }

    /// For each key that several people have, those people.
    fn sharing<K: Ord>(&self, keys: impl Fn(&Evidence) -> BTreeSet<K>) -> Vec<Vec<Seat>> {
        let mut holders = BTreeMap::<K, Vec<Seat>>::new();
        for (&seat, person) in &self.people {
            keys(person).into_iter().for_each(|key| holders.entry(key).or_default().push(seat));
        }
        holders.into_values().filter(|all| all.len() > 1).collect()
    }

    fn sharing_an_id(&self) -> Vec<Vec<Seat>> {
        [self.sharing(|it| it.fide_ids.clone()), self.sharing(|it| it.national_ids.clone())]
            .concat()
    }

    fn join_by_id(&mut self) {
        for holders in self.sharing_an_id() {
            for [one, other] in pairs(&holders) {
                if self.relation(one, other) == Relation::Identified {
                    self.join(one, other);
                }
            }
        }
    }

    /// Joins two of these namesakes, unless that would choose among people who have as good a claim
    /// and may not all be one. Says whether it did.
    fn join_namesakes(&mut self, seats: &[Seat]) -> bool {
        let all: BTreeSet<_> = seats.iter().map(|seat| self.owners[seat]).collect();
        let all = Vec::from_iter(all);
        // The better evidence goes first, since joining two people can rule out a third. It gives
        // way only to a certain rival, and a bare name even to a doubtful one.
        let found = [(Strength::Attested, Strength::Doubtful), (Strength::Named, Strength::Named)]
            .into_iter()
            .find_map(|(needed, among_rivals)| {
                let holds = |one, other, least| self.relation(one, other).strength() >= least;
                let claim = if needed == Strength::Named { Strength::Doubtful } else { needed };
                pairs(&all).filter(|&[one, other]| holds(one, other, needed)).find(|pair| {
                    let claims = |third: &Seat| {
                        pair.iter().any(|&it| it == *third || holds(it, *third, claim))
                    };
                    let rivals: Vec<_> = all.iter().copied().filter(claims).collect();
                    pairs(&rivals).all(|[one, other]| holds(one, other, among_rivals))
                })
            });
        found.inspect(|&[one, other]| self.join(one, other)).is_some()
    }

    /// The people who are still two, and may be one.
    fn open_pairs(&self) -> Vec<([Seat; 2], Relation)> {
        let alike = self.sharing(|person| person.names.iter().flat_map(Name::stems).collect());
        let groups = [alike, self.sharing_an_id()].concat();
        let mut open = BTreeMap::new();
        for pair @ [one, other] in groups.iter().flat_map(|group| pairs(group)) {
            open.extend(Some((pair, self.relation(one, other))).filter(|it| it.1 != Relation::Two));
        }
        // Two entries that are only in doubt through their namesakes wait for the answers about those.
        let mut contested = BTreeSet::new();
        for namesakes in self.sharing(|person| person.names.clone()) {
            let at_odds =
                |&[one, other]: &[Seat; 2]| self.relation(one, other).strength() < Strength::Named;
            contested.extend(pairs(&namesakes).filter(at_odds).flatten());
        }
        let is_due = |(pair, relation): &([Seat; 2], Relation)| {
            relation.strength() < Strength::Named || pair.iter().any(|it| contested.contains(it))
        };
        let due: Vec<_> = open.clone().into_iter().filter(is_due).collect();
        if due.is_empty() { open.into_iter().collect() } else { due }
    }
}

fn pairs(all: &[Seat]) -> impl Iterator<Item = [Seat; 2]> {
    all.iter().enumerate().flat_map(|(at, &one)| all[at + 1..].iter().map(move |&it| [one, it]))
}
