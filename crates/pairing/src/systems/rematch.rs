//! Events that allow rematches, in which a round can always be made.

use super::swiss;
use crate::colours::ColourHistory;
use crate::matching::{Cost, Graph, cheapest_perfect_matching};
use crate::{Colour, PlayerIndex, Tournament};

/// The colour of `a` in a rematch with `b`: the reverse of their last game, unless either must
/// have the other.
pub(crate) fn colour(
    tournament: &Tournament,
    round: usize,
    (a, b): (PlayerIndex, PlayerIndex),
) -> Option<Colour> {
    tournament.rematch_after?;
    let colour = !tournament[a].entry(swiss::last_met(tournament, (a, b), round)?).colour()?;
    let must_have = |player| ColourHistory::before(&tournament[player], round).must_have();
    (must_have(a) != Some(!colour) && must_have(b) != Some(colour)).then_some(colour)
}

/// The rules that may give way when a round has no legal pairing.
pub(super) struct Relaxation<'a> {
    pub(super) tournament: &'a Tournament,
    pub(super) round: usize,
    /// The player of each vertex. In an odd field one more vertex stands for the bye.
    pub(super) players: &'a [PlayerIndex],
    /// Joins those whom the colour limits allow to meet.
    pub(super) by_colours: &'a Graph,
    /// Joins all who are not kept apart, which is the one rule that never gives way.
    pub(super) unbanned: Graph,
}

impl Relaxation<'_> {
    /// Adds to `legal` the exceptions that do least harm and let the round be paired. If the bans
    /// alone block it, the graph that shows this is returned.
    pub(super) fn widen(self, mut legal: Graph) -> Graph {
        let Some(mates) = self.least_harm(&legal) else { return self.unbanned };
        for (a, &b) in mates.iter().enumerate().filter(|&(a, &b)| a < b) {
            if b < self.players.len() {
                legal.add_edge(a, b);
            } else {
                // The system still chooses among all who have had as few.
                let takers = (0..b).filter(|&taker| self.byes(taker) <= self.byes(a));
                takers.for_each(|taker| legal.add_edge(taker, b));
            }
        }
        legal
    }

    /// From the gravest: pairs beyond the colour limits; the byes that the bye's taker has had; early
    /// rematches, from the latest meeting back; and how far apart in score those pairs are.
    fn least_harm(&self, legal: &Graph) -> Option<Vec<usize>> {
        let Self { tournament, round, players, .. } = *self;
        let scores = swiss::pairing_scores(tournament, round);
        let harm = |a: usize, b: usize| -> Cost {
            if legal.has_edge(a, b) {
                return Cost::new();
            }
            if b == players.len() {
                return vec![0, self.byes(a) as i32];
            }
            let met = swiss::met_in(tournament, (players[a], players[b]), round);
            let apart = scores[players[a].0] - scores[players[b].0];
            let mut cost = vec![i32::from(!self.by_colours.has_edge(a, b)), 0];
            cost.extend((1..round).rev().map(|earlier| i32::from(met == Some(earlier))));
            cost.push(apart.hundredths().saturating_abs());
            cost
        };
        let size = legal.size();
        self.unbanned.has_perfect_matching().then_some(())?;
        cheapest_perfect_matching(size, |a, b| self.unbanned.has_edge(a, b).then(|| harm(a, b)))
    }

    fn byes(&self, vertex: usize) -> usize {
        swiss::unplayed_wins(self.tournament, self.players[vertex], self.round).count()
    }
}
