//! FIDE rating changes, first ratings and performances (B.02).
//!
//! ```
//! use flagfall_pairing::Tournament;
//! use flagfall_pairing::rating::{Ratings, Rules};
//!
//! # let tournament = Tournament::default();
//! for row in Ratings::of(&tournament, &Rules::default()).rows() {
//!     if let Some(change) = row.change {
//!         println!("{} {:+}", tournament[row.player].name, change.points);
//!     }
//! }
//! ```

mod change;
mod first;
mod games;
mod periods;
mod round_robin;
pub(crate) mod tables;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::time::Duration;

use games::RatedGames;

use crate::words::{game_count, who};
use crate::working::{Decimal, Working, cell};
use crate::{PlayerIndex, Rating, Score, Tournament};

pub use periods::Period;

/// An edition of the rating regulations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(strum::Display)]
pub enum Edition {
    /// As in 2012: first ratings from the opponents' average, in two passes in a round robin.
    /// K is 30, and 20 from 2400, as in the Handbook's worked example; FIDE's lists had 15 and 10.
    #[strum(serialize = "FIDE's rating regulations of 2012")]
    Of2012,
    /// From March 2024, as amended on 1 October 2025.
    #[default]
    #[strum(serialize = "FIDE's rating regulations of 1 October 2025")]
    October2025,
}

/// One of FIDE's three rating lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum List {
    /// An hour or more for 60 moves.
    #[default]
    Standard,
    /// More than 10 minutes.
    Rapid,
    /// More than 3 minutes.
    Blitz,
}

impl List {
    /// The list for games in which each player has this long for 60 moves, if any takes them.
    pub fn for_time(sixty_moves: Duration) -> Option<Self> {
        match sixty_moves.as_secs() {
            3600.. => Some(Self::Standard),
            601.. => Some(Self::Rapid),
            181.. => Some(Self::Blitz),
            _ => None,
        }
    }
}

/// The lowest rating at which this time for 60 moves is too little for a standard game (B.02, 1.1).
pub fn too_fast_from(sixty_moves: Duration) -> Option<u16> {
    match sixty_moves.as_secs() / 60 {
        120.. => None,
        90.. => Some(2400),
        60.. => Some(1800),
        _ => Some(0),
    }
}

/// How an event is rated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The edition of the regulations.
    pub edition: Edition,
    /// The list that the players' ratings come from.
    pub list: List,
    /// The event's year, without which nobody gets a junior's K.
    pub year: Option<u16>,
    /// Each player's time for 60 moves. If known, standard games too fast for their players'
    /// ratings are left out.
    pub sixty_moves: Option<Duration>,
    /// K for everybody whose record gives none.
    pub k: Option<u16>,
    /// In 2012, what each half point above 50% adds to a first rating: 15 unless changed.
    pub half_point_bonus: Score,
    /// What is known of the players beyond the crosstable.
    pub records: BTreeMap<PlayerIndex, Record>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            edition: Edition::default(),
            list: List::default(),
            year: None,
            sixty_moves: None,
            k: None,
            half_point_bonus: Score::from_hundredths(1500),
            records: BTreeMap::new(),
        }
    }
}

/// A player's rating history, as far as it matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The K published in the list, which outranks the other fields.
    pub k: Option<u16>,
    /// Whether the player has completed fewer than 30 rated games.
    pub newcomer: bool,
    /// Whether the player has ever been published at 2400.
    pub reached_2400: bool,
    /// Rated games in other events of the same month, for the cap of 700.
    pub other_games: u16,
    /// The standard rating, which stands in for a missing rapid or blitz one.
    pub standard_rating: Option<Rating>,
    /// An unrated player's earlier games against rated opponents, to pool with this event's.
    pub earlier_games: u16,
    /// The sum of those opponents' ratings.
    pub earlier_ratings: u32,
    /// The half-points made in those games.
    pub earlier_half_points: u16,
}

/// What an event does to a rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// The expected score.
    pub expected: Decimal,
    /// The K factor, after the cap.
    pub k: u16,
    /// K times the score above expectation, not rounded.
    pub points: Decimal,
    /// The rating if this is the month's only event, or `None` if it falls below the floor.
    pub new_rating: Option<Rating>,
}

