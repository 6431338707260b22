//! National ratings, norms and classes under a federation's [`Scheme`].

mod norm;
mod scheme;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use norm::Candidate;
pub use norm::{Norm, Status};
pub use scheme::{Band, BySex, Class, Scheme};

use crate::rating::tables;
use crate::words::who;
use crate::working::{Decimal, Working, against, cell, result, round_hundredths};
use crate::{Entry, PlayerIndex, Rating, Tournament};

/// A scheme, and what is known of the event and its players beyond the crosstable.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    /// The federation's scheme.
    pub scheme: Scheme,
    /// The players' national records.
    pub records: BTreeMap<PlayerIndex, Record>,
    /// Each player's time for the game in minutes, if known.
    pub minutes: Option<u64>,
    /// The most rounds played on one day, if known.
    pub rounds_a_day: Option<usize>,
}

impl Rules {
    /// A scheme, with nothing else known.
    pub fn new(scheme: Scheme) -> Self {
        Self { scheme, ..Self::default() }
    }
}

/// A player's national record. Classes are indices into [`Scheme::classes`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The national rating in force.
    pub rating: Option<Rating>,
    /// The class held.
    pub class: Option<usize>,
    /// Norms made earlier: the class, and how many games each counts for.
    pub norms: Vec<(usize, u16)>,
    /// Whether the player's forfeit losses in this event are excused.
    pub excused: bool,
}

/// One player's line. Classes are indices into [`Scheme::classes`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The player.
    pub player: PlayerIndex,
    /// The national rating at the start.
    pub rating: i64,
    /// The rating after the event, if the scheme says how to update it.
    pub new_rating: Option<i64>,
    /// The class at the start, held or given by a FIDE title or rating.
    pub class: Option<usize>,
    /// The class after the event. Norms that are still to be confirmed do not raise it.
    pub final_class: Option<usize>,
    /// How the norm stands for each higher class that has norms, highest first.
    pub norms: Vec<(usize, Status)>,
}

/// The national side of an event, as far as it has been played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Classification {
    rules: Rules,
    rows: Vec<Row>,
}

impl Classification {
    /// Rates and classes every player.
    pub fn of(tournament: &Tournament, rules: &Rules) -> Self {
        let field = Classifier::new(tournament, rules);
        let rows = tournament.indices().map(|player| field.row(player, &mut Working::default()));
        Self { rules: rules.clone(), rows: rows.collect() }
    }

    /// The rows in pairing-number order.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The working of a player's row. `tournament` is the one that was classed.
    pub fn explain(&self, tournament: &Tournament, player: PlayerIndex) -> Working {
        let field = Classifier::new(tournament, &self.rules);
        let mut working = Working::default();
        working.heading(format!("{} under {}", who(tournament, player), self.rules.scheme.name));
        let rows =
            (tournament[player].rounds.iter().zip(1..)).map(|(&entry, round): (_, usize)| {
                [
                    round.to_string(),
                    against(tournament, entry),
                    cell(entry.opponent().map(|opponent| field.rating(opponent).0)),
                    cell(entry.opponent().map(|opponent| &tournament[opponent].club)),
                    result(entry),
                ]
            });
        working.table(["Round", "Opponent", "Rating", "Club", "Result"], rows);
        field.row(player, &mut working);
        working
    }
}

struct Classifier<'a> {
    tournament: &'a Tournament,
    rules: &'a Rules,
    scheme: &'a Scheme,
    /// The round that ends the event.
    last_round: usize,
}

#[derive(Clone, Copy)]
struct Game {
    round: usize,
    opponent: PlayerIndex,
    rating: i64,
    half_points: i64,
}

impl<'a> Classifier<'a> {
    fn new(tournament: &'a Tournament, rules: &'a Rules) -> Self {
        let last_round = tournament.planned_rounds.unwrap_or(0).max(tournament.paired_rounds());
        Self { tournament, rules, scheme: &rules.scheme, last_round }
    }

    /// A player's national rating, and where it comes from.
    fn rating(&self, player: PlayerIndex) -> (i64, &'static str) {
        let listed = self.rules.records.get(&player).and_then(|record| record.rating);
        let start = i64::from(self.scheme.start);
        match (listed, self.tournament[player].rating.zip(self.scheme.fide_offset)) {
            (Some(rating), _) => (rating.get().into(), "from the national list"),
            (None, Some((fide, offset))) => {
                (start.max(i64::from(fide.get()) + i64::from(offset)), "from the FIDE rating")
            }
            (None, None) => (start, "as a beginner's"),
        }
    }

