//! Keeping team-mates apart as far as a legal pairing is left.

use std::cmp::Reverse;

use crate::matching::{Graph, set_of};
use crate::systems::{legal, swiss};
use crate::{Colour, PlayerIndex, Tournament};

/// Who may meet whom, as more and more team-mates are parted.
struct Field {
    graph: Graph,
    /// Each player's vertex, by [`PlayerIndex`].
    vertices: Vec<usize>,
}

/// As much of `groups` as leaves `round` pairable. Whole groups are tried first, from the smallest.
/// Of each that fails, players are then kept apart one by one, from the highest score.
pub(super) fn groups(
    tournament: &Tournament,
    round: usize,
    mut groups: Vec<Vec<PlayerIndex>>,
) -> Vec<Vec<PlayerIndex>> {
    // Pairing such a round fails whatever the bans are, and says why.
    let Some(mut field) = Field::new(tournament, round) else { return Vec::new() };
    groups.sort_by_key(Vec::len);
    let mut kept = Vec::new();
    keep_most(&groups, &mut kept, &mut |_, more| field.part(more));
    groups.retain(|group| !kept.contains(group));
    let scores = swiss::real_scores(tournament, round);
    for mut group in groups {
        group.sort_by_key(|player| Reverse(scores[player.0]));
        let mut some = Vec::new();
        keep_most(&group, &mut some, &mut |some, more| field.part(&[[some, more].concat()]));
        kept.push(some);
    }
    kept
}

/// Keeps each of `items` in turn if `accept` takes it after those kept so far. It offers many at once
/// and halves what is refused, since most are accepted.
fn keep_most<T: Clone>(
    items: &[T],
    kept: &mut Vec<T>,
    accept: &mut impl FnMut(&[T], &[T]) -> bool,
) {
    if accept(kept, items) {
        kept.extend_from_slice(items);
    } else if items.len() > 1 {
        let (first, second) = items.split_at(items.len() / 2);
        keep_most(first, kept, accept);
        keep_most(second, kept, accept);
    }
}

impl Field {
    /// `None` if the round cannot be paired even now.
    fn new(tournament: &Tournament, round: usize) -> Option<Self> {
        // The colour drawn has no bearing on who may meet, and need not be known yet.
        let tournament = &Tournament { initial_colour: Some(Colour::White), ..tournament.clone() };
        let (players, graph) = legal::pairs(tournament, round).ok()?;
        let mut vertices = vec![0; tournament.players.len()];
        players.iter().enumerate().for_each(|(vertex, player)| vertices[player.0] = vertex);
        graph.has_perfect_matching().then_some(Self { graph, vertices })
    }

    /// Parts the players of each of `groups`, unless no pairing would be left.
    fn part(&mut self, groups: &[Vec<PlayerIndex>]) -> bool {
        let mut graph = self.graph.clone();
        for group in groups {
            let group = set_of(graph.size(), group.iter().map(|player| self.vertices[player.0]));
            graph.remove_edges(&group, &group);
        }
        let pairable = graph.has_perfect_matching();
        if pairable {
            self.graph = graph;
        }
        pairable
    }
}
