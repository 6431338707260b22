//! Unrated players in a round robin, as they were rated in 2012: two passes from the field's
//! average.

use std::collections::BTreeMap;

use super::games::{CAP, RatedGames};
use super::{Edition, change, tables};
use crate::words::who;
use crate::working::{Decimal, Working, half_up};
use crate::{Entry, PlayerIndex, Rating, Tournament};

struct PlayerScore {
    player: PlayerIndex,
    rating: Option<i64>,
    half_points: i64,
}

/// An unrated player's two passes.
struct Passes {
    half_points: i64,
    first: i64,
    /// By how much the opponents exceed the first figure plus the cap, in all.
    excess: i64,
    average: i64,
    second: i64,
}

pub(super) struct Estimates {
    /// Everybody but unrated players who scored under a point.
    lines: Vec<PlayerScore>,
    removed: Vec<PlayerIndex>,
    /// Each player's number of games.
    games: usize,
    /// The bonus in hundredths.
    bonus: i64,
    passes: BTreeMap<PlayerIndex, Passes>,
}

impl Estimates {
    /// The figures, or why the event has to be rated as a Swiss.
    pub(super) fn of(field: &RatedGames) -> Result<Self, &'static str> {
        let cycles = cycles(field.tournament).ok_or("not every game has been played")?;
        let (lines, removed) = without_the_pointless(field);
        let (size, rated) = (lines.len(), lines.iter().filter_map(|line| line.rating).count());
        if 3 * rated < size || (rated < 4 && (size < 10 || cycles > 1)) {
            return Err("too few players are rated");
        }
        if cycles > 1 && size < 6 {
            return Err("a double round robin needs 6 players");
        }
        let bonus = field.rules.half_point_bonus.hundredths().into();
        let games = cycles * (size - 1);
        let mut estimates = Self { lines, removed, games, bonus, passes: BTreeMap::new() };
        estimates.passes = estimates.both_passes();
        Ok(estimates)
    }

    /// The rating that a player has in this event's calculation, unless they are left out.
    pub(super) fn figure(&self, player: PlayerIndex) -> Option<i64> {
        let at = self.lines.binary_search_by_key(&player, |line| line.player).ok()?;
        self.lines[at].rating.or(self.passes.get(&player).map(|passes| passes.second))
    }

    pub(super) fn rating(&self, player: PlayerIndex) -> Option<Rating> {
        tables::rating(self.figure(player).filter(|&f| f >= change::floor(Edition::Of2012))?)
    }

    fn opponents(&self) -> i64 {
        self.lines.len() as i64 - 1
    }

    /// The rated players' number, the sum of their ratings and the sum of their dp.
    fn rated(&self) -> (i64, i64, i64) {
        let rated = self.lines.iter().filter_map(|line| Some((line.rating?, line.half_points)));
        rated.fold((0, 0, 0), |(number, ratings, dps), (rating, half_points)| {
            (number + 1, ratings + rating, dps + tables::dp(half_points, self.games))
        })
    }

    /// Ra = Rar - dpa × n / (n + 1).
    fn field_average(&self) -> i64 {
        let ((number, ratings, dps), n) = (self.rated(), self.opponents());
        half_up(ratings * (n + 1) - dps * n, number * (n + 1))
    }

    fn estimate(&self, average: i64, half_points: i64) -> i64 {
        let (above_half, n) = (half_points - self.games as i64, self.opponents());
        if above_half >= 0 {
            average + half_up(above_half * self.bonus, 100)
        } else {
            average + half_up(tables::dp(half_points, self.games) * n, n + 1)
        }
    }

    fn both_passes(&self) -> BTreeMap<PlayerIndex, Passes> {
        let (field_average, n) = (self.field_average(), self.opponents());
        let first_figure = |line: &PlayerScore| {
            line.rating.unwrap_or_else(|| self.estimate(field_average, line.half_points))
        };
        let figures: Vec<_> = self.lines.iter().map(first_figure).collect();
        let passes = |(line, &first): (&PlayerScore, &i64)| {
            let excess = figures.iter().map(|other| (other - first - CAP).max(0)).sum();
            let average = half_up(field_average * n - excess, n);
            let second = self.estimate(average, line.half_points);
            (line.player, Passes { half_points: line.half_points, first, excess, average, second })
        };
        let lines = self.lines.iter().zip(&figures);
        lines.filter(|(line, _)| line.rating.is_none()).map(passes).collect()
    }

    pub(super) fn explain(&self, tournament: &Tournament, working: &mut Working) {
        working.heading("Unrated players in a round robin, as in 2012");
        for &player in &self.removed {
            let name = who(tournament, player);
            working.say(format!("{name} scored under 1 point and is left out with all games."));
        }
        let rated = self.lines.iter().filter_map(|line| {
            Some([
                who(tournament, line.player),
                line.rating?.to_string(),
                tables::score(line.half_points).to_string(),
                format!("{:+}", tables::dp(line.half_points, self.games)),
            ])
        });
        working.table(["Rated player", "Rating", "Score", "dp"], rated);
        let ((number, ratings, dps), n) = (self.rated(), self.opponents());
        let (rar, dpa) = (Decimal::ratio(ratings, number), Decimal::ratio(dps, number));
        let ra = self.field_average();
        working.say(format!("Their mean rating Rar is {rar} and their mean dpa is {dpa}."));
        working.say(format!("Ra = Rar - dpa × {n}/{} = {ra}.", n + 1));
        working.say(format!(
            "First pass: Ra plus {} for each half point above 50%, or plus dp × {n}/{} below it.",
            Decimal::hundredths(self.bonus, 0),
            n + 1
        ));
        working.say(format!(
            "Second pass: the same from Rc = Ra - excess/{n}, where the excess is what opponents \
             have beyond {CAP} above the first figure."
        ));
        let rows = self.passes.iter().map(|(&player, passes)| {
            [
                who(tournament, player),
                tables::score(passes.half_points).to_string(),
                passes.first.to_string(),
                passes.excess.to_string(),
                passes.average.to_string(),
                passes.second.to_string(),
            ]
        });
        working.table(["Unrated player", "Score", "First Ru", "Excess", "Rc", "Final Ru"], rows);
    }
}

