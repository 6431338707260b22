//! An event of more than 30 days, of which each month is rated from that month's list.

use std::collections::BTreeMap;

use super::games::RatedGames;
use super::{Change, Ratings, Row, Rules, change, tables};
use crate::words::who;
use crate::working::{Decimal, Working, round_hundredths};
use crate::{PlayerIndex, Tournament};

/// One rating period of a long event.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Period {
    /// What it is called, like `2027-01`.
    pub name: String,
    /// Its year, on which a junior's K depends.
    pub year: u16,
    /// The event with this period's games alone, and with the ratings that then held.
    pub games: Tournament,
    /// The K that was published then, for those who had one.
    pub k: BTreeMap<PlayerIndex, u16>,
}

impl Ratings {
    /// Rates each period by itself. A row then has the sums over them, with the K of the last.
    /// Every period has the players of `tournament`.
    pub fn by_period(tournament: &Tournament, periods: &[Period], rules: &Rules) -> Self {
        let (mut rated, mut pooled) = (Vec::new(), rules.clone());
        let mut opponents = vec![Vec::new(); tournament.players.len()];
        for period in periods {
            pooled.year = Some(period.year);
            for player in tournament.indices() {
                pooled.records.entry(player).or_default().k = period.k.get(&player).copied();
            }
            let (own, ratings) = (pooled.clone(), Self::of(&period.games, &pooled));
            let field = RatedGames::new(&period.games, &own);
            for player in tournament.indices() {
                let record = pooled.records.entry(player).or_default();
                for game in field.games(player) {
                    let Ok(rating) = game.opponent_rating else { continue };
                    opponents[player.0].push(rating);
                    // They count towards a first rating, and for nothing once there is one.
                    record.earlier_games += 1;
                    record.earlier_ratings += rating as u32;
                    record.earlier_half_points += game.half_points as u16;
                }
            }
            rated.push((period.clone(), ratings));
        }
        let whole = Self::of(tournament, rules);
        let rows = whole.rows.iter().map(|row| sum(row, &rated, &opponents[row.player.0], rules));
        Self { rules: rules.clone(), rows: rows.collect(), periods: rated }
    }

    /// Each period's name and report, if the event was rated [by period](Self::by_period).
    pub fn periods(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.periods.iter().map(|(period, ratings)| (period.name.as_str(), ratings))
    }

    /// The working of each period in which the player had an opponent.
    pub(super) fn explain_periods(&self, tournament: &Tournament, player: PlayerIndex) -> Working {
        let mut working = Working::default();
        for (period, ratings) in &self.periods {
            if period.games[player].rounds.iter().any(|entry| entry.opponent().is_some()) {
                working.append(ratings.working(&period.games, player, Some(&period.name)));
            }
        }
        working.heading(format!("{}, in all", who(tournament, player)));
        working.say(match self.rows[player.0].change {
            Some(change) => {
                format!("Change: {:+}. FIDE rounds each month's by itself.", change.points)
            }
            None => "There is no rating to change.".into(),
        });
        if let Some(new) = self.rows[player.0].change.and_then(|it| it.new_rating) {
            working.say(format!("The latest rating and the months since it make {new}."));
        }
        working
    }
}

/// `whole` is the row as if the event were one period.
fn sum(whole: &Row, periods: &[(Period, Ratings)], opponents: &[i64], rules: &Rules) -> Row {
    let rows = periods.iter().map(|(_, ratings)| &ratings.rows[whole.player.0]);
    let rows: Vec<_> = rows.filter(|row| row.games > 0).collect();
    let score: crate::Score = rows.iter().map(|row| row.score).sum();
    let half_points = i64::from(score.hundredths() / 50);
    let changes = || rows.iter().filter_map(|row| row.change);
    let change = rows.iter().rfind(|row| row.change.is_some()).and_then(|last| {
        // Where no later list was taken over, the months since the last one add up.
        let since = rows.iter().rev().take_while(|row| row.rating == last.rating);
        let gains = since.filter_map(|row| row.change).map(|it| it.points.ten_thousandths() / 100);
        let new = i64::from(last.rating?.get()) + gains.map(round_hundredths).sum::<i64>();
        Some(Change {
            expected: Decimal::sum(changes().map(|it| it.expected), 2),
            k: last.change?.k,
            points: Decimal::sum(changes().map(|it| it.points), 1),
            new_rating: tables::rating(new).filter(|_| new >= change::floor(rules.edition)),
        })
    });
    Row {
        games: opponents.len(),
        score,
        average_opponent: tables::average(opponents),
        performance: tables::performance(opponents, half_points),
        change: change.or(whole.change.filter(|_| whole.games == 0)),
        first_rating: rows.iter().rev().find_map(|row| row.first_rating),
        ..whole.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::System;
    use crate::working::crosstable::crosstable;

    fn rated(whole: &[&str], months: &[&[&str]]) -> (Tournament, Ratings) {
        let period = |(lines, month): (&&[&str], usize)| Period {
            name: format!("2027-0{month}"),
            year: 2027,
            games: crosstable(System::Dutch, lines),
            k: [(PlayerIndex(0), if month == 1 { 40 } else { 20 })].into(),
        };
        let periods: Vec<_> = months.iter().zip(1..).map(period).collect();
        let whole = crosstable(System::Dutch, whole);
        let ratings = Ratings::by_period(&whole, &periods, &Rules::default());
        (whole, ratings)
    }

    #[test]
    fn each_month_goes_by_its_own_ratings_and_k() {
        let (event, ratings) = rated(
            &["1800 2w1 2b=", "1800 1b0 1w=", "1700 Z Z"],
            &[&["1800 2w1", "1800 1b0", "1700 Z"], &["1820 Z 2b=", "1620 Z 1w=", "1700 Z Z"]],
        );
        // 40 × (1 - 0.5), and 20 × (0.5 - 0.76).
        let change = ratings.rows()[0].change.unwrap();
        assert_eq!(
            (change.points.to_string(), change.new_rating.unwrap().get()),
            ("14.8".into(), 1815)
        );
        assert_eq!(ratings.rows()[0].average_opponent, Some(1710));
        let working = ratings.explain(&event, PlayerIndex(0)).to_string();
        assert!(
            working.contains("2027-02: Player 1 (1), rated 1820") && working.contains("+14.8"),
            "{working}"
        );
    }

    #[test]
    fn an_unrated_player_s_months_are_pooled() {
        let (_, ratings) = rated(
            &["0 2w= 2b= 2w= 2b= 2w=", "1800 1b= 1w= 1b= 1w= 1b=", "0"],
            &[
                &["0 2w= 2b= 2w=", "1800 1b= 1w= 1b=", "0"],
                &["0 Z Z Z 2b= 2w=", "1870 Z Z Z 1w= 1b=", "0"],
            ],
        );
        let firsts =
            ratings.periods().map(|(_, month)| month.rows()[0].first_rating.map(|it| it.get()));
        assert_eq!(firsts.collect::<Vec<_>>(), [None, Some(1820)]);
    }
}
