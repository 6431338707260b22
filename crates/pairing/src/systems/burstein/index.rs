//! The index that ranks the players of a bracket (1.7).

use std::cmp::Reverse;

use crate::systems::swiss;
use crate::working::Decimal;
use crate::{Bye, Entry, Player, PlayerIndex, Score, Tournament};

/// How strong a player's opposition has been. Virtual points play no part in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Index {
    /// The sum of the opponents' scores.
    pub buchholz: Score,
    /// The sum of the opponents' scores, each times the points taken from that opponent.
    pub sonneborn_berger: Decimal,
}

impl Index {
    /// Sorts the higher index first.
    pub(crate) fn key(self) -> Reverse<(Score, i64)> {
        Reverse((self.buchholz, self.sonneborn_berger.ten_thousandths()))
    }
}

/// Every player's index when `round` is paired. An unplayed round is a game against oneself.
pub(crate) fn of_everyone(tournament: &Tournament, round: usize) -> Vec<Index> {
    let scoring = &tournament.scoring;
    let scores = swiss::real_scores(tournament, round);
    let as_opponent = |player: PlayerIndex| {
        let made_up = |_| scoring.draw - scoring.absence;
        scores[player.0] + (0..rounds_away(&tournament[player], round)).map(made_up).sum()
    };
    let as_opponent: Vec<_> = tournament.indices().map(as_opponent).collect();

    // The second game of a double round is among the adjustments.
    let mut adjustments = vec![Vec::new(); scores.len()];
    for adjustment in &tournament.adjustments {
        adjustments.get_mut(adjustment.player.0).into_iter().for_each(|own| own.push(adjustment));
    }
    let index = |player: PlayerIndex| {
        let entry = |earlier| tournament[player].entry(earlier);
        let value = |earlier| match entry(earlier).opponent_met() {
            Some(opponent) => as_opponent[opponent.0],
            None => scores[player.0],
        };
        let taken = |earlier| {
            let adjusted = adjustments[player.0].iter().filter(|it| it.round == earlier);
            swiss::points(scoring, entry(earlier)) + adjusted.map(|it| it.points).sum()
        };
        let products = (1..round).map(|earlier| Decimal::product(value(earlier), taken(earlier)));
        Index { buchholz: (1..round).map(value).sum(), sonneborn_berger: Decimal::sum(products, 2) }
    };
    tournament.indices().map(index).collect()
}

/// How many earlier rounds belong to a run of zero-point byes that goes on into `round` (1.7.2).
fn rounds_away(player: &Player, round: usize) -> usize {
    let is_away = |&round: &usize| player.entry(round) == Entry::Bye(Bye::Zero);
    match player.sits_out(round) && is_away(&round) {
        true => (1..round).rev().take_while(is_away).count(),
        false => 0,
    }
}
