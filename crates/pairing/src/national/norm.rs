//! Whether a player's games make a national norm.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{Class, Classifier, Game};
use crate::rating::tables;
use crate::words::game_count;
use crate::working::Working;
use crate::{Entry, PlayerIndex, Score, Sex};

/// A national norm that has been made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Norm {
    /// The rounds whose games it rests on.
    pub rounds: Vec<usize>,
    /// The score in those games.
    pub score: Score,
    /// The score that was required.
    pub required: Score,
    /// The mean national rating of the player and those opponents.
    pub average: i64,
    /// How many games it counts for.
    pub length: usize,
    /// Conditions that could not be checked, for want of the facts.
    pub to_confirm: Vec<String>,
}

/// Where a player stands with one class's norm. `Display` says it in a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// The norm is made.
    Made(Norm),
    /// It depends on a number that the scheme lacks.
    Undecided(String),
    /// It is not made, for this reason.
    Missed(String),
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Made(norm) => {
                let (score, games, required) = (norm.score, norm.rounds.len(), norm.required);
                write!(f, "made with {score} of {games}, where {required} was needed")?;
                if !norm.to_confirm.is_empty() {
                    write!(f, "; to confirm: {}", norm.to_confirm.join(", "))?;
                }
                Ok(())
            }
            Self::Undecided(reason) => write!(f, "undecided: {reason}"),
            Self::Missed(reason) => write!(f, "no norm: {reason}"),
        }
    }
}

pub(super) struct Candidate<'a> {
    pub(super) field: &'a Classifier<'a>,
    pub(super) player: PlayerIndex,
    pub(super) class: &'a Class,
    pub(super) games: &'a [Game],
}

/// The longest norm, or else the first doubt, or else what is wrong with the first selection.
fn better(best: Status, next: Status) -> Status {
    let worth = |status: &Status| match status {
        Status::Made(norm) => 2 + norm.length,
        Status::Undecided(_) => 1,
        Status::Missed(_) => 0,
    };
    if worth(&next) > worth(&best) { next } else { best }
}

