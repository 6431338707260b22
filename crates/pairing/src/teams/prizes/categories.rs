//! Prizes for categories, for bands of the starting list, and for two sections together.

use std::ops::RangeInclusive;

use crate::Entry;
use crate::standings::Category;
use crate::standings::groups::{letter, name_key};
use crate::teams::standings::{TeamStandings, rating};
use crate::teams::{TeamIndex, TeamTournament};

/// Whether all who played for a team in the first `rounds` rounds belong to a category, in an event
/// that starts in `year`. A rating limit is on the team's own rating.
pub fn is_in_category(
    event: &TeamTournament,
    team: TeamIndex,
    rounds: usize,
    category: &Category,
    year: u16,
) -> bool {
    let mut fielded: Vec<_> =
        event[team].squad.iter().filter_map(|it| event.games.players.get(it.0)).collect();
    fielded.retain(|player| {
        player.rounds.iter().take(rounds).any(|it| matches!(it, Entry::Played { .. }))
    });
    category.contains_team(&fielded, rating(event, &event[team]), year)
}

/// One part of the starting list, with its own ranking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Band {
    /// `A`, `B` and so on.
    pub name: String,
    /// Its first and last team.
    pub teams: RangeInclusive<TeamIndex>,
    /// Its teams that won no medal, ranked from 1.
    pub standings: TeamStandings,
}

/// Cuts the starting list into `count` bands, of which the first are one team larger if need be.
/// Teams ranked `medallists` or better overall are passed over. No band is empty of starters.
pub fn bands(standings: &TeamStandings, count: usize, medallists: usize) -> Vec<Band> {
    let teams = standings.rows().len();
    let count = count.min(teams);
    let start = |band: usize| band * (teams / count) + band.min(teams % count);
    let passed_over = standings.rows().iter().filter(|row| row.rank <= medallists || row.annulled);
    let passed_over: Vec<_> = passed_over.map(|row| row.team).collect();
    let band = |index| {
        let teams = TeamIndex(start(index))..=TeamIndex(start(index + 1) - 1);
        let standings =
            standings.only(|team| teams.contains(&team) && !passed_over.contains(&team));
        Band { name: letter(index), teams, standings }
    };
    (0..count).map(band).collect()
}

/// A federation or club that has a team in each of two sections.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CombinedRow {
    /// One more than the number ahead: 1, 2, 2, 4.
    pub rank: usize,
    /// Its name in the first section.
    pub name: String,
    /// Its team in each section.
    pub teams: [TeamIndex; 2],
    /// Their places.
    pub places: [usize; 2],
}

impl CombinedRow {
    /// The sum of its places.
    pub fn sum(&self) -> usize {
        self.places[0] + self.places[1]
    }
}

/// Ranks the teams that have the same name in two sections by the lowest sum of their places, and
/// then by the better of the two. Letter case, accents and spacing make no difference to a name.
pub fn combined(
    first: (&TeamTournament, &TeamStandings),
    second: (&TeamTournament, &TeamStandings),
) -> Vec<CombinedRow> {
    let named = |(event, standings): (&TeamTournament, &TeamStandings)| -> Vec<_> {
        let rows = standings.rows().iter().filter(|row| !row.annulled);
        rows.map(|row| (name_key(&event[row.team].name), row.team, row.rank)).collect()
    };
    let (mut others, mut rows) = (named(second), Vec::new());
    for (key, team, place) in named(first).into_iter().filter(|it| !it.0.is_empty()) {
        if let Some(at) = others.iter().position(|other| other.0 == key) {
            let (_, other, other_place) = others.remove(at);
            let name = first.0[team].name.clone();
            rows.push(CombinedRow {
                rank: 0,
                name,
                teams: [team, other],
                places: [place, other_place],
            });
        }
    }
    let merit = |row: &CombinedRow| (row.sum(), row.places[0].min(row.places[1]));
    rows.sort_by_key(merit);
    let mut rank = 1;
    for level in rows.chunk_by_mut(|a, b| merit(a) == merit(b)) {
        level.iter_mut().for_each(|row| row.rank = rank);
        rank += level.len();
    }
    rows
}
