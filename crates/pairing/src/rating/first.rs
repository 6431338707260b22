//! An unrated player's first rating from games against rated opponents (B.02, 8.2).

use super::games::RatedGames;
use super::{Edition, change, tables};
use crate::words::game_count;
use crate::working::{Decimal, half_up};
use crate::{PlayerIndex, Rating, Score};

/// Results pooled as if they were one event.
struct Pool {
    games: usize,
    ratings: i64,
    half_points: i64,
}

pub(super) fn rating(
    field: &RatedGames,
    player: PlayerIndex,
    opponents: &[i64],
    half_points: i64,
    steps: &mut Vec<String>,
) -> Option<Rating> {
    let record = field.record(player);
    let games = opponents.len() + usize::from(record.earlier_games);
    let pool = Pool {
        games,
        ratings: opponents.iter().sum::<i64>() + i64::from(record.earlier_ratings),
        half_points: (half_points + i64::from(record.earlier_half_points)).min(2 * games as i64),
    };
    steps.push(format!(
        "{}{} in {} against rated opponents, whose ratings add up to {}.",
        if record.earlier_games > 0 { "With earlier events: " } else { "" },
        tables::score(pool.half_points),
        game_count(pool.games),
        pool.ratings,
    ));
    let figure = match field.rules.edition {
        Edition::Of2012 => as_in_2012(&pool, field.rules.half_point_bonus, steps)?,
        Edition::October2025 => current(&pool, steps)?,
    };
    let floor = change::floor(field.rules.edition);
    if figure < floor {
        steps.push(format!("That is below {floor}, so no rating is published."));
        return None;
    }
    tables::rating(figure)
}

fn current(pool: &Pool, steps: &mut Vec<String>) -> Option<i64> {
    const HIGHEST: i64 = 2200;
    if pool.half_points == 0 {
        steps.push("A first event without a point is discarded.".to_owned());
        return None;
    }
    if pool.games < 5 {
        steps.push("A first rating needs 5 such games; these are kept for 26 months.".to_owned());
        return None;
    }
    let (games, ratings, half_points) = (pool.games + 2, pool.ratings + 3600, pool.half_points + 2);
    let dp = tables::dp(half_points, games);
    let figure = half_up(ratings, games as i64) + dp;
    steps.push(format!(
        "With two imaginary draws against 1800 the average is {} and the score {}%, \
         worth {dp:+}: {figure}.",
        Decimal::ratio(ratings, games as i64),
        tables::percent(half_points, games),
    ));
    steps.extend((figure > HIGHEST).then(|| format!("A first rating is at most {HIGHEST}.")));
    Some(figure.min(HIGHEST))
}

fn as_in_2012(pool: &Pool, bonus: Score, steps: &mut Vec<String>) -> Option<i64> {
    if pool.games < 3 || pool.half_points < 2 {
        steps.push("A first result counts only with 3 such games and 1 point.".to_owned());
        return None;
    }
    let games = pool.games as i64;
    let above_half = pool.half_points - games;
    let (hundredths, why) = if above_half >= 0 {
        let bonus = i64::from(bonus.hundredths());
        (above_half * bonus, format!("{above_half} half-points above 50% are"))
    } else {
        let percent = tables::percent(pool.half_points, pool.games);
        (100 * tables::dp(pool.half_points, pool.games), format!("{percent}% is"))
    };
    let figure = half_up(100 * pool.ratings + games * hundredths, 100 * games);
    steps.push(format!(
        "The average is {}, and {why} worth {:+}: {figure}.",
        Decimal::ratio(pool.ratings, games),
        Decimal::hundredths(hundredths, 0),
    ));
    steps.extend((games < 9).then(|| "It is published once there are 9 games.".to_owned()));
    Some(figure)
}
