//! Standings of clubs, schools or federations inside an individual event, from their best players.
//!
//! ```
//! use flagfall_pairing::Tournament;
//! use flagfall_pairing::standings::groups::{GroupRules, GroupStandings, Grouping};
//! use flagfall_pairing::standings::{Rules, Standings};
//!
//! # let tournament = Tournament::default();
//! let standings = Standings::current(&tournament, &Rules::default());
//! let sections = [(&tournament, &standings)];
//! for row in GroupStandings::of(&sections, Grouping::Club, &GroupRules::default()).rows() {
//!     println!("{} {} {}", row.rank, row.name, row.points);
//! }
//! ```

mod explain;
mod grouping;
mod selection;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

pub use grouping::Grouping;
pub(crate) use grouping::name_key;

use super::ranking::lowest_first;
use super::specifier::Kind;
use super::{Standings, TieBreak, Value};
use crate::working::{Decimal, Working};
use crate::{BirthDate, PlayerIndex, Score, Tournament};

/// A section with its standings. Several may be pooled.
pub type Section<'a> = (&'a Tournament, &'a Standings);

/// How a club's team is made up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupRules {
    /// How many players count: 4 unless changed.
    pub best: u32,
    /// With fewer counted players a team is incomplete: 2 unless changed.
    pub fewest: u32,
    /// Incomplete teams are left out. Otherwise they rank last.
    pub hides_incomplete: bool,
    /// A club's next best players make B and C teams, as long as those are complete.
    pub extra_teams: bool,
    /// How many of the places only girls or women can fill.
    pub girls: u32,
    /// How many only boys or men can fill.
    pub boys: u32,
}

impl Default for GroupRules {
    fn default() -> Self {
        Self { best: 4, fewest: 2, hides_incomplete: false, extra_teams: false, girls: 0, boys: 0 }
    }
}

impl GroupRules {
    /// Why these settings make no team, if so.
    pub fn fault(&self) -> Option<String> {
        let Self { best, girls, boys, .. } = *self;
        if best == 0 {
            Some("at least one player must count for a team".to_owned())
        } else {
            (girls.saturating_add(boys) > best).then(|| {
                format!("the places kept for girls ({girls}) and boys ({boys}) are more than the {best} that count")
            })
        }
    }

    fn is_complete(&self, counted: usize) -> bool {
        counted >= self.fewest.min(self.best).max(1) as usize
    }
}

/// A player who counts for a team.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// The place of the player's section among those given, from 0.
    pub section: usize,
    /// The player.
    pub player: PlayerIndex,
    /// Their rank in that section.
    pub rank: usize,
    /// Their points.
    pub points: Score,
    /// Their value in each of [`GroupStandings::columns`].
    pub values: Vec<Value>,
}

/// One team's line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GroupRow {
    /// The club or federation, with `A`, `B` and so on if it has several teams.
    pub name: String,
    /// One more than the number of teams ahead: 1, 2, 2, 4.
    pub rank: usize,
    /// The players who count, best first.
    pub counted: Vec<Member>,
    /// How many places nobody fills.
    pub empty: u32,
    /// The sum of the counted players' points.
    pub points: Score,
    /// The sum of their values in each of [`GroupStandings::columns`].
    pub values: Vec<Value>,
    /// Whether it has enough players. Those that do not rank last.
    pub complete: bool,
}

/// The clubs or federations in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GroupStandings {
    rules: GroupRules,
    columns: Vec<TieBreak>,
    rows: Vec<GroupRow>,
}

impl GroupStandings {
    /// Ranks by points, then by the summed tie-breaks, and then the lower mean age comes first.
    pub fn of(sections: &[Section], grouping: Grouping, rules: &GroupRules) -> Self {
        let columns = summable_columns(sections);
        let members = selection::in_order(sections, &columns).into_iter().map(|member| {
            let player = &sections[member.section].0[member.player];
            ((member, player), player)
        });
        let mut rows = Vec::new();
        for members in grouping.sort(members) {
            let name = selection::usual_spelling(members.iter().map(|it| grouping.name_of(it.1)));
            let teams = selection::teams(members, rules);
            let several = teams.len() > 1;
            rows.extend(teams.into_iter().enumerate().map(|(index, counted)| {
                let name = if several { format!("{name} {}", letter(index)) } else { name.clone() };
                row(name, counted, columns.len(), rules)
            }));
        }
        rows.retain(|row| row.complete || !rules.hides_incomplete);
        let merit = |row: &GroupRow| {
            let values: Vec<_> = row.values.iter().map(|value| value.get()).collect();
            Reverse((row.complete, row.points, values, mean_birth(sections, row)))
        };
        rows.sort_by_cached_key(merit);
        let mut rank = 1;
        for level in rows.chunk_by_mut(|a, b| merit(a) == merit(b)) {
            level.iter_mut().for_each(|row| row.rank = rank);
            rank += level.len();
        }
        Self { rules: *rules, columns, rows }
    }

    /// The tie-breaks that are summed: those of every section whose value is not a place.
    pub fn columns(&self) -> &[TieBreak] {
        &self.columns
    }

    /// The rows in rank order; those that share a rank, by name.
    pub fn rows(&self) -> &[GroupRow] {
        &self.rows
    }

    /// The working of one of the rows. `sections` are those that were ranked.
    pub fn explain(&self, sections: &[Section], row: &GroupRow) -> Working {
        explain::row(self, sections, row)
    }
}

fn summable_columns(sections: &[Section]) -> Vec<TieBreak> {
    let is_summable = |column: &TieBreak| {
        !matches!(
            column.kind,
            Kind::Points | Kind::DirectEncounter | Kind::Age | Kind::PairingNumber
        ) && !lowest_first(*column)
            && sections.iter().all(|(_, standings)| standings.columns().contains(column))
    };
    let first = sections.first().map_or(&[][..], |(_, standings)| standings.columns());
    first.iter().copied().filter(is_summable).collect()
}

fn row(name: String, counted: Vec<Member>, columns: usize, rules: &GroupRules) -> GroupRow {
    let sum = |column: usize| {
        Value(counted.iter().filter_map(|member| member.values[column].get()).reduce(Decimal::plus))
    };
    GroupRow {
        name,
        rank: 0,
        empty: rules.best.saturating_sub(counted.len() as u32),
        points: counted.iter().map(|member| member.points).sum(),
        values: (0..columns).map(sum).collect(),
        complete: rules.is_complete(counted.len()),
        counted,
    }
}

/// `A` for 0, and past `Z` a number.
pub(crate) fn letter(index: usize) -> String {
    ('A'..='Z').nth(index).map_or((index + 1).to_string(), String::from)
}

/// A number that is higher for a younger team, if every birth is known. A year alone is its middle.
fn mean_birth(sections: &[Section], row: &GroupRow) -> Option<i64> {
    /// Divisible by every number of players up to 16.
    const PARTS: i64 = 720_720;
    let day = |born: BirthDate| {
        let (month, day) = born.month_and_day.unwrap_or((7, 1));
        (i64::from(born.year) * 12 + i64::from(month)) * 31 + i64::from(day)
    };
    let births =
        row.counted.iter().map(|member| sections[member.section].0[member.player].born.map(day));
    (births.sum::<Option<i64>>()? * PARTS).checked_div(row.counted.len() as i64)
}