fn rated_games(
    tournament: &Tournament,
    player: PlayerIndex,
) -> impl Iterator<Item = (PlayerIndex, i64)> {
    tournament[player].rounds.iter().filter_map(|entry| match *entry {
        Entry::Played { opponent, outcome, rated: true, .. } => {
            Some((opponent, tables::half_points(outcome)))
        }
        _ => None,
    })
}

/// How often everybody has played everybody, if equally often. The crosstable decides, since old
/// files do not say what they are.
fn cycles(tournament: &Tournament) -> Option<usize> {
    let others = tournament.players.len().checked_sub(1).filter(|&others| others > 0)?;
    let cycles = rated_games(tournament, PlayerIndex(0)).count() / others;
    let met_all = |player| {
        let mut met: Vec<_> = rated_games(tournament, player).map(|game| game.0).collect();
        met.sort_unstable();
        met.len() == cycles * others && met.chunk_by(|a, b| a == b).all(|run| run.len() == cycles)
    };
    (cycles > 0 && tournament.indices().all(met_all)).then_some(cycles)
}

/// Takes out unrated players under one point with their games, which may put another under it.
fn without_the_pointless(field: &RatedGames) -> (Vec<PlayerScore>, Vec<PlayerIndex>) {
    let mut removed = Vec::new();
    loop {
        let line = |player| PlayerScore {
            player,
            rating: field.rating(player).map(|rating| rating.get().into()),
            half_points: (rated_games(field.tournament, player))
                .filter_map(|(opponent, made)| (!removed.contains(&opponent)).then_some(made))
                .sum(),
        };
        let players = field.tournament.indices().filter(|player| !removed.contains(player));
        let (out, lines): (Vec<_>, Vec<_>) =
            players.map(line).partition(|line| line.rating.is_none() && line.half_points < 2);
        if out.is_empty() {
            return (lines, removed);
        }
        removed.extend(out.iter().map(|line| line.player));
    }
}