    fn games(&self, player: PlayerIndex) -> Vec<Game> {
        let game = |(entry, round): (&Entry, usize)| match *entry {
            Entry::Played { opponent, outcome, rated: true, .. } => Some(Game {
                round,
                opponent,
                rating: self.rating(opponent).0,
                half_points: tables::half_points(outcome),
            }),
            _ => None,
        };
        self.tournament[player].rounds.iter().zip(1..).filter_map(game).collect()
    }

    fn row(&self, player: PlayerIndex, working: &mut Working) -> Row {
        let (rating, source) = self.rating(player);
        working.say(format!("The national rating is {rating}, {source}."));
        let record = self.rules.records.get(&player).cloned().unwrap_or_default();
        let games = self.games(player);
        let new_rating = self.updated(rating, &games, working);
        let class = self.class_at_the_start(player, &record);
        let name = |class: Option<usize>| class.map_or("none", |c| &self.scheme.classes[c].name);
        working.say(format!("Class at the start: {}.", name(class)));
        let mut row =
            Row { player, rating, new_rating, class, final_class: None, norms: Vec::new() };
        let higher = self.scheme.classes.iter().enumerate().take(class.unwrap_or(usize::MAX));
        for (index, class) in higher {
            working.heading(&class.name);
            if class.norms > 0 {
                let candidate = Candidate { field: self, player, class, games: &games };
                row.norms.push((index, candidate.status(record.excused, working)));
            }
            let earned = self.is_earned(index, &row, &record, working);
            row.final_class = row.final_class.or(earned.then_some(index));
        }
        row.final_class = row.final_class.or(class);
        working.heading(format!("Class after the event: {}", name(row.final_class)));
        row
    }

    fn updated(&self, rating: i64, games: &[Game], working: &mut Working) -> Option<i64> {
        let Some(k) = self.scheme.k else {
            working.say("It is not updated, because the scheme gives no K.");
            return None;
        };
        let cap = i64::from(self.scheme.largest_difference.unwrap_or(u16::MAX));
        let expectation = |game: &Game| tables::expected((rating - game.rating).clamp(-cap, cap));
        let expected: i64 = games.iter().map(expectation).sum();
        let made = games.iter().map(|game| game.half_points).sum();
        let change = i64::from(k) * (50 * made - expected);
        let new = (rating + round_hundredths(change)).max(self.scheme.start.into());
        working.say(format!(
            "Change: {k} × ({} - {}) = {:+}, which gives {new}; no rating falls below {}.",
            tables::score(made),
            Decimal::hundredths(expected, 2),
            Decimal::hundredths(change, 1),
            self.scheme.start,
        ));
        Some(new)
    }

    fn class_at_the_start(&self, player: PlayerIndex, record: &Record) -> Option<usize> {
        let player = &self.tournament[player];
        self.scheme.classes.iter().enumerate().position(|(index, class)| {
            record.class == Some(index)
                || player.title.is_some_and(|title| class.titles.contains(&title))
                || (class.any_fide_rating && player.rating.is_some())
        })
    }

    fn is_earned(&self, index: usize, row: &Row, record: &Record, working: &mut Working) -> bool {
        let (class, player) = (&self.scheme.classes[index], &self.tournament[row.player]);
        let earlier = record.norms.iter().filter(|norm| norm.0 == index).map(|norm| norm.1.into());
        let made = row.norms.iter().filter_map(|(class, status)| match status {
            Status::Made(norm) if *class == index && norm.to_confirm.is_empty() => {
                Some(norm.length)
            }
            _ => None,
        });
        let lengths: Vec<usize> = earlier.chain(made).collect();
        let fide = player.rating.map_or(0, |rating| rating.get().into());
        let national = row.new_rating.unwrap_or(0).max(row.rating);
        let conditions = [
            ("norms", lengths.len() as i64, Some(class.norms.into())),
            ("games in them", lengths.iter().sum::<usize>() as i64, Some(class.games_in_all)),
            ("FIDE rating", fide, class.fide_rating.of(player.sex)),
            ("national rating", national, class.national_rating.of(player.sex)),
        ];
        let conditions: Vec<_> = (conditions.into_iter())
            .filter_map(|(what, has, needs)| {
                Some((what, has, i64::from(needs.filter(|&n| n > 0)?)))
            })
            .collect();
        let rows = conditions.iter().map(|c| [c.0.to_owned(), c.1.to_string(), c.2.to_string()]);
        working.table(["For the class", "Has", "Needs"], rows);
        !conditions.is_empty() && conditions.iter().all(|(_, has, needs)| has >= needs)
    }
}
