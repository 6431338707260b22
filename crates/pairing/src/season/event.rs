//! What a season takes from each of its events.

use crate::standings::Standings;
use crate::{Bye, Entry, Player, PlayerIndex, Score, System, Tournament};

/// One event of a season, which is one column of its table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Event {
    /// What it is called.
    pub name: String,
    /// The year in which it began, if that is known.
    pub year: Option<u16>,
    /// What its points are multiplied by.
    pub weight: Score,
    /// The sections that count. Each gives points by its own standings.
    pub sections: Vec<Section>,
}

/// The standings of one section.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Section {
    /// What it is called, or empty.
    pub name: String,
    /// Whether its last game has been played.
    pub is_over: bool,
    /// Whether the score ranks its players, as it does not in a knockout or on a ladder.
    pub ranks_by_score: bool,
    /// Those who took part, in the order of the standings.
    pub entrants: Vec<Entrant>,
}

/// Somebody who took part in a section.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entrant {
    /// The entry, without its rounds.
    pub player: Player,
    /// A number that the player keeps for good in this event, as they need not a start number.
    pub id: u32,
    /// The id in a national list, or empty.
    pub national_id: String,
    /// The name that the public knows, if the event hides the whole one.
    pub public_name: Option<String>,
    /// How they finished.
    pub finish: Finish,
}

/// A line of a section's standings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Finish {
    /// The rank after tie-breaks, which may be shared.
    pub rank: usize,
    /// The points scored.
    pub score: Score,
    /// What winning every round would have scored.
    pub out_of: Score,
}

/// Where an [`Entrant`] is found among a season's events. Each number is an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat {
    /// The event.
    pub event: usize,
    /// Its section.
    pub section: usize,
    /// That section's entrant.
    pub entrant: usize,
}

impl Seat {
    /// Every seat of these events, in order.
    pub fn all(events: &[Event]) -> Vec<Self> {
        let mut seats = Vec::new();
        for (event, its) in events.iter().enumerate() {
            for (section, its) in its.sections.iter().enumerate() {
                seats.extend((0..its.entrants.len()).map(|entrant| Self {
                    event,
                    section,
                    entrant,
                }));
            }
        }
        seats
    }

    /// Who sits there.
    pub fn entrant(self, events: &[Event]) -> &Entrant {
        &events[self.event].sections[self.section].entrants[self.entrant]
    }
}

impl Event {
    /// Whether all its sections are over.
    pub fn is_over(&self) -> bool {
        self.sections.iter().all(|section| section.is_over)
    }
}

impl Finish {
    /// The finish of all who played a game or won one by forfeit, and whose games stand.
    pub fn of_all(tournament: &Tournament, standings: &Standings) -> Vec<(PlayerIndex, Self)> {
        let has_free_rounds =
            tournament.system.is_round_robin() && tournament.players.len() % 2 == 1;
        let finishes = standings.rows().iter().filter(|row| !row.annulled).filter_map(|row| {
            let entries = || (1..=standings.rounds()).map(|it| tournament[row.player].entry(it));
            let came = |entry| match entry {
                Entry::Played { .. } | Entry::Forfeit { won: true, .. } => true,
                other => other == Entry::Bye(Bye::Full) && tournament.system.traits().eliminates,
            };
            let rounds = entries().filter(|&it| !(has_free_rounds && it == Entry::Bye(Bye::Zero)));
            let out_of = rounds.map(|_| tournament.scoring.win).sum();
            // A ladder ranks by a score of its own, which means nothing in another event.
            let score = match tournament.system {
                System::Keizer => tournament.points(row.player, standings.rounds()),
                _ => row.points,
            };
            let finish = Self { rank: row.rank, score, out_of };
            entries().any(came).then_some((row.player, finish))
        });
        finishes.collect()
    }
}
