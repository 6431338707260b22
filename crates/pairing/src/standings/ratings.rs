//! Tie-breaks from ratings (C.07, article 10).

use super::TieBreak;
use super::sheet::Sheet;
use super::tally::{self, Measure, Tally, Term};
use crate::rating::tables;
use crate::working::Decimal;
use crate::{Entry, PlayerIndex};

/// Everybody's rating, or `None` if somebody has none and no `/U` says what to use.
pub(super) fn of_the_field(sheet: &Sheet, tie_break: TieBreak) -> Option<Vec<i64>> {
    let ratings = sheet.tournament.players.iter().map(|player| player.rating.map(|r| r.get()));
    ratings.map(|rating| rating.or(tie_break.unrated_as).map(i64::from)).collect()
}

/// The games played at the board: a term each, the opponents' ratings and the half-points made.
pub(super) fn games(
    sheet: &Sheet,
    ratings: &[i64],
    player: PlayerIndex,
) -> (Vec<Term>, Vec<i64>, i64) {
    let (mut terms, mut opponents, mut half_points) =
        (Vec::with_capacity(sheet.rounds), Vec::with_capacity(sheet.rounds), 0);
    for round in sheet.entries(player) {
        if let Entry::Played { opponent, outcome, .. } = round.1 {
            terms.push(Term::new(round, Decimal::whole(ratings[opponent.0])));
            opponents.push(ratings[opponent.0]);
            half_points += tables::half_points(outcome);
        }
    }
    (terms, opponents, half_points)
}

pub(super) fn average<'a>(sheet: &'a Sheet, ratings: Vec<i64>, tie_break: TieBreak) -> Measure<'a> {
    Box::new(move |player| Tally::mean(tally::cut(games(sheet, &ratings, player).0, tie_break), 0))
}

pub(super) fn performance<'a>(
    sheet: &'a Sheet,
    ratings: Vec<i64>,
    formula: fn(&[i64], i64) -> Option<i64>,
) -> Measure<'a> {
    Box::new(move |player| {
        let (terms, opponents, half_points) = games(sheet, &ratings, player);
        Tally { terms, value: formula(&opponents, half_points).map(Decimal::whole) }
    })
}
