//! A rated player's change (B.02, 8.3).

use super::games::{Game, RatedGames};
use super::{Change, Edition, tables};
use crate::working::{Decimal, round_hundredths};
use crate::{PlayerIndex, Rating};

/// K times the games of one month may not exceed this.
const MOST_K_TIMES_GAMES: usize = 700;

/// The lowest rating that is published.
pub(super) fn floor(edition: Edition) -> i64 {
    match edition {
        Edition::Of2012 => 1000,
        Edition::October2025 => 1400,
    }
}

pub(super) fn of(
    field: &RatedGames,
    player: PlayerIndex,
    rating: Rating,
    games: &[Game],
    steps: &mut Vec<String>,
) -> Change {
    let (mut counted, mut half_points, mut expected) = (0, 0, 0);
    for game in games {
        if let Ok(opponent) = game.opponent_rating {
            counted += 1;
            half_points += game.half_points;
            expected += tables::expected(field.lead(rating, opponent));
        }
    }
    let (mut k, why) = k_factor(field, player, rating);
    steps.push(format!("K is {k}: {why}."));
    let in_month = counted + usize::from(field.record(player).other_games);
    if field.rules.edition != Edition::Of2012 && usize::from(k) * in_month > MOST_K_TIMES_GAMES {
        k = (MOST_K_TIMES_GAMES / in_month) as u16;
        steps.push(format!("K times {in_month} games may not exceed 700, so K becomes {k}."));
    }
    let hundredths = i64::from(k) * (50 * half_points - expected);
    let (expected, points) = (Decimal::hundredths(expected, 2), Decimal::hundredths(hundredths, 1));
    steps
        .push(format!("Change: {k} × ({} - {expected}) = {points:+}.", tables::score(half_points)));
    let new = i64::from(rating.get()) + round_hundredths(hundredths);
    let floor = floor(field.rules.edition);
    steps.push(if new < floor {
        format!("With no other event this month, {new} is below {floor} and the rating lapses.")
    } else {
        format!("With no other event this month, the new rating is {new}.")
    });
    Change { expected, k, points, new_rating: tables::rating(new).filter(|_| new >= floor) }
}

fn k_factor(field: &RatedGames, player: PlayerIndex, rating: Rating) -> (u16, &'static str) {
    let record = field.record(player);
    if let Some(k) = record.k.or(field.rules.k) {
        return (k, "as given");
    }
    let master = record.reached_2400 || rating.get() >= 2400;
    let born = field.tournament[player].born.map(|born| born.year);
    let junior =
        field.rules.year.zip(born).is_some_and(|(now, born)| now.saturating_sub(born) <= 18);
    match field.rules.edition {
        Edition::Of2012 if master => {
            (20, "the Handbook's example has that from 2400; FIDE's lists had 10")
        }
        Edition::Of2012 => (30, "the Handbook's example has that below 2400; FIDE's lists had 15"),
        _ if record.newcomer => (40, "fewer than 30 games have been rated"),
        _ if master => (10, "the rating has reached 2400"),
        _ if junior && rating.get() < 2300 => (40, "a junior rated below 2300"),
        _ => (20, "taking it that 30 games have been rated and 2400 was never reached"),
    }
}