/// One player's line of the rating report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The player.
    pub player: PlayerIndex,
    /// The rating that the player is rated from.
    pub rating: Option<Rating>,
    /// How many games count.
    pub games: usize,
    /// The score in them, at 1, ½ and 0.
    pub score: Score,
    /// The mean rating of those opponents.
    pub average_opponent: Option<i64>,
    /// The opponents' mean rating plus dp.
    pub performance: Option<i64>,
    /// The change, for a rated player.
    pub change: Option<Change>,
    /// An unrated player's first rating, if the games earn one. Under the rules of 2012 it is the
    /// event's figure, which waited for nine games to be published.
    pub first_rating: Option<Rating>,
}

/// The rating report of an event, as far as it has been played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ratings {
    rules: Rules,
    rows: Vec<Row>,
    periods: Vec<(Period, Ratings)>,
}

impl Ratings {
    /// Rates every finished game.
    pub fn of(tournament: &Tournament, rules: &Rules) -> Self {
        let field = RatedGames::new(tournament, rules);
        let rows = tournament.indices().map(|player| row(&field, player, None)).collect();
        Self { rules: rules.clone(), rows, periods: Vec::new() }
    }

    /// The rows in pairing-number order.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The working of a player's row. `tournament` is the one that was rated.
    pub fn explain(&self, tournament: &Tournament, player: PlayerIndex) -> Working {
        match self.periods.is_empty() {
            true => self.working(tournament, player, None),
            false => self.explain_periods(tournament, player),
        }
    }

    fn working(
        &self,
        tournament: &Tournament,
        player: PlayerIndex,
        period: Option<&str>,
    ) -> Working {
        let field = RatedGames::new(tournament, &self.rules);
        let mut working = Working::default();
        let rating = field.rating(player).map_or("unrated".to_owned(), |r| format!("rated {r}"));
        let period = cell(period.map(|name| format!("{name}: ")));
        working.heading(format!("{period}{}, {rating}", who(tournament, player)));
        if let Some(reason) = field.rated_as_swiss {
            working.say(format!("The round robin is rated as a Swiss: {reason}."));
        }
        row(&field, player, Some(&mut working));
        if let Some(estimates) = &field.estimates {
            estimates.explain(tournament, &mut working);
        }
        working
    }

    /// Both passes over the unrated players, if this is a round robin under the rules of 2012
    /// and has any.
    pub fn passes(&self, tournament: &Tournament) -> Option<Working> {
        let mut working = Working::default();
        RatedGames::new(tournament, &self.rules).estimates?.explain(tournament, &mut working);
        Some(working)
    }
}

fn row(field: &RatedGames, player: PlayerIndex, mut working: Option<&mut Working>) -> Row {
    let games = field.games(player);
    let opponents: Vec<_> = games.iter().filter_map(|game| game.opponent_rating.ok()).collect();
    let counted = games.iter().filter(|game| game.opponent_rating.is_ok());
    let half_points = counted.map(|game| game.half_points).sum();
    let mut row = Row {
        player,
        rating: field.rating(player),
        games: opponents.len(),
        score: tables::score(half_points),
        average_opponent: tables::average(&opponents),
        performance: tables::performance(&opponents, half_points),
        change: None,
        first_rating: None,
    };
    if let Some(working) = working.as_deref_mut() {
        field.explain_games(player, &games, working);
    }
    let mut steps = Vec::new();
    match (row.rating, &field.estimates) {
        (Some(rating), _) => {
            row.change = Some(change::of(field, player, rating, &games, &mut steps));
        }
        (None, Some(estimates)) => row.first_rating = estimates.rating(player),
        (None, None) => {
            row.first_rating = first::rating(field, player, &opponents, half_points, &mut steps);
        }
    }
    if let Some(working) = working {
        steps.into_iter().for_each(|step| working.say(step));
        if let Some(performance) = row.performance {
            working.say(format!(
                "Performance: {} in {} is {}%, worth {:+} on an average of {}: {performance}.",
                row.score,
                game_count(row.games),
                tables::percent(half_points, row.games),
                tables::dp(half_points, row.games),
                cell(row.average_opponent),
            ));
        }
    }
    row
}