impl Candidate<'_> {
    pub(super) fn status(&self, excused: bool, working: &mut Working) -> Status {
        let entries = &self.field.tournament[self.player].rounds;
        let forfeited = entries.iter().any(|e| matches!(e, Entry::Forfeit { won: false, .. }));
        let status = if self.field.scheme.forfeit_voids && forfeited && !excused {
            Status::Missed("a game was lost by forfeit without an excuse".to_owned())
        } else {
            let others = self.selections().into_iter().map(|games| self.judge(&games));
            others.fold(self.whole(), better)
        };
        working.say(format!("In this event, {status}."));
        if let Status::Made(norm) = &status {
            let rounds: Vec<_> = norm.rounds.iter().map(ToString::to_string).collect();
            working.say(format!(
                "It rests on rounds {}, whose field averages {} with the player, and counts for {}.",
                rounds.join(", "),
                norm.average,
                game_count(norm.length)
            ));
        }
        status
    }

    fn is_finished(&self) -> bool {
        let entries = &self.field.tournament[self.player].rounds;
        entries.len() >= self.field.last_round
            && !entries.iter().any(|entry| matches!(entry, Entry::Pending { .. }))
    }

    fn whole(&self) -> Status {
        if self.field.scheme.claim_early || self.is_finished() {
            self.judge(self.games)
        } else {
            Status::Missed("there are games still to play".to_owned())
        }
    }

    /// Every set of games that the scheme lets a player rely on.
    fn selections(&self) -> Vec<Vec<Game>> {
        let (scheme, fewest) = (self.field.scheme, usize::from(self.class.games));
        let early = (fewest..self.games.len()).rev().filter(|_| scheme.claim_early);
        let whole = (scheme.claim_early || self.is_finished()).then_some(self.games.len());
        let ends = whole.into_iter().chain(early);
        let bases = ends.map(|end| self.games[..end].to_vec()).chain(self.with_last_forfeit());
        let without_lowest_win = |games: &Vec<Game>| {
            let wins = games.iter().filter(|game| game.half_points == 2);
            let round = wins.min_by_key(|game| game.rating)?.round;
            let rest = games.iter().filter(|game| game.round != round).copied();
            (scheme.drop_wins && games.len() > fewest).then(|| rest.collect())
        };
        bases.flat_map(|base| std::iter::successors(Some(base), without_lowest_win)).collect()
    }

    /// The games with a last-round forfeit win added as a game that brings no points.
    fn with_last_forfeit(&self) -> Option<Vec<Game>> {
        let round = self.field.last_round;
        match self.field.tournament[self.player].entry(round) {
            Entry::Forfeit { opponent, won: true, .. } if self.field.scheme.last_forfeit_counts => {
                let rating = self.field.rating(opponent).0;
                Some([self.games, &[Game { round, opponent, rating, half_points: 0 }]].concat())
            }
            _ => None,
        }
    }

    fn judge(&self, games: &[Game]) -> Status {
        let (scheme, class, size) = (self.field.scheme, self.class, games.len());
        if size < class.games.max(1).into() {
            return Status::Missed(format!("{}, of {} needed", game_count(size), class.games));
        }
        let members: BTreeSet<_> = games.iter().map(|g| g.opponent).chain([self.player]).collect();
        let to_confirm = match self.conditions(&members) {
            Ok(to_confirm) => to_confirm,
            Err(reason) => return Status::Missed(reason),
        };
        let ratings: Vec<_> = members.iter().map(|&member| self.field.rating(member).0).collect();
        let average = tables::average(&ratings).unwrap_or(0);
        let score = tables::score(games.iter().map(|game| game.half_points).sum());
        let sex = self.field.tournament[self.player].sex;
        let may_be_lower = class.women_missing && sex == Some(Sex::Female);
        let incomplete = may_be_lower || class.performance.of(sex).is_none();
        let against = format!("{score} of {size} in a field averaging {average}");
        match scheme.required(class, sex, size, average) {
            Some(required) if score >= required => {
                let surplus = (score - required).hundredths() as usize / 100;
                let length = size + if scheme.surplus_adds_games { surplus } else { 0 };
                let rounds = games.iter().map(|game| game.round).collect();
                Status::Made(Norm { rounds, score, required, average, length, to_confirm })
            }
            _ if score < scheme.minimum(size) => {
                Status::Missed(format!("{score} of {size} is under {}", scheme.minimum(size)))
            }
            Some(required) if !may_be_lower => {
                Status::Missed(format!("{against}, where {required} is needed"))
            }
            _ if incomplete => Status::Undecided(format!("the scheme has no figure for {against}")),
            _ => Status::Missed(format!("no score will do in a field averaging {average}")),
        }
    }

    /// The conditions on the field and the schedule that cannot be checked, or one that fails.
    fn conditions(&self, members: &BTreeSet<PlayerIndex>) -> Result<Vec<String>, String> {
        let (class, rules, size) = (self.class, self.field.rules, members.len());
        let players = || members.iter().map(|&member| &self.field.tournament[member]);
        let mut clubs = BTreeMap::<String, usize>::new();
        players().for_each(|p| *clubs.entry(p.club.trim().to_lowercase()).or_default() += 1);
        let unknown = clubs.remove("").unwrap_or(0);
        let largest = clubs.values().copied().max().unwrap_or(0);
        let rated = players().filter(|player| player.rating.is_some()).count();
        // Players of no known club settle a condition only if it holds whatever their clubs are.
        let either_way = |at_worst: bool, at_best: bool| (at_worst == at_best).then_some(at_best);
        let conditions = [
            class.clubs.map(|least| {
                let enough = |clubs| clubs >= usize::from(least);
                let met = either_way(enough(clubs.len().max(1)), enough(clubs.len() + unknown));
                (format!("players from {least} clubs"), met)
            }),
            class.most_from_one_club.map(|most| {
                let few = |players| 100 * players <= usize::from(most) * size;
                let met = either_way(few(largest + unknown), few(largest));
                (format!("at most {most}% from one club"), met)
            }),
            class.fide_rated.map(|least| {
                (format!("{least}% FIDE-rated"), Some(100 * rated >= usize::from(least) * size))
            }),
            class.rounds_a_day.map(|most| {
                (
                    format!("at most {most} rounds a day"),
                    rules.rounds_a_day.map(|n| n <= most.into()),
                )
            }),
            class.minutes.map(|least| {
                (format!("{least} minutes each"), rules.minutes.map(|n| n >= least.into()))
            }),
        ];
        let mut to_confirm = Vec::new();
        for (condition, met) in conditions.into_iter().flatten() {
            match met {
                Some(true) => {}
                Some(false) => return Err(format!("it takes {condition}")),
                None => to_confirm.push(condition),
            }
        }
        Ok(to_confirm)
    }
}
